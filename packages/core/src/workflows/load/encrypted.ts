// What can be said of an object whose values are partly encrypted.
import type { Entry } from '../../manifest/read.js';
import { withStandIns } from '../../manifest/sops.js';
import type { FieldPath } from '../../object/field-path.js';
import type { RuleFinding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { unknownField } from '../../rules/kubernetes/decoding.js';
import { isRefusal } from '../../rules/kubernetes/subjects.js';

const DATA_FIELDS: unknown[] = ['data', 'stringData'];

export interface Legible {
  object: KubeObject;
  /** Leaves out the findings that rest on a value that is not known. */
  sift<Found extends RuleFinding>(findings: Found[]): Found[];
}

// Apart from the closure below, which would keep the object alive.
const keepAll: Legible['sift'] = (findings) => findings;

export function legible(object: KubeObject, { isEncrypted }: Pick<Entry, 'isEncrypted'>): Legible {
  if (!isEncrypted) return { object, sift: keepAll };
  const { value, encrypted } = withStandIns(object);
  const holders = new Set(encrypted.flatMap((path) => path.map((_, index) => keyOf(path.slice(0, index + 1)))));
  const holdsData = object.kind === 'Secret' || object.kind === 'ConfigMap';
  // The stand-ins of their data are valid, so a refusal there is the key's.
  const isOfKey = ({ rule, field }: RuleFinding): boolean =>
    rule === unknownField.id ||
    (holdsData && isRefusal({ rule }) && field.length === 2 && DATA_FIELDS.includes(field[0]));
  const isKnown = (finding: RuleFinding): boolean => isOfKey(finding) || !holders.has(keyOf(finding.field));
  return { object: value as KubeObject, sift: (findings) => findings.filter(isKnown) };
}

/** The server merges a Secret's stringData into its data. */
function keyOf(path: FieldPath): string {
  const names = path.map((segment) => (typeof segment === 'object' ? segment.key : segment));
  return JSON.stringify(names[0] === 'stringData' ? ['data', ...names.slice(1)] : names);
}
