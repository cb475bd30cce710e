// Generates the objects that are put to admission.
import { applyEdits } from '../../../packages/core/src/object/edit.js';
import type { KubeObject } from '../../../packages/core/src/object/identity.js';
import { type JsonObject, listAt, objectAt } from '../../../packages/core/src/object/json.js';
import { withValue } from '../changes/sites.js';
import { amount, nudge } from './amounts.js';
import { type Dice, times } from './dice.js';
import { generatePod } from './pods.js';
import { manifest, POD_SECURITY, type Site, securityLabels } from './sites.js';

export const WORKLOAD_KINDS = [
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'CronJob',
  'ReplicaSet',
  'ReplicationController',
];

/** An object that the API server judges by itself. */
export function generateObject(dice: Dice, site: Site, name: string): KubeObject {
  const roll = dice.fraction();
  const bounded = JSON.stringify(site.objects);
  if (/persistentvolumeclaim|requests\.storage/i.test(bounded) && roll < 0.18)
    return manifest('v1', 'PersistentVolumeClaim', name, claimOf(dice));
  if (bounded.includes('services') && roll < 0.4) return service(dice, name);
  // A workload would adopt a Pod that has its labels.
  const pod = withValue(generatePod(dice, site, { mayEnd: true }), ['metadata', 'labels', 'app'], 'bare');
  return manifest('v1', 'Pod', name, pod as JsonObject);
}

export function generateNamespace(dice: Dice): KubeObject {
  const odd = dice.oneOf<JsonObject>(
    {},
    {
      [`${POD_SECURITY}/${dice.oneOf('enforce', 'warn', 'audit')}`]: dice.oneOf('Restricted', 'strict', '', 'baseline'),
    },
    {
      [`${POD_SECURITY}/${dice.oneOf('enforce', 'warn')}-version`]: dice.oneOf(
        '1.30',
        'v1.30.1',
        'v2.0',
        'v1.030',
        'v1',
        '',
        'v1.0',
      ),
    },
    { [`${dice.oneOf('', '', 'x.')}${POD_SECURITY}/${dice.oneOf('enforced', 'level', 'exempt')}`]: 'baseline' },
  );
  return manifest('v1', 'Namespace', 'subject', { metadata: { labels: { ...securityLabels(dice), ...odd } } });
}

function claimOf(dice: Dice): JsonObject {
  const storage = amount(dice, 'storage', dice.oneOf(1, 2, 3, 3, 4, 4, 4, 6, 8), dice.chance(0.5) ? nudge(dice) : 0);
  const storageClassName = dice.oneOf('fast', 'fast', 'slow', '', undefined, undefined);
  const annotations = storageClassName
    ? undefined
    : dice.maybe(0.1, () => ({ 'volume.beta.kubernetes.io/storage-class': 'fast' }));
  const limits = dice.maybe(0.1, () => ({ storage: amount(dice, 'storage', 12) }));
  return {
    metadata: { annotations },
    spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage }, limits } },
  };
}

function service(dice: Dice, name: string): KubeObject {
  const type = dice.oneOf(
    'ClusterIP',
    'NodePort',
    'NodePort',
    'LoadBalancer',
    'LoadBalancer',
    'ExternalName',
    undefined,
  );
  return manifest('v1', 'Service', name, {
    spec: {
      type,
      externalName: type === 'ExternalName' ? 'db.example.com' : undefined,
      allocateLoadBalancerNodePorts: type === 'LoadBalancer' ? dice.oneOf(true, false, undefined) : undefined,
      ports: times(dice.oneOf(1, 1, 2, 3), (index) => ({ name: `port-${index}`, port: 80 + index })),
    },
  });
}

