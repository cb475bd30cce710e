// `keelguard check --cluster`: loads the input, and reads what the cluster holds for it. It writes nothing.

import { EMPTY_CONFIG } from '@keelguard/core/config/config';
import { withClusterPolicies } from '@keelguard/core/config/policies';
import type { Settings } from '@keelguard/core/engine/ruleset';
import type { ServedApi } from '@keelguard/core/manifest/file';
import { matchesKind } from '@keelguard/core/object/rule';
import type { CheckRequest, CheckSettings } from '@keelguard/core/workflows/check/check-files';
import { type Input, load } from '@keelguard/core/workflows/load/load';
import { isSelected } from '@keelguard/core/workflows/load/loaded-file';
import { readOnly } from '../client/adapters.js';
import type { Client } from '../client/client.js';
import { discover } from '../client/discovery.js';
import { readInventory } from './inventory.js';
import { readOldVersions } from './old-versions.js';
import { parameterNamespacesOf, readPolicies } from './policies.js';
import { fetchCrds } from './schemas.js';
import { configFor, fetchVersion } from './version.js';

type Destination = Pick<Settings, 'namespace' | 'kubernetesVersion'>;

export interface CheckAgainstOptions extends Destination {
  /** Reads the input, once the namespace, the version and the APIs that it is for are known. */
  gather(destination: Destination, served: readonly ServedApi[]): Promise<CheckRequest>;
  warn(text: string): void;
}

export interface LoadedCheck {
  input: Input;
  settings: CheckSettings;
  /** A notice of each thing that the cluster refused to show, and that the input is therefore not checked against. */
  gaps: readonly string[];
}

/**
 * A given namespace wins over the context's, and a given version over the cluster's.
 * @throws UserError if the cluster fails to show something, for any cause but the account's rights
 */
export async function readClusterForCheck(given: Client, options: CheckAgainstOptions): Promise<LoadedCheck> {
  const { namespace = given.namespace, kubernetesVersion, gather, warn } = options;
  const client = readOnly(given);
  const [discovery, version] = await Promise.all([
    discover(client),
    kubernetesVersion === undefined ? fetchVersion(client) : undefined,
  ]);
  const gaps: string[] = [];
  if (version && !version.nearest)
    gaps.push('the cluster does not tell its version; name it with --kubernetes-version');
  const reader = { client, discovery, warn: (text: string): void => void gaps.push(text) };
  const request = await gather(
    { namespace, kubernetesVersion: kubernetesVersion ?? version?.nearest?.release.version },
    discovery.apis,
  );
  const policies = await readPolicies(reader);
  const config = configFor(version ?? {}, withClusterPolicies(request.config ?? EMPTY_CONFIG, policies), warn);

  const input = load({ ...request, config, served: discovery.resources });
  const all = input.files.flatMap((file) => file.objects());
  const selected = all
    .filter((one) => isSelected(one, request.selector))
    .map(({ id, stamped }) => ({ id, object: stamped.object }));
  const reads = input.rules.kindsReadFor(all.map(({ id }) => id));
  const [crds, { objects, unreadKinds }, oldVersions] = await Promise.all([
    fetchCrds(
      reader,
      selected.map(({ object }) => object),
    ),
    readInventory(reader, { input: selected, reads, namespaces: parameterNamespacesOf(policies) }),
    readOldVersions(
      reader,
      selected.filter(({ id }) => !matchesKind(request.skip ?? [], id)),
    ),
  ]);
  // The later of two copies counts, and an old version has the API version of its manifest.
  const live = { crds, objects: [...objects, ...oldVersions], unreadKinds };
  return { input, settings: { ...request, live }, gaps: gaps.sort() };
}
