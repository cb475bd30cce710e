// An object's share of a quota, and how sure it is to hold that for good.
import type { KubeObject } from '../../../../object/identity.js';
import { objectAt, stringAt, valueAt } from '../../../../object/json.js';
import { isHook, isTerminating } from '../../../../object/metadata.js';
import { type Context, matchesKind } from '../../../../object/rule.js';
import { SCALABLE } from '../../../references/kinds.js';
import { manifestOf } from '../amounts/circumstances.js';
import { amountIn } from '../amounts/pod.js';
import { doubtOf } from './alone.js';
import type { Share } from './facts.js';
import type { Quota } from './quota.js';
import { isInScope } from './scopes.js';
import { type Charge, chargesOf } from './usage.js';

export const MAY_FINISH = 'a pod that finishes frees its share';

/** Those that the quota limits. */
export function chargesUnder(quota: Quota, object: KubeObject, context: Context<KubeObject>): Charge[] {
  if (!isInScope(quota, object, context)) return [];
  return chargesOf(object, context).filter(({ resource, nanos }) => nanos > 0n && amountIn(quota.hard, resource));
}

export function shareOf(
  quota: Quota,
  charges: readonly Charge[],
  object: KubeObject,
  context: Context<KubeObject>,
): Share | undefined {
  if (charges.length === 0) return undefined;
  const { id, madeFrom } = context;
  const term = termOf(object, context);
  return {
    kind: id.kind,
    claim: id.kind === 'PersistentVolumeClaim' ? id.name : undefined,
    each: Object.fromEntries(charges.map(({ resource, nanos }) => [resource, `${nanos}`])),
    count: madeFrom ? countOf(madeFrom, id.kind) : 1,
    doubt: doubtOf(quota, context) ?? (madeFrom?.context ?? context).doubt ?? term.doubt,
    isPassing: term.isPassing,
  };
}

/** An apply that sets no replicas keeps those of the old version. */
function countOf({ object, context, count }: NonNullable<Context<KubeObject>['madeFrom']>, kind: string): number {
  if (!isReplicated({ kind }) || count !== valueAt(object, 'spec', 'replicas')) return count;
  const kept = valueAt(context.merged?.(), 'spec', 'replicas');
  return typeof kept === 'number' ? kept : count;
}

export function isReplicated({ kind }: Pick<Share, 'kind'>): boolean {
  return kind === 'Pod' || kind === 'PersistentVolumeClaim';
}

function termOf(object: KubeObject, context: Context<KubeObject>): Pick<Share, 'doubt' | 'isPassing'> {
  const { object: manifest, context: own } = manifestOf(object, context);
  const { kind } = own.id;
  if (isHook(manifest) || isTerminating(own.old ?? manifest))
    return { isPassing: true, doubt: 'it may not run beside the others' };
  if (kind === 'Pod') return stringAt(manifest, 'spec', 'restartPolicy') === 'Always' ? {} : { doubt: MAY_FINISH };
  if (context.madeFrom) {
    if (kind === 'DaemonSet') return choosesNodes(manifest) ? { doubt: 'the DaemonSet may match no node' } : {};
    if (kind === 'Job' && context.id.kind === 'PersistentVolumeClaim')
      return { doubt: "a Job's claims go with its pods" };
    return matchesKind(SCALABLE, own.id) ? {} : { isPassing: true };
  }
  const expires = kind === 'Job' && valueAt(manifest, 'spec', 'ttlSecondsAfterFinished') !== undefined;
  return expires ? { doubt: 'a Job with ttlSecondsAfterFinished is deleted in time' } : {};
}

function choosesNodes(daemonSet: KubeObject): boolean {
  const spec = objectAt(daemonSet, 'spec', 'template', 'spec');
  const hasSelector = Object.keys(objectAt(spec, 'nodeSelector')).length > 0;
  return (
    hasSelector ||
    Boolean(spec.nodeName) ||
    valueAt(spec, 'affinity', 'nodeAffinity', 'requiredDuringSchedulingIgnoredDuringExecution') !== undefined
  );
}