export function generateWorkload(dice: Dice, site: Site, kind: string): KubeObject {
  const isBatch = kind.endsWith('Job');
  const restartPolicy = isBatch ? dice.oneOf('Never', 'OnFailure') : undefined;
  const template = withOddities(
    dice,
    generatePod(dice, site, { mayEnd: isBatch, isModest: dice.chance(0.55), spec: { restartPolicy } }),
  );
  const labels = objectAt(template, 'metadata', 'labels');
  const replicas = dice.oneOf(1, 1, 2, 2, 3, 4, undefined);
  const name = nameFor(dice, kind);
  const selector = { matchLabels: labels };
  switch (kind) {
    case 'ReplicationController':
      return manifest('v1', kind, name, { spec: { replicas, selector: labels, template } });
    case 'DaemonSet':
      return manifest('apps/v1', kind, name, { spec: { selector, template } });
    case 'StatefulSet':
      return manifest('apps/v1', kind, name, { spec: { replicas, selector, template, ...statefulParts(dice) } });
    case 'Job':
      return manifest('batch/v1', kind, name, { spec: jobSpec(dice, template) });
    case 'CronJob': {
      const jobTemplate = { spec: jobSpec(dice, template) };
      return manifest('batch/v1', kind, name, {
        spec: { schedule: '* * * * *', concurrencyPolicy: 'Forbid', jobTemplate },
      });
    }
    default:
      return manifest('apps/v1', kind, name, { spec: { replicas, selector, template } });
  }
}

/** Around the lengths at which a suffix no longer fits into a label or a name. */
function nameFor(dice: Dice, kind: string): string {
  if (dice.chance(kind === 'StatefulSet' ? 0.65 : 0.8)) return dice.chance(0.08) ? 'web.shop' : 'web';
  const isShort = kind === 'StatefulSet' || kind.endsWith('Job') || dice.chance(0.4);
  const length = isShort
    ? dice.oneOf(49, 50, 51, 52, 52, 53, 53, 54, 55, 61, 62, 63, 64)
    : dice.oneOf(241, 242, 243, 247, 248, 253);
  return 'w'.repeat(length);
}

/** What a template may have, and its pod may not, or not without a claim of its own. */
function withOddities(dice: Dice, template: JsonObject): JsonObject {
  const ephemeral = dice.maybe(0.06, () => ({ name: 'scratch', ephemeral: { volumeClaimTemplate: claimOf(dice) } }));
  const edits = [
    ephemeral && { path: ['spec', 'volumes'], value: [...listAt(template, 'spec', 'volumes'), ephemeral] },
    dice.maybe(0.04, () => ({ path: ['spec', 'containers', 0, 'image'], value: dice.oneOf('app:1\n', ' app:1') })),
    dice.maybe(0.01, () => ({ path: ['metadata', 'annotations', 'kubernetes.io/config.mirror'], value: 'a' })),
    dice.maybe(0.02, () => ({
      path: ['metadata', 'finalizers'],
      value: [dice.oneOf('example.com/hold', 'hold', 'a b')],
    })),
  ];
  return edits.reduce<JsonObject>(
    (result, edit) => (edit ? (withValue(result, edit.path, edit.value) as JsonObject) : result),
    template,
  );
}

function statefulParts(dice: Dice): JsonObject {
  return {
    serviceName: dice.oneOf('web', 'web', 'web', 'web', 'web', 'web', undefined, dice.oneOf('web', 'web.shop')),
    podManagementPolicy: dice.oneOf('Parallel', undefined),
    ordinals: dice.maybe(0.1, () => ({ start: dice.oneOf(1, 9, 100) })),
    volumeClaimTemplates: times(dice.oneOf(0, 1, 1, 2), (index) =>
      applyEdits(claimOf(dice), [
        { path: ['metadata', 'name'], value: dice.chance(0.04) ? `Store_${index}` : `store-${index}` },
        ...(dice.chance(0.04) ? [{ path: ['spec', dice.oneOf('accessModes', 'resources')] }] : []),
      ]),
    ),
  };
}

function jobSpec(dice: Dice, template: JsonObject): JsonObject {
  const completions = dice.oneOf(1, 2, 4, 11, undefined, undefined);
  const completionMode = completions && dice.oneOf('Indexed', undefined);
  return { parallelism: dice.oneOf(1, 2, 3, undefined, undefined), completions, completionMode, template };
}
