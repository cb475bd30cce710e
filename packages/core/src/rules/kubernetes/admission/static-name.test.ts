// A server that refuses such a name cannot store the old version, so this is no row of verdicts/.
import { expect, it } from 'vitest';
import { verdictOn } from '../../../../test/verdict-rows.js';

it('only warns of a static name that the cluster already holds', () => {
  const metadata = { name: 'guard.static.k8s.io' };
  const object = { apiVersion: 'admissionregistration.k8s.io/v1', kind: 'ValidatingWebhookConfiguration', metadata };
  const existing = [{ ...object, metadata: { ...metadata, resourceVersion: '7' } }];

  expect(verdictOn(object, { kubernetesVersion: '1.37', existing })).toEqual({
    severity: 'warning',
    faults: ['dubious metadata.name'],
  });
});
