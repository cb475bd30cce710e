// The kinds and objects that the controller's tests and its benchmark share.
import type { ControlPlane } from '../control-plane.js';
import { defineKind } from '../webhook/fixtures.js';

/** They take any content. The conformance tests use the real ones. */
export async function defineReports(plane: ControlPlane): Promise<void> {
  for (const kind of ['PolicyReport', 'ClusterPolicyReport'])
    await defineKind(plane, 'wgpolicyk8s.io', kind, ['v1alpha2']);
}

export function deployment(name: string, { replicas = 2, image = 'web:1', labels = {} } = {}): object {
  const podLabels = { app: 'web', track: name };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, labels },
    spec: {
      replicas,
      // Every new pod is made at once, though none gets ready by itself.
      strategy: { rollingUpdate: { maxSurge: '100%' } },
      selector: { matchLabels: podLabels },
      template: { metadata: { labels: podLabels }, spec: { containers: [{ name: 'web', image }] } },
    },
  };
}
