// The shares of an object's old version, which a quota's status holds already.
import { identityOf, type KubeObject } from '../../../../object/identity.js';
import { isNumeric, valueAt } from '../../../../object/json.js';
import { isLive } from '../../../../object/live.js';
import { type Context, matchesKind } from '../../../../object/rule.js';
import type { core } from '../../../../release/types.js';
import { CLASS_MUTATORS } from '../../classes/index.js';
import { LIMIT_RANGE } from '../../kinds.js';
import { allMadeFrom } from '../../made/index.js';
import { releaseIn } from '../amounts/circumstances.js';
import { withDefaults } from '../limit-range/defaults.js';
import type { Share } from './facts.js';
import type { Quota } from './quota.js';
import { chargesUnder, shareOf } from './shares.js';

export function oldSharesOf(quota: Quota, old: KubeObject, context: Context<KubeObject>): Share[] {
  // An old version from a cluster has no placeholders. One from a file is taken to have the same.
  const own: Context<KubeObject> = {
    ...context,
    old: undefined,
    merged: undefined,
    unknownFields: isLive(old) ? undefined : context.unknownFields,
  };
  const running = Math.max(...['replicas', 'currentNumberScheduled', 'active'].map((field) => statusOf(old, field)));
  const made = allMadeFrom(old, releaseIn(context)).map(({ object, count }) => {
    const id = { ...identityOf(object), namespace: context.id.namespace };
    const madeFrom = { object: old, context: own, count };
    return { sent: object, context: { ...own, id, resource: undefined, builtIn: true, madeFrom } };
  });
  return [{ sent: old, context: own }, ...made].flatMap(({ sent, context }) => {
    const object = asAdmitted(sent, context);
    const share = shareOf(quota, chargesUnder(quota, object, context), object, context);
    if (!share) return [];
    return share.kind === 'Pod' && context.madeFrom ? { ...share, count: Math.max(share.count, running) } : share;
  });
}

function statusOf(object: KubeObject, field: string): number {
  const count = valueAt(object, 'status', field);
  return isNumeric(count) ? Number(count) : 0;
}

/** With what the built-in steps gave it when it was created, if it does not show that. */
export function asAdmitted(object: KubeObject, context: Context<KubeObject>): KubeObject {
  if (!context.builtIn || isLive(object)) return object;
  const { id, surroundings } = context;
  const ranges = id.kind === 'Pod' ? (surroundings?.list<core.LimitRange>(LIMIT_RANGE, id.namespace) ?? []) : [];
  const start =
    ranges.length > 0 ? (withDefaults(object as core.Pod, ranges, releaseIn(context)) as KubeObject) : object;
  const creation = { ...context, old: undefined };
  return CLASS_MUTATORS.filter(({ checks }) => matchesKind(checks, id)).reduce(
    (sofar, mutator) => mutator.mutate(sofar, creation)?.object ?? sofar,
    start,
  );
}
