// From a definition of an object that admission consults to what the cluster would hold.
import { type FieldPath, stepOf } from '../object/field-path.js';
import { type RuleFinding, under } from '../object/finding.js';
import { groupKind, type Identity, type KubeObject } from '../object/identity.js';
import { isObject, type Json, stringAt } from '../object/json.js';
import type { AtHand } from '../object/surroundings.js';
import { unknownField, type as wrongType } from '../rules/kubernetes/decoding.js';
import { metadata } from '../rules/kubernetes/metadata.js';
import { name } from '../rules/kubernetes/name.js';
import { isRefusal } from '../rules/kubernetes/subjects.js';
import { isPolicyKind } from '../rules/policy/kinds.js';
import { validate } from '../rules/validate.js';
import type { CrdLookup, Decoded } from '../schema/schemas.js';
import type { FileLocation } from './crd-index.js';
import { decode, type OldVersion } from './judge.js';
import { withLabelsOfOthers } from './namespace-labels.js';
import type { Ruleset } from './ruleset.js';

/** One definition of an object. Plain data, since threads are sent it. */
export interface Placed extends Omit<AtHand, 'object' | 'hides'> {
  /** As it would be sent. */
  object: KubeObject;
  location: FileLocation;
  /** Some of its values are filled in later, so a fault in it may be none. */
  hasGaps?: boolean;
  /** Nothing tells its namespace, so it is in the default one only by a guess. */
  lacksNamespace?: boolean;
}

/**
 * Undefined if the server would not take it, or if it is a policy that cannot be run as it stands.
 * @param old is the version that it is applied over
 */
export function admit(rules: Ruleset, placed: Placed, crds: CrdLookup, old?: OldVersion): AtHand | undefined {
  const { id, origin, hasGaps } = placed;
  const decodedFrom = (object: KubeObject): Decoded => decode(rules, { from: 'manifest', object, id, crds, old });
  const decoded = decodedFrom(placed.object);
  const isPolicy = isPolicyKind(id);
  if (decoded.origin === 'unserved' || (hasGaps && isPolicy)) return undefined;
  if (hasGaps) {
    const misfits = decoded.findings.filter(({ rule }) => rule === wrongType.id);
    const typed = misfits.reduceRight<Json>((value, { field }) => without(value, field), placed.object);
    return asAtHand(placed, misfits.length > 0 ? decodedFrom(typed as KubeObject) : decoded);
  }
  if (decoded.isTyped === false) return undefined;
  // A policy that is not valid could not be run. Elsewhere, most tools let the server drop an unknown field.
  const isUnproven = origin === 'input' || (isPolicy && origin === 'existing');
  const faults = isUnproven && decoded.origin === 'built-in' ? faultsOf(rules, id, decoded) : [];
  const isRefused = faults.some(
    (one) =>
      isRefusal(one) && !one.isUncertain && one.severity !== 'warning' && (isPolicy || one.rule !== unknownField.id),
  );
  if (isRefused) return undefined;
  const admitted = asAtHand(placed, decoded);
  return old && groupKind(id) === 'Namespace' ? withLabelsOfOthers(admitted, old.given) : admitted;
}

function faultsOf({ kubernetesVersion }: Ruleset, id: Identity, decoded: Decoded): RuleFinding[] {
  const context = { id, kubernetesVersion, builtIn: true };
  const ofMetadata = [name, metadata].flatMap((rule) =>
    (rule.check?.(decoded.object, context) ?? []).map((finding) => under(rule, finding)),
  );
  return [...validate(decoded), ...ofMetadata];
}

export function asAtHand({ id, origin, file, doubt }: Placed, { object }: Pick<Decoded, 'object'>): AtHand {
  const isLeaving = stringAt(object, 'metadata', 'deletionTimestamp') !== '';
  return {
    id,
    object,
    origin,
    file,
    doubt: doubt ?? (isLeaving ? `the ${id.kind} ${id.name} is being deleted` : undefined),
  };
}

function without(value: Json, [first, ...rest]: FieldPath): Json {
  if (first === undefined) return value;
  const kept = (key: string | number, member: Json = null): Json[] =>
    `${key}` !== `${stepOf(first)}` ? [member] : rest.length > 0 ? [without(member, rest)] : [];
  if (Array.isArray(value)) return value.flatMap((item, index) => kept(index, item));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).flatMap(([key, one]) => kept(key, one).map((left) => [key, left])));
}
