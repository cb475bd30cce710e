// The findings that a patch or a value which we cannot see could cure.
import { type FieldPath, isWithin, stepOf, valueIn } from '../../../object/field-path.js';
import type { RuleFinding } from '../../../object/finding.js';
import type { KubeObject } from '../../../object/identity.js';
import { canonicalJson, isAbsent, type Json } from '../../../object/json.js';
import { apiVersion, unknownField, unknownKind } from '../../../rules/kubernetes/decoding.js';
import { subjects } from '../../../rules/kubernetes/subjects.js';

const INCURABLE = [unknownField.id, unknownKind.id, apiVersion.id];

export function doubted<Found extends RuleFinding>(finding: Found, reason: string): Found {
  return finding.isUncertain ? finding : { ...finding, message: `${finding.message} (${reason})`, isUncertain: true };
}

export function isIncurable({ rule }: RuleFinding): boolean {
  return INCURABLE.includes(rule);
}

/** @param defaulted gives the object with its defaults */
export function isCurable(finding: RuleFinding, written: KubeObject, defaulted: () => KubeObject): boolean {
  const { rule, type, field, writtenAt = field, message, restsOnAbsence } = finding;
  if (isIncurable(finding)) return false;
  if (restsOnAbsence || type === 'FieldValueRequired' || type === 'FieldValueNotFound') return true;
  if (isEmpty(valueIn(writtenAt, written))) return true;
  if (rule === subjects.selector.id) return field.includes('template');
  if (type !== 'FieldValueForbidden') return false;
  const [given, complete] = [written, defaulted()].map(canonicalJson);
  // It is ruled out by the default of a field that is missing.
  return quotedIn(message).some((text) => complete?.includes(`:${text}`) && !given?.includes(text));
}

/** Whether it may be gone when a field is: it is in that field or about its holder, or it is ruled out by or repeats another. */
export function mayGoWith({ type, field, writtenAt = field }: RuleFinding, path: FieldPath): boolean {
  const holder = path.slice(0, -1);
  if ([field, writtenAt].some((one) => isWithin(one, path))) return true;
  if (holder.length === 0 || !isWithin(field, holder)) return false;
  if (type === 'FieldValueDuplicate') return typeof path.at(-1) === 'number';
  return field.length <= holder.length + (type === 'FieldValueForbidden' ? 1 : 0);
}

/**
 * For a finding that came from other objects, or from a policy, which points at the field that it reads.
 * @param written is what `scalarFieldsOf` gave
 */
export function isCurableAnswer(
  { type, field, writtenAt = field }: RuleFinding,
  written: ReadonlySet<string>,
): boolean {
  return type === 'FieldValueNotFound' || !written.has(writtenAt.map(stepOf).join('\n'));
}

export function scalarFieldsOf(object: KubeObject): Set<string> {
  const fieldsIn = (value: Json | undefined, path: string[]): string[] => {
    if (isEmpty(value)) return [];
    if (typeof value !== 'object' || value === null) return [path.join('\n')];
    return Object.entries(value).flatMap(([key, member]) => fieldsIn(member, [...path, key]));
  };
  return new Set(fieldsIn(object, []));
}

function isEmpty(value: Json | undefined): boolean {
  return isAbsent(value) || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

function quotedIn(message: string): string[] {
  return message.match(/"[^"]+"/g) ?? [];
}
