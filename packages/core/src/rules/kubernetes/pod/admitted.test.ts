// The test server has neither a scheduler nor ServiceAccount admission, so this stored Pod is written out.
import { describe, expect, it } from 'vitest';
import { container, pod } from '../../../../test/pods.js';
import { verdictOn } from '../../../../test/verdict-rows.js';

const automatic = (taint) => ({
  key: `node.kubernetes.io/${taint}`,
  operator: 'Exists',
  effect: 'NoExecute',
  tolerationSeconds: 300,
});

const running = pod(
  {
    containers: [
      container({
        volumeMounts: [{ name: 'kube-api-access-x7k2p', mountPath: '/var/run/secrets/kubernetes.io/serviceaccount' }],
      }),
    ],
    ephemeralContainers: [container({ name: 'debug' })],
    volumes: [{ name: 'kube-api-access-x7k2p', projected: { sources: [{ serviceAccountToken: { path: 'token' } }] } }],
    tolerations: [automatic('not-ready'), automatic('unreachable')],
    imagePullSecrets: [{ name: 'registry' }],
    nodeName: 'node-1',
    serviceAccountName: 'default',
    priorityClassName: 'standard',
    priority: 100,
    preemptionPolicy: 'PreemptLowerPriority',
  },
  { uid: '6f1c1b0e-52a4-4a0c-9d53-0b3f6c1e7a11', resourceVersion: '7', creationTimestamp: '2025-01-01T00:00:00Z' },
);

describe('an update of a running Pod', () => {
  it.each([
    { behaviour: 'may leave out what the cluster added', spec: {}, faults: [] },
    { behaviour: 'may add a toleration', spec: { tolerations: [{ key: 'a' }] }, faults: [] },
    { behaviour: 'cannot move it', spec: { nodeName: 'node-2' }, faults: ['immutable spec.nodeName'] },
    { behaviour: 'cannot add a volume', spec: { volumes: [{ name: 'tmp' }] }, faults: ['immutable spec.volumes'] },
  ])('$behaviour', ({ spec, faults }) => {
    expect(verdictOn(pod(spec), { existing: [running] }).faults).toEqual(faults);
  });
});

it('lets a Pod that names no account project the token of the default one', () => {
  expect(verdictOn(pod({ volumes: running.spec.volumes }), {}).faults).toEqual([]);
});
