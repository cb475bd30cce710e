// The kinds whose every object is made by a part of the cluster, or is a question to it.
import type { KindMatch } from '../../object/rule.js';

const BY_GROUP: Record<string, string[]> = {
  '': ['Binding', 'ComponentStatus', 'Event', 'Node'],
  apps: ['ControllerRevision'],
  'authentication.k8s.io': ['*'],
  'authorization.k8s.io': ['*'],
  'certificates.k8s.io': ['CertificateSigningRequest', 'PodCertificateRequest'],
  'coordination.k8s.io': ['Lease', 'LeaseCandidate'],
  'events.k8s.io': ['Event'],
  'internal.apiserver.k8s.io': ['StorageVersion'],
  'metrics.k8s.io': ['*'],
  'networking.k8s.io': ['IPAddress'],
  policy: ['Eviction'],
  'resource.k8s.io': ['PodSchedulingContext', 'ResourceSlice'],
  'storage.k8s.io': ['CSINode', 'CSIStorageCapacity', 'VolumeAttachment'],
  'wgpolicyk8s.io': ['*'],
  // A node or a pod gets no network until its plugin has written these, and no controller owns them.
  'cilium.io': ['CiliumEndpoint', 'CiliumEndpointSlice', 'CiliumIdentity', 'CiliumNode'],
  'crd.projectcalico.org': ['BlockAffinity', 'ClusterInformation', 'IPAMBlock', 'IPAMHandle'],
};

export const CLUSTER_KINDS: readonly KindMatch[] = Object.entries(BY_GROUP).flatMap(([group, kinds]) =>
  kinds.map((kind) => ({ group, kind })),
);

/** False for a wildcard, such as `*` or `*.apps`. */
export function namesKind(match: KindMatch): boolean {
  return match.kind !== '*' || match.plural !== undefined;
}

/** Takes some kinds out of each wildcard. */
export function exceptUnlessNamed(kinds: readonly KindMatch[], spared: readonly KindMatch[]): KindMatch[] {
  return kinds.map((match) => (namesKind(match) ? match : { ...match, except: [...(match.except ?? []), ...spared] }));
}
