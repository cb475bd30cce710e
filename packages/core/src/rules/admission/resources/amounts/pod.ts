// The requests and limits of containers and pods, as both LimitRanges and quotas read them.
import type { FieldPath } from '../../../../object/field-path.js';
import { isQuantity, nanosOf } from '../../../../object/quantity.js';
import type { core } from '../../../../release/types.js';
import { totalsOf } from '../../../../schema/built-in/defaults/pod-resources.js';

export type Amounts = Record<string, string>;
export type Side = 'requests' | 'limits';

export const SIDES: readonly Side[] = ['requests', 'limits'];
export const NOUNS: Record<Side, string> = { requests: 'request', limits: 'limit' };

export interface PlacedContainer {
  container: core.Container;
  /** The path of its `resources`. */
  path: FieldPath;
  isInit: boolean;
}

export function containersIn({ containers = [], initContainers = [] }: core.PodSpec): PlacedContainer[] {
  const placed = (list: core.Container[], field: string, isInit: boolean): PlacedContainer[] =>
    list.map((container, index) => ({ container, path: ['spec', field, index, 'resources'], isInit }));
  return [...placed(containers, 'containers', false), ...placed(initContainers, 'initContainers', true)];
}

export function amountIn(amounts: Amounts | undefined, name: string): string | undefined {
  return amounts && Object.hasOwn(amounts, name) ? amounts[name] : undefined;
}

/** Without the amounts that are placeholders. */
export function knownAmounts(amounts: Amounts = {}): [name: string, amount: string][] {
  return Object.entries(amounts).filter(([, amount]) => isQuantity(amount));
}

/** What the containers need at one time, or else what the pod sets for itself of the resources that `isOwn` tells. */
export function podAmounts(spec: core.PodSpec, side: Side, isOwn: (name: string) => boolean): Amounts {
  const own = Object.entries(spec.resources?.[side] ?? {}).filter(([name]) => isOwn(name));
  return Object.fromEntries([...totalsOf(spec, side), ...own]);
}

/** Where a pod has most of a resource, which is the first place to save some. */
export function fieldOfAmount(spec: core.PodSpec, side: Side, name: string): FieldPath {
  if (amountIn(spec.resources?.[side], name)) return ['spec', 'resources', side, { key: name }];
  const amountOf = ({ container }: PlacedContainer): bigint => nanosOf(amountIn(container.resources[side], name));
  const [largest] = containersIn(spec).sort((a, b) => Number(amountOf(b) - amountOf(a)));
  return largest ? [...largest.path, side, { key: name }] : ['spec'];
}
