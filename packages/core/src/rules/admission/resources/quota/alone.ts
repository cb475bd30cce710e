// What a quota refuses whatever else is in the namespace.
import { allDoubted, doubted, type Finding, forbidden, required } from '../../../../object/finding.js';
import type { KubeObject } from '../../../../object/identity.js';
import type { Context } from '../../../../object/rule.js';
import { listed } from '../../../../object/show.js';
import type { core } from '../../../../release/types.js';
import { COMPUTE } from '../../../../schema/built-in/defaults/pod-resources.js';
import { LIMIT_RANGE } from '../../kinds.js';
import { hasUnknownAmount, isCreated } from '../amounts/circumstances.js';
import { amountIn, containersIn, NOUNS, SIDES } from '../amounts/pod.js';
import { doubtOfDefaults } from '../limit-range/defaults.js';
import { describeLimit, describeQuota, excessMarks, formatAmount, limitOf, type Quota } from './quota.js';
import { type Charge, quotaNamesOf } from './usage.js';

/** @param added are the charges that the object did not cause before */
export function refusalsOf(
  quota: Quota,
  object: KubeObject,
  context: Context<KubeObject>,
  added: readonly Charge[],
): Finding[] {
  const isNewPod = context.builtIn && context.id.kind === 'Pod' && isCreated(object, context);
  const findings = [
    ...(isNewPod ? unmetDemands(quota, (object as core.Pod).spec, context) : []),
    ...added
      .filter(({ resource, nanos }) => nanos > limitOf(quota, resource))
      .flatMap((one) => tooLarge(quota, one, context) ?? []),
  ];
  return findings.length > 0 ? allDoubted(findings, doubtOf(quota, context)) : findings;
}

/** Why the cluster may have another quota, or give a pod other amounts. */
export function doubtOf(quota: Quota, { id, surroundings }: Context<KubeObject>): string | undefined {
  return (
    quota.doubt ??
    (id.kind === 'Pod' ? doubtOfDefaults(surroundings?.list(LIMIT_RANGE, id.namespace) ?? []) : undefined)
  );
}

/** A quota on cpu or memory demands that amount of every container, unless the pod has amounts of its own. */
function unmetDemands(quota: Quota, spec: core.PodSpec, context: Context<KubeObject>): Finding[] {
  if (SIDES.some((side) => Object.keys(spec.resources?.[side] ?? {}).length > 0)) return [];
  const demands = SIDES.flatMap((side) =>
    COMPUTE.filter((name) => quotaNamesOf(side, name).some((one) => amountIn(quota.hard, one)))
      .filter((name) => !hasUnknownAmount(context, name))
      .map((name) => ({ side, name })),
  );
  return containersIn(spec).flatMap(({ container, path }) => {
    const unmet = demands.filter(({ side, name }) => amountIn(container.resources[side], name) === undefined);
    if (unmet.length === 0) return [];
    const names = unmet.map(({ side, name }) => `${side}.${name}`);
    const nouns = listed(unmet.map(({ side, name }) => `a ${name} ${NOUNS[side]}`));
    const message = `${describeQuota(quota)} demands ${nouns} of every container; set ${listed(names)} here, or add a LimitRange with defaults`;
    return { ...required(path, message), offences: names.map((name) => `${quota.name} ${name}`) };
  });
}

function tooLarge(
  quota: Quota,
  { resource, nanos, field }: Charge,
  { id, madeFrom }: Context<KubeObject>,
): Finding | undefined {
  const isIdle = madeFrom?.count === 0;
  // A quota of zero, over workloads with no replicas, is how a namespace is put to sleep.
  if (isIdle && limitOf(quota, resource) === 0n) return undefined;
  const amount = formatAmount(quota, resource, nanos);
  const fix = limitOf(quota, resource) > 0n ? 'ask for less, or raise the quota' : 'do without it, or raise the quota';
  const message = `${describeLimit(quota, resource)}, but one such ${id.kind} alone takes ${amount}; ${fix}`;
  const finding = { ...forbidden(field, message), ...excessMarks(quota, resource) };
  return isIdle ? doubted(finding, 'none may be wanted for now') : finding;
}
