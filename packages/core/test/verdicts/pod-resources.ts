import { as, below, container, pod, podWith, template } from '../pods.js';

const GPU = 'example.com/gpu';
const PAGES = 'hugepages-2Mi';
const RESOURCES = 'resources spec.containers[0].resources';
const asking = (name, cpu, fields) => container({ name, resources: { requests: { cpu } }, ...fields });
const resourceClaims = [{ name: 'gpu', resourceClaimName: 'gpu' }];
const whole = { name: 'gpu' };
const part = (request) => ({ name: 'gpu', request });

export const rows = [
  {
    name: 'a limit',
    build: (limits) => podWith({ resources: { limits } }),
    accepts: [{ cpu: 0, 'ephemeral-storage': '1Gi', [GPU]: 2, 'a.kubernetes.io/b': '0.5', [PAGES]: '4Mi' }],
    refuses: below(RESOURCES, {
      '': as(PAGES, '2Mi'),
      '.limits[cpu]': as('cpu', -1),
      [`.limits[${GPU}]`]: as(GPU, '1.5'),
      [`.limits[${PAGES}]`]: [{ cpu: 1, [PAGES]: '3Mi' }],
      ...Object.fromEntries(
        ['storage', 'constructor', 'limits.cpu', 'a/b/c', 'requests.a/b', 'hugepages-x', 'hugepages-0'].map((name) => [
          `.limits[${name}]`,
          [{ cpu: 1, [name]: 0 }],
        ]),
      ),
    }),
  },
  {
    name: 'a request beside its limit',
    build: ([name, request, limit]) =>
      podWith({ resources: { requests: { [name]: request }, limits: { memory: '1Gi', [name]: limit } } }),
    accepts: [
      ['cpu', '1000m', 1],
      ['cpu', 9],
      ['cpu', '0.0009', '0.0001'],
      ['kubernetes.io/a', 1, 2],
      [GPU, 1, 1],
    ],
    refuses: below(RESOURCES, {
      '.requests[cpu]': [
        ['cpu', '1001m', 1],
        ['cpu', -1],
      ],
      [`.requests[${GPU}]`]: [[GPU, 1, 2]],
      [`.limits[${GPU}]`]: [[GPU, 1]],
      [`.requests[${PAGES}]`]: [[PAGES, '2Mi', '4Mi']],
    }),
    warns: { 'dubious spec.containers[0].resources.requests[memory]': [['memory', '100m', '1Gi']] },
  },
  {
    name: "a Pod's default request",
    build: (limits) => podWith({ resources: { limits, requests: { memory: '1Mi' } } }),
    accepts: [{ cpu: '0.0001', memory: '1Gi' }],
    fills: { 'spec.containers[0].resources.requests': { cpu: '1m', memory: '1Mi' } },
  },
  {
    name: "a template's overhead",
    build: (overhead) => template({ overhead }),
    accepts: [{ cpu: 1 }],
    refuses: below('resources template.spec.overhead', {
      '': as(PAGES, '2Mi'),
      '[cpu]': as('cpu', -1),
      '[pods]': as('pods', 1),
    }),
  },
  {
    name: "a whole pod's resources",
    since: 34,
    build: (resources) =>
      pod({
        resources,
        initContainers: [asking('sidecar', 1, { restartPolicy: 'Always' }), asking('init', 3)],
        containers: [container({ resources: { limits: { cpu: 1, memory: '1Gi', [PAGES]: '4Mi' } } })],
      }),
    accepts: [{}, { requests: { cpu: 4 } }, { limits: { memory: '1Gi' } }],
    refuses: below('resources spec.', {
      'resources.requests[cpu]': [{ requests: { cpu: '3999m' } }, { limits: { cpu: 3 } }],
      'resources.limits[ephemeral-storage]': as('limits', { 'ephemeral-storage': 1 }),
      'resources.claims': as('claims', []),
      [`resources.limits[${PAGES}], resources spec.resources.requests[${PAGES}]`]: as('limits', { [PAGES]: '2Mi' }),
      'containers[0].resources.limits[memory], resources spec.resources.requests[memory]': as('limits', {
        memory: '1Mi',
      }),
    }),
  },
  {
    name: "a whole Pod's default resources",
    since: 34,
    build: (limits) =>
      podWith({ resources: { requests: { cpu: '500m' }, limits: { [PAGES]: '2Mi' } } }, { resources: { limits } }),
    accepts: [{ cpu: 2, memory: '1Gi' }],
    fills: {
      'spec.resources': {
        limits: { cpu: '2', memory: '1Gi', [PAGES]: '2Mi' },
        requests: { cpu: '500m', memory: '1Gi', [PAGES]: '2Mi' },
      },
    },
  },
  {
    name: "a whole Pod's requests alone",
    since: 34,
    until: 36,
    build: (requests) => podWith({ resources: { limits: { cpu: 1, memory: '1Gi' } } }, { resources: { requests } }),
    accepts: [{ cpu: 2 }],
    fills: { 'spec.resources': { requests: { cpu: '2' } } },
  },
  {
    name: "a whole Pod's limits, from its requests and its containers' limits",
    since: 37,
    build: (requests) =>
      podWith(
        { resources: { requests: { memory: '1Mi' }, limits: { cpu: 1, memory: '1Gi', [PAGES]: '2Mi' } } },
        { resources: { requests } },
      ),
    accepts: [{ cpu: 2, [PAGES]: '4Mi' }],
    fills: {
      'spec.resources': {
        requests: { cpu: '2', memory: '1Mi', [PAGES]: '4Mi' },
        limits: { cpu: '2', memory: '1Gi', [PAGES]: '4Mi' },
      },
    },
  },
  {
    name: "a whole Pod's limits, where a container has none",
    since: 37,
    build: (requests) =>
      podWith({ resources: { limits: { cpu: 1 } } }, { resources: { requests }, initContainers: [asking('init', 1)] }),
    accepts: [{ cpu: 2 }],
    fills: { 'spec.resources.limits': undefined },
  },
  {
    name: "a whole pod's resources, at first",
    since: 32,
    until: 33,
    gates: { PodLevelResources: true },
    build: (spec) => pod({ resources: { requests: { cpu: 1 } }, ...spec }),
    accepts: as('os', { name: 'windows' }),
    refuses: {
      'resources spec.resources.requests[memory]': as('containers', [
        container({ resources: { requests: { memory: 1 } } }),
      ]),
    },
  },
  {
    name: "a claim's source",
    until: 30,
    gates: { DynamicResourceAllocation: true },
    build: (source) => pod({ resourceClaims: [{ name: 'gpu', source }] }),
    accepts: as('resourceClaimName', 'a'),
    refuses: below('resources spec.resourceClaims[0].source', {
      '': [null, {}],
      '.resourceClaimName': as('resourceClaimName', ''),
    }),
  },
  {
    name: "a whole pod's resources, dropped",
    since: 32,
    until: 33,
    build: pod,
    accepts: as('resources', { limits: { pods: -1 } }),
  },
  {
    name: "a pod's claims",
    since: 34,
    build: (claims) => pod({ resourceClaims: claims }),
    accepts: [resourceClaims, [{ name: 'a', resourceClaimTemplateName: 'a.b' }]],
    refuses: below('resources spec.resourceClaims', {
      '[0]': [[whole]],
      '[0].name': [[{ name: 'a.b', resourceClaimName: 'a' }]],
      '[0].resourceClaimName': [[{ name: 'a', resourceClaimName: '' }]],
      '[0].resourceClaimTemplateName': [[{ name: 'a', resourceClaimName: 'a', resourceClaimTemplateName: 'a' }]],
      '[1].name': [[...resourceClaims, ...resourceClaims]],
    }),
  },
  {
    name: "a container's claims",
    since: 34,
    build: (claims) => podWith({ resources: { claims } }, { resourceClaims }),
    accepts: [[whole], [part('a')]],
    refuses: below(`${RESOURCES}.claims`, {
      '[0].name': [[{}], [{ name: 'tpu' }]],
      '[0].request': [[part('A')]],
      '[1]': [
        [whole, whole],
        [whole, part('a')],
        [part('a'), whole],
        [part('a'), part('a')],
      ],
    }),
  },
  {
    name: 'claims that are dropped',
    until: 33,
    build: (claims) => podWith({ resources: { claims } }, { resourceClaims: [{ name: '_' }] }),
    accepts: [[whole]],
  },
];
