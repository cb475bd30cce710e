// Whether a finding is about a value that is not known, as far as the finding alone tells.
import { formatPath, isWithin, stepOf } from '../../../object/field-path.js';
import type { RuleFinding } from '../../../object/finding.js';
import { show } from '../../../object/show.js';
import * as decoding from '../../../rules/kubernetes/decoding.js';
import { subjects } from '../../../rules/kubernetes/subjects.js';
import type { Gap } from './gaps.js';

export const OF_SHAPE: readonly string[] = [decoding.unknownField.id, decoding.type.id, decoding.format.id];

export function isAt({ field, writtenAt = field }: RuleFinding, { path }: Pick<Gap, 'path'>): boolean {
  // The server merges a Secret's stringData into its data.
  const stored = path[0] === 'stringData' ? ['data', ...path.slice(1)] : path;
  return isWithin(field, path) || isWithin(field, stored) || (field.length > 0 && isWithin(writtenAt, path));
}

/** A known key or field may be at fault though its value is unknown, and so may the known value of an unknown key. */
export function isAbout(finding: RuleFinding, gap: Gap): boolean {
  if (!isAt(finding, gap) || isComparison(finding)) return false;
  const { rule, type, field, message } = finding;
  const isInside = field.length > gap.path.length;
  if (gap.isKey) return !isInside && (rule === decoding.unknownField.id || !OF_SHAPE.includes(rule));
  const key = show(stepOf(gap.path.at(-1) ?? ''));
  const isOfKey = message.includes(`key ${key}`) || (typeof field.at(-1) === 'object' && message.startsWith(key));
  const isOfPresence = type === 'FieldValueForbidden' && message.includes(key);
  return isInside || (rule !== decoding.unknownField.id && !isOfKey && !isOfPresence);
}

export function isAboutHolder({ field }: RuleFinding, { path }: Gap): boolean {
  return field.length > 0 && field.length === path.length - 1 && isWithin(path, field);
}

/** Equal placeholders are equal values, so such a finding may be certain of values that are not known. */
function isComparison({ type, rule }: RuleFinding): boolean {
  return type === 'FieldValueDuplicate' || rule === subjects.immutable.id;
}

/** Any other finding that shows a stand-in, or changes with it, is about it. What is not found lists what there is. */
export function mayQuote(finding: RuleFinding): boolean {
  return isComparison(finding) || finding.type === 'FieldValueNotFound';
}

export function placeOf({ rule, field }: RuleFinding): string {
  return `${rule} ${formatPath(field)}`;
}

export function printOf(finding: RuleFinding): string {
  return `${placeOf(finding)} ${mayQuote(finding) ? '' : finding.message}`;
}
