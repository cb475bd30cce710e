const ALIAS = { type: 'ExternalName', externalName: 'db.example.com' };
const LOCAL_BALANCER = { type: 'LoadBalancer', externalTrafficPolicy: 'Local' };

function updatesOf(name, stored, outcomes) {
  const build = (spec) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name },
    spec: { selector: { app: 'web' }, ports: [{ port: 80 }], ...spec },
  });
  return { name, old: build(stored), build, ...outcomes };
}

export const rows = [
  updatesOf(
    'allocated-address',
    {},
    {
      accepts: [
        { ports: [{ port: 81 }] },
        { clusterIP: '' },
        { type: 'NodePort' },
        LOCAL_BALANCER,
        ALIAS,
        { ...ALIAS, ipFamilies: ['IPv4'], ipFamilyPolicy: 'SingleStack' },
        { ipFamilies: ['IPv4'], ipFamilyPolicy: 'PreferDualStack' },
      ],
      refuses: {
        'immutable spec.clusterIPs[0]': [{ clusterIP: 'None' }, { clusterIP: '10.96.0.77' }],
        'service spec.clusterIPs[0]': [{ ...ALIAS, clusterIP: 'None' }],
        'service spec.clusterIPs': [{ clusterIPs: ['10.96.0.77'] }],
        'service spec.ipFamilies': [{ ...ALIAS, ipFamilies: ['IPv4', 'IPv6'] }],
        'service spec.ipFamilyPolicy': [
          { ipFamilies: ['IPv4', 'IPv6'] },
          { ...ALIAS, ipFamilyPolicy: 'PreferDualStack' },
        ],
      },
    },
  ),
  updatesOf(
    'chosen-address',
    { clusterIP: '10.96.0.70', ipFamilies: ['IPv4'] },
    {
      accepts: [{}, { clusterIP: '10.96.0.70', type: 'NodePort' }, { clusterIPs: ['10.96.0.70'] }],
      refuses: { 'immutable spec.clusterIPs[0]': [{ clusterIP: '10.96.0.71' }, { clusterIP: 'None' }] },
      fills: { 'spec.clusterIP': '10.96.0.70', 'spec.clusterIPs': ['10.96.0.70'] },
    },
  ),
  updatesOf(
    'chosen-family',
    { ipFamilies: ['IPv4'] },
    { refuses: { 'immutable spec.ipFamilies[0]': [{ ipFamilies: ['IPv6'] }] } },
  ),
  updatesOf(
    'headless-to-alias',
    { clusterIP: 'None' },
    {
      accepts: [ALIAS, { ...ALIAS, clusterIP: 'None' }],
      fills: { 'spec.clusterIP': undefined, 'spec.clusterIPs': undefined, 'spec.ipFamilyPolicy': undefined },
    },
  ),
  updatesOf(
    'stays-headless',
    { clusterIP: 'None' },
    {
      accepts: [{}, { ports: null }, { selector: null, ipFamilies: ['IPv6'] }],
      refuses: {
        'immutable spec.clusterIPs[0]': [{ clusterIP: '10.96.0.77' }],
        'service spec.clusterIPs[0]': [{ type: 'NodePort' }],
      },
    },
  ),
  updatesOf(
    'both-families',
    { clusterIP: 'None', selector: null },
    {
      accepts: [
        { selector: null },
        { ipFamilyPolicy: 'SingleStack' },
        { ipFamilyPolicy: 'SingleStack', ipFamilies: ['IPv4'] },
      ],
      refuses: { 'service spec.ipFamilyPolicy': [{ selector: null, ipFamilies: ['IPv4'] }] },
    },
  ),
  updatesOf(
    'named-families',
    { clusterIP: 'None', selector: null, ipFamilies: ['IPv4', 'IPv6'] },
    {
      accepts: [{ ipFamilyPolicy: 'SingleStack', ipFamilies: ['IPv4', 'IPv6'] }],
      fills: { 'spec.ipFamilies': ['IPv4'] },
    },
  ),
  updatesOf('was-alias', ALIAS, {
    accepts: [{}, { clusterIP: 'None' }, { clusterIP: '10.96.0.77' }, { ...ALIAS, externalName: 'other.example.com' }],
    refuses: { 'ports spec.ports': [{ ports: null }] },
  }),
  updatesOf(
    'node-port',
    { type: 'NodePort', ports: [{ port: 80, nodePort: 30_010 }] },
    {
      accepts: [
        {},
        { ports: [{ port: 80, nodePort: 30_010 }], externalTrafficPolicy: 'Cluster' },
        { type: 'NodePort', ports: [{ port: 80, nodePort: 30_011 }] },
        {
          type: 'NodePort',
          ports: [
            { name: 'a', port: 53, nodePort: 30_012 },
            { name: 'b', port: 54, protocol: 'UDP', nodePort: 30_012 },
          ],
        },
      ],
      refuses: {
        'ports spec.ports[0].nodePort': [{ ports: [{ port: 80, nodePort: 30_011 }] }],
        'service spec.externalTrafficPolicy': [{ externalTrafficPolicy: 'Local' }],
      },
    },
  ),
  updatesOf(
    'kept-node-port',
    { type: 'NodePort', ports: [{ port: 80, nodePort: 30_020 }] },
    {
      accepts: [{ type: 'NodePort' }, { type: 'LoadBalancer', ports: [{ port: 81 }] }],
      fills: { 'spec.ports[0].nodePort': 30_020 },
    },
  ),
  updatesOf('balancer', LOCAL_BALANCER, {
    accepts: [
      {},
      { type: 'NodePort', allocateLoadBalancerNodePorts: true },
      { type: 'LoadBalancer' },
      { ...LOCAL_BALANCER, allocateLoadBalancerNodePorts: false },
    ],
    refuses: {
      'immutable spec.healthCheckNodePort': [{ ...LOCAL_BALANCER, healthCheckNodePort: 30_030 }],
      'immutable spec.loadBalancerClass': [{ ...LOCAL_BALANCER, loadBalancerClass: 'a' }],
      'service spec.allocateLoadBalancerNodePorts': [{ allocateLoadBalancerNodePorts: false }],
    },
  }),
  updatesOf(
    'balancer-of-class',
    { ...LOCAL_BALANCER, loadBalancerClass: 'a', healthCheckNodePort: 30_040 },
    {
      accepts: [
        { ...LOCAL_BALANCER, loadBalancerClass: 'a' },
        { loadBalancerClass: 'a', healthCheckNodePort: 30_040 },
      ],
      refuses: {
        'immutable spec.loadBalancerClass': [LOCAL_BALANCER, { ...LOCAL_BALANCER, loadBalancerClass: 'b' }],
        'immutable spec.healthCheckNodePort': [
          { ...LOCAL_BALANCER, loadBalancerClass: 'a', healthCheckNodePort: 30_041 },
        ],
        'ports spec.healthCheckNodePort': [
          { ...LOCAL_BALANCER, loadBalancerClass: 'a', ports: [{ port: 80, nodePort: 30_040 }] },
        ],
        'service spec.loadBalancerClass': [{ loadBalancerClass: 'b' }],
      },
    },
  ),
];
