const of =
  (kind, base = {}, name = 'example') =>
  (fields) => ({ apiVersion: 'v1', kind, metadata: { name }, ...base, ...fields });
const updating = (build) => ({ old: build({}), build });
const node = (spec, name?) => of('Node', {}, name)({ spec });
const annotated = (kind, key) => (value) => of(kind)({ metadata: { name: 'example', annotations: { [key]: value } } });
const labelled = (key) => (value) => of('Namespace')({ metadata: { name: 'example', labels: { [key]: value } } });
const POD_SECURITY = 'pod-security.kubernetes.io';
const taint = { key: 'a', effect: 'NoSchedule' };
const TAINTS = 'scheduler.alpha.kubernetes.io/taints';
const AVOID_PODS = 'scheduler.alpha.kubernetes.io/preferAvoidPods';
const MOUNTABLE = 'kubernetes.io/enforce-mountable-secrets';
const NAME_LABEL = 'kubernetes.io/metadata.name';
const avoiding = (podController) => JSON.stringify({ preferAvoidPods: [{ podSignature: { podController } }] });
const lease = (spec) => of('Lease')({ apiVersion: 'coordination.k8s.io/v1', spec });

const declaring = (declaredFeatures) => of('Node')({ status: { declaredFeatures } });
const preempting = (disableResizePreemption) => node({ podPreemptionPolicy: { disableResizePreemption } });
const migration = (resource) =>
  of('StorageVersionMigration')({ apiVersion: 'storagemigration.k8s.io/v1', spec: { resource } });

const TIME = '2026-03-31T09:30:00.000001Z';
const report = { eventTime: TIME, reportingInstance: 'a', action: 'a', reason: 'a' };
const event = { apiVersion: 'events.k8s.io/v1', ...report, reportingController: 'example.com/a', type: 'Normal' };

