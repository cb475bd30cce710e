import type { KubeObject } from '@keelguard/core/object/identity';
import { dnsLabelProblem, pathSegmentProblem } from '@keelguard/core/object/names';
import type { Lookup } from '@keelguard/core/rules/references/reference';
import pLimit from 'p-limit';
import type { ServedResource } from '../client/discovery.js';
import { hasStatus } from '../client/errors.js';
import { getObject, listObjects } from '../client/objects.js';
import type { Reader } from './reader.js';

const CONCURRENCY = 16;

/** A manifest may hold any text where a name belongs, and it must not lead to another path. */
function isAddressable({ namespace, name }: Pick<Lookup, 'namespace' | 'name'>): boolean {
  return !(namespace && dnsLabelProblem(namespace)) && name !== '' && !(name && pathSegmentProblem(name));
}

/**
 * The objects of one kind that the lookups find. After a failure it sends no more requests.
 * @throws ClusterError
 */
export async function lookUp(
  { client }: Reader,
  resource: ServedResource,
  lookups: readonly Lookup[],
): Promise<KubeObject[]> {
  const find = async ({ namespace, name, labelSelector }: Lookup): Promise<KubeObject[]> => {
    // A manifest may refer to a kind that is never stored, such as a TokenReview.
    if (!resource.verbs.includes(name === undefined ? 'list' : 'get')) return [];
    if (name !== undefined) return [(await getObject(client, { resource, namespace, name })) ?? []].flat();
    return listObjects(client, resource, { namespace, labelSelector }).catch((error: unknown) => {
      // No object has a label that is not valid.
      if (labelSelector && hasStatus(error, 400)) return [];
      throw error;
    });
  };
  const inTurn = pLimit(CONCURRENCY);
  try {
    return (await inTurn.map(lookups.filter(isAddressable), find)).flat();
  } finally {
    inTurn.clearQueue();
  }
}
