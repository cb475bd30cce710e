import { configMap, crd, widget } from '../support.js';
import { templateOf, workload } from '../workloads.js';

const running = (container, spec = {}) => ({
  template: templateOf({ containers: [{ name: 'web', image: 'nginx:1', ...container }], ...spec }),
});
const twice = { env: ['a', 'b'].map((value) => ({ name: 'MODE', value })) };
const fromField = { name: 'MODE', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } };
const stored = (name) => workload('Deployment', name);
const ZERO_TIME = '0001-01-01T00:00:00Z';
const text = { type: 'string' };
const gadgets = crd(
  {
    type: 'object',
    properties: {
      text,
      filled: { ...text, default: 'x' },
      optional: { ...text, nullable: true },
      inner: { type: 'object', properties: { text } },
      bare: { type: 'object' },
      loose: {
        type: 'object',
        'x-kubernetes-preserve-unknown-fields': true,
        properties: { inner: { type: 'object', properties: { text } } },
      },
      set: { type: 'array', items: text, 'x-kubernetes-list-type': 'set' },
    },
  },
  { kind: 'Applied' },
);
const applied = (spec) => widget(spec, 'Applied');
const account = (secrets) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'keyed' }, secrets });
const service = (ports) => ({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'keyed' }, spec: { ports } });
const ingressClass = (parameters, name = 'emptied') => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'IngressClass',
  metadata: { name },
  spec: { controller: 'example.com/ingress', parameters },
});
const flowSchema = (version) => (spec) => ({
  apiVersion: `flowcontrol.apiserver.k8s.io/${version}`,
  kind: 'FlowSchema',
  metadata: { name: `applied-${version}` },
  spec,
});
const prioritised = { matchingPrecedence: 500, priorityLevelConfiguration: { name: 'low' } };

