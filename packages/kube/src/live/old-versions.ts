import type { Identity, KubeObject } from '@keelguard/core/object/identity';
import { getOrCreate } from '@keelguard/core/object/maps';
import type { ServedResource } from '../client/discovery.js';
import { ApiError } from '../client/errors.js';
import { lookUp } from './look-up.js';
import { assertUnserved, type Reader, readIfAllowed } from './reader.js';

/**
 * Each at the API version of its manifest. Where an account may not read, only that namespace's are left out.
 * @throws ClusterError
 */
export async function readOldVersions(
  reader: Reader,
  input: readonly { id: Identity; object: KubeObject }[],
): Promise<KubeObject[]> {
  const byResource = new Map<ServedResource, Map<string, Map<string, Identity>>>();
  for (const { id, object } of input) {
    const resource = reader.discovery.find(object);
    if (!resource) assertUnserved(reader, id);
    if (!resource?.verbs.includes('get')) continue;
    const byNamespace = getOrCreate(byResource, resource, () => new Map());
    getOrCreate(byNamespace, id.namespace, () => new Map()).set(id.name, id);
  }

  const reading = [...byResource].map(async ([resource, byNamespace]) => {
    const found = await Promise.all(
      [...byNamespace.values()].map((ids) =>
        readIfAllowed(`the cluster's ${resource.plural}`, lookUp(reader, resource, [...ids.values()])),
      ),
    );
    const failure = found.find((result) => result instanceof ApiError);
    if (failure) reader.warn(`${resource.plural} that cannot be read are checked as new: ${failure.message}`);
    return found.flatMap((result) => (result instanceof ApiError ? [] : result));
  });
  return (await Promise.all(reading)).flat();
}
