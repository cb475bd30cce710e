// Generates a namespace with what admission consults there, and the classes that all namespaces share.
import type { KubeObject } from '../../../packages/core/src/object/identity.js';
import type { JsonObject } from '../../../packages/core/src/object/json.js';
import { amount, COMPUTE, type Resource } from './amounts.js';
import { type Dice, times } from './dice.js';

export const POD_SECURITY = 'pod-security.kubernetes.io';
export const ACCELERATOR = 'example.com/accelerator';
export const PRIORITIES = { low: 10, high: 1000 };

export interface Site {
  labels: JsonObject;
  /** LimitRanges and quotas, with no namespace yet. */
  objects: KubeObject[];
}

export function manifest(apiVersion: string, kind: string, name: string, rest: JsonObject): KubeObject {
  return { apiVersion, kind, ...rest, metadata: { name, ...(rest.metadata as JsonObject | undefined) } };
}

export function generateClasses(dice: Dice): KubeObject[] {
  const annotations = { 'storageclass.kubernetes.io/is-default-class': String(dice.chance(0.5)) };
  const provisioner = 'example.com/disks';
  return [
    manifest('scheduling.k8s.io/v1', 'PriorityClass', 'low', {
      value: PRIORITIES.low,
      globalDefault: dice.chance(0.5),
    }),
    manifest('scheduling.k8s.io/v1', 'PriorityClass', 'high', { value: PRIORITIES.high }),
    manifest('storage.k8s.io/v1', 'StorageClass', 'fast', { metadata: { annotations }, provisioner }),
    manifest('storage.k8s.io/v1', 'StorageClass', 'slow', { provisioner }),
    manifest('node.k8s.io/v1', 'RuntimeClass', 'sandbox', {
      handler: 'sandbox',
      overhead: { podFixed: { cpu: amount(dice, 'cpu', 1), memory: amount(dice, 'memory', 1) } },
    }),
  ];
}

/** Most have one sort of admission, since the first refusal hides what the later steps would say. */
export function generateSite(dice: Dice): Site {
  const focus = dice.oneOf('security', 'security', 'limits', 'limits', 'quota', 'quota', 'quota', 'both', 'all');
  const has = (sort: string): boolean => focus === sort || focus === 'all' || (focus === 'both' && sort !== 'security');
  return {
    labels: has('security') ? securityLabels(dice) : {},
    objects: [
      ...(has('limits') ? limitRanges(dice) : []),
      ...times(has('quota') ? dice.oneOf(1, 1, 2) : 0, (index) => quota(dice, `quota-${index}`)),
    ],
  };
}

export function securityLabels(dice: Dice): JsonObject {
  const labels: JsonObject = {};
  for (const [mode, probability] of Object.entries({ enforce: 0.92, warn: 0.3, audit: 0.1 })) {
    if (dice.chance(probability))
      labels[`${POD_SECURITY}/${mode}`] = dice.oneOf('privileged', ...often('baseline'), ...often('restricted'));
    if (dice.chance(0.6 * probability))
      labels[`${POD_SECURITY}/${mode}-version`] = dice.chance(0.15)
        ? 'latest'
        : `v1.${dice.chance(0.2) ? dice.oneOf(0, 7, 8, 99) : 18 + dice.below(20)}`;
  }
  return labels;
}

const often = (level: string): string[] => times(4, () => level);

/** Where two ranges give one resource a default, the server takes either, so the second has only bounds that give none. */
function limitRanges(dice: Dice): KubeObject[] {
  const bounds = (
    resources: readonly Resource[],
    chance: number,
    ...units: [number, ...number[]]
  ): JsonObject | undefined =>
    dice.someOf(resources, chance, (resource) => amount(dice, resource, dice.oneOf(...units)));
  const ratios = (): JsonObject | undefined =>
    dice.someOf(['cpu', 'memory'], 0.15, () => dice.oneOf('1', '1.5', '2', '2'));
  const container = {
    type: 'Container',
    min: bounds(COMPUTE, 0.35, 1, 2),
    defaultRequest: bounds(COMPUTE, 0.4, 2, 3),
    default: bounds(COMPUTE, 0.45, 3, 4),
    max: bounds(COMPUTE, 0.4, 4, 6),
    maxLimitRequestRatio: ratios(),
  };
  const others = [
    dice.maybe(0.4, () => ({
      type: 'Pod',
      min: bounds(['cpu', 'memory'], 0.4, 2, 3, 4),
      max: bounds(['cpu', 'memory'], 0.6, 8, 8, 12),
      maxLimitRequestRatio: ratios(),
    })),
    dice.maybe(0.7, () => ({
      type: 'PersistentVolumeClaim',
      min: bounds(['storage'], 0.7, 2, 3),
      max: bounds(['storage'], 1, 4, 6),
    })),
  ].filter((item) => item !== undefined);
  const lists = dice.chance(0.3) && others.length > 0 ? [[container], others] : [[container, ...others]];
  return lists.map((limits, index) => manifest('v1', 'LimitRange', `limits-${index}`, { spec: { limits } }));
}

