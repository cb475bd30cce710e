const ADDRESS = { ip: '10.0.0.1' };

const endpoints = (subset) => ({
  apiVersion: 'v1',
  kind: 'Endpoints',
  metadata: { name: 'web' },
  subsets: [{ addresses: [ADDRESS], ...subset }],
});
const slice = (fields, metadata) => ({
  apiVersion: 'discovery.k8s.io/v1',
  kind: 'EndpointSlice',
  metadata: { name: 'web', ...metadata },
  addressType: 'IPv4',
  ...fields,
});
const withAddress = (addressType) => (address) => slice({ addressType, endpoints: [{ addresses: [address] }] });
const withEndpoint = (endpoint) => slice({ endpoints: [{ addresses: ['10.0.0.1'], ...endpoint }] });
const names = (count) => Array.from({ length: count }, (_, index) => ({ name: `n${index}` }));

export const rows = [
  {
    name: 'a subset',
    build: endpoints,
    accepts: [
      {},
      { addresses: [], notReadyAddresses: [{ ip: 'fd00::1', hostname: 'a', nodeName: 'a.b' }] },
      {
        ports: [
          { name: 'a', port: 80 },
          { name: 'a', port: 80 },
        ],
      },
    ],
    refuses: {
      'endpoints subsets[0]': [{ addresses: [] }],
      'endpoints subsets[0].addresses[0].ip': ['', 'web', '127.0.0.1'].map((ip) => ({ addresses: [{ ip }] })),
      'endpoints subsets[0].notReadyAddresses[0].hostname': [{ notReadyAddresses: [{ ...ADDRESS, hostname: 'a.b' }] }],
      'endpoints subsets[0].addresses[0].nodeName': [{ addresses: [{ ...ADDRESS, nodeName: '' }] }],
      'ports subsets[0].ports[0].port': [{ ports: [{}] }, { ports: [{ port: 65_536 }] }],
      'ports subsets[0].ports[0].name': [
        { ports: [{ port: 80, name: 'A' }] },
        { ports: [{ port: 80 }, { name: 'a', port: 81 }] },
      ],
      'ports subsets[0].ports[0].protocol': [{ ports: [{ port: 80, protocol: 'tcp' }] }],
      'ports subsets[0].ports[0].appProtocol': [{ ports: [{ port: 80, appProtocol: '' }] }],
    },
  },
  {
    name: "a subset's port",
    build: endpoints,
    accepts: [{ ports: [{ port: 80 }] }],
    fills: { 'subsets[0].ports[0].protocol': 'TCP' },
  },
  {
    name: 'an odd spelling',
    since: 33,
    until: 35,
    build: endpoints,
    warns: { 'dubious subsets[0].addresses[0].ip': [{ addresses: [{ ip: '010.0.0.1' }] }] },
  },
  {
    name: 'a slice',
    build: slice,
    accepts: [{}, { ports: [{ port: -1 }, { name: 'a' }] }],
    refuses: {
      'endpoints addressType': [{ addressType: '' }, { addressType: 'IP' }],
      'endpoints endpoints': [{ endpoints: Array(1001).fill({ addresses: ['10.0.0.1'] }) }],
      'ports ports[0].name': [{ ports: [{ name: 'A' }] }],
      'ports ports[1].name': [{ ports: [{ port: 80 }, { port: 81 }] }, { ports: [{ name: 'a' }, { name: 'a' }] }],
      'ports ports[0].protocol': [{ ports: [{ protocol: '' }] }],
      'ports ports[0].appProtocol': [{ ports: [{ appProtocol: 'a b' }] }],
    },
  },
  {
    name: "a slice's defaults",
    build: slice,
    accepts: [{ ports: [{}], endpoints: [{ addresses: ['10.0.0.1'], deprecatedTopology: { 'a b': 'c d' } }] }],
    fills: { 'ports[0].name': '', 'ports[0].protocol': 'TCP', 'endpoints[0].deprecatedTopology': undefined },
  },
  {
    name: "a slice's endpoint",
    build: withEndpoint,
    accepts: [{ hostname: 'a', nodeName: 'a.b', zone: 'a b' }, { hints: { forZones: [{}, ...names(7)] } }],
    refuses: {
      'endpoints endpoints[0].addresses': [{ addresses: [] }, { addresses: Array(101).fill('10.0.0.1') }],
      'endpoints endpoints[0].hostname': [{ hostname: '' }],
      'endpoints endpoints[0].nodeName': [{ nodeName: 'A' }],
      'endpoints endpoints[0].hints.forZones': [{ hints: { forZones: names(9) } }],
      'endpoints endpoints[0].hints.forZones[1].name': [{}, { name: 'a b' }].map((zone) => ({
        hints: { forZones: [{}, zone] },
      })),
    },
  },
  {
    name: 'hints for nodes, while dropped',
    since: 33,
    until: 33,
    build: withEndpoint,
    accepts: [{ hints: { forNodes: [{}] } }],
  },
  {
    name: 'hints for nodes',
    since: 34,
    build: (forNodes) => withEndpoint({ hints: { forNodes } }),
    accepts: [names(8)],
    refuses: {
      'endpoints endpoints[0].hints.forNodes': [names(9)],
      'endpoints endpoints[0].hints.forNodes[1].name': [{}, { name: 'n0' }].map((node) => [...names(1), node]),
    },
  },
  {
    name: 'an IPv4 address',
    build: withAddress('IPv4'),
    accepts: ['10.0.0.1'],
    refuses: { 'endpoints endpoints[0].addresses[0]': ['', 'fd00::1', '169.254.0.1'] },
  },
  {
    name: 'an IPv6 address',
    build: withAddress('IPv6'),
    accepts: ['fd00::1'],
    refuses: { 'endpoints endpoints[0].addresses[0]': ['10.0.0.1', '::ffff:10.0.0.1', 'fe80::1'] },
  },
  {
    name: 'any spelling',
    until: 32,
    build: (pair) => withAddress(pair[0])(pair[1]),
    accepts: [
      ['IPv6', 'FD00::1'],
      ['IPv4', '010.0.0.1'],
    ],
  },
  {
    name: 'the canonical spelling',
    since: 33,
    until: 35,
    build: (pair) => withAddress(pair[0])(pair[1]),
    refuses: {
      'endpoints endpoints[0].addresses[0]': [
        ['IPv6', 'FD00::1'],
        ['IPv6', 'fd00::0:1'],
      ],
    },
    warns: {
      'dubious endpoints[0].addresses[0]': [
        ['IPv4', '010.0.0.1'],
        ['IPv4', '::ffff:10.0.0.1'],
      ],
    },
  },
  {
    name: 'a domain name',
    build: withAddress('FQDN'),
    refuses: { 'endpoints endpoints[0].addresses[0]': ['', 'web', 'web.', 'Web.example', `${'a'.repeat(64)}.example`] },
    warns: { 'deprecated addressType': ['web.example.', '10.0.0.1'] },
  },
  {
    name: 'an update of a slice',
    old: slice({}, { name: 'stored' }),
    build: (fields) => slice(fields, { name: 'stored' }),
    accepts: [{ endpoints: [{ addresses: ['10.0.0.1'] }] }],
    refuses: { 'immutable addressType': [{ addressType: 'IPv6' }] },
  },
];
