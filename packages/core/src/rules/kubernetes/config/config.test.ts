import { describe, expect, it } from 'vitest';
import { faultsOf, findingsOf } from '../../../../test/support.js';

describe('a Secret', () => {
  const secret = (fields) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, ...fields });

  it.each([
    { type: 'kubernetes.io/dockerconfigjson', stringData: { '.dockerconfigjson': 'hunter2' } },
    { type: 'kubernetes.io/tls', stringData: { 'tls.crt': 'hunter2', 'tls.key': 'hunter2' } },
    { stringData: { 'a b': 'hunter2' } },
    {
      stringData: { password: 'hunter2' },
      immutable: true,
      old: { stringData: { password: 'hunter2!' }, immutable: true },
    },
  ])('has no value shown in a finding: %j', ({ old, ...fields }) => {
    const findings = findingsOf(secret(fields), { existing: old ? [secret(old)] : [] });

    expect(findings).toHaveLength(1);
    expect(JSON.stringify(findings)).not.toMatch(/hunter2|aHVudGVy/);
  });
});

// The server answers a valid Binding only if its pod exists, and a faulty one with 500, so these are no verdict rows.
describe('a Binding', () => {
  it.each([
    [{ name: 'web' }, { name: 'Any Name' }, ['kubernetes/value target.name']],
    [{ name: 'web' }, { kind: 'Node', name: 'a' }, []],
    [{ name: 'web' }, { kind: 'Pod' }, ['kubernetes/value target.kind', 'kubernetes/value target.name']],
    [{}, { name: 'a' }, ['kubernetes/value metadata.name']],
  ])('of %j to %j has the faults %j', (metadata, target, expected) => {
    expect(faultsOf({ apiVersion: 'v1', kind: 'Binding', metadata, target })).toEqual(expected);
  });

  it('may name any node before 1.37', () => {
    const binding = { apiVersion: 'v1', kind: 'Binding', metadata: { name: 'web' }, target: { name: 'Any Name' } };

    expect(faultsOf(binding, { kubernetesVersion: '1.36' })).toEqual([]);
  });
});

// The server starts with this gate only if a beta API is on too, so these are no verdict rows.
describe('a Lease under coordinated election', () => {
  it.each([
    [{ strategy: 'OldestEmulationVersion', preferredHolder: 'a' }, []],
    [{ strategy: 'example.com/a' }, []],
    [{ preferredHolder: '' }, []],
    [{ strategy: '' }, ['kubernetes/value spec.strategy']],
    [{ strategy: 'Any' }, ['kubernetes/value spec.strategy']],
    [{ strategy: 'example.com/a b' }, ['kubernetes/value spec.strategy']],
    [{ preferredHolder: 'a' }, ['kubernetes/value spec.preferredHolder']],
  ])('with %j has the faults %j', (spec, expected) => {
    const lease = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata: { name: 'a' }, spec };

    expect(faultsOf(lease, { config: { featureGates: { CoordinatedLeaderElection: true } } })).toEqual(expected);
  });
});
