// `keelguard check --cluster`: completes a request with what the cluster holds, and writes nothing.
import {
  type CheckRequest,
  EMPTY_CONFIG,
  objectAt,
  readDeclarations,
  withClusterPolicies,
} from '@keelguard/core/for-kube';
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
  /** Reads the input, once the namespace and the version that it is for are known. */
  gather(target: Target): Promise<CheckRequest>;
  /** Gets a notice of each thing that could not be read. */
  warn(text: string): void;
}

/**
 * A given namespace wins over the context's, and a given version over the cluster's.
 * @throws UserError if the cluster does not answer, or does not say what it serves
 */
export async function readClusterForCheck(given: Client, options: CheckAgainstOptions): Promise<CheckRequest> {
  const { namespace = given.namespace, kubernetesVersion, gather, warn } = options;
  const client = readOnly(given);
  const [discovery, minor] = await Promise.all([
    discover(client),
    kubernetesVersion === undefined ? fetchMinorVersion(client) : undefined,
  ]);
  if (kubernetesVersion === undefined && minor === undefined)
    warn('the cluster does not tell its version; name it with --kubernetes-version');
  const reader = { client, discovery, warn };
  const gathered = await gather({ namespace, kubernetesVersion: kubernetesVersion ?? versionToCheckAs(minor) });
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
    readOldVersions(reader, input),
  ]);
  // The later of two copies counts, and an old version has the API version of its manifest.
  return { ...request, live: { ...request.live, crds, objects: [...objects, ...oldVersions], unreadKinds } };
}
