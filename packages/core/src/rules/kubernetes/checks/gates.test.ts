import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support.js';

describe('what needs a gate', () => {
  it('is a kind that a cluster has switched off', () => {
    const migration = {
      apiVersion: 'storagemigration.k8s.io/v1',
      kind: 'StorageVersionMigration',
      metadata: { name: 'a' },
      spec: { resource: { resource: 'secrets' } },
    };

    const findings = findingsOf(migration, { config: { featureGates: { StorageVersionMigrator: false } } });

    expect(findings).toMatchObject([
      { rule: 'kubernetes/api-version', message: expect.stringContaining('StorageVersionMigrator') },
    ]);
  });

  it('is refused with the release that takes it', () => {
    const service = { apiVersion: 'v1', kind: 'Service', metadata: { name: '3d' }, spec: { ports: [{ port: 80 }] } };

    const findings = findingsOf(service, { kubernetesVersion: '1.35' });

    expect(findings).toMatchObject([
      { rule: 'kubernetes/name', message: expect.stringContaining('from Kubernetes 1.36') },
    ]);
  });
});
