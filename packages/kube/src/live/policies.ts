import { groupKind, type KubeObject } from '@keelguard/core/object/identity';
import { stringAt } from '@keelguard/core/object/json';
import { ApiError } from '../client/errors.js';
import { listObjects } from '../client/objects.js';
import { assertUnserved, type Reader, readIfAllowed } from './reader.js';
import type { LiveSurroundings } from './surroundings.js';

const GROUP = 'admissionregistration.k8s.io';

/**
 * Of each sort, the policies and their bindings, or with a warning neither. Some releases serve them only if their beta is on.
 * @throws ClusterError
 */
export async function readPolicies(reader: Reader): Promise<LiveSurroundings> {
  const sorts = await Promise.all([
    readSort(reader, 'ValidatingAdmissionPolicy', "the cluster's policies"),
    readSort(reader, 'MutatingAdmissionPolicy', "the cluster's mutating policies"),
  ]);
  return { objects: sorts.flatMap(({ objects }) => objects), unread: sorts.flatMap(({ unread }) => unread) };
}

async function readSort(reader: Reader, policyKind: string, what: string): Promise<LiveSurroundings> {
  const { client, discovery, warn } = reader;
  const resources = [policyKind, `${policyKind}Binding`].flatMap((kind) => {
    const [preferred] = discovery.versionsOf(groupKind({ group: GROUP, kind }));
    if (!preferred) assertUnserved(reader, { group: GROUP, kind });
    return preferred ?? [];
  });
  const lists = await readIfAllowed(what, Promise.all(resources.map((resource) => listObjects(client, resource))));
  if (!(lists instanceof ApiError)) return { objects: lists.flat(), unread: [] };
  warn(`the objects were not checked against ${what}: ${lists.message}`);
  return { objects: [], unread: [{ kind: policyKind, namespace: '' }] };
}

export function parameterNamespacesOf(policies: readonly KubeObject[]): string[] {
  return policies.flatMap((binding) => stringAt(binding, 'spec', 'paramRef', 'namespace') || []);
}
