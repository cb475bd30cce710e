// What the tests' own server cannot settle: it would have to be upgraded between the two versions.
import { describe, expect, it } from 'vitest';
import { verdictOn } from '../../../../test/verdict-rows.js';

const of = (apiVersion, kind, fields, annotations?) => ({
  apiVersion,
  kind,
  metadata: { name: 'web', annotations },
  ...fields,
});
const service = (spec, annotations?) =>
  of('v1', 'Service', { spec: { type: 'LoadBalancer', ports: [{ port: 80 }], ...spec } }, annotations);
const policy = (spec) => of('networking.k8s.io/v1', 'NetworkPolicy', { spec });
const [ADDRESS, OTHER_ADDRESS] = ['192.0.02.1', '192.0.02.2'];
const [RANGE, OTHER_RANGE] = ['192.0.2.17/24', '192.0.2.18/24'];

const isRefused = (object, old) =>
  verdictOn(object, { kubernetesVersion: '1.36', existing: [old] }).severity === 'error';

describe('a spelling that was stored before it was refused', () => {
  it.each([
    ['an external address', (externalIPs) => service({ externalIPs }), ADDRESS, OTHER_ADDRESS, '192.0.2.9'],
    [
      'a source range',
      (loadBalancerSourceRanges) => service({ loadBalancerSourceRanges }),
      RANGE,
      OTHER_RANGE,
      '10.0.0.0/8',
    ],
    [
      "a policy's range",
      (ranges) => policy({ egress: [{ to: ranges.map((cidr) => ({ ipBlock: { cidr } })) }] }),
      RANGE,
      OTHER_RANGE,
      '10.0.0.0/8',
    ],
  ])('may move in its list, as %s', (_, build, stored, other, plain) => {
    expect(isRefused(build([plain, stored]), build([stored]))).toBe(false);
    expect(isRefused(build([stored, other]), build([stored]))).toBe(true);
  });

  it.each([
    [
      'Endpoints',
      (ips) => of('v1', 'Endpoints', { subsets: [{ addresses: ips.map((ip) => ({ ip })) }] }),
      ADDRESS,
      '192.0.2.9',
    ],
    [
      'a slice',
      (addresses) => of('discovery.k8s.io/v1', 'EndpointSlice', { addressType: 'IPv4', endpoints: [{ addresses }] }),
      ADDRESS,
      '192.0.2.9',
    ],
    [
      'an annotation',
      (ranges) => service({}, { 'service.beta.kubernetes.io/load-balancer-source-ranges': ranges.join() }),
      RANGE,
      '10.0.0.0/8',
    ],
  ])('stays only while its list does, in %s', (_, build, stored, plain) => {
    expect(isRefused(build([stored]), build([stored]))).toBe(false);
    expect(isRefused(build([stored, plain]), build([stored]))).toBe(true);
  });

  it('stays as a cluster IP', () => {
    expect(isRefused(service({}), service({ clusterIP: '10.096.7.1' }))).toBe(false);
  });

  it("cannot stay as a Node's range", () => {
    const node = of('v1', 'Node', { spec: { podCIDR: RANGE } });

    expect(isRefused(node, node)).toBe(true);
  });
});
