const CLASS = 'kubernetes.io/ingress.class';
const BACKEND = { service: { name: 'web', port: { number: 80 } } };
const BUCKET = { kind: 'Bucket', name: 'Assets' };
const ROUTE = 'spec.rules[0].http.paths[0]';

const ingress = (spec, metadata) => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'Ingress',
  metadata: { name: 'web', ...metadata },
  spec: { defaultBackend: BACKEND, ...spec },
});
const withRoute = (route) =>
  ingress({ rules: [{ http: { paths: [{ path: '/', pathType: 'Prefix', backend: BACKEND, ...route }] } }] });
const withPort = (port) => ({ service: { name: 'web', port } });
const ingressClass = (spec, name = 'web') => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'IngressClass',
  metadata: { name },
  spec: { controller: 'example.com/a', ...spec },
});

export const rows = [
  {
    name: 'the spec',
    build: ingress,
    accepts: [
      { defaultBackend: null, rules: [{}] },
      { ingressClassName: 'a.b', tls: [{}, { hosts: ['*.example.com', '10.0.0.1'], secretName: 'a' }] },
    ],
    refuses: {
      'ingress spec': [{ defaultBackend: null, rules: [] }],
      'ingress spec.ingressClassName': [{ ingressClassName: '' }],
      'ingress spec.tls[0].hosts[0]': ['', 'a.*.com'].map((host) => ({ tls: [{ hosts: [host] }] })),
      'ingress spec.tls[0].secretName': [{ tls: [{ secretName: 'other/a' }] }],
      'ingress spec.rules[0].http.paths': [
        { rules: [{ http: {} }] },
        { rules: [{ host: '*.a', http: { paths: [] } }] },
      ],
    },
  },
  {
    name: 'a host',
    build: (host) => ingress({ rules: [{ host }] }),
    accepts: ['', 'web', '*.com', '10.0.0.256', `*.${'a'.repeat(251)}`],
    refuses: {
      'ingress spec.rules[0].host': [
        '*',
        '*.',
        '*a.com',
        '*.*.com',
        'A.com',
        'a.com.',
        'a.com:80',
        '10.0.0.1',
        '010.0.0.1',
        `*.${'a'.repeat(252)}`,
      ],
    },
  },
  {
    name: 'a path',
    build: withRoute,
    accepts: [
      { path: '/a/.b/..c/(.*)' },
      { pathType: 'ImplementationSpecific', path: '' },
      { pathType: 'ImplementationSpecific', path: '//../%2f' },
    ],
    refuses: {
      [`ingress ${ROUTE}.path`]: [
        ...['', 'a', '/a//b', '/./a', '/../a', '/a/.', '/a/..', '/a%2Fb'].map((path) => ({ path })),
        { pathType: 'Exact', path: '/%2f' },
        { pathType: 'ImplementationSpecific', path: '*' },
      ],
      [`ingress ${ROUTE}.pathType`]: [null, '', 'prefix'].map((pathType) => ({ pathType })),
      [`ingress ${ROUTE}.backend`]: [{ backend: null }],
    },
  },
  {
    name: 'a backend',
    build: (defaultBackend) => ingress({ defaultBackend }),
    accepts: [
      withPort({ name: 'http', number: 0 }),
      { resource: BUCKET },
      { resource: { ...BUCKET, apiGroup: 'example.com' } },
    ],
    refuses: {
      'ingress spec.defaultBackend': [{}],
      'ingress spec.defaultBackend.resource': [{ ...BACKEND, resource: BUCKET }],
      'ingress spec.defaultBackend.service.name': ['', 'a.b'].map((name) => ({
        service: { ...BACKEND.service, name },
      })),
      'ports spec.defaultBackend.service.port': [withPort(null), withPort({ number: 0 })],
      'ports spec.defaultBackend.service.port.number': [
        withPort({ number: 65_536 }),
        withPort({ name: 'http', number: 80 }),
      ],
      'ports spec.defaultBackend.service.port.name': [
        withPort({ name: '80' }),
        withPort({ name: 'sixteen-letters-x' }),
      ],
      'ingress spec.defaultBackend.resource.apiGroup': [{ resource: { ...BUCKET, apiGroup: '' } }],
      'ingress spec.defaultBackend.resource.kind': [{ resource: { name: 'a' } }],
      'ingress spec.defaultBackend.resource.name': [{ resource: { ...BUCKET, name: 'a/b' } }],
    },
  },
  {
    name: 'the annotation for the class',
    build: (ingressClassName) => ingress({ ingressClassName }, { annotations: { [CLASS]: 'a' } }),
    accepts: ['a'],
    refuses: { [`ingress metadata.annotations[${CLASS}]`]: ['b'] },
    warns: { [`deprecated metadata.annotations[${CLASS}]`]: [null] },
  },
  {
    name: 'the annotation for the class, on an update',
    old: ingress({}, { name: 'stored' }),
    build: (ingressClassName) => ingress({ ingressClassName }, { name: 'stored', annotations: { [CLASS]: 'a' } }),
    accepts: ['b', undefined],
  },
  {
    name: "a class's controller",
    build: (controller) => ingressClass({ controller }),
    accepts: ['a/B/c%~', `a/${'b'.repeat(248)}`],
    refuses: { 'ingress spec.controller': ['', 'nginx', '/a', 'a/', 'A/b', 'a/b c', 'a/b@c', `a/${'b'.repeat(249)}`] },
  },
  {
    name: "a class's parameters",
    build: (fields) => ingressClass({ parameters: { ...BUCKET, ...fields } }),
    accepts: [{}, { scope: 'Namespace', namespace: 'a' }],
    refuses: {
      'ingress spec.parameters.kind': [{ kind: '' }],
      'ingress spec.parameters.scope': [{ scope: '' }, { scope: 'Namespaced' }],
      'ingress spec.parameters.namespace': [
        { namespace: '' },
        { scope: 'Namespace' },
        { scope: 'Namespace', namespace: 'a.b' },
      ],
    },
  },
  {
    name: 'an update of a class',
    old: ingressClass({}, 'stored'),
    build: (spec) => ingressClass(spec, 'stored'),
    accepts: [{ parameters: BUCKET }],
    refuses: { 'immutable spec.controller': [{ controller: 'example.com/b' }] },
    fills: { 'spec.parameters.scope': 'Cluster' },
  },
  ...[
    {
      name: "a Service's name, while it needs a letter first",
      until: 35,
      refuses: { 'ingress spec.defaultBackend.service.name': ['3d'] },
    },
    { name: "a Service's name", since: 34, gates: { RelaxedServiceNameValidation: true }, accepts: ['3d'] },
  ].map((row) => ({
    build: (name) => ingress({ defaultBackend: { service: { name, port: { number: 80 } } } }),
    ...row,
  })),
];
