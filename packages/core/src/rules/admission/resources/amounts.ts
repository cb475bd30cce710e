// The requests and limits of containers and pods, as both LimitRanges and quotas read them.
import { type FieldPath, stepOf } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { isLive, mayBeRecreated } from '../../../object/live.js';
import { isQuantity, nanosOf } from '../../../object/quantity.js';
import type { Context } from '../../../object/rule.js';
import { type Release, releaseOf } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import { totalsOf } from '../../../schema/built-in/defaults/pod-resources.js';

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

export function releaseIn<T>({ kubernetesVersion, featureGates }: Context<T>): Release {
  return releaseOf(kubernetesVersion, featureGates);
}

/** False for an update, and for an object from a cluster, which has been admitted. */
export function isCreated<T>(object: T, { old }: Context<T>): boolean {
  const manifest = object as KubeObject;
  return old === undefined ? !isLive(manifest) : mayBeRecreated(manifest);
}

function unknownsIn<T>(context: Context<T>): (string | number)[][] {
  const { unknownFields = [] } = context.madeFrom?.context ?? context;
  return unknownFields.map((path) => path.map(stepOf));
}

/** Whether a placeholder is in a field of one of these names, in the object or in the manifest that it is made from. */
export function hasUnknown<T>(context: Context<T>, ...names: string[]): boolean {
  return unknownsIn(context).some((path) => names.some((name) => path.includes(name)));
}

/** Whether a placeholder may hold an amount of the resource. */
export function hasUnknownAmount<T>(context: Context<T>, resource: string): boolean {
  const holders = [resource, 'resources', ...SIDES, 'containers', 'initContainers'];
  return unknownsIn(context).some((path) => holders.includes(`${path.at(-1)}`));
}
