// What a cluster serves, and what it would serve in another release.
import { groupOf } from '../object/identity.js';
import { isPrerelease, kindsServedIn, prereleaseEndOf, type ServedKind } from './kinds.js';
import type { ServerSchema } from './open-api.js';
import { minorOf, NEWEST_MINOR, nearestVersion } from './version.js';

type ApiKind = Pick<ServedKind, 'apiVersion' | 'kind' | 'namespaced'>;

export interface ClusterApis {
  /** The minor version that it runs, such as `1.34`. */
  version: string;
  /** Every kind in its discovery, also those of CRDs and aggregated APIs. */
  served: readonly ApiKind[];
  /** The groups whose discovery fails, so that their kinds may be missing from `served`. */
  brokenGroups: ReadonlySet<string>;
  /** From its OpenAPI, for the kinds that the embedded schemas may not describe. */
  schema?: ServerSchema;
}

const keyOf = ({ apiVersion, kind }: ApiKind): string => `${apiVersion} ${kind}`;

const defaultKindsOf = (version: string): ServedKind[] => kindsServedIn(minorOf(nearestVersion(version)));

/** In another release, the default kinds are that one's. An API that the cluster has turned on stays until it is removed. */
export function servedIn(version: string, cluster: ClusterApis): readonly ApiKind[] {
  if (version === cluster.version) return cluster.served;
  const defaults = defaultKindsOf(version);
  const replaced = new Set([...defaultKindsOf(cluster.version), ...defaults].map(keyOf));
  // Only a cluster that is newer than Keelguard can have a prerelease that is not on record and still has a future.
  const endOfUnlisted = minorOf(cluster.version) > NEWEST_MINOR ? Number.POSITIVE_INFINITY : 0;
  const isRemoved = (one: ApiKind): boolean =>
    isPrerelease(one.apiVersion) && minorOf(version) >= (prereleaseEndOf(one) ?? endOfUnlisted);
  const stays = (one: ApiKind): boolean => !replaced.has(keyOf(one)) && !isRemoved(one);
  return [...defaults, ...cluster.served.filter(stays)];
}

/** Those of the served kinds that are built in and have a schema. */
export function builtInKindsIn(version: string, cluster: ClusterApis): ServedKind[] {
  const minor = minorOf(version);
  const kinds = new Map(defaultKindsOf(version).map((one) => [keyOf(one), one]));
  for (const [key, data] of cluster.schema?.kinds ?? []) {
    const [apiVersion = '', kind = ''] = key.split(' ');
    if (!kinds.has(key)) kinds.set(key, { apiVersion, kind, first: minor, last: minor, ...data });
  }
  const served = new Set(servedIn(version, cluster).map(keyOf));
  return [...kinds.values()].filter(
    (one) => served.has(keyOf(one)) || cluster.brokenGroups.has(groupOf(one.apiVersion)),
  );
}