const POD_AMOUNTS = ['cpu', 'memory', 'requests.cpu', 'requests.memory', 'limits.cpu', 'limits.memory'];
const EPHEMERAL_AMOUNTS = ['ephemeral-storage', 'requests.ephemeral-storage', 'limits.ephemeral-storage'];
const OF_FAST = 'fast.storageclass.storage.k8s.io';
const WORKLOAD_COUNTS = ['deployments.apps', 'replicasets.apps', 'statefulsets.apps', 'jobs.batch', 'cronjobs.batch'];

function quota(dice: Dice, name: string): KubeObject {
  const counts = (keys: string[], chance: number): JsonObject | undefined =>
    dice.someOf(keys, chance, () => String(dice.oneOf(0, 1, 1, 2, 2, 3, 5)));
  const amounts = (keys: string[], chance: number): JsonObject | undefined =>
    dice.someOf(keys, chance, (key) =>
      amount(dice, key.replace(/.*\./, '') as Resource, dice.oneOf(3, 4, 6, 8, 9, 12, 12, 16, 24)),
    );
  const scoping = dice.maybe(0.4, () => scopesOf(dice));
  const isBestEffort = JSON.stringify(scoping ?? '').includes('"BestEffort"');
  const ofPods = { ...counts(['pods'], isBestEffort ? 1 : 0.5), ...(isBestEffort ? {} : amounts(POD_AMOUNTS, 0.25)) };
  const unscoped = (): JsonObject => ({
    ...amounts(EPHEMERAL_AMOUNTS, 0.12),
    ...amounts(['requests.storage', `${OF_FAST}/requests.storage`], 0.45),
    ...counts(['persistentvolumeclaims', `${OF_FAST}/persistentvolumeclaims`], 0.3),
    ...counts(['services', 'services.nodeports', 'services.loadbalancers'], 0.5),
    ...counts(['count/pods', 'count/services', 'count/persistentvolumeclaims', `requests.${ACCELERATOR}`], 0.12),
    ...counts(WORKLOAD_COUNTS.map((resource) => `count/${resource}`).concat('replicationcontrollers'), 0.12),
    ...dice.someOf(['hugepages-2Mi', 'requests.hugepages-2Mi'], 0.1, () => dice.oneOf('2Mi', '4Mi')),
  });
  const hard = { ...ofPods, ...(scoping ? {} : unscoped()) };
  return manifest('v1', 'ResourceQuota', name, {
    spec: { hard: Object.keys(hard).length > 0 ? hard : { pods: '1' }, ...scoping },
  });
}

function scopesOf(dice: Dice): JsonObject {
  const plain = [
    dice.oneOf('Terminating', 'NotTerminating', undefined, undefined),
    dice.oneOf('BestEffort', 'NotBestEffort', undefined, undefined),
    dice.maybe(0.12, () => 'CrossNamespacePodAffinity'),
  ].filter((scope) => scope !== undefined);
  const operator = dice.oneOf('In', 'In', 'NotIn', 'Exists', 'DoesNotExist');
  const values = operator.endsWith('In') ? [...dice.oneOf(['low'], ['high'], ['low', 'high'])] : undefined;
  const byPriority = plain.length === 0 || dice.chance(0.2) ? [{ scopeName: 'PriorityClass', operator, values }] : [];
  if (dice.chance(0.3)) {
    const existing = plain.map((scopeName) => ({ scopeName, operator: 'Exists' }));
    return { scopeSelector: { matchExpressions: [...existing, ...byPriority] } };
  }
  return { scopes: plain, scopeSelector: byPriority.length > 0 ? { matchExpressions: byPriority } : undefined };
}
