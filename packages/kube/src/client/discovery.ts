import type { ServedApi } from '@keelguard/core/manifest/file';
import { groupKindOf, groupOf } from '@keelguard/core/object/identity';
import { groupBy } from '@keelguard/core/object/maps';
import type { Client } from './client.js';
import { attempt, ClusterError, HaltError } from './errors.js';
import { groupVersionPath, type Resource } from './resource.js';

const AGGREGATED = ['v2', 'v2beta1']
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .concat('application/json')
  .join(',');

interface APIGroupDiscovery {
  metadata?: { name?: string };
  versions?: { version: string; freshness?: string; resources?: APIResourceDiscovery[] }[];
}

interface APIResourceDiscovery {
  resource: string;
  responseKind?: { kind: string };
  scope: string;
  verbs: string[] | null;
  subresources?: { subresource: string }[];
}

/** The answer to `/api` or `/apis`. Some proxies still give the second, older form. Both list the preferred version first. */
type ApiRoot =
  | { kind: 'APIGroupDiscoveryList'; items: APIGroupDiscovery[] | null }
  | { kind: 'APIVersions' | 'APIGroupList'; versions?: string[]; groups?: { versions?: { groupVersion: string }[] }[] };

interface APIResourceList {
  resources: { name: string; kind: string; namespaced: boolean; verbs: string[] | null }[] | null;
}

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
  /** The groups that do not answer. Their kinds may be missing here, though objects of them exist. */
  readonly brokenGroups: ReadonlySet<string>;
  /** What a chart is told of. A broken API is still one of the cluster's, and what depends on it must not be pruned in an outage. */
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

  /** The served versions of a `Kind.group`, the preferred first. */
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

  /** Each kind once, at its preferred version. */
  preferred(): ServedResource[] {
    return [...this.#byKind.values()].flatMap((versions) => versions.slice(0, 1));
  }
}

/** @throws ClusterError */
export async function discover(client: Client): Promise<Discovery> {
  const roots = ['/api', '/apis'].map(async (path) => {
    const { body } = await client.send<ApiRoot>({ method: 'GET', path, headers: { accept: AGGREGATED } });
    if (body.kind === 'APIGroupDiscoveryList') return (body.items ?? []).flatMap(readAggregatedGroup);
    // Anything else would read as a cluster that serves nothing, and so has no members.
    if (body.kind !== 'APIVersions' && body.kind !== 'APIGroupList')
      throw new ClusterError(`the answer to GET ${path} lists no APIs; is this a Kubernetes API server?`);
    const grouped = (body.groups ?? []).flatMap(({ versions }) => versions ?? []);
    const apiVersions = [...(body.versions ?? []), ...grouped.map(({ groupVersion }) => groupVersion)];
    return Promise.all(apiVersions.map((apiVersion) => fetchGroupVersion(client, apiVersion)));
  });
  return new Discovery((await Promise.all(roots)).flat());
}

function readAggregatedGroup({ metadata, versions }: APIGroupDiscovery): GroupVersion[] {
  return (versions ?? []).map(({ version, freshness, resources: entries }) => {
    const apiVersion = [metadata?.name, version].filter(Boolean).join('/');
    const resources = (entries ?? []).map(({ resource, responseKind, scope, verbs, subresources }) => ({
      apiVersion,
      kind: responseKind?.kind ?? '',
      plural: resource,
      namespaced: scope === 'Namespaced',
      verbs: verbs ?? [],
      subresources: (subresources ?? []).map(({ subresource }) => subresource),
    }));
    return { apiVersion, resources: resources.filter(({ kind }) => kind), isBroken: freshness === 'Stale' };
  });
}

async function fetchGroupVersion(client: Client, apiVersion: string): Promise<GroupVersion> {
  const path = `/${groupVersionPath(apiVersion)}`;
  const response = await attempt(client.send<APIResourceList>({ method: 'GET', path }));
  if (response instanceof HaltError) throw response;
  if (response instanceof ClusterError) return { apiVersion, resources: [], isBroken: true };
  const entries = response.body.resources ?? [];
  const names = entries.map(({ name }) => name.split('/'));
  const resources = entries
    .filter(({ name }) => !name.includes('/'))
    .map(({ name, kind, namespaced, verbs }) => ({
      apiVersion,
      kind,
      plural: name,
      namespaced,
      verbs: verbs ?? [],
      subresources: names.flatMap(([plural, ...inner]) => (plural === name ? inner : [])),
    }));
  return { apiVersion, resources, isBroken: false };
}
