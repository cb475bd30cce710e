// The mutating policies' share of admission, with the second pass that they set off.
import type { RuleFinding } from '../object/finding.js';
import { groupKindOf, type KubeObject, versionOf } from '../object/identity.js';
import type { Invocation } from '../object/invocation.js';
import { getOrCreate } from '../object/maps.js';
import { retraced } from '../object/mutation-trace.js';
import type { Context, MutatingPolicy } from '../object/rule.js';
import { Chain } from '../rules/policy/mutating/chain.js';
import { inAnyOrder } from '../rules/policy/mutating/order.js';
import type { Target } from '../rules/policy/mutating/patcher.js';
import { type CustomKind, customKindOf } from '../schema/custom/custom-kind.js';
import type { Means, Mutated } from './mutation.js';
import { runRule } from './rule-failure.js';
import type { Ruleset } from './ruleset.js';

export interface PolicyStage extends Means {
  rules: Ruleset;
  policies: readonly MutatingPolicy[];
  failures: RuleFinding[];
  /** Runs the built-in steps again. */
  builtIn(object: KubeObject, context: Context<KubeObject>): Mutated;
}

const definedKinds = new WeakMap<KubeObject, CustomKind | undefined>();

/** Undefined if no policy takes the object in. */
export function mutateByPolicies(
  object: KubeObject,
  context: Context<KubeObject>,
  stage: PolicyStage,
): Mutated | undefined {
  const own = inEitherOrder(object, { ...context, merged: undefined }, stage);
  if (!context.merged) return own;
  // The server mutates the object with what an apply keeps of the old version, so only that one can fail a policy.
  const whole = inEitherOrder(context.merged(), { ...context, merged: undefined }, stage);
  if (!whole) return undefined;
  const trace = own?.trace ?? { steps: [], doubts: [], secrets: [] };
  trace.secrets.push(...(whole.trace?.secrets ?? []));
  return {
    object: own?.object ?? object,
    findings: whole.findings,
    trace,
    context: { ...(own?.context ?? context), merged: () => whole.object },
  };
}

function inEitherOrder(object: KubeObject, context: Context<KubeObject>, stage: PolicyStage): Mutated | undefined {
  const invocations = invocationsFor(object, context, stage);
  if (invocations.length === 0) return undefined;
  const { chain, builtInFindings } = bothPasses(object, context, stage, invocations, false);
  // In a review it is Keelguard that runs them, and so sets their order.
  const mayDiffer = !context.request && invocations.length > 1 && chain.trace.steps.length > 0;
  const findings = mayDiffer
    ? inAnyOrder(chain, bothPasses(object, context, stage, invocations, true).chain)
    : chain.findings;
  const { trace, unknownFields } = chain;
  return {
    object: chain.object,
    findings: [...findings, ...builtInFindings.map((finding) => retraced(finding, trace))],
    trace: trace.steps.length + trace.doubts.length > 0 ? trace : undefined,
    context: context.unknownFields && { ...context, unknownFields },
  };
}

function bothPasses(
  object: KubeObject,
  context: Context<KubeObject>,
  stage: PolicyStage,
  first: readonly Invocation[],
  isReversed: boolean,
): { chain: Chain; builtInFindings: RuleFinding[] } {
  const targetFor = (invocation: Invocation): Target => targetOf(object, context, stage, invocation);
  const chain = new Chain(object, context.unknownFields ?? [], targetFor);
  const run = (invocations: readonly Invocation[], isSecondPass: boolean): void =>
    runRule({ id: invocations[0]?.rule ?? '' }, context.id, stage.failures, () =>
      chain.run(isReversed ? invocations.toReversed() : invocations, isSecondPass),
    );
  run(first, false);
  if (!chain.wantsSecondPass || chain.findings.some(({ isUncertain }) => !isUncertain))
    return { chain, builtInFindings: [] };
  const later = context.unknownFields ? { ...context, unknownFields: chain.unknownFields } : context;
  const again = stage.builtIn(chain.object, later);
  chain.object = again.object;
  run(invocationsFor(chain.object, later, stage), true);
  return { chain, builtInFindings: again.findings };
}

/** Selectors see the object as a pass finds it, not as earlier policies of that pass leave it. */
function invocationsFor(
  object: KubeObject,
  context: Context<KubeObject>,
  { policies, inventory, failures }: PolicyStage,
): Invocation[] {
  const invocations: Invocation[] = [];
  for (const policy of policies)
    runRule(policy, context.id, failures, () => invocations.push(...policy.invocations(object, context, inventory)));
  return invocations.sort((a, b) => (a.rule < b.rule ? -1 : Number(a.rule > b.rule)));
}

function targetOf(
  object: KubeObject,
  { old, request }: Context<KubeObject>,
  { rules: { schemas }, crds }: PolicyStage,
  { definition }: Invocation,
): Target {
  const { catalog } = schemas;
  const custom =
    crds?.find(groupKindOf(object)) ??
    (definition && getOrCreate(definedKinds, definition, () => customKindOf(definition)));
  const version = custom?.versions.get(versionOf(object.apiVersion));
  const schema = schemas.builtInSchemaOf(object) ?? (version && { catalog, version });
  return { catalog, schema, isReviewed: request !== undefined, old };
}
