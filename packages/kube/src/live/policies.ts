import { groupKind, type KubeObject, stringAt } from '@keelguard/core/for-kube';
import { attempt, ClusterError } from '../client/errors.js';
import { listObjects } from '../client/objects.js';
import type { Reader } from './reader.js';

const GROUP = 'admissionregistration.k8s.io';
const KINDS = ['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding'];

/** The policies and their bindings, or with a warning neither. Kubernetes 1.29 serves them only if their beta is on. */
export async function readPolicies({ client, discovery, warn }: Reader): Promise<KubeObject[]> {
  const resources = KINDS.flatMap((kind) => discovery.versionsOf(groupKind({ group: GROUP, kind })).slice(0, 1));
  const lists = await attempt(Promise.all(resources.map((resource) => listObjects(client, resource))));
  if (!(lists instanceof ClusterError)) return lists.flat();
  warn(`the objects were not checked against the cluster's policies: ${lists.message}`);
  return [];
}

export function parameterNamespacesOf(policies: readonly KubeObject[]): string[] {
  return policies.flatMap((binding) => stringAt(binding, 'spec', 'paramRef', 'namespace') || []);
}
