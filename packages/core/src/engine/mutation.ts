// Mutating admission: what the server changes in an object between decoding and validating it.
import { subjectOf } from '../labels/match.js';
import { type RuleFinding, under } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import { isLive } from '../object/live.js';
import { distinctBy } from '../object/maps.js';
import type { MutationTrace } from '../object/mutation-trace.js';
import type { AdmissionRequest, Context, Inventory, MutatingPolicy, Mutator } from '../object/rule.js';
import { withAlwaysAdded } from '../rules/admission/pod/always-added.js';
import type { Stored } from '../schema/apply/requests.js';
import type { CrdLookup, Decoded } from '../schema/schemas.js';
import { mutateByPolicies } from './policy-mutation.js';
import { runRule } from './rule-failure.js';
import type { Ruleset } from './ruleset.js';

export interface Mutated {
  /** The very object that was given, if nothing changed it. */
  object: KubeObject;
  /** They are on the object as it was given. */
  findings: RuleFinding[];
  /** Each finding of a later stage must go through `retraced` with it. */
  trace?: MutationTrace;
  /** For the later stages, where it differs from the one that was given. */
  context?: Context<KubeObject>;
}

/** What policies need beyond the context. */
export interface Means {
  /** For a manifest. */
  crds?: CrdLookup;
  /** For a review. */
  inventory?: Inventory;
  /** For a review, since a server's rules outlive the day on which they were made. */
  now?: Date;
}

const isPolicy = (step: Mutator | MutatingPolicy): step is MutatingPolicy => 'invocations' in step;

export function mutate(
  rules: Ruleset,
  object: KubeObject,
  context: Context<KubeObject>,
  failures: RuleFinding[],
  means: Means = {},
): Mutated {
  const steps = rules.forObject(context).mutators;
  if (steps.length === 0) return { object, findings: [] };
  const first = byBuiltIns(steps, object, context, failures);
  if (!steps.some(isPolicy)) return first;
  const subject = subjectOf(object, context.id);
  // An exception has no say in what the cluster runs itself. One for paths has none either, since a webhook knows no paths.
  const isExcepted = ({ id, isDelivered, isOfCluster }: MutatingPolicy): boolean =>
    !isDelivered && !isOfCluster && rules.grader.severityOf(id, subject, means.now ?? rules.now) === 'excepted';
  const mutated = mutateByPolicies(first.object, context, {
    ...means,
    rules,
    policies: steps.filter(isPolicy).filter((policy) => !isExcepted(policy)),
    failures,
    builtIn: (changed, later) => byBuiltIns(steps, withAddedAgain(changed, later), later, failures),
  });
  if (!mutated) return first;
  const findings = distinctBy([...first.findings, ...mutated.findings], ({ rule, message }) => `${rule} ${message}`);
  return { ...mutated, findings };
}

/** A container that a policy adds gets the token too, and tolerations that it drops come back. */
function withAddedAgain(object: KubeObject, { id, old, surroundings }: Context<KubeObject>): KubeObject {
  const isNewPod = id.group === '' && id.kind === 'Pod' && !old && !isLive(object);
  return isNewPod && surroundings ? withAlwaysAdded(object, surroundings).object : object;
}

function byBuiltIns(
  steps: readonly (Mutator | MutatingPolicy)[],
  object: KubeObject,
  context: Context<KubeObject>,
  failures: RuleFinding[],
): Mutated {
  const mutated: Mutated = { object, findings: [] };
  for (const mutator of steps) {
    if (isPolicy(mutator)) continue;
    runRule(mutator, context.id, failures, () => {
      const mutation = mutator.mutate(mutated.object, context);
      mutated.object = mutation?.object ?? mutated.object;
      for (const finding of mutation?.findings ?? []) mutated.findings.push(under(mutator, finding));
    });
  }
  return mutated;
}

/** The object of an AdmissionReview after the policies. An error among the findings refuses the request. */
export function mutateReviewed(
  rules: Ruleset,
  { object, id, old, request }: { object: KubeObject; id: Identity; old?: KubeObject; request: AdmissionRequest },
  means: Required<Pick<Means, 'inventory' | 'now'>>,
): Mutated & { failures: RuleFinding[]; changedBy: string[] } {
  const { schemas, kubernetesVersion, config } = rules;
  const builtIn = schemas.knowsKind(id.group, id.kind);
  const resource = schemas.resourceOf(object);
  const context = { id, old, request, resource, kubernetesVersion, featureGates: config.featureGates, builtIn };
  const failures: RuleFinding[] = [];
  const mutated = mutate(rules, object, context, failures, means);
  return { ...mutated, failures, changedBy: [...new Set(mutated.trace?.steps.map(({ rule }) => rule))] };
}

/** An old manifest was stored with what the policies made of it, and an update keeps that. */
export function asStored<Old extends Stored>(
  rules: Ruleset,
  old: Old,
  context: Context<KubeObject>,
  crds: CrdLookup,
): Old {
  if (isLive(old.given) || !rules.forKind(context.id).mutators.some(isPolicy)) return old;
  const creation = { ...context, old: undefined, merged: undefined };
  return { ...old, object: mutate(rules, old.object, creation, [], { crds }).object };
}

/** With a `trace`, the findings of `validate` are already on the object as it was sent. */
export function withObject(decoded: Decoded, object: KubeObject, trace?: MutationTrace): Decoded {
  if (object === decoded.object && !trace) return decoded;
  const mutation = trace && { unmutated: decoded.object, trace };
  return { ...decoded, object, submission: decoded.submission && { ...decoded.submission, object, mutation } };
}
