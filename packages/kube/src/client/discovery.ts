import type { ServedApi } from '@keelguard/core/manifest/file';
import { groupKindOf, groupOf } from '@keelguard/core/object/identity';
import { type Json, type JsonObject, listAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { groupBy } from '@keelguard/core/object/maps';
import type { Client } from './client.js';
import { attempt, ClusterError, HaltError } from './errors.js';
import { groupVersionPath, type Resource } from './resource.js';

const AGGREGATED = ['v2', 'v2beta1']
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .concat('application/json')
  .join(',');

export interface ServedResource extends Resource {
  verbs: string[];
  subresources: string[];
}

interface GroupVersion {
  apiVersion: string;
  resources: ServedResource[];
  isBroken: boolean;
}

/** What a cluster serves. One broken API group, such as a metrics server that is down, spoils nothing else. */
export class Discovery {
  /** Within a group, the preferred version first. */
  readonly resources: ServedResource[];
  /** Their kinds may be missing here, though objects of them exist. */
  readonly brokenGroups: ReadonlySet<string>;
  /** For a chart. A broken API is still one of the cluster's, and what depends on it must not be pruned in an outage. */
  readonly apis: readonly ServedApi[];
  readonly #byKind: Map<string, ServedResource[]>;

  constructor(versions: GroupVersion[]) {
    this.resources = versions.flatMap(({ resources }) => resources);
    this.brokenGroups = new Set(
      versions.filter(({ isBroken }) => isBroken).map(({ apiVersion }) => groupOf(apiVersion)),
    );
    this.apis = [...versions.map(({ apiVersion }) => ({ apiVersion })), ...this.resources];
    this.#byKind = groupBy(this.resources, groupKindOf);
  }

  /** Of `Kind.group`, the preferred first. */
  versionsOf(kindAndGroup: string): ServedResource[] {
    return this.#byKind.get(kindAndGroup) ?? [];
  }

  find(type: { apiVersion: string; kind: string }): ServedResource | undefined {
    return this.versionsOf(groupKindOf(type)).find(({ apiVersion }) => apiVersion === type.apiVersion);
  }

  /** The kind at the wanted version, or else at the preferred one. */
  nearest(kindAndGroup: string, wanted: Resource | undefined): ServedResource | undefined {
    return (wanted && this.find(wanted)) ?? this.versionsOf(kindAndGroup)[0];
  }

  /** Each kind once. */
  preferred(): ServedResource[] {
    return [...this.#byKind.values()].flatMap((versions) => versions.slice(0, 1));
  }
}

/** @throws ClusterError */
export async function discover(client: Client): Promise<Discovery> {
  const roots = ['/api', '/apis'].map(async (path) => {
    const { body } = await client.send({ method: 'GET', path, headers: { accept: AGGREGATED } });
    if (body.kind === 'APIGroupDiscoveryList') return listAt(body, 'items').flatMap(readAggregatedGroup);
    // Anything else would read as a cluster that serves nothing, and so has no members.
    if (body.kind !== 'APIVersions' && body.kind !== 'APIGroupList')
      throw new ClusterError(`the answer to GET ${path} lists no APIs; is this a Kubernetes API server?`);
    return Promise.all(apiVersionsIn(body).map((apiVersion) => fetchGroupVersion(client, apiVersion)));
  });
  return new Discovery((await Promise.all(roots)).flat());
}

function readAggregatedGroup(group: Json): GroupVersion[] {
  const name = stringAt(group, 'metadata', 'name');
  return listAt(group, 'versions').map((version) => {
    const apiVersion = [name, stringAt(version, 'version')].filter(Boolean).join('/');
    const resources = listAt(version, 'resources').map((resource) => ({
      apiVersion,
      kind: stringAt(resource, 'responseKind', 'kind'),
      plural: stringAt(resource, 'resource'),
      namespaced: stringAt(resource, 'scope') === 'Namespaced',
      verbs: listAt(resource, 'verbs').map(String),
      subresources: listAt(resource, 'subresources').map((inner) => stringAt(inner, 'subresource')),
    }));
    return {
      apiVersion,
      resources: resources.filter(({ kind }) => kind),
      isBroken: stringAt(version, 'freshness') === 'Stale',
    };
  });
}

/** The older form, which some proxies still give. It lists the preferred version first too. */
function apiVersionsIn(root: JsonObject): string[] {
  const grouped = listAt(root, 'groups').flatMap((group) => listAt(group, 'versions'));
  return [...listAt(root, 'versions').map(String), ...grouped.map((version) => stringAt(version, 'groupVersion'))];
}

async function fetchGroupVersion(client: Client, apiVersion: string): Promise<GroupVersion> {
  const response = await attempt(client.send({ method: 'GET', path: `/${groupVersionPath(apiVersion)}` }));
  if (response instanceof HaltError) throw response;
  if (response instanceof ClusterError) return { apiVersion, resources: [], isBroken: true };
  const entries = listAt(response.body, 'resources');
  const names = entries.map((entry) => stringAt(entry, 'name').split('/'));
  const resources = entries
    .map((entry) => ({
      apiVersion,
      kind: stringAt(entry, 'kind'),
      plural: stringAt(entry, 'name'),
      namespaced: valueAt(entry, 'namespaced') === true,
      verbs: listAt(entry, 'verbs').map(String),
      subresources: names.flatMap(([plural, ...inner]) => (plural === stringAt(entry, 'name') ? inner : [])),
    }))
    .filter(({ plural }) => !plural.includes('/'));
  return { apiVersion, resources, isBroken: false };
}
