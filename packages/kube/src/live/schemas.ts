// The CRDs of the kinds of the input, as the cluster has them.
import { CRD, groupKindOf, groupOf, type KubeObject, versionOf } from '@keelguard/core/object/identity';
import { type JsonObject, objectAt } from '@keelguard/core/object/json';
import { isReservedGroup } from '@keelguard/core/release/kinds';
import { describesKind } from '@keelguard/core/release/open-api';
import { kindDefinedBy } from '../client/crd.js';
import type { ServedResource } from '../client/discovery.js';
import { ApiError } from '../client/errors.js';
import { getObject } from '../client/objects.js';
import { CRDS } from '../client/resource.js';
import { fetchOpenApi } from './open-api.js';
import { type Reader, readIfAllowed } from './reader.js';

/** A CRD's schema refers to nothing else. That of an aggregated API does, and is not what its server enforces. */
const FOREIGN_REFERENCE = /"\$ref":"(?![^"]*\.ObjectMeta")/;

/**
 * For the kinds that the manifests do not define themselves.
 * @throws ClusterError
 */
export async function fetchCrds(reader: Reader, manifests: readonly KubeObject[]): Promise<KubeObject[]> {
  const defined = new Set(manifests.filter((manifest) => groupKindOf(manifest) === CRD).map(kindDefinedBy));
  const kinds = [...new Set(manifests.map(groupKindOf))].filter((kind) => !defined.has(kind));
  const crds = await Promise.all(kinds.map((kind) => fetchCrd(reader, reader.discovery.versionsOf(kind))));
  return crds.flatMap((crd) => crd ?? []);
}

/** Undefined for a kind that no CRD defines, or with a warning if it may not be read. They are versions of one kind. */
async function fetchCrd(
  { client, warn }: Reader,
  versions: readonly ServedResource[],
): Promise<KubeObject | undefined> {
  const [first] = versions;
  const group = groupOf(first?.apiVersion ?? '');
  if (!first || isReservedGroup(group)) return undefined;
  const what = `the schema of ${first.kind}`;
  let crd: KubeObject | ApiError | undefined = await readIfAllowed(
    what,
    getObject(client, { resource: CRDS, namespace: '', name: `${first.plural}.${group}` }),
  );

  if (crd instanceof ApiError) {
    const published = versions.map(async (resource) =>
      toCrdVersion(resource, await fetchOpenApi(client, resource.apiVersion)),
    );
    const spec = { group, names: { kind: first.kind }, scope: first.namespaced ? 'Namespaced' : 'Cluster' };
    const toCrd = (found: JsonObject[]): KubeObject => ({
      apiVersion: CRDS.apiVersion,
      kind: CRDS.kind,
      spec: { ...spec, versions: found },
    });
    // An aggregated API need not publish one.
    crd = await readIfAllowed(what, Promise.all(published).then(toCrd), 404);
  }
  if (!(crd instanceof ApiError)) return crd;
  warn(`${what} cannot be read, so only the server checks its fields: ${crd.message}`);
  return undefined;
}

function toCrdVersion({ apiVersion, kind, subresources }: ServedResource, openApi: JsonObject): JsonObject {
  const version = versionOf(apiVersion);
  const schema = Object.values(objectAt(openApi, 'components', 'schemas')).find((candidate) =>
    describesKind(candidate, apiVersion, kind),
  );
  return {
    name: version,
    served: true,
    schema: FOREIGN_REFERENCE.test(JSON.stringify(schema ?? null)) ? undefined : { openAPIV3Schema: schema },
    subresources: subresources.includes('status') ? { status: {} } : undefined,
  };
}
