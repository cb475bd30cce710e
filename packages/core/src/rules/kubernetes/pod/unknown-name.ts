import { listed, show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import { ADDED_TOKEN } from './admitted.js';

const MAX_OFFERED = 8;

/** For a reference to something that the pod does not declare. */
export function describeAbsent(noun: string, name: string, declared: Iterable<string>): string {
  const offered: string[] = [];
  for (const candidate of declared) if (candidate !== ADDED_TOKEN && offered.push(candidate) > MAX_OFFERED) break;
  const fault = `the pod has no ${noun} named ${show(name)}`;
  if (offered.length === 0) return `${fault}; declare one`;
  if (offered.length > MAX_OFFERED) return `${fault}; declare it, or correct the name`;
  return fault + (didYouMean(name, offered) || `; declare it, or use ${listed(offered.map(show), 'or')}`);
}
