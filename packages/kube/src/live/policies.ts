import { groupKind, type KubeObject } from '@keelguard/core/object/identity';
import { stringAt } from '@keelguard/core/object/json';
import { ApiError } from '../client/errors.js';
import { listObjects } from '../client/objects.js';
import { assertUnserved, type Reader, readIfAllowed } from './reader.js';
import { joined, type LiveSurroundings } from './surroundings.js';

const GROUP = 'admissionregistration.k8s.io';
const VALIDATING = 'ValidatingAdmissionPolicy';
const MUTATING = 'MutatingAdmissionPolicy';
const WHAT = "the cluster's policies";

/**
 * Of each sort, the policies and their bindings, or neither. Some releases serve them only if their beta is on.
 * @throws ClusterError
 */
export async function readPolicies(reader: Reader): Promise<LiveSurroundings> {
  const [validating, mutating] = await Promise.all([readSort(reader, VALIDATING), readSort(reader, MUTATING)]);
  if (validating instanceof ApiError)
    reader.warn(`the objects were not checked against ${WHAT}: ${validating.message}`);
  return joined([
    validating instanceof ApiError ? {} : { objects: validating },
    mutating instanceof ApiError
      ? { unread: [{ kind: MUTATING, namespace: '' }], withheld: ['mutatingadmissionpolicies'] }
      : { objects: mutating },
  ]);
}

async function readSort(reader: Reader, policyKind: string): Promise<KubeObject[] | ApiError> {
  const resources = [policyKind, `${policyKind}Binding`].flatMap((kind) => {
    const [preferred] = reader.discovery.versionsOf(groupKind({ group: GROUP, kind }));
    if (!preferred) assertUnserved(reader, { group: GROUP, kind });
    return preferred ?? [];
  });
  const lists = Promise.all(resources.map((resource) => listObjects(reader.client, resource)));
  return readIfAllowed(
    WHAT,
    lists.then((all) => all.flat()),
  );
}

export function parameterNamespacesOf(policies: readonly KubeObject[]): string[] {
  return policies.flatMap((binding) => stringAt(binding, 'spec', 'paramRef', 'namespace') || []);
}
