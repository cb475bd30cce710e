// The spellings that programs read differently.
const of = (apiVersion, kind, name, fields) => ({ apiVersion, kind, metadata: { name }, ...fields });
const service = (spec, name = 'web') =>
  of('v1', 'Service', name, { spec: { type: 'LoadBalancer', ports: [{ port: 80 }], ...spec } });
const policy = (ipBlock) =>
  of('networking.k8s.io/v1', 'NetworkPolicy', 'web', { spec: { egress: [{ to: [{ ipBlock }] }] } });
const SOURCE_RANGES = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const BLOCK = 'spec.egress[0].to[0].ipBlock';

const strict = { since: 33, gates: { StrictIPCIDRValidation: true } };
const ADDRESSES = ['192.0.02.1', '::ffff:192.0.2.1', '::ffff:c000:201', '2001:00db8::1', '64:ff9b::192.0.02.1'];
const RANGES = ['192.0.2.17/24', '192.0.02.0/24', '192.0.2.0/024', '0.0.0.0/00', '::ffff:192.0.2.0/120', 'fd00::1/64'];

export const rows = [
  {
    name: "a Service's addresses",
    ...strict,
    build: service,
    warns: { 'dubious spec.loadBalancerIP': [{ loadBalancerIP: '192.0.02.1' }] },
    refuses: {
      'service spec.externalIPs[0]': ADDRESSES.map((address) => ({ externalIPs: [address] })),
      'service spec.clusterIPs[0]': [{ clusterIP: '10.096.7.1' }],
    },
  },
  {
    name: "a Service's source ranges",
    ...strict,
    build: (range) => service({ loadBalancerSourceRanges: [range] }),
    accepts: [' 192.0.2.0/24', '0.0.0.0/0', '::/0'],
    warns: { 'dubious spec.loadBalancerSourceRanges[0]': ['FD00::/64', 'fd00:0000::/64'] },
    refuses: { 'service spec.loadBalancerSourceRanges[0]': RANGES },
  },
  {
    name: 'source ranges in an annotation',
    ...strict,
    build: (ranges) => ({ ...service({}), metadata: { name: 'web', annotations: { [SOURCE_RANGES]: ranges } } }),
    accepts: ['192.0.2.0/24, FD00::/64'],
    refuses: { [`service metadata.annotations[${SOURCE_RANGES}]`]: ['10.0.0.0/8, 192.0.2.17/24'] },
  },
  {
    name: "a policy's ranges",
    ...strict,
    build: policy,
    accepts: [{ cidr: '192.0.2.0/24', except: ['192.0.2.17/32'] }],
    warns: { [`dubious ${BLOCK}.cidr`]: [{ cidr: '64:ff9b::192.0.2.0/120' }] },
    refuses: {
      [`network ${BLOCK}.cidr`]: RANGES.map((cidr) => ({ cidr })),
      [`network ${BLOCK}.except[0]`]: [{ cidr: '192.0.0.0/16', except: ['192.0.2.17/24'] }],
    },
  },
  {
    name: "a Node's range",
    ...strict,
    build: (podCIDR) => of('v1', 'Node', 'a', { spec: { podCIDR } }),
    accepts: ['192.0.2.0/24'],
    refuses: { 'value spec.podCIDRs[0]': RANGES },
  },
  {
    name: 'an address of Endpoints',
    ...strict,
    build: (ip) => of('v1', 'Endpoints', 'web', { subsets: [{ notReadyAddresses: [{ ip }] }] }),
    warns: { 'dubious subsets[0].notReadyAddresses[0].ip': ['2001:0DB8::1'] },
    refuses: { 'endpoints subsets[0].notReadyAddresses[0].ip': ADDRESSES },
  },
  {
    name: 'an address of a slice',
    ...strict,
    build: (address) =>
      of('discovery.k8s.io/v1', 'EndpointSlice', 'web', { addressType: 'IPv4', endpoints: [{ addresses: [address] }] }),
    accepts: ['192.0.2.1'],
    refuses: { 'endpoints endpoints[0].addresses[0]': ADDRESSES },
  },
  {
    name: 'a range, with the gate switched off',
    since: 36,
    gates: { StrictIPCIDRValidation: false },
    build: (cidr) => policy({ cidr }),
    warns: { [`dubious ${BLOCK}.cidr`]: RANGES },
  },
];
