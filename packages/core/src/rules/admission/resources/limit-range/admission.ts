// The two steps of the server's LimitRanger: it sets defaults, and later holds the object to the bounds.
import { allDoubted, doubted, type Finding } from '../../../../object/finding.js';
import type { KubeObject } from '../../../../object/identity.js';
import { valueAt } from '../../../../object/json.js';
import { isLive } from '../../../../object/live.js';
import { isTerminating } from '../../../../object/metadata.js';
import type { Context } from '../../../../object/rule.js';
import { listed, show } from '../../../../object/show.js';
import type { core } from '../../../../release/types.js';
import { claimTemplateNamesOf } from '../../../references/pod-spec.js';
import { hasUnknownAmount, isCreated, releaseIn } from '../amounts/circumstances.js';
import { claimOutOfBounds, outOfBounds } from './bounds.js';
import { conflictsIn } from './conflicts.js';
import { doubtOfDefaults, ordersOf, type Range, rivalsAmong, withDefaults } from './defaults.js';

/** Takes an order of the LimitRanges that admits the pod, if there is one, so that an error holds in every order. */
export function setDefaults(
  pod: core.Pod,
  context: Context<core.Pod>,
  ranges: readonly Range[],
): { object: core.Pod; findings: Finding[] } | undefined {
  if (!isCreated(pod, context)) return undefined;
  const outcomes = ordersOf(ranges).map((order) => withDefaults(pod, order, releaseIn(context)));
  const faults = outcomes.map((one) =>
    outcomes.length > 1 ? [...conflictsIn(one), ...breachesOf(one, context, ranges)] : [],
  );
  const admitted = outcomes.find((_, index) => faults[index]?.length === 0);
  const object = admitted ?? outcomes[0] ?? pod;
  if (object === pod) return undefined;
  const risks = admitted ? (faults.find((some) => some.length > 0) ?? []) : [];
  return { object, findings: [...inDoubt(conflictsIn(object), ranges), ...risks.map((one) => byChance(one, ranges))] };
}

export function checkBounds(object: KubeObject, context: Context<KubeObject>, ranges: readonly Range[]): Finding[] {
  if (context.id.kind === 'Pod')
    return isCreated(object, context) ? inDoubt(breachesOf(object as core.Pod, context, ranges), ranges) : [];
  // The server holds a claim to the bounds at every update, until it is being deleted.
  const isSpared = context.old ? isTerminating(context.old) : isMadeAlready(context);
  return isSpared ? [] : claimOutOfBounds(object as core.PersistentVolumeClaim, ranges);
}

/** A Pod that exists has its claims, and a StatefulSet that exists makes them only for new replicas. */
function isMadeAlready({ id, madeFrom }: Context<KubeObject>): boolean {
  if (madeFrom?.context.id.kind === 'Pod') return !isCreated(madeFrom.object, madeFrom.context);
  if (madeFrom?.context.id.kind !== 'StatefulSet') return false;
  const stored = madeFrom.context.old ?? (isLive(madeFrom.object) ? madeFrom.object : undefined);
  if (!stored || madeFrom.count > Number(valueAt(stored, 'spec', 'replicas') ?? 1)) return false;
  return claimTemplateNamesOf(stored).some((name) => id.name.startsWith(`${name}-${madeFrom.context.id.name}-`));
}

function breachesOf<T>(pod: core.Pod, context: Context<T>, ranges: readonly Range[]): Finding[] {
  return outOfBounds(pod, ranges, (name) => hasUnknownAmount(context, name));
}

function inDoubt(findings: Finding[], ranges: readonly Range[]): Finding[] {
  return findings.length > 0 ? allDoubted(findings, doubtOfDefaults(ranges)) : findings;
}

function byChance({ isCause: _, ...finding }: Finding, ranges: readonly Range[]): Finding {
  const names = listed(rivalsAmong(ranges).map(({ id }) => show(id.name)));
  const why = `the defaults of the LimitRanges ${names} differ, and the server applies them in no fixed order`;
  return doubted({ ...finding, consequence: 'some pods would be refused' }, why);
}
