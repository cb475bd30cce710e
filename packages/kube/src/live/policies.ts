import { groupKind, type KubeObject } from '@keelguard/core/object/identity';
import { stringAt } from '@keelguard/core/object/json';
import { ApiError } from '../client/errors.js';
import { listObjects } from '../client/objects.js';
import { assertUnserved, type Reader, readIfAllowed } from './reader.js';

const GROUP = 'admissionregistration.k8s.io';
const KINDS = ['ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding'];

/**
 * The policies and their bindings, or with a warning neither. The oldest release serves them only if their beta is on.
 * @throws ClusterError
 */
export async function readPolicies(reader: Reader): Promise<KubeObject[]> {
  const { client, discovery, warn } = reader;
  const resources = KINDS.flatMap((kind) => {
    const [preferred] = discovery.versionsOf(groupKind({ group: GROUP, kind }));
    if (!preferred) assertUnserved(reader, { group: GROUP, kind });
    return preferred ?? [];
  });
  const listing = Promise.all(resources.map((resource) => listObjects(client, resource)));
  const lists = await readIfAllowed("the cluster's policies", listing);
  if (!(lists instanceof ApiError)) return lists.flat();
  warn(`the objects were not checked against the cluster's policies: ${lists.message}`);
  return [];
}

export function parameterNamespacesOf(policies: readonly KubeObject[]): string[] {
  return policies.flatMap((binding) => stringAt(binding, 'spec', 'paramRef', 'namespace') || []);
}
