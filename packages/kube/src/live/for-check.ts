// `keelguard check --cluster`: completes a request with what the cluster holds, and writes nothing.

import { EMPTY_CONFIG } from '@keelguard/core/config/config';
import { withClusterPolicies } from '@keelguard/core/config/policies';
import { readDeclarations } from '@keelguard/core/engine/declarations';
import type { ServedApi } from '@keelguard/core/manifest/file';
import { objectAt } from '@keelguard/core/object/json';
import { matchesKind } from '@keelguard/core/object/rule';
import type { CheckRequest } from '@keelguard/core/workflows/check/check-files';
import { readOnly } from '../client/adapters.js';
import type { Client } from '../client/client.js';
import { discover } from '../client/discovery.js';
import { readInventory } from './inventory.js';
import { readOldVersions } from './old-versions.js';
import { parameterNamespacesOf, readPolicies } from './policies.js';
import { fetchCrds } from './schemas.js';
import { configForVersion, fetchMinorVersion, versionToCheckAs } from './version.js';

type Target = Pick<CheckRequest, 'namespace' | 'kubernetesVersion'>;

export interface CheckAgainstOptions extends Target {
  /** Reads the input, once the namespace, the version and the APIs that it is for are known. */
  gather(target: Target, served: readonly ServedApi[]): Promise<CheckRequest>;
  warn(text: string): void;
}

export interface RequestWithGaps extends CheckRequest {
  /** A notice of each thing that the cluster refused to show, and that the input is therefore not checked against. */
  gaps: readonly string[];
}

/**
 * A given namespace wins over the context's, and a given version over the cluster's.
 * @throws UserError if the cluster fails to show something, for any cause but the account's rights
 */
export async function readClusterForCheck(given: Client, options: CheckAgainstOptions): Promise<RequestWithGaps> {
  const { namespace = given.namespace, kubernetesVersion, gather, warn } = options;
  const client = readOnly(given);
  const [discovery, minor] = await Promise.all([
    discover(client),
    kubernetesVersion === undefined ? fetchMinorVersion(client) : undefined,
  ]);
  const gaps: string[] = [];
  if (kubernetesVersion === undefined && minor === undefined)
    gaps.push('the cluster does not tell its version; name it with --kubernetes-version');
  const reader = { client, discovery, warn: (text: string): void => void gaps.push(text) };
  const gathered = await gather(
    { namespace, kubernetesVersion: kubernetesVersion ?? versionToCheckAs(minor) },
    discovery.apis,
  );
  const policies = await readPolicies(reader);
  const config = configForVersion(withClusterPolicies(gathered.config ?? EMPTY_CONFIG, policies), minor, warn);
  const request = { ...gathered, config, live: { served: discovery.resources } };

  const { objects: declared, reads } = readDeclarations(request);
  const input = declared.filter(
    ({ object }) => request.selector?.matches(objectAt(object, 'metadata', 'labels')) ?? true,
  );
  const [crds, { objects, unreadKinds }, oldVersions] = await Promise.all([
    fetchCrds(
      reader,
      input.map(({ object }) => object),
    ),
    readInventory(reader, { input, reads, namespaces: parameterNamespacesOf(policies) }),
    readOldVersions(
      reader,
      input.filter(({ id }) => !matchesKind(request.skip ?? [], id)),
    ),
  ]);
  // The later of two copies counts, and an old version has the API version of its manifest.
  const live = { ...request.live, crds, objects: [...objects, ...oldVersions], unreadKinds };
  return { ...request, live, gaps: gaps.sort() };
}
