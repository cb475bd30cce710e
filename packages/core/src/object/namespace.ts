import { UserError } from '../user-error.js';
import { show } from '../wording/show.js';
import { dnsLabelProblem } from './names.js';

/** @throws UserError */
export function parseNamespace(text: string): string {
  const problem = dnsLabelProblem(text);
  if (problem) throw new UserError(`the namespace ${show(text)} ${problem}`);
  return text;
}
