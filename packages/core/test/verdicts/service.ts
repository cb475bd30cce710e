const HTTP = { port: 80 };
const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const HINTS = 'service.kubernetes.io/topology-aware-hints';
const MODE = 'service.kubernetes.io/topology-mode';

const service = (spec, annotations) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'web', annotations },
  spec: { selector: { app: 'web' }, ports: [HTTP], ...spec },
});
const balancer = (spec, annotations) => service({ type: 'LoadBalancer', ...spec }, annotations);
const named = (...ports) => ports.map((port, index) => ({ name: `p${index}`, ...port }));

export const rows = [
  {
    name: 'the defaults',
    build: service,
    accepts: [
      {},
      { ports: [{ port: 80, targetPort: 0 }] },
      { ports: [{ port: 80, targetPort: '' }] },
      { sessionAffinityConfig: { clientIP: { timeoutSeconds: -1 } } },
    ],
    fills: {
      'spec.type': 'ClusterIP',
      'spec.sessionAffinity': 'None',
      'spec.sessionAffinityConfig': undefined,
      'spec.internalTrafficPolicy': 'Cluster',
      'spec.externalTrafficPolicy': undefined,
      'spec.ipFamilyPolicy': 'SingleStack',
      'spec.ports[0].protocol': 'TCP',
      'spec.ports[0].targetPort': 80,
    },
  },
  {
    name: "a load balancer's defaults",
    build: balancer,
    accepts: [{ sessionAffinity: 'ClientIP' }],
    fills: {
      'spec.externalTrafficPolicy': 'Cluster',
      'spec.allocateLoadBalancerNodePorts': true,
      'spec.sessionAffinityConfig.clientIP.timeoutSeconds': 10_800,
    },
  },
  {
    name: 'a headless Service with no selector',
    build: (spec) => service({ clusterIP: 'None', selector: null, ...spec }),
    accepts: [{ ports: [] }, { ipFamilies: ['IPv6', 'IPv4'] }],
    fills: { 'spec.clusterIPs': ['None'], 'spec.ipFamilyPolicy': 'RequireDualStack' },
  },
  {
    name: 'a port',
    build: (port) => service({ ports: [{ ...HTTP, ...port }] }),
    accepts: [
      { name: 'longer-than-fifteen-characters' },
      { name: '80' },
      { port: 65_535, protocol: 'SCTP' },
      { targetPort: 'http' },
      { appProtocol: 'kubernetes.io/h2c' },
      { nodePort: 0 },
    ],
    refuses: {
      'ports spec.ports[0].name': [{ name: 'HTTP' }],
      'ports spec.ports[0].port': [{ port: 0 }, { port: null }, { port: 65_536 }],
      'ports spec.ports[0].protocol': [{ protocol: 'HTTP' }],
      'ports spec.ports[0].targetPort': [{ targetPort: '80' }, { targetPort: -1 }, { targetPort: 'sixteen-letters-x' }],
      'ports spec.ports[0].appProtocol': [{ appProtocol: '' }],
      'ports spec.ports[0].nodePort': [{ nodePort: 30_080 }],
    },
  },
  {
    name: 'the ports together',
    build: (ports) => service({ ports }),
    accepts: [named(HTTP, { port: 80, protocol: 'UDP' })],
    refuses: {
      'ports spec.ports': [[], null],
      'ports spec.ports[1].name': [named(HTTP, { port: 81, name: '' }), named(HTTP, { port: 81, name: 'p0' })],
      'ports spec.ports[1].port': [named(HTTP, { port: 80, protocol: 'TCP' })],
    },
  },
  {
    name: 'node ports',
    build: (ports) => service({ type: 'NodePort', ports: named(...ports) }),
    accepts: [
      [
        { port: 53, nodePort: 30_053 },
        { port: 53, protocol: 'UDP', nodePort: 30_053 },
      ],
      [{ port: 53 }, { port: 53, protocol: 'UDP', nodePort: 30_053 }],
    ],
    refuses: {
      'ports spec.ports[1].nodePort': ['TCP', 'UDP'].map((protocol) => [
        { port: 53, nodePort: 30_053 },
        { port: 54, protocol, nodePort: 30_053 },
      ]),
    },
  },
  {
    name: 'a node port that no cluster has',
    build: (nodePort) => service({ type: 'NodePort', ports: [{ port: 80, nodePort }] }),
    warns: { 'node-port spec.ports[0].nodePort': [-1, 65_536] },
  },
  {
    name: "the kubelet's port on a load balancer",
    until: 32,
    build: (type) => service({ type, ports: [{ port: 10_250 }] }),
    accepts: ['NodePort'],
    refuses: { 'ports spec.ports[0].port': ['LoadBalancer'] },
  },
  { name: "the kubelet's port, once allowed", since: 33, build: balancer, accepts: [{ ports: [{ port: 10_250 }] }] },
  {
    name: 'cluster addresses',
    build: service,
    accepts: [
      { clusterIP: '10.96.7.1' },
      { clusterIP: '', clusterIPs: [] },
      { clusterIP: 'None', clusterIPs: ['None'] },
      { ipFamilies: ['IPv4'], ipFamilyPolicy: 'PreferDualStack' },
    ],
    refuses: {
      'service spec.clusterIPs[0]': [
        { clusterIP: 'none' },
        { clusterIP: '10.96.0.300' },
        { clusterIP: 'None', type: 'NodePort' },
        { clusterIP: 'None', type: 'LoadBalancer' },
        { clusterIP: '10.96.7.1', ipFamilies: ['IPv6'] },
      ],
      'service spec.clusterIPs': [
        { clusterIPs: ['None'] },
        { clusterIP: '10.96.7.1', clusterIPs: ['10.96.7.2'] },
        { clusterIP: 'None', clusterIPs: ['None', '10.96.7.1'] },
      ],
      'service spec.clusterIPs[1]': ['10.96.7.2', 'None'].map((second) => ({
        clusterIP: '10.96.7.1',
        clusterIPs: ['10.96.7.1', second],
      })),
      'service spec.ipFamilies[0]': [{ ipFamilies: ['ipv4'] }],
      'service spec.ipFamilies[1]': [{ ipFamilies: ['IPv4', 'IPv4'] }],
      'service spec.ipFamilyPolicy': [
        { ipFamilyPolicy: '' },
        { ipFamilies: ['IPv4', 'IPv6'] },
        { clusterIP: '10.96.7.1', clusterIPs: ['10.96.7.1', 'fd00::1'] },
      ],
    },
  },
  {
    name: 'an external address',
    until: 35,
    build: (address) => service({ externalIPs: [address], externalTrafficPolicy: 'Local' }),
    accepts: ['192.0.2.1', '2001:db8::1', '224.0.1.1', 'ff05::1', 'fec0::1', '255.255.255.255'],
    refuses: {
      'service spec.externalIPs[0]': [
        '',
        'web',
        '192.0.2.1/32',
        'fd00::1%eth0',
        '0.0.0.0',
        '::',
        '127.9.0.1',
        '::1',
        '::ffff:127.0.0.1',
        '169.254.1.1',
        'febf::1',
        '224.0.0.9',
        'ff12::1',
      ],
    },
    warns: { 'dubious spec.externalIPs[0]': ['192.0.02.1', '2001:DB8::1', '2001:db8:0:0:0:0:0:1', '2001:00db8::1'] },
  },
  {
    name: 'an external address, once deprecated',
    since: 36,
    build: (address) => service({ externalIPs: [address] }),
    refuses: { 'service spec.externalIPs[0]': ['web', '127.9.0.1', '192.0.02.1'] },
    warns: {
      'deprecated spec.externalIPs': ['192.0.2.1'],
      'deprecated spec.externalIPs, dubious spec.externalIPs[0]': ['2001:DB8::1'],
    },
  },
  {
    name: 'leading zeros, while allowed',
    until: 35,
    build: balancer,
    warns: {
      'dubious spec.clusterIPs[0]': [{ clusterIP: '10.096.7.1' }],
      'dubious spec.loadBalancerSourceRanges[0]': [{ loadBalancerSourceRanges: ['010.0.0.0/8'] }],
    },
  },
  {
    name: 'an alias',
    build: (spec) => service({ type: 'ExternalName', externalName: 'db.example.com', ...spec }),
    accepts: [
      { ports: null },
      { externalName: 'db.' },
      { externalName: '192.0.2.1' },
      { internalTrafficPolicy: 'Local' },
      { ports: [{ port: 80, nodePort: -1 }] },
    ],
    refuses: {
      'service spec.externalName': ['', '.', 'DB.example.com', 'db..', 'https://example.com'].map((externalName) => ({
        externalName,
      })),
      'service spec.clusterIPs[0]': [{ clusterIP: 'None' }, { clusterIPs: ['10.96.7.1'] }],
      'service spec.ipFamilies': [{ ipFamilies: ['IPv4'] }],
      'service spec.ipFamilyPolicy': [{ ipFamilyPolicy: 'SingleStack' }],
      'service spec.externalTrafficPolicy': [{ externalTrafficPolicy: 'Local', externalIPs: ['192.0.2.1'] }],
      'ports spec.ports[1].nodePort': [{ ports: named({ port: 80, nodePort: 1 }, { port: 81, nodePort: 1 }) }],
    },
    warns: { 'dubious spec.externalIPs': [{ externalIPs: ['192.0.2.1'] }] },
  },
  {
    name: 'a load balancer',
    build: balancer,
    accepts: [
      { loadBalancerClass: 'example.com/internal', allocateLoadBalancerNodePorts: false },
      { loadBalancerSourceRanges: ['10.0.0.0/8', 'fd00::/8'], loadBalancerIP: '192.0.2.1' },
      { externalTrafficPolicy: 'Local' },
      { externalTrafficPolicy: 'Local', healthCheckNodePort: 30_090 },
    ],
    refuses: {
      'service spec.loadBalancerClass': [{ loadBalancerClass: '' }, { loadBalancerClass: 'a b' }],
      'service spec.loadBalancerSourceRanges[0]': ['', '192.0.2.1', '10.0.0.0/33'].map((range) => ({
        loadBalancerSourceRanges: [range],
      })),
      'service spec.externalTrafficPolicy': [{ externalTrafficPolicy: 'local' }],
      'service spec.healthCheckNodePort': [{ healthCheckNodePort: 30_090 }],
      'ports spec.healthCheckNodePort': [{ externalTrafficPolicy: 'Local', healthCheckNodePort: 65_536 }],
    },
    warns: {
      'dubious spec.loadBalancerIP': [{ loadBalancerIP: '192.0.02.1' }],
    },
  },
  {
    name: 'odd addresses, by the older warnings',
    until: 32,
    build: balancer,
    accepts: [{ loadBalancerSourceRanges: ['10.0.0.1/8'] }, { externalIPs: ['::ffff:192.0.2.1'] }],
    warns: {
      'dubious spec.loadBalancerIP': [{ loadBalancerIP: 'web' }],
      'dubious spec.loadBalancerSourceRanges[0]': [{ loadBalancerSourceRanges: [' 10.0.0.0/8'] }],
    },
  },
  {
    name: 'odd addresses, by the newer warnings',
    since: 33,
    until: 35,
    build: balancer,
    accepts: [{ loadBalancerIP: 'web' }, { loadBalancerSourceRanges: [' 10.0.0.0/8'] }],
    warns: {
      'dubious spec.externalIPs[0]': [{ externalIPs: ['::ffff:192.0.2.1'] }],
      'dubious spec.loadBalancerSourceRanges[0]': [{ loadBalancerSourceRanges: ['10.0.0.1/8'] }],
    },
  },
  {
    name: 'the other settings',
    build: service,
    accepts: [
      { sessionAffinity: 'ClientIP', sessionAffinityConfig: { clientIP: { timeoutSeconds: 86_400 } } },
      { type: 'NodePort', externalTrafficPolicy: 'Local' },
    ],
    refuses: {
      'service spec.type': [{ type: 'Nodeport', externalTrafficPolicy: 'Local' }],
      'selector spec.selector': [{ selector: { app: 'a b' } }],
      'service spec.sessionAffinity': [{ sessionAffinity: 'Cookie' }],
      'service spec.sessionAffinityConfig.clientIP.timeoutSeconds': [0, 86_401].map((timeoutSeconds) => ({
        sessionAffinity: 'ClientIP',
        sessionAffinityConfig: { clientIP: { timeoutSeconds } },
      })),
      'service spec.internalTrafficPolicy': [{ internalTrafficPolicy: '' }],
      'service spec.externalTrafficPolicy': [{ externalTrafficPolicy: 'Cluster' }],
      'service spec.allocateLoadBalancerNodePorts': [{ allocateLoadBalancerNodePorts: false }],
      'service spec.loadBalancerClass': [{ loadBalancerClass: 'internal' }],
      'service spec.loadBalancerSourceRanges': [{ loadBalancerSourceRanges: ['10.0.0.0/8'] }],
      'service spec.healthCheckNodePort': [
        { type: 'NodePort', externalTrafficPolicy: 'Local', healthCheckNodePort: 30_090 },
      ],
    },
    warns: { 'dubious spec.externalName': [{ externalName: 'Not a name' }] },
  },
  {
    name: 'what a headless Service ignores',
    since: 34,
    build: (spec) => service({ clusterIP: 'None', ...spec }),
    warns: {
      'dubious spec.sessionAffinity': [{ sessionAffinity: 'ClientIP' }],
      'dubious spec.externalIPs': [{ externalIPs: ['192.0.2.1'] }],
      'dubious spec.loadBalancerIP': [{ loadBalancerIP: '192.0.2.1' }],
    },
  },
  ...[
    {
      since: 30,
      until: 30,
      drops: { 'spec.trafficDistribution': ['Nearest'] },
      fills: { 'spec.trafficDistribution': undefined },
    },
    {
      since: 31,
      until: 33,
      accepts: ['PreferClose'],
      refuses: { 'service spec.trafficDistribution': ['PreferSameNode'] },
    },
    { since: 34, accepts: ['PreferSameZone', 'PreferSameNode'], refuses: { 'service spec.trafficDistribution': [''] } },
    { since: 35, warns: { 'deprecated spec.trafficDistribution': ['PreferClose'] } },
  ].map((row) => ({
    name: `traffic distribution from 1.${row.since}`,
    build: (trafficDistribution) => service({ trafficDistribution }),
    ...row,
  })),
  {
    name: 'the annotation for source ranges',
    build: ([ranges, spec]) => balancer(spec, { [SOURCE_RANGES]: ranges }),
    accepts: [[' '], ['10.0.0.0/8, fd00::/8'], ['hidden', { loadBalancerSourceRanges: ['10.0.0.0/8'] }]],
    refuses: { [`service metadata.annotations[${SOURCE_RANGES}]`]: [['10.0.0.0/8,'], ['', { type: 'NodePort' }]] },
  },
  {
    name: 'the annotations for topology',
    build: (annotations) => service({}, annotations),
    accepts: [{ [MODE]: 'anything' }],
    refuses: { [`service metadata.annotations[${MODE}]`]: [{ [MODE]: 'Auto', [HINTS]: 'auto' }] },
    warns: { [`deprecated metadata.annotations[${HINTS}]`]: [{ [MODE]: 'Auto', [HINTS]: 'Auto' }] },
  },
  ...[
    { name: 'a name, while it needs a letter first', until: 35, refuses: { 'name metadata.name': ['3d-render'] } },
    {
      name: 'a name',
      since: 34,
      gates: { RelaxedServiceNameValidation: true },
      accepts: ['3d-render', '1'],
      refuses: { 'name metadata.name': ['3D', '3.d', '-a', '1'.repeat(64)] },
    },
  ].map((row) => ({ build: (name) => ({ ...service({}), metadata: { name } }), ...row })),
];
