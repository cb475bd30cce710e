import { below, definition, object, ROOT, version, withRoot, withVersion } from '../crd-manifests.js';

const APPROVAL = 'api-approved.kubernetes.io';
const VERSION = 'spec.versions[0]';
const WEBHOOK = 'spec.conversion.webhook';
const service = { name: 'convert', namespace: 'system' };
const hook = (webhook) => ({
  strategy: 'Webhook',
  webhook: { clientConfig: { service }, conversionReviewVersions: ['v1'], ...webhook },
});
const stored = (group, fields, metadata) => definition({ group: `${group}.example.com`, ...fields }, metadata);
const digits = [...'123456789'];
const selectable = object({
  metadata: object({ name: { type: 'string' } }),
  spec: object({
    ...Object.fromEntries(digits.map((digit) => [`f${digit}`, { type: 'integer' }])),
    ratio: { type: 'number' },
    tags: { type: 'object', additionalProperties: { type: 'string' } },
  }),
});
const selecting = (paths) => withRoot(selectable, { selectableFields: paths.map((jsonPath) => ({ jsonPath })) });

export const rows = [
  {
    name: 'the defaults',
    build: definition,
    accepts: [{}, { preserveUnknownFields: false }],
    fills: {
      'spec.names.singular': 'gadget',
      'spec.names.listKind': 'GadgetList',
      'spec.conversion': { strategy: 'None' },
      'status.storedVersions': ['v1'],
    },
  },
  {
    name: 'the spec',
    build: definition,
    accepts: [{ scope: 'Cluster' }, { group: 'a.b' }, { group: 'x-k8s.io' }],
    refuses: below('spec', {
      group: [{ group: 'example' }],
      scope: [{ scope: undefined }, { scope: 'namespaced' }],
      preserveUnknownFields: [{ preserveUnknownFields: true }],
      versions: [[], [version({ storage: false })], [version(), version({ name: 'v2' })]].map((versions) => ({
        versions,
      })),
      'versions[1].name': [{ versions: [version(), version({ storage: false })] }],
    }),
  },
  {
    name: 'the names',
    build: (names) => definition({ names }),
    accepts: [{ kind: 'my-Gadget2' }, { singular: 'one', shortNames: ['g', 'g'], categories: ['all'] }],
    refuses: below('spec.names', {
      plural: [{ plural: '2gadgets' }, { plural: 'a.b' }],
      kind: [{ kind: '' }, { kind: 'My_Gadget' }],
      singular: [{ singular: 'Gadget' }],
      listKind: [{ listKind: 'Gadget' }, { listKind: 'A List' }, { kind: 'G'.repeat(60) }],
      'shortNames[0]': [{ shortNames: ['G'] }, { shortNames: [''] }],
      'categories[0]': [{ categories: ['a.b'] }],
    }),
  },
  {
    name: 'a prefix beside the name',
    build: (generateName) => definition({}, { generateName }),
    accepts: ['gadgets.definitions.example.com'],
    refuses: { 'crd metadata.generateName': ['gadgets-'] },
  },
  {
    name: 'the approval of a group of Kubernetes',
    build: (text) => definition({ group: 'gadgets.k8s.io' }, { annotations: { [APPROVAL]: text } }),
    accepts: ['unapproved, on trial', 'https://example.com/pull/1#comment'],
    refuses: { [`crd metadata.annotations[${APPROVAL}]`]: [undefined, '', 'yes', '/pull/1', 'https://a b'] },
  },
  {
    name: 'a version',
    build: withVersion,
    accepts: [
      { name: 'first-one', served: false },
      { deprecated: true, deprecationWarning: 'Use v2 – it is better' },
    ],
    refuses: below(VERSION, {
      name: [{ name: 'V1' }, { name: '1' }, { name: '' }],
      'schema.openAPIV3Schema': [{ schema: undefined }, { schema: {}, served: false }],
      deprecationWarning: [
        { deprecationWarning: 'old' },
        ...['', 'a\nb', 'a\u00a0b', 'a'.repeat(257)].map((text) => ({ deprecated: true, deprecationWarning: text })),
      ],
    }),
  },
  {
    name: 'a printer column',
    build: (column) =>
      withVersion({ additionalPrinterColumns: [{ name: 'Size', type: 'string', jsonPath: '.a', ...column }] }),
    accepts: [{ type: 'date', format: 'date-time', priority: -1 }, { jsonPath: '.a[?(' }],
    refuses: below(`${VERSION}.additionalPrinterColumns[0]`, {
      name: [{ name: '' }],
      type: [{ type: '' }, { type: 'object' }],
      format: [{ format: 'name' }],
      jsonPath: [{ jsonPath: '' }, { jsonPath: 'spec.size' }],
    }),
  },
  {
    name: 'the scale subresource',
    build: (scale) =>
      withVersion({
        subresources: { scale: { specReplicasPath: '.spec.n', statusReplicasPath: '.status.n', ...scale } },
      }),
    accepts: ['', '.spec.s', '.status.s'].map((labelSelectorPath) => ({ labelSelectorPath })),
    refuses: below(`${VERSION}.subresources.scale`, {
      specReplicasPath: [{ specReplicasPath: '' }, { specReplicasPath: '.status.n' }],
      statusReplicasPath: [{ statusReplicasPath: '' }, { statusReplicasPath: '.status' }],
      labelSelectorPath: [{ labelSelectorPath: '.metadata.labels' }],
    }),
  },
  {
    name: 'the root beside the status subresource',
    build: (fields) => withRoot({ type: 'object', ...fields }, { subresources: { status: {} } }),
    accepts: [{ required: ['spec'], title: 'Gadget', 'x-kubernetes-preserve-unknown-fields': true }],
    refuses: below(ROOT, {
      anyOf: [{ anyOf: [{ required: ['spec'] }] }, { anyOf: [] }],
      enum: [{ enum: [] }],
      minProperties: [{ minProperties: 0 }],
      'x-kubernetes-map-type': [{ 'x-kubernetes-map-type': 'atomic' }],
    }),
  },
  {
    name: 'selectable fields',
    since: 31,
    build: selecting,
    accepts: [['.spec.tags.any'], digits.slice(1).map((digit) => `.spec.f${digit}`)],
    refuses: below(VERSION, {
      'selectableFields[0].jsonPath': [
        '',
        'spec.f1',
        '.spec.f0',
        '.spec.ratio',
        '.spec',
        ".spec['f1']",
        '.metadata.name',
      ].map((path) => [path]),
      'selectableFields[1].jsonPath': [['.spec.f1', '.spec.f1']],
      selectableFields: [digits.map((digit) => `.spec.f${digit}`)],
    }),
  },
  { name: 'selectable fields while they are dropped', since: 30, until: 30, build: selecting, accepts: [['.nowhere']] },
  {
    name: 'selectable fields, switched on',
    since: 30,
    until: 30,
    gates: { CustomResourceFieldSelectors: true },
    build: selecting,
    accepts: [['.spec.f1']],
    refuses: below(VERSION, { 'selectableFields[0].jsonPath': [['.nowhere']] }),
  },
  {
    name: 'selectable fields, switched off',
    since: 31,
    until: 31,
    gates: { CustomResourceFieldSelectors: false },
    build: selecting,
    drops: { [`${VERSION}.selectableFields`]: [['.nowhere']] },
  },
  {
    name: 'conversion',
    build: (conversion) => definition({ conversion }),
    accepts: [
      { strategy: 'None', webhook: {} },
      hook({ conversionReviewVersions: ['v9', 'v1beta1'] }),
      hook({ clientConfig: { service, caBundle: 'Cg==' } }),
    ],
    refuses: {
      'crd spec.conversion.strategy': [{}, { strategy: 'webhook' }],
      ...below(WEBHOOK, {
        '': [{ strategy: 'Webhook' }],
        clientConfig: [
          hook({ clientConfig: undefined }),
          hook({ clientConfig: {} }),
          { strategy: 'None', webhook: { clientConfig: {} } },
        ],
        'clientConfig.url': [hook({ clientConfig: { url: 'http://127.0.0.1' } })],
        'clientConfig.service.port': [hook({ clientConfig: { service: { ...service, port: 0 } } })],
        conversionReviewVersions: [
          hook({ conversionReviewVersions: [] }),
          hook({ conversionReviewVersions: ['v2'] }),
          { strategy: 'None', webhook: { conversionReviewVersions: ['v1'] } },
        ],
        'conversionReviewVersions[1]': [
          ['v1', 'v1'],
          ['v1', 'V2'],
        ].map((conversionReviewVersions) => hook({ conversionReviewVersions })),
      }),
    },
  },
  {
    name: "the port of a conversion's service",
    build: (conversion) => definition({ conversion }),
    accepts: [hook()],
    fills: { [`${WEBHOOK}.clientConfig.service.port`]: 443 },
  },
  {
    name: 'an update',
    old: stored('updated'),
    build: (fields) => stored('updated', fields),
    accepts: [
      { names: { singular: 'one', listKind: 'Many', shortNames: ['g'] } },
      { versions: [version({ storage: false, served: false }), version({ name: 'v2' })] },
    ],
    refuses: {
      'crd status.storedVersions[0]': [{ versions: [version({ name: 'v2' })] }],
      'crd spec.preserveUnknownFields': [{ preserveUnknownFields: true }],
      'immutable spec.scope': [{ scope: 'Cluster' }],
      'immutable spec.names.kind': [{ names: { kind: 'Gizmo' } }],
    },
  },
  {
    name: 'a placeholder for the bundle of an established CRD',
    since: 31,
    old: stored('bundled'),
    build: (caBundle) => stored('bundled', { conversion: hook({ clientConfig: { service, caBundle } }) }),
    accepts: [undefined, ''],
    refuses: { [`crd ${WEBHOOK}.clientConfig.caBundle`]: ['Cg=='] },
  },
];
