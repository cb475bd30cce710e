// Mutating admission: what the server changes in an object between decoding and validating it.
import { type RuleFinding, under } from '../object/finding.js';
import type { Identity, KubeObject } from '../object/identity.js';
import type { MutationTrace } from '../object/mutation-trace.js';
import type { AdmissionRequest, Context, Inventory, MutatingPolicy, Mutator } from '../object/rule.js';
import type { CrdLookup, Decoded } from '../schema/schemas.js';
import { runRule } from './rule-failure.js';
import type { Ruleset } from './ruleset.js';

export interface Mutated {
  /** The very object that was given, if nothing changed it. */
  object: KubeObject;
  /** They are on the object as it was given. */
  findings: RuleFinding[];
  /** Each finding of a later stage must go through `retraced` with it. */
  trace?: MutationTrace;
}

/** What policies need beyond the context. */
export interface Means {
  /** For a manifest. */
  crds?: CrdLookup;
  /** For a review. */
  inventory?: Inventory;
}

export function mutate(
  rules: Ruleset,
  object: KubeObject,
  context: Context<KubeObject>,
  failures: RuleFinding[],
  _means: Means = {},
): Mutated {
  const mutated: Mutated = { object, findings: [] };
  const steps: readonly (Mutator | MutatingPolicy)[] = rules.forKind(context.id).mutators;
  for (const mutator of steps) {
    if ('invocations' in mutator) continue;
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
  inventory: Inventory,
): Mutated & { failures: RuleFinding[] } {
  const { schemas, kubernetesVersion, config } = rules;
  const builtIn = schemas.knowsKind(id.group, id.kind);
  const resource = schemas.resourceOf(object);
  const context = { id, old, request, resource, kubernetesVersion, featureGates: config.featureGates, builtIn };
  const failures: RuleFinding[] = [];
  return { ...mutate(rules, object, context, failures, { inventory }), failures };
}

export function withObject(decoded: Decoded, object: KubeObject): Decoded {
  if (object === decoded.object) return decoded;
  return { ...decoded, object, submission: decoded.submission && { ...decoded.submission, object } };
}
