import { as, below, container, pod, template } from '../pods.js';

const COST = 'controller.kubernetes.io/pod-deletion-cost';
const TOLERATIONS = 'scheduler.alpha.kubernetes.io/tolerations';
const MIRROR = 'kubernetes.io/config.mirror';
const CRITICAL = 'scheduler.alpha.kubernetes.io/critical-pod';
const searching = (domain) => pod({ dnsConfig: { searches: [domain] } });
const annotated = (key) => (value) => pod({}, { annotations: { [key]: value } });

export const rows = [
  {
    name: 'plain fields',
    build: pod,
    accepts: [
      {
        restartPolicy: 'OnFailure',
        activeDeadlineSeconds: 2 ** 31 - 1,
        hostname: 'a',
        subdomain: 'b',
        readinessGates: [{ conditionType: 'a.b/C' }],
      },
    ],
    refuses: below('pod spec.', {
      restartPolicy: as('restartPolicy', 'never'),
      activeDeadlineSeconds: as('activeDeadlineSeconds', 0, 2 ** 31),
      serviceAccountName: [{ serviceAccountName: 'A' }, { serviceAccount: 'A' }],
      hostname: as('hostname', 'a.b'),
      subdomain: as('subdomain', 'a.b'),
      'readinessGates[0].conditionType': as('readinessGates', [{}], [{ conditionType: 'a b' }]),
      'hostAliases[0].ip': as('hostAliases', [{}], [{ ip: 'a' }]),
      'hostAliases[0].hostnames[0]': as('hostAliases', [{ ip: '::1', hostnames: ['a.'] }]),
      dnsPolicy: as('dnsPolicy', 'Cluster'),
      dnsConfig: as('dnsPolicy', 'None'),
      'dnsConfig.nameservers': [
        { dnsPolicy: 'None', dnsConfig: {} },
        { dnsConfig: { nameservers: Array(4).fill('::1') } },
      ],
      'dnsConfig.nameservers[0]': as('dnsConfig', { nameservers: ['a'] }),
      'dnsConfig.searches': as(
        'dnsConfig',
        { searches: Array(33).fill('a') },
        { searches: Array(9).fill('a'.repeat(227)) },
      ),
      'dnsConfig.options[0].name': as('dnsConfig', { options: [{ value: '1' }] }),
    }),
  },
  {
    name: 'a pull secret',
    build: (name) => pod({ imagePullSecrets: [{ name }] }),
    accepts: ['Any Name'],
    warns: { 'dubious spec.imagePullSecrets[0].name': [''] },
  },
  {
    name: 'the two names of the account',
    build: pod,
    accepts: [{ serviceAccount: 'a' }, { serviceAccountName: 'a', serviceAccount: 'B' }],
    fills: { 'spec.serviceAccountName': 'a', 'spec.serviceAccount': 'a' },
  },
  {
    name: "a Pod's negative grace period",
    build: pod,
    accepts: as('terminationGracePeriodSeconds', -5),
    fills: { 'spec.terminationGracePeriodSeconds': 1 },
  },
  {
    name: "a Pod's name",
    build: (name) => pod({}, { name }),
    accepts: ['a'.repeat(63)],
    warns: { 'dubious metadata.name': ['a.b', 'a'.repeat(64)] },
  },
  {
    name: 'a search domain',
    build: searching,
    accepts: ['a.b.'],
    refuses: { 'pod spec.dnsConfig.searches[0]': ['', 'A', 'a..', '_', '__a', 'a_', '_-a', 'a._.b'] },
  },
  {
    name: 'a search domain under the older rule',
    until: 32,
    build: searching,
    refuses: { 'pod spec.dnsConfig.searches[0]': ['.', '_a'] },
  },
  { name: 'a search domain under the newer rule', since: 33, build: searching, accepts: ['.', '_a._b__c.d'] },
  {
    name: "an address's spelling",
    since: 33,
    until: 35,
    build: (ip) => pod({ hostAliases: [{ ip }] }),
    warns: { 'dubious spec.hostAliases[0].ip': ['010.0.0.1'] },
  },
  {
    name: 'an address that programs read differently',
    since: 33,
    gates: { StrictIPCIDRValidation: true },
    build: (ip) => pod({ hostAliases: [{ ip }], dnsConfig: { nameservers: [ip] } }),
    accepts: ['10.0.0.1', 'fd00::1'],
    refuses: { 'pod spec.hostAliases[0].ip, pod spec.dnsConfig.nameservers[0]': ['010.0.0.1', '::ffff:10.0.0.1'] },
    warns: { 'dubious spec.hostAliases[0].ip, dubious spec.dnsConfig.nameservers[0]': ['FD00:0::1'] },
  },
  {
    name: 'a template',
    build: ([spec, metadata]) => template(spec, metadata),
    accepts: [[{ containers: [container({ image: ' app ' })] }, { name: 'Any Name' }]],
    refuses: {
      'metadata template.metadata.labels': [[{}, { labels: { a: '-' } }]],
      'metadata template.metadata.annotations': [[{}, { annotations: { 'a b': '' } }]],
      'containers template.spec.ephemeralContainers': [[{ ephemeralContainers: [container({ name: 'debug' })] }]],
    },
    warns: {
      'dubious template.spec.terminationGracePeriodSeconds': [[{ terminationGracePeriodSeconds: -1 }]],
      [`deprecated template.metadata.annotations[${CRITICAL}]`]: [[{}, { annotations: { [CRITICAL]: '' } }]],
    },
    fills: { 'template.spec.enableServiceLinks': undefined, 'template.spec.restartPolicy': 'Always' },
  },
  {
    name: 'a retired annotation',
    build: annotated('pod.beta.kubernetes.io/init-containers'),
    accepts: ['[]'],
    fills: { 'metadata.annotations': undefined },
  },
  {
    name: 'a deletion cost',
    build: annotated(COST),
    accepts: ['0', '-007', '2147483647'],
    refuses: { [`pod metadata.annotations[${COST}]`]: ['', '+1', '01', '1.0', '2147483648'] },
  },
  {
    name: 'tolerations as an annotation',
    build: annotated(TOLERATIONS),
    accepts: ['', 'null', '[{"KEY":"a","value":null,"other":1}]'],
    refuses: below(`scheduling metadata.annotations[${TOLERATIONS}]`, {
      '': ['[', '{}', '[1]', '[{"key":1}]'],
      '[0].operator': ['[null]'],
    }),
  },
  {
    name: 'the copy of a static pod',
    build: (spec) => pod({ nodeName: 'a', ...spec }, { annotations: { [MIRROR]: '' } }),
    accepts: [{}],
    refuses: {
      [`pod metadata.annotations[${MIRROR}]`]: as('nodeName', ''),
      'pod spec.volumes[0].projected.sources[0].serviceAccountToken': as('volumes', [
        { name: 'a', projected: { sources: [{ serviceAccountToken: { path: 'a' } }] } },
      ]),
    },
  },
];
