// The kinds, objects and reviews that the webhook's tests and its benchmark share.
import { randomUUID } from 'node:crypto';
import type { ControlPlane } from '../control-plane.js';

const GROUP = 'placement.kubernetes-fleet.io';

export const overridesPath = (namespace: string): string =>
  `/apis/${GROUP}/v1/namespaces/${namespace}/resourceoverrides`;

/** A CRD that takes any content. */
export async function defineKind(plane: ControlPlane, group: string, kind: string, versions = ['v1']): Promise<void> {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  await plane.api.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: kind.startsWith('Cluster') ? 'Cluster' : 'Namespaced',
      names: { kind, plural },
      versions: versions.map((name, index) => ({ name, served: true, storage: index === 0, schema })),
    },
  });
  await plane.kubectl(['wait', '--for=condition=Established', `crd/${plural}.${group}`]);
}

export async function defineOverrides(plane: ControlPlane): Promise<void> {
  for (const kind of ['ResourceOverride', 'ClusterResourceOverride'])
    await defineKind(plane, GROUP, kind, ['v1', 'v1beta1']);
}

/** It selects the Deployments of these names. */
export function override(namespace: string, name: string, targets: string[]): object {
  const jsonPatchOverrides = [{ op: 'replace', path: '/spec/replicas', value: 3 }];
  const clusterSelector = { clusterSelectorTerms: [{ labelSelector: { matchLabels: { ring: 'early' } } }] };
  return {
    apiVersion: `${GROUP}/v1`,
    kind: 'ResourceOverride',
    metadata: { namespace, name },
    spec: {
      resourceSelectors: targets.map((target) => ({ group: 'apps', version: 'v1', kind: 'Deployment', name: target })),
      policy: { overrideRules: [{ clusterSelector, jsonPatchOverrides }] },
    },
  };
}

export function reviewOf(object: object, request: object = {}): object {
  const userInfo = { username: 'tester', groups: ['system:authenticated'] };
  return {
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    request: { uid: randomUUID(), operation: 'CREATE', userInfo, object, oldObject: null, dryRun: false, ...request },
  };
}
