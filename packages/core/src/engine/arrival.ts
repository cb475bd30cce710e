// An object as it arrives at validation, which is after mutating admission.
import type { RuleFinding } from '../object/finding.js';
import type { KubeObject } from '../object/identity.js';
import { isLive, mayBeRecreated } from '../object/live.js';
import type { MutationTrace } from '../object/mutation-trace.js';
import { type Context, type KindMatch, matchesKind } from '../object/rule.js';
import type { core } from '../release/types.js';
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

export function arrivalOf(
  rules: Ruleset,
  sent: KubeObject,
  given: Context<KubeObject>,
  crds: CrdLookup,
  failures: RuleFinding[],
): Arrival {
  let [object, context] = [sent, given];
  if (given.surroundings && isNewPod(sent, given) && hasPodPolicy(rules)) {
    const added = withAlwaysAdded(sent as core.Pod, given.surroundings);
    object = added.object as KubeObject;
    context = { ...given, unknownFields: [...(given.unknownFields ?? []), ...added.unknownFields] };
  }
  const mutated = mutate(rules, object, context, failures, { crds });
  const { findings, trace } = mutated;
  return { object: mutated.object, context, findings, trace, isChanged: mutated.object !== object };
}

function isNewPod(object: KubeObject, { id, old }: Context<KubeObject>): boolean {
  return id.kind === 'Pod' && id.group === '' && (!old || mayBeRecreated(object)) && !isLive(object);
}

const PODS = { group: '', kind: 'Pod', plural: 'pods' };

const isOnPods = ({ id, checks }: { id: string; checks: readonly KindMatch[] }): boolean =>
  id.startsWith('policy/') && matchesKind(checks, PODS);

function hasPodPolicy(rules: Ruleset): boolean {
  const { rules: validating, mutators } = rules.forKind(PODS);
  return validating.some(isOnPods) || mutators.some(isOnPods);
}
