// What the tests' own server cannot settle, as it has one IPv4 range and the usual node ports.
import { describe, expect, it } from 'vitest';
import { verdictOn } from '../../../../test/verdict-rows.js';

const service = (spec) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'web' },
  spec: { selector: { app: 'web' }, ports: [{ port: 80 }], ...spec },
});

const DUAL_STACK = {
  ipFamilyPolicy: 'RequireDualStack',
  ipFamilies: ['IPv6', 'IPv4'],
  clusterIP: 'fd00::1',
  clusterIPs: ['fd00::1', '172.16.0.1'],
};

describe('a Service that only some clusters take', () => {
  it.each([
    { behaviour: 'may have a low node port', spec: { type: 'NodePort', ports: [{ port: 80, nodePort: 80 }] } },
    { behaviour: 'may be of IPv6', spec: { ipFamilies: ['IPv6'] } },
    { behaviour: 'may be of both families', spec: DUAL_STACK },
    { behaviour: 'may gain a second family', old: { clusterIP: 'fd00::1' }, spec: DUAL_STACK },
    { behaviour: 'may leave out both addresses', old: DUAL_STACK, spec: {} },
    { behaviour: 'may go back to one family', old: DUAL_STACK, spec: { ...DUAL_STACK, ipFamilyPolicy: 'SingleStack' } },
    {
      behaviour: 'keeps its second address while it is of both families',
      old: DUAL_STACK,
      spec: { ...DUAL_STACK, clusterIPs: ['fd00::1'] },
      faults: ['service spec.ipFamilyPolicy'],
    },
    {
      behaviour: 'cannot change its second address',
      old: DUAL_STACK,
      spec: { ...DUAL_STACK, clusterIPs: ['fd00::1', '172.16.0.2'] },
      faults: ['immutable spec.clusterIPs[1]'],
    },
  ])('$behaviour', ({ spec, old, faults = [] }) => {
    expect(verdictOn(service(spec), { existing: old ? [service(old)] : [] }).faults).toEqual(faults);
  });
});
