import { as, below, container, pod, template } from '../pods.js';

const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/app';
const MIRROR = 'kubernetes.io/config.mirror';
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const TERMS = `affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms`;

/** Each value is a change to the stored spec. */
const updatesOf = (name, spec, metadata) => ({
  old: pod(spec, { name, ...metadata }),
  build: (change) => pod({ ...spec, ...change }, { name, ...metadata }),
});

const dedicated = { key: 'dedicated', effect: 'NoExecute', tolerationSeconds: 60 };
const has = (key) => ({ key, operator: 'Exists' });
const onNodes = (...terms) => ({
  nodeAffinity: { [REQUIRED]: { nodeSelectorTerms: terms.map((keys) => ({ matchExpressions: keys.map(has) })) } },
});
const gates = (...names) => as('name', ...names);
const sysAdmin = { capabilities: { add: ['CAP_SYS_ADMIN'] } };
const sized = (limits) => ({ containers: [container({ resources: { requests: { cpu: 1, memory: '1Mi' }, limits } })] });
const init = (image) => [container({ name: 'init', image })];

export const rows = [
  {
    name: 'a plain Pod',
    ...updatesOf('plain-pod', { containers: [container({ image: 'app' })], initContainers: init('a:1') }),
    accepts: [
      { containers: [container({ image: 'app:2' })], initContainers: init('a') },
      { activeDeadlineSeconds: 5, tolerations: [dedicated] },
      { priority: 0, preemptionPolicy: 'PreemptLowerPriority', restartPolicy: 'Always', volumes: [] },
    ],
    refuses: below('immutable spec.', {
      containers: as('containers', [container(), container({ name: 'b' })]),
      initContainers: as('initContainers', undefined),
      'containers[0].args': as('containers', [container({ args: ['-v'] })]),
      'containers[0].resources.limits': as('containers', [container({ resources: { limits: { cpu: 1 } } })]),
      nodeName: as('nodeName', 'a'),
      nodeSelector: as('nodeSelector', { a: 'b' }),
      priority: as('priority', 1),
      serviceAccountName: as('serviceAccountName', 'a'),
      ephemeralContainers: as('ephemeralContainers', [container({ name: 'debug' })]),
      'schedulingGates[0].name': as('schedulingGates', gates('a')),
      // It displaces the two that the cluster added.
      tolerations: as('tolerations', [{ operator: 'Exists' }]),
    }),
  },
  {
    name: 'a Pod with settings',
    ...updatesOf('set-pod', {
      activeDeadlineSeconds: 60,
      tolerations: [dedicated],
      serviceAccountName: 'a',
      nodeName: 'a',
      terminationGracePeriodSeconds: -1,
      priorityClassName: 'system-node-critical',
    }),
    accepts: [
      { activeDeadlineSeconds: 59, tolerations: [has('b'), { ...dedicated, tolerationSeconds: 1 }] },
      { terminationGracePeriodSeconds: 1, priority: 2_000_001_000 },
      { serviceAccountName: undefined },
    ],
    refuses: below('immutable spec.', {
      activeDeadlineSeconds: as('activeDeadlineSeconds', 61, undefined),
      tolerations: as('tolerations', undefined, [{ ...dedicated, operator: 'Equal' }]),
      nodeName: as('nodeName', undefined),
      priority: as('priority', 7),
      terminationGracePeriodSeconds: as('terminationGracePeriodSeconds', 2),
    }),
  },
  {
    name: 'a gated Pod',
    ...updatesOf('gated-pod', {
      schedulingGates: gates('a', 'b'),
      nodeSelector: { a: 'b' },
      affinity: onNodes(['a'], []),
    }),
    accepts: [
      { schedulingGates: gates('b'), nodeSelector: { a: 'b', c: 'd' } },
      { schedulingGates: undefined, affinity: onNodes(['a', 'b'], []) },
    ],
    refuses: below('immutable spec.', {
      'nodeSelector[a]': as('nodeSelector', { a: 'c' }, undefined),
      [TERMS]: as('affinity', onNodes(['a']), undefined),
      [`${TERMS}[0]`]: as('affinity', onNodes(['b', 'a'], [])),
      [`${TERMS}[1]`]: as('affinity', onNodes(['a'], ['b'])),
      'affinity.podAffinity': as('affinity', { ...onNodes(['a'], []), podAffinity: {} }),
    }),
  },
  {
    name: 'a gated Pod with no affinity',
    ...updatesOf('free-pod', { schedulingGates: gates('a') }),
    accepts: as('affinity', onNodes(['a']), { nodeAffinity: {} }),
    refuses: { 'immutable spec.affinity': as('affinity', {}) },
  },
  {
    name: 'a selector to which the server has added',
    since: 34,
    ...updatesOf(
      'spread-pod',
      {
        topologySpreadConstraints: [
          {
            maxSkew: 1,
            topologyKey: 'a',
            whenUnsatisfiable: 'DoNotSchedule',
            labelSelector: {},
            matchLabelKeys: ['app'],
          },
        ],
      },
      { labels: { app: 'web' } },
    ),
    refuses: { 'immutable spec.topologySpreadConstraints[0].labelSelector.matchExpressions': [{}] },
  },
  {
    name: 'a resize by a plain update',
    until: 31,
    gates: { InPlacePodVerticalScaling: true },
    ...updatesOf('resized-pod', sized({ cpu: 2, memory: '2Mi' })),
    accepts: [sized({ cpu: 3, memory: '1Mi' })],
    fills: { 'spec.containers[0].resizePolicy[1]': { resourceName: 'memory', restartPolicy: 'NotRequired' } },
    refuses: {
      'immutable spec.containers': [sized({ cpu: 1, memory: '1Mi' })],
      'immutable spec.containers[0].resources.requests[ephemeral-storage]': [
        sized({ cpu: 2, memory: '2Mi', 'ephemeral-storage': 1 }),
      ],
    },
  },
  {
    name: "a whole Pod's resources",
    since: 37,
    ...updatesOf('bounded-pod', { resources: { limits: { cpu: 1 } } }),
    accepts: as('resources', undefined),
    refuses: { 'immutable spec.resources.limits.cpu': as('resources', { limits: { cpu: 2 } }) },
  },
  {
    name: 'a template that had CAP_SYS_ADMIN',
    since: 37,
    old: template({ containers: [container({ securityContext: sysAdmin })] }),
    build: (context) => template({ containers: [container({ securityContext: { ...sysAdmin, ...context } })] }),
    accepts: [{ allowPrivilegeEscalation: false }],
    refuses: {
      'security template.spec.containers[0].securityContext.allowPrivilegeEscalation': [
        { allowPrivilegeEscalation: false, privileged: true },
      ],
    },
  },
  {
    name: 'annotations',
    until: 29,
    old: pod({ nodeName: 'a' }, { name: 'confined-pod', annotations: { [APP_ARMOR]: 'unconfined' } }),
    build: (annotations) => pod({ nodeName: 'a' }, { name: 'confined-pod', annotations }),
    accepts: [{ [APP_ARMOR]: 'unconfined', note: 'a' }],
    refuses: below('immutable metadata.annotations', {
      [`[${APP_ARMOR}]`]: [{ note: 'a' }, { [APP_ARMOR]: 'runtime/default' }],
    }),
  },
  {
    name: 'a new annotation',
    old: pod({ nodeName: 'a' }, { name: 'bound-pod' }),
    build: (annotations) => pod({ nodeName: 'a' }, { name: 'bound-pod', annotations }),
    accepts: [{ note: 'a' }],
    refuses: below('immutable metadata.annotations', {
      [`[${MIRROR}]`]: as(MIRROR, ''),
      [`[${APP_ARMOR}]`]: as(APP_ARMOR, 'unconfined'),
    }),
  },
  {
    name: 'a Pod whose AppArmor field may have become an annotation',
    since: 30,
    ...updatesOf('armored-pod', { securityContext: { appArmorProfile: { type: 'Unconfined' } } }),
    accepts: [{}],
  },
  {
    name: 'a template',
    since: 33,
    old: { ...template({ securityContext: { seLinuxChangePolicy: 'Recursive' } }), metadata: { name: 'stored' } },
    build: (spec) => ({ ...template(spec), metadata: { name: 'stored' } }),
    accepts: [{ containers: [container({ name: 'b' })] }, { securityContext: { seLinuxChangePolicy: 'MountOption' } }],
    refuses: { 'pod template.spec.hostname': as('hostname', '_') },
  },
];
