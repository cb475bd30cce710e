import { templateOf, workload } from '../workloads.js';

const deployment = workload('Deployment');
const daemonSet = workload('DaemonSet');
const statefulSet = workload('StatefulSet');
const rolling = (rollingUpdate) => ({ type: 'RollingUpdate', rollingUpdate });
const expression = (operator, ...values) => ({ selector: { matchExpressions: [{ key: 'app', operator, values }] } });
const claim = (name, storage = '1Gi', rest = {}) => ({
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } }, ...rest },
});
const mounting = (name, spec = {}) =>
  templateOf({ containers: [{ name: 'web', image: 'nginx', volumeMounts: [{ name, mountPath: '/data' }] }], ...spec });
const controller = (spec) => ({ apiVersion: 'v1', kind: 'ReplicationController', metadata: { name: 'web' }, spec });
const revision = (rest) => ({
  apiVersion: 'apps/v1',
  kind: 'ControllerRevision',
  metadata: { name: 'first' },
  ...rest,
});
const withClaim = (spec) => workload('StatefulSet', 'stored')({ volumeClaimTemplates: [claim('data')], ...spec });

export const rows = [
  ...['Deployment', 'DaemonSet', 'ReplicaSet', 'StatefulSet'].flatMap((kind) => [
    {
      name: `a ${kind}'s selector and template`,
      build: workload(kind),
      accepts: [
        {},
        expression('In', 'web', 'db'),
        expression('Exists'),
        { template: templateOf({}, { app: 'web', a: 'b' }) },
      ],
      refuses: {
        'selector spec.selector': [{ selector: null }, { selector: {} }, { selector: { matchExpressions: [] } }],
        'selector spec.template.metadata.labels': [
          { template: templateOf({}, { app: 'webb' }) },
          { template: templateOf({}, {}) },
          expression('NotIn', 'web'),
        ],
        'selector spec.selector.matchExpressions[0].values': [expression('In')],
        'workload spec.template.spec.restartPolicy': [{ template: templateOf({ restartPolicy: 'Never' }) }],
        'workload spec.template.spec.activeDeadlineSeconds': [{ template: templateOf({ activeDeadlineSeconds: 5 }) }],
        'workload spec.minReadySeconds': [{ minReadySeconds: -1 }],
      },
    },
    {
      name: `an update of a ${kind}'s selector`,
      old: workload(kind, 'fixed')(),
      build: workload(kind, 'fixed'),
      accepts: [{ template: templateOf({}, { app: 'web', tier: 'front' }) }, { minReadySeconds: 5 }],
      refuses: {
        'immutable spec.selector.matchLabels.app': [
          { selector: { matchLabels: { app: 'db' } }, template: templateOf({}, { app: 'db' }) },
        ],
        'immutable spec.selector.matchExpressions': [expression('In', 'web')],
      },
    },
  ]),
  {
    name: "a Deployment's settings",
    build: deployment,
    accepts: [
      { replicas: 0, revisionHistoryLimit: 0, minReadySeconds: 599 },
      { strategy: { type: 'Recreate' } },
      { strategy: rolling({ maxUnavailable: 0 }) },
      { strategy: rolling({ maxSurge: '200%', maxUnavailable: '100%' }) },
    ],
    refuses: {
      'workload spec.replicas': [{ replicas: -1 }],
      'workload spec.revisionHistoryLimit': [{ revisionHistoryLimit: -1 }],
      'workload spec.progressDeadlineSeconds': [{ minReadySeconds: 600 }, { progressDeadlineSeconds: 0 }],
      'workload spec.strategy.type': [{ strategy: { type: 'Rolling' } }],
      'workload spec.strategy.rollingUpdate': [{ strategy: { type: 'Recreate', rollingUpdate: {} } }],
      'workload spec.strategy.rollingUpdate.maxSurge': [{ strategy: rolling({ maxSurge: '1' }) }],
      'workload spec.strategy.rollingUpdate.maxUnavailable': [
        { strategy: rolling({ maxUnavailable: '0%', maxSurge: 0 }) },
        { strategy: rolling({ maxUnavailable: '101%' }) },
      ],
    },
  },
  {
    name: "a Deployment's metadata and defaults",
    build: (metadata) => deployment({}, metadata),
    accepts: [
      {},
      { generation: -1 },
      ...['', '3'].map((to) => ({ annotations: { 'deprecated.deployment.rollback.to': to } })),
    ],
    fills: {
      'spec.replicas': 1,
      'spec.progressDeadlineSeconds': 600,
      'spec.strategy': rolling({ maxSurge: '25%', maxUnavailable: '25%' }),
    },
    refuses: {
      'workload metadata.annotations[deprecated.deployment.rollback.to]': ['x', '-1'].map((to) => ({
        annotations: { 'deprecated.deployment.rollback.to': to },
      })),
    },
    warns: { 'dubious metadata.name': [{ name: 'web.shop' }, { name: 'a'.repeat(64) }] },
  },
  {
    name: "a DaemonSet's strategy",
    build: (updateStrategy) => daemonSet({ updateStrategy }),
    accepts: [{}, rolling({ maxSurge: 1, maxUnavailable: 0 }), { type: 'OnDelete', rollingUpdate: { maxSurge: -1 } }],
    refuses: {
      'workload spec.updateStrategy.type': [{ type: 'Recreate' }],
      'workload spec.updateStrategy.rollingUpdate.maxSurge': [
        rolling({ maxSurge: 1 }),
        rolling({ maxSurge: '101%', maxUnavailable: 0 }),
      ],
      'workload spec.updateStrategy.rollingUpdate.maxUnavailable': [rolling({ maxUnavailable: 0 })],
    },
  },
  {
    name: "a StatefulSet's settings",
    build: statefulSet,
    accepts: [
      { volumeClaimTemplates: [claim('data')], template: mounting('data') },
      {
        volumeClaimTemplates: [claim('data')],
        template: mounting('data', { volumes: [{ name: 'data', hostPath: {} }] }),
      },
      { template: templateOf({ hostname: 'Not_One' }) },
    ],
    fills: {
      'spec.podManagementPolicy': 'OrderedReady',
      'spec.updateStrategy.type': 'RollingUpdate',
      'spec.updateStrategy.rollingUpdate.partition': 0,
      'spec.persistentVolumeClaimRetentionPolicy.whenScaled': 'Retain',
    },
    refuses: {
      'workload spec.podManagementPolicy': [{ podManagementPolicy: 'Serial' }],
      'workload spec.ordinals.start': [{ ordinals: { start: -1 } }],
      'workload spec.updateStrategy.rollingUpdate': [{ updateStrategy: { type: 'OnDelete', rollingUpdate: {} } }],
      'workload spec.updateStrategy.rollingUpdate.partition': [{ updateStrategy: rolling({ partition: -1 }) }],
      'workload spec.persistentVolumeClaimRetentionPolicy.whenScaled': [
        { persistentVolumeClaimRetentionPolicy: { whenScaled: 'Keep' } },
      ],
    },
  },
  {
    name: "a StatefulSet's templates, while the server did not check them",
    until: 33,
    build: statefulSet,
    accepts: [{ template: mounting('nothing') }, { volumeClaimTemplates: [claim('Data', '0')] }],
  },
  {
    name: "a StatefulSet's templates",
    since: 34,
    build: statefulSet,
    refuses: {
      'mounts spec.template.spec.containers[0].volumeMounts[0].name': [{ template: mounting('nothing') }],
      'storage spec.volumeClaimTemplates[0].metadata.name': [
        { volumeClaimTemplates: [claim('Data')] },
        { volumeClaimTemplates: [claim()] },
      ],
      'storage spec.volumeClaimTemplates[0].spec.accessModes': [
        { volumeClaimTemplates: [claim('data', '1Gi', { accessModes: [] })] },
      ],
    },
  },
  { name: 'any service name', until: 32, build: (serviceName) => statefulSet({ serviceName }), accepts: ['a.b'] },
  {
    name: "a StatefulSet's service name and history",
    since: 33,
    build: statefulSet,
    refuses: { 'workload spec.serviceName': [{ serviceName: 'a.b' }] },
    warns: { 'dubious spec.revisionHistoryLimit': [{ revisionHistoryLimit: -1 }] },
  },
  {
    name: 'an update of a StatefulSet',
    old: withClaim({}),
    build: withClaim,
    accepts: [
      { replicas: 3, ordinals: { start: 1 }, podManagementPolicy: 'OrderedReady' },
      {
        volumeClaimTemplates: [
          { apiVersion: 'v1', kind: 'PersistentVolumeClaim', ...claim('data', 2 ** 30, { volumeMode: 'Filesystem' }) },
        ],
      },
    ],
    refuses: {
      'immutable spec.serviceName': [{ serviceName: 'web' }],
      'immutable spec.volumeClaimTemplates': [{ volumeClaimTemplates: undefined }],
      'immutable spec.volumeClaimTemplates[0].spec.resources.requests.storage': [
        { volumeClaimTemplates: [claim('data', '2Gi')] },
      ],
    },
  },
  {
    name: 'a fixed history limit',
    until: 32,
    old: workload('StatefulSet', 'history')(),
    build: (revisionHistoryLimit) => workload('StatefulSet', 'history')({ revisionHistoryLimit }),
    refuses: { 'immutable spec.revisionHistoryLimit': [3] },
  },
  {
    name: 'a changed history limit',
    since: 33,
    old: workload('StatefulSet', 'history')(),
    build: (revisionHistoryLimit) => workload('StatefulSet', 'history')({ revisionHistoryLimit }),
    accepts: [3],
  },
  {
    name: 'a ReplicationController',
    build: controller,
    accepts: [{ template: templateOf() }, { selector: { app: 'web' }, template: templateOf() }],
    fills: { 'spec.selector': { app: 'web' }, 'metadata.labels': { app: 'web' }, 'spec.replicas': 1 },
    refuses: {
      'workload spec.template': [{ selector: { app: 'web' } }],
      'selector spec.selector': [{ template: templateOf({}, {}) }],
      'selector spec.template.metadata.labels': [{ selector: { app: 'db' }, template: templateOf() }],
    },
  },
  {
    name: 'a ControllerRevision',
    build: revision,
    accepts: [{ data: { a: 1 } }],
    refuses: { 'workload data': [{}], 'workload revision': [{ data: {}, revision: -1 }] },
  },
  {
    name: 'an update of a ControllerRevision',
    old: revision({ data: { a: 1 }, revision: 1 }),
    build: revision,
    accepts: [{ data: { a: 1 }, revision: 2 }],
    refuses: { 'immutable data.a': [{ data: { a: 2 } }] },
  },
  {
    name: "a StatefulSet's unavailable pods, while dropped",
    until: 36,
    build: (maxUnavailable) => statefulSet({ updateStrategy: rolling({ maxUnavailable }) }),
    drops: { 'spec.updateStrategy.rollingUpdate.maxUnavailable': [-1] },
  },
  {
    name: "a StatefulSet's unavailable pods",
    gates: { MaxUnavailableStatefulSet: true },
    build: (maxUnavailable) => statefulSet({ updateStrategy: rolling({ maxUnavailable }) }),
    accepts: [1, 500, '1%', '100%'],
    refuses: { 'workload spec.updateStrategy.rollingUpdate.maxUnavailable': [0, -1, '0%', '101%', '1', ''] },
  },
  {
    name: "the default of a StatefulSet's unavailable pods",
    gates: { MaxUnavailableStatefulSet: true },
    build: statefulSet,
    accepts: [{}, { updateStrategy: rolling({}) }],
    fills: { 'spec.updateStrategy.rollingUpdate.maxUnavailable': 1 },
  },
  {
    name: 'a StatefulSet that cannot be recreated',
    build: (updateStrategy) => statefulSet({ updateStrategy }),
    refuses: { 'workload spec.updateStrategy.type': [{ type: 'Recreate' }] },
  },
  {
    name: 'a StatefulSet that is recreated',
    since: 37,
    gates: { StatefulSetRecreateStrategy: true },
    build: (updateStrategy) => statefulSet({ updateStrategy }),
    accepts: [{ type: 'Recreate' }],
    refuses: { 'workload spec.updateStrategy.rollingUpdate': [{ type: 'Recreate', rollingUpdate: {} }] },
  },
  ...[
    { until: 34, refuses: { 'name metadata.generateName': ['Web-'] } },
    { since: 35, accepts: ['Web-'] },
  ].map((row) => ({
    name: `the unused prefix of a ReplicationController, ${row.since ? 'once ignored' : 'while checked'}`,
    build: (generateName) => ({ ...controller({ template: templateOf() }), metadata: { name: 'web', generateName } }),
    ...row,
  })),
];
