// An object as it arrives at validation, which is after mutating admission.
import type { RuleFinding } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import { isLive, mayBeRecreated } from '../object/live.js';
import { getOrCreate } from '../object/maps.js';
import type { MutationTrace } from '../object/mutation-trace.js';
import { type Context, matchesKind } from '../object/rule.js';
import { withAlwaysAdded } from '../rules/admission/pod/always-added.js';
import type { CrdLookup } from '../schema/schemas.js';
import { mutate } from './mutation.js';
import type { Ruleset } from './ruleset.js';

export interface Arrival {
  object: KubeObject;
  context: Context<KubeObject>;
  /** Those of the mutators. */
  findings: RuleFinding[];
  trace?: MutationTrace;
  /** Whether a mutator changed something that validation reads. */
  isChanged: boolean;
}

/** The kinds that plugins add to in every cluster, with their plurals. Only a policy could tell the difference. */
const ALWAYS_ADDED_TO = new Map([
  ['Pod', 'pods'],
  ['PersistentVolumeClaim', 'persistentvolumeclaims'],
  ['PersistentVolume', 'persistentvolumes'],
]);

export function arrivalOf(
  rules: Ruleset,
  sent: KubeObject,
  given: Context<KubeObject>,
  crds: CrdLookup,
  failures: RuleFinding[],
): Arrival {
  let [object, context] = [sent, given];
  const { id, surroundings } = given;
  const plural = id.group === '' ? ALWAYS_ADDED_TO.get(id.kind) : undefined;
  if (plural && surroundings && hasPolicy(rules, id, plural) && isNew(sent, given)) {
    const added = withAlwaysAdded(sent, surroundings);
    object = added.object;
    const { unknownFields: placeholders = [] } = given;
    context = { ...given, placeholders, unknownFields: [...placeholders, ...added.unknownFields] };
  }
  const mutated = mutate(rules, object, context, failures, { crds });
  const { findings, trace } = mutated;
  const isChanged = mutated.object !== object;
  return { object: mutated.object, context: mutated.context ?? context, findings, trace, isChanged };
}

function isNew(object: KubeObject, { old }: Context<KubeObject>): boolean {
  return (!old || mayBeRecreated(object)) && !isLive(object);
}

const withPolicies = new WeakMap<object, boolean>();

function hasPolicy(rules: Ruleset, id: Identity, plural: string): boolean {
  const ofKind = rules.forKind(id);
  return getOrCreate(withPolicies, ofKind, () =>
    [...ofKind.rules, ...ofKind.mutators].some(
      (one) => one.id.startsWith('policy/') && matchesKind(one.checks, { ...id, plural }),
    ),
  );
}
