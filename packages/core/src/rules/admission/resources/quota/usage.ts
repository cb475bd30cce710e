// What one object counts for, under each of the names that a quota can limit.

import type { FieldPath } from '../../../../object/field-path.js';
import { groupKind, type KubeObject } from '../../../../object/identity.js';
import { isNumeric, type Json, listAt, stringAt, valueAt } from '../../../../object/json.js';
import { annotationOn } from '../../../../object/metadata.js';
import { NANOS_PER_UNIT, nanosOf } from '../../../../object/quantity.js';
import type { Context } from '../../../../object/rule.js';
import { pluralOf } from '../../../../release/plural.js';
import type { core } from '../../../../release/types.js';
import { COMPUTE, isHugePages, isPodLevel } from '../../../../schema/built-in/defaults/pod-resources.js';
import { CLASS_ANNOTATION } from '../../../kubernetes/storage/claim-update.js';
import { LIMIT_RANGE } from '../../kinds.js';
import { hasUnknown, hasUnknownAmount, releaseIn } from '../amounts/circumstances.js';
import { amountIn, fieldOfAmount, podAmounts, SIDES, type Side } from '../amounts/pod.js';
import { withLeastDefaults } from '../limit-range/defaults.js';

export interface Charge {
  resource: string;
  nanos: bigint;
  /** What causes it. */
  field: FieldPath;
}

const NAME: FieldPath = ['metadata', 'name'];
/** Their plural alone is a name for their count too. */
const LEGACY = [
  'configmaps',
  'persistentvolumeclaims',
  'replicationcontrollers',
  'resourcequotas',
  'secrets',
  'services',
];
const LIMITABLE = [...COMPUTE, 'ephemeral-storage'];
/** What a request for all the devices of a class is charged, which is the most that a claim can hold. */
const ALL_DEVICES = 32;

const counting = (resource: string, count = 1, field = NAME): Charge => ({
  resource,
  nanos: BigInt(count) * NANOS_PER_UNIT,
  field,
});

/** An amount that a placeholder decides is left out. */
export function chargesOf(object: KubeObject, context: Context<KubeObject>): Charge[] {
  const { id, resource } = context;
  // The server never counts events.
  if (id.kind === 'Event' && context.builtIn) return [];
  const plural = resource?.plural ?? pluralOf(id);
  const names = id.group
    ? [`count/${plural}.${id.group}`]
    : [`count/${plural}`, ...LEGACY.filter((one) => one === plural)];
  return [...names.map((name) => counting(name)), ...(context.builtIn ? ofKind(object, context) : [])];
}

function ofKind(object: KubeObject, context: Context<KubeObject>): Charge[] {
  switch (groupKind(context.id)) {
    case 'Pod':
      return ofPod(object as core.Pod, context);
    case 'PersistentVolumeClaim':
      return ofClaim(object as core.PersistentVolumeClaim, context);
    case 'Service':
      return ofService(object as core.Service);
    case 'ResourceClaim.resource.k8s.io':
      return hasUnknown(context, 'devices') ? [] : ofDevices(object);
    default:
      return [];
  }
}

function ofPod(pod: core.Pod, context: Context<KubeObject>): Charge[] {
  if (pod.status?.phase === 'Succeeded' || pod.status?.phase === 'Failed') return [];
  const release = releaseIn(context);
  const spec = withLeastDefaults(pod.spec, context.surroundings?.list(LIMIT_RANGE, context.id.namespace) ?? []);
  const amounts = SIDES.flatMap((side) => {
    const own = podAmounts(spec, side, (name) => isPodLevel(name, release));
    const names = new Set([...Object.keys(own), ...Object.keys(spec.overhead ?? {})]);
    return [...names]
      .filter((name) => !hasUnknownAmount(context, name))
      .flatMap((name) => {
        const amount = nanosOf(amountIn(own, name));
        // Where a pod has no limit, its overhead brings none.
        const nanos = amount + (side === 'limits' && amount === 0n ? 0n : nanosOf(amountIn(spec.overhead, name)));
        const field = fieldOfAmount(spec, side, name);
        return quotaNamesOf(side, name).map((resource) => ({ resource, nanos, field }));
      });
  });
  return [counting('pods'), ...amounts];
}

export function quotaNamesOf(side: Side, name: string): string[] {
  if (side === 'limits') return LIMITABLE.includes(name) ? [`limits.${name}`] : [];
  if (LIMITABLE.includes(name) || isHugePages(name)) return [`requests.${name}`, name];
  return name.includes('/') && !name.includes('kubernetes.io/') ? [`requests.${name}`] : [];
}

function ofClaim(claim: core.PersistentVolumeClaim, context: Context<KubeObject>): Charge[] {
  const asked = hasUnknownAmount(context, 'storage') ? 0n : nanosOf(claim.spec.resources.requests?.storage);
  const nanos = ((asked + NANOS_PER_UNIT - 1n) / NANOS_PER_UNIT) * NANOS_PER_UNIT;
  const field = ['spec', 'resources', 'requests', { key: 'storage' }];
  const named = annotationOn(claim as KubeObject, CLASS_ANNOTATION) || claim.spec.storageClassName;
  const storage = { resource: 'requests.storage', nanos, field };
  if (!named) return [storage];
  const prefix = `${named}.storageclass.storage.k8s.io/`;
  return [storage, { ...storage, resource: `${prefix}requests.storage` }, counting(`${prefix}persistentvolumeclaims`)];
}

function ofService({ spec: { type, ports = [], allocateLoadBalancerNodePorts } }: core.Service): Charge[] {
  if (type !== 'NodePort' && type !== 'LoadBalancer') return [];
  const isOptedOut = type === 'LoadBalancer' && allocateLoadBalancerNodePorts === false;
  const nodePorts = ports.filter(({ nodePort }) => nodePort || !isOptedOut).length;
  return [
    counting('services.nodeports', nodePorts, ['spec', 'type']),
    counting('services.loadbalancers', Number(type === 'LoadBalancer'), ['spec', 'type']),
  ];
}

/** Of a request's alternatives, the largest of each class counts. */
function ofDevices(claim: KubeObject): Charge[] {
  const countOf = (request: Json): number => {
    const count = valueAt(request, 'count');
    return stringAt(request, 'allocationMode') === 'All' ? ALL_DEVICES : isNumeric(count) ? Number(count) : 1;
  };
  const totals = new Map<string, number>();
  for (const request of listAt(claim, 'spec', 'devices', 'requests')) {
    const ways = [valueAt(request, 'exactly') ?? request, ...listAt(request, 'firstAvailable')];
    const ascending = ways.sort((a, b) => countOf(a) - countOf(b));
    for (const [name, count] of new Map(ascending.map((way) => [stringAt(way, 'deviceClassName'), countOf(way)])))
      totals.set(name, (totals.get(name) ?? 0) + count);
  }
  return [...totals].map(([name, count]) =>
    counting(`${name}.deviceclass.resource.k8s.io/devices`, count, ['spec', 'devices', 'requests']),
  );
}