export const rows = [
  {
    name: 'keys that only create takes twice',
    build: (spec) => workload('Deployment')(spec),
    accepts: [running({ ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }] })],
    warns: {
      'create-only spec.template.spec.containers[0].env[1]': [running(twice)],
    },
  },
  {
    name: 'null as the key of an item',
    old: account([{ name: 'a' }]),
    build: account,
    accepts: [[{ name: null }], [{ name: null }, { name: '' }]],
    refuses: { 'apply secrets[0]': [[{}]], 'apply secrets[1]': [[{ name: null }, { name: null }]] },
  },
  {
    name: 'an item that was applied with a null key, and stored with the default',
    old: service([{ name: 'web', port: 80, protocol: null }]),
    build: service,
    accepts: [[{ name: 'web', port: 80 }]],
    refuses: { 'ports spec.ports': [[{ name: 'web', port: 80, protocol: null }]] },
  },
  {
    name: 'metadata on create',
    build: (metadata) => configMap('new', metadata),
    accepts: [{ uid: 'a', deletionTimestamp: '2026-01-01T00:00:00Z' }, { annotations: { İ: 'a' } }],
    refuses: { 'metadata metadata.generation': [{ generation: -1 }] },
    warns: {
      'create-only metadata.finalizers[1]': [{ finalizers: ['a.b/c', 'a.b/c'] }],
      'create-only metadata.managedFields': [{ managedFields: [] }],
    },
  },
  {
    name: 'metadata on update',
    old: configMap('applied'),
    build: (metadata) => configMap('applied', metadata),
    accepts: [{ generation: -1, creationTimestamp: '2026-01-01T00:00:00Z' }],
    refuses: {
      'apply metadata.finalizers[1]': [{ finalizers: ['a.b/c', 'a.b/c'] }],
      'apply metadata.managedFields': [{ managedFields: [] }],
      'immutable metadata.deletionTimestamp': [
        { deletionTimestamp: '2026-01-01T00:00:00Z' },
        { deletionTimestamp: ZERO_TIME },
      ],
    },
  },
  {
    name: 'what the old manifest set, and what it left to defaults',
    old: stored('defaulted')(running({ env: [{ name: 'MODE', value: 'a' }] })),
    build: stored('defaulted'),
    accepts: [running({ env: [fromField] }), running({ image: 'nginx:latest' }), running({ env: [] })],
    fills: {
      'spec.template.spec.containers[0].imagePullPolicy': 'IfNotPresent',
      'spec.template.spec.containers[0].env[0].value': undefined,
    },
    refuses: {
      'apply spec.template.spec.containers[0].env[1]': [running(twice)],
      'workload spec.strategy.rollingUpdate': [
        { strategy: { type: 'Recreate' } },
        { strategy: { type: 'Recreate', rollingUpdate: null } },
      ],
    },
  },
  {
    name: 'a struct that the old manifest set in part',
    old: stored('rolling')({ strategy: { rollingUpdate: { maxSurge: 1 } } }),
    build: (strategy) => stored('rolling')({ strategy }),
    accepts: [{ type: 'Recreate' }],
  },
  {
    name: 'a prefix on update',
    old: stored('prefixed')(),
    build: (generateName) => stored('prefixed')({}, { generateName }),
    accepts: ['Not_One'],
  },
  {
    name: 'a prefix on update, in a kind that checks it again',
    old: configMap('prefixed'),
    build: (generateName) => configMap('prefixed', { generateName }),
    accepts: ['one-'],
    refuses: { 'name metadata.generateName': ['Not_One'] },
  },
  {
    name: 'a struct that the manifest empties, and that holds no default',
    old: ingressClass({ kind: 'Settings', name: 'a', scope: 'Namespace', namespace: 'a' }),
    build: ingressClass,
    accepts: [{}, null],
  },
  {
    name: 'a struct that the manifest empties, and that holds a default',
    old: ingressClass({ kind: 'Settings', name: 'a' }, 'defaulted'),
    build: (parameters) => ingressClass(parameters, 'defaulted'),
    accepts: [undefined],
    refuses: { 'ingress spec.parameters.kind, ingress spec.parameters.name': [{}, null] },
  },
  {
    name: 'what a FlowSchema leaves out',
    old: flowSchema('v1')(prioritised),
    build: flowSchema('v1'),
    refuses: { 'flow-control spec.priorityLevelConfiguration.name': [{ matchingPrecedence: 500 }] },
  },
  {
    name: 'what a FlowSchema of the older version leaves out',
    until: 31,
    old: flowSchema('v1beta3')(prioritised),
    awaitsStatus: true,
    build: flowSchema('v1beta3'),
    accepts: [{ matchingPrecedence: 500 }, { priorityLevelConfiguration: {} }],
    fills: { 'spec.matchingPrecedence': 500, 'spec.priorityLevelConfiguration.name': 'low' },
    refuses: { 'flow-control spec.priorityLevelConfiguration.name': [{ priorityLevelConfiguration: { name: null } }] },
  },
  {
    name: 'nulls in a new custom resource',
    crd: gadgets,
    build: applied,
    accepts: [{ filled: null, optional: null, inner: {} }],
    warns: { 'create-only spec.text': [{ text: null }], 'create-only spec.inner.text': [{ inner: { text: null } }] },
  },
  {
    name: "a custom resource's finalizer",
    crd: gadgets,
    build: (name) => ({ ...applied({}), metadata: { name: 'final', finalizers: [name] } }),
    accepts: ['orphan', 'a.b/c'],
    warns: { 'finalizer metadata.finalizers[0]': ['cleanup'] },
  },
  {
    name: 'malformed metadata in an update of a custom resource',
    crd: gadgets,
    old: { ...applied({}), metadata: { name: 'malformed' } },
    build: (metadata) => ({ ...applied({}), metadata: { name: 'malformed', ...metadata } }),
    accepts: [
      { creationTimestamp: 'null' },
      { creationTimestamp: 5 },
      { deletionTimestamp: 'x' },
      { deletionTimestamp: ZERO_TIME },
      { deletionTimestamp: '0001-01-01T01:00:00+01:00' },
      { generation: 1.5 },
    ],
    refuses: {
      'immutable metadata.deletionTimestamp': [{ deletionTimestamp: '0001-01-01T00:00:01Z' }],
      'type metadata.creationTimestamp': [{ creationTimestamp: {} }],
      'type metadata.generation': [{ generation: 'a' }],
    },
  },
  {
    name: 'unknown fields in an update of a custom resource',
    crd: gadgets,
    old: { ...applied({}), metadata: { name: 'pruned' } },
    build: (spec) => ({ ...applied(spec), metadata: { name: 'pruned' } }),
    refuses: { 'unknown-field spec.inner.other': [{ inner: { other: 1 } }] },
    warns: {
      'dubious spec.loose.inner.other': [{ loose: { inner: { other: 1 } } }],
      'dubious spec.bare.other': [{ bare: { other: 1 } }],
    },
    isSilent: true,
  },
  {
    name: 'nulls in an update of a custom resource',
    crd: gadgets,
    old: applied({ text: 'a', inner: { text: 'a' }, set: ['a'] }),
    build: applied,
    accepts: [{}, null, { text: 'a', set: [] }, { filled: null }],
    refuses: {
      'apply spec.text': [{ text: null }],
      'apply spec.inner': [{ inner: {} }, { inner: null }],
      'apply spec.set': [{ set: null }],
    },
  },
];
