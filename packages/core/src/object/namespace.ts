import { dnsLabelProblem } from './names.js';
import { show } from './show.js';
import { UserError } from './user-error.js';

/** @throws UserError */
export function parseNamespace(text: string): string {
  const problem = dnsLabelProblem(text);
  if (problem) throw new UserError(`the namespace ${show(text)} ${problem}`);
  return text;
}
