const BLOCK = { cidr: '10.0.0.0/8' };
const BAD_SELECTOR = { matchLabels: { app: 'a b' } };
const PARENT = { resource: 'services', name: 'Web' };
const PEER = 'spec.ingress[0].from[0]';

const manifest = (kind, name) => (spec) => ({ apiVersion: 'networking.k8s.io/v1', kind, metadata: { name }, spec });
const policy = manifest('NetworkPolicy', 'web');
const withPeer = (peer) => policy({ ingress: [{ from: [peer] }] });
const withRanges = (name) => (cidrs) => manifest('ServiceCIDR', name)({ cidrs });
const withParent = (name) => (parentRef) => manifest('IPAddress', name)({ parentRef });

export const rows = [
  {
    name: 'a policy',
    build: policy,
    accepts: [undefined, { policyTypes: [], egress: [] }],
    refuses: {
      'network spec.policyTypes': [{ policyTypes: ['Ingress', 'Egress', 'Egress'] }],
      'network spec.policyTypes[0]': [{ policyTypes: ['ingress'] }],
      'selector spec.podSelector.matchLabels': [{ podSelector: BAD_SELECTOR }],
      'network spec.egress[0].to[0]': [{ egress: [{ to: [{}] }] }],
    },
    fills: { 'spec.policyTypes': ['Ingress'] },
  },
  { name: 'a repeated type', build: policy, accepts: [{ policyTypes: ['Egress', 'Egress'] }] },
  {
    name: 'a port',
    build: (port) => policy({ egress: [{ ports: [port] }] }),
    accepts: [{}, { port: 'http' }, { port: 80, endPort: 80 }],
    refuses: {
      'ports spec.egress[0].ports[0].protocol': [{ protocol: '' }, { protocol: 'ICMP' }],
      'ports spec.egress[0].ports[0].port': [0, '', '80'].map((port) => ({ port })),
      'ports spec.egress[0].ports[0].endPort': [
        { endPort: 80 },
        { port: 'http', endPort: 80 },
        { port: 80, endPort: 0 },
        { port: 80, endPort: 65_536 },
      ],
    },
    fills: { 'spec.egress[0].ports[0].protocol': 'TCP', 'spec.policyTypes': ['Ingress', 'Egress'] },
  },
  {
    name: 'a peer',
    build: withPeer,
    accepts: [{ podSelector: {} }, { podSelector: {}, namespaceSelector: {} }, { ipBlock: BLOCK }],
    refuses: {
      [`network ${PEER}`]: [{}],
      [`network ${PEER}.ipBlock`]: [
        { ipBlock: BLOCK, podSelector: {} },
        { ipBlock: BLOCK, namespaceSelector: {} },
      ],
      [`selector ${PEER}.namespaceSelector.matchLabels`]: [{ namespaceSelector: BAD_SELECTOR }],
      [`network ${PEER}.ipBlock.cidr`]: ['', '10.0.0.1', 'fd00::/129'].map((cidr) => ({ ipBlock: { cidr } })),
    },
  },
  {
    name: 'an exception to a range',
    build: ([cidr, exception]) => withPeer({ ipBlock: { cidr, except: [exception] } }),
    accepts: [
      ['0.0.0.0/0', '10.0.0.0/8'],
      ['10.0.0.0/8', '10.255.255.255/32'],
      ['::/0', 'fd00::/8'],
    ],
    refuses: {
      [`network ${PEER}.ipBlock.except[0]`]: [
        ...['', '10.0.0.0/8', '10.0.0.0/7', '11.0.0.0/16', 'fd00::/64'].map((exception) => ['10.0.0.0/8', exception]),
        ['::/0', '10.0.0.0/8'],
      ],
    },
  },
  {
    name: 'an exception to IPv4 that is written as IPv6',
    until: 35,
    build: (exception) => withPeer({ ipBlock: { cidr: '::ffff:10.0.0.0/104', except: [exception] } }),
    refuses: { [`network ${PEER}.ipBlock.except[0]`]: ['10.1.0.0/16'] },
  },
  ...[
    { name: 'an odd range', until: 32, group: (values) => ({ accepts: values }) },
    {
      name: 'an odd range, with a warning',
      since: 33,
      until: 35,
      group: (values) => ({ warns: { [`dubious ${PEER}.ipBlock.cidr`]: values } }),
    },
  ].map(({ group, ...row }) => ({
    ...row,
    build: (cidr) => withPeer({ ipBlock: { cidr } }),
    ...group(['10.0.0.1/8', '010.0.0.0/8', '10.0.0.0/08', 'FD00::/8', '::ffff:10.0.0.0/104']),
  })),
  {
    name: 'the ranges for Services',
    since: 33,
    build: withRanges('extra'),
    accepts: [['192.0.2.0/24'], ['fd00::/64', '192.0.2.0/24']],
    refuses: {
      'network spec.cidrs': [[], ['192.0.2.0/24', 'fd00::/64', 'fd01::/64']],
      'network spec.cidrs[0]': ['', '192.0.2.1/24', '192.0.02.0/24', 'FD00::/64', '::ffff:192.0.2.0/120'].map(
        (cidr) => [cidr],
      ),
      'network spec.cidrs[1]': [['192.0.2.0/25', '192.0.2.128/25']],
    },
  },
  {
    name: 'an update of the ranges',
    since: 33,
    // The test cluster's own range, since a dry run of a Service picks any stored range at random.
    old: withRanges('stored')(['10.96.0.0/12']),
    build: withRanges('stored'),
    accepts: [['10.96.0.0/12'], ['10.96.0.0/12', 'fd00::/64']],
    refuses: { 'immutable spec.cidrs[0]': [['10.96.0.0/13'], ['fd00::/64', '10.96.0.0/12']] },
  },
  {
    name: "an address's parent",
    since: 33,
    build: withParent('192.0.2.1'),
    accepts: [PARENT, { ...PARENT, group: 'example.com', namespace: 'A b' }],
    refuses: {
      'network spec.parentRef': [null],
      'network spec.parentRef.group': [{ ...PARENT, group: 'A' }],
      'network spec.parentRef.resource': [{ name: 'web' }],
      'network spec.parentRef.name': [{ ...PARENT, name: '..' }],
      'network spec.parentRef.namespace': [{ ...PARENT, namespace: 'a/b' }],
    },
  },
  {
    name: 'an update of an address',
    since: 33,
    old: withParent('192.0.2.2')(PARENT),
    build: withParent('192.0.2.2'),
    accepts: [PARENT],
    refuses: { 'immutable spec.parentRef.name': [{ ...PARENT, name: 'other' }] },
  },
  ...[
    {
      name: "a prefix in a policy's update, while checked",
      until: 35,
      refuses: { 'name metadata.generateName': ['Web-'] },
    },
    { name: "a prefix in a policy's update, once ignored", since: 36, accepts: ['Web-'] },
  ].map((row) => ({
    old: policy({}),
    build: (generateName) => ({ ...policy({}), metadata: { name: 'web', generateName } }),
    ...row,
  })),
];