export const rows = [
  {
    name: 'a Namespace',
    build: of('Namespace'),
    accepts: [
      {
        metadata: { name: 'example', labels: { [NAME_LABEL]: 'not a label' } },
        spec: { finalizers: ['example.com/a'] },
      },
    ],
    fills: { [`metadata.labels[${NAME_LABEL}]`]: 'example', 'spec.finalizers': ['example.com/a', 'kubernetes'] },
    refuses: { 'value spec.finalizers[0]': ['cleanup', 'a/b c'].map((name) => ({ spec: { finalizers: [name] } })) },
  },
  {
    name: 'a level of Pod Security',
    build: labelled(`${POD_SECURITY}/enforce`),
    accepts: ['privileged', 'restricted'],
    refuses: { [`security metadata.labels[${POD_SECURITY}/enforce]`]: ['', 'Baseline'] },
  },
  {
    name: 'a version of Pod Security',
    build: labelled(`${POD_SECURITY}/audit-version`),
    accepts: ['latest', 'v1.0', 'v1.99'],
    refuses: { [`security metadata.labels[${POD_SECURITY}/audit-version]`]: ['', '1.34', 'v1.034', 'v1.34.0', 'v2.0'] },
  },
  { name: 'another label in its domain', build: labelled(`${POD_SECURITY}/other`), accepts: ['any'] },
  {
    name: 'an update of a Namespace',
    ...updating(of('Namespace', {}, 'stored')),
    accepts: [{ spec: { finalizers: ['cleanup'] } }],
    fills: { 'spec.finalizers': ['kubernetes'] },
  },
  {
    name: 'a ServiceAccount',
    build: of('ServiceAccount'),
    accepts: [{ secrets: [{ name: 'Any Name', namespace: 'other' }] }],
    fills: { secrets: [{ name: 'Any Name' }] },
  },
  { name: 'mountable secrets', until: 31, build: annotated('ServiceAccount', MOUNTABLE), accepts: ['true'] },
  {
    name: 'mountable secrets, once deprecated',
    since: 32,
    build: annotated('ServiceAccount', MOUNTABLE),
    warns: { [`deprecated metadata.annotations[${MOUNTABLE}]`]: ['true'] },
  },
  {
    name: 'a Lease',
    build: lease,
    accepts: [{ leaseDurationSeconds: 1, leaseTransitions: 0 }],
    refuses: {
      'value spec.leaseDurationSeconds, value spec.leaseTransitions': [
        { leaseDurationSeconds: 0, leaseTransitions: -1 },
      ],
    },
  },
  {
    name: "a Lease's strategy, which is dropped",
    since: 31,
    build: lease,
    drops: { 'spec.strategy': [{ strategy: 'Any' }], 'spec.preferredHolder': [{ preferredHolder: 'a' }] },
  },
  {
    name: 'a Node',
    build: node,
    accepts: [
      { taints: [taint, { ...taint, effect: 'NoExecute' }], podCIDRs: ['fd00::/64', '10.0.0.0/24'], configSource: {} },
      { podCIDR: '10.0.0.0/24', podCIDRs: ['overridden'] },
    ],
    warns: { 'deprecated spec.externalID': [{ externalID: 'a' }] },
    refuses: {
      'scheduling spec.taints[0].effect, scheduling spec.taints[0].key, scheduling spec.taints[0].value': [
        { taints: [{ value: 'a b' }] },
      ],
      'scheduling spec.taints[1]': [{ taints: [taint, { ...taint, value: 'b' }] }],
      'value spec.podCIDRs[0]': [{ podCIDR: '10.0.0.1' }],
      'value spec.podCIDRs': [{ podCIDRs: ['10.0.0.0/24', '10.0.1.0/24'] }],
    },
  },
  {
    name: "the spelling of a Node's range",
    since: 33,
    until: 35,
    build: node,
    warns: { 'dubious spec.podCIDRs[0]': [{ podCIDR: '10.0.0.1/24' }] },
  },
  {
    name: "a Node's status",
    build: (status) => of('Node')({ status }),
    accepts: [{ capacity: { 'any name': 0.5 } }],
    fills: { 'status.allocatable': { 'any name': '500m' } },
    refuses: {
      'value status.capacity[pods]': [{ capacity: { pods: 0.5 } }],
      'value status.allocatable[cpu]': [{ allocatable: { cpu: -1 } }],
    },
  },
  {
    name: "a Node's swap",
    since: 33,
    build: (capacity) => of('Node')({ status: { nodeInfo: { swap: { capacity } } } }),
    accepts: [1],
    refuses: { 'value status.nodeInfo.swap.capacity': [0] },
  },
  {
    name: 'taints in an annotation',
    build: annotated('Node', TAINTS),
    accepts: ['', 'null', '[{"Key": "a", "effect": "NoSchedule"}]'],
    refuses: {
      [`value metadata.annotations[${TAINTS}]`]: ['a', '{}', '[{"key": 1}]'],
      [`scheduling metadata.annotations[${TAINTS}][0].effect`]: ['[{"key": "a"}]'],
    },
  },
  {
    name: 'pods to avoid',
    build: annotated('Node', AVOID_PODS),
    accepts: ['{}', avoiding({ controller: true })],
    refuses: { [`value metadata.annotations[${AVOID_PODS}]`]: ['[]', avoiding(null), avoiding({ controller: false })] },
  },
  {
    name: 'an update of a new Node',
    old: node({}, 'new'),
    build: (fields) => of('Node', {}, 'new')(fields),
    accepts: [{ spec: { podCIDR: '10.0.0.0/24', providerID: 'a' }, status: { capacity: { cpu: -1 } } }],
    refuses: { 'immutable spec.externalID': [{ spec: { externalID: 'a' } }] },
  },
  {
    name: 'an update of a settled Node',
    old: node({ podCIDR: '10.0.0.0/24', providerID: 'a' }, 'settled'),
    build: (spec) => node(spec, 'settled'),
    accepts: [{ podCIDRs: ['10.0.0.0/24'], providerID: 'a', unschedulable: true }],
    refuses: { 'immutable spec.podCIDRs[0], immutable spec.providerID': [{ podCIDR: '10.0.1.0/24', providerID: 'b' }] },
  },
  {
    name: 'a core Event',
    build: of('Event'),
    accepts: [
      { involvedObject: { namespace: 'default' }, type: 'Any', reason: 'a'.repeat(129) },
      { ...report, reportingComponent: 'a', involvedObject: { namespace: 'other' }, series: { count: 1 } },
    ],
    refuses: {
      'value involvedObject.namespace': [{ involvedObject: { namespace: 'other' } }],
      'value action, value reason, value reportingComponent, value reportingInstance': [
        { eventTime: TIME },
        { eventTime: '0001-01-01T00:00:00.000000Z' },
      ],
      'value message, value reportingComponent': [{ ...report, reportingComponent: 'a b', message: 'a'.repeat(1025) }],
    },
  },
  {
    name: 'an Event',
    build: of('Event', event),
    accepts: [
      {
        note: 'a'.repeat(1024),
        reason: 'a'.repeat(128),
        series: { count: 2, lastObservedTime: TIME },
        deprecatedCount: 0,
      },
    ],
    refuses: {
      'value eventTime, value type': [{ eventTime: null, type: 'Error' }],
      'value note, value reason, value reportingController': [
        { note: 'a'.repeat(1025), reason: 'a'.repeat(129), reportingController: '' },
      ],
      'value series.count, value series.lastObservedTime': [{ series: { count: 1 } }],
      'value deprecatedCount, value deprecatedSource.host': [{ deprecatedCount: 1, deprecatedSource: { host: 'a' } }],
      'value deprecatedFirstTimestamp': [{ deprecatedFirstTimestamp: '2026-03-31T09:30:00Z' }],
    },
  },
  {
    name: 'an update of an Event',
    ...updating(of('Event', event, 'stored')),
    accepts: [{ eventTime: '2026-03-31T10:30:00.000001+01:00', series: { count: 2, lastObservedTime: TIME } }],
    refuses: {
      'immutable eventTime': [{ eventTime: '2026-03-31T09:30:00.000002Z' }],
      'immutable note, immutable regarding.name, immutable type': [
        { note: 'a', regarding: { name: 'a' }, type: 'Warning' },
      ],
      'value series.count': [{ series: { count: 1, lastObservedTime: TIME } }],
    },
  },
  {
    name: "a Node's features, while dropped",
    since: 35,
    until: 35,
    build: declaring,
    drops: { 'status.declaredFeatures': [['b', 'a']] },
  },
  {
    name: "a Node's features",
    since: 36,
    build: declaring,
    accepts: [['A', 'A/b/C9', 'AB', 'Aa']],
    refuses: {
      'value status.declaredFeatures[0]': ['', 'a', 'A-b', 'A/', 'A/9', 'A'.repeat(254)].map((name) => [name]),
      'value status.declaredFeatures[1]': [
        ['A', 'A'],
        ['Aa', 'AB'],
      ],
    },
  },
  {
    name: "a Node's preemption, which is dropped",
    since: 37,
    build: preempting,
    drops: { 'spec.podPreemptionPolicy': [['a b']] },
  },
  {
    name: "a Node's preemption",
    since: 37,
    gates: { InPlacePodVerticalScalingSchedulerPreemption: true },
    build: preempting,
    accepts: [[], ['example.com/a', 'b']],
    refuses: {
      'value spec.podPreemptionPolicy.disableResizePreemption': [Array.from({ length: 21 }, (_, index) => `a${index}`)],
      'value spec.podPreemptionPolicy.disableResizePreemption[1]': [
        ['a', 'a'],
        ['a', 'a b'],
      ],
    },
  },
  {
    name: 'a migration',
    since: 37,
    build: migration,
    accepts: [{ resource: 'secrets' }, { group: 'example.com', resource: 'widgets' }],
    refuses: {
      'value spec.resource.resource': [
        {},
        { resource: 'Secrets' },
        { resource: '3d' },
        { resource: 'widgets.example.com' },
      ],
      'value spec.resource.group': [{ group: 'apps/v1', resource: 'deployments' }],
    },
  },
  {
    name: 'an update of a migration',
    since: 37,
    old: migration({ resource: 'secrets' }),
    build: migration,
    accepts: [{ group: '', resource: 'secrets' }],
    refuses: { 'immutable spec.resource.resource': [{ resource: 'configmaps' }] },
  },
];
