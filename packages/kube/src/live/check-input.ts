// `keelguard check --cluster`: loads the input, and reads what the cluster holds for it. It writes nothing.

import { type Config, EMPTY_CONFIG } from '@keelguard/core/config/config';
import { withClusterPolicies } from '@keelguard/core/config/policies';
import { versionsToJudge } from '@keelguard/core/engine/ruleset';
import type { RenderTarget } from '@keelguard/core/host/render/request';
import type { ServedApi } from '@keelguard/core/manifest/file';
import { groupOf } from '@keelguard/core/object/identity';
import { distinctBy } from '@keelguard/core/object/maps';
import { matchesKind } from '@keelguard/core/object/rule';
import { listed } from '@keelguard/core/object/show';
import { type ClusterApis, servedIn } from '@keelguard/core/release/cluster-apis';
import { minorOf } from '@keelguard/core/release/version';
import type { CheckRequest } from '@keelguard/core/workflows/check/check-files';
import type { CheckSettings } from '@keelguard/core/workflows/check/settings';
import { type Input, loadEach } from '@keelguard/core/workflows/load/load';
import { isSelected } from '@keelguard/core/workflows/load/loaded-file';
import { readOnly } from '../client/adapters.js';
import type { Client } from '../client/client.js';
import { type Discovery, discover } from '../client/discovery.js';
import { clusterApisOf, withClusterSchemas } from './built-in-schemas.js';
import { readInventory } from './inventory.js';
import { readOldVersions } from './old-versions.js';
import { parameterNamespacesOf, readPolicies } from './policies.js';
import { readsFor } from './reads.js';
import { fetchCrds } from './schemas.js';
import { readSurroundings } from './surroundings.js';
import { fetchVersion } from './version.js';

export interface CheckAgainstOptions {
  namespace?: string;
  kubernetesVersions?: readonly string[];
  /**
   * Reads the input, once the namespace and the targets that it is for are known.
   * @param targetsFor takes the config, which names the version of a cluster that does not tell its own
   */
  gather(namespace: string, targetsFor: (config: Config) => RenderTarget[]): Promise<CheckRequest>;
}

export interface LoadedCheck {
  /** One for each release, the oldest first. */
  inputs: readonly Input[];
  settings: CheckSettings;
  /** A notice of each thing that the cluster refused to show, and that the input is therefore not checked against. */
  gaps: readonly string[];
  /** Such a notice of what admission consults. It fails no run, since an account for checks need not have these rights. */
  admissionGap?: string;
}

/**
 * A given namespace wins over the context's, and given versions over the cluster's.
 * @throws UserError if the cluster fails to show something, for any cause but the account's rights
 */
export async function readClusterForCheck(given: Client, options: CheckAgainstOptions): Promise<LoadedCheck> {
  const { namespace = given.namespace, kubernetesVersions: asked, gather } = options;
  const client = readOnly(given);
  const [discovery, { minorVersion: told }] = await Promise.all([discover(client), fetchVersion(client)]);
  const gaps: string[] = [];
  if (!told && !asked) gaps.push('the cluster does not tell its version; name it with --kubernetes-version');
  const reader = { client, discovery, warn: (text: string): void => void gaps.push(text) };

  const isUpgrade = (version: string): boolean => told !== undefined && minorOf(version) > minorOf(told);
  const upgradeFrom = asked?.every(isUpgrade) ? told : undefined;
  const releasesFor = (config: Config): { versions: readonly string[]; cluster: ClusterApis } => {
    // One version in the config stands for the cluster's. A list also names those to come.
    const planned = config.kubernetesVersions.length > 1 ? config.kubernetesVersions.filter(isUpgrade) : [];
    const kubernetesVersions = told && (upgradeFrom || !asked) ? [told, ...(asked ?? planned)] : asked;
    const versions = versionsToJudge({ config, kubernetesVersions });
    return { versions, cluster: clusterApisOf(discovery, told ?? versions[0]) };
  };
  const request = await gather(namespace, (config) => {
    const { versions, cluster } = releasesFor(config);
    return versions.map((version) => ({ kubernetesVersion: version, served: apisIn(version, cluster, discovery) }));
  });
  const policies = await readPolicies(reader);
  const config = withClusterPolicies(request.config ?? EMPTY_CONFIG, policies.objects);
  const { versions, cluster } = releasesFor(config);

  const loaded = loadEach({ ...request, config, cluster }, versions);
  const all = [...new Set(loaded.flatMap(({ files }) => files))].flatMap((file) => file.objects());
  const selected = all
    .filter((one) => isSelected(one, request.selector))
    .map(({ id, stamped }) => ({ id, object: stamped.object }));
  const checked = selected.filter(({ id }) => !matchesKind(request.skip ?? [], id));
  const { rules, surroundings: delivered } = loaded[0] as Input;
  const namespaces = parameterNamespacesOf([...policies.objects, ...delivered.map(({ object }) => object)]);
  const [crds, { objects, unreadKinds, withheld }, surroundings, oldVersions] = await Promise.all([
    fetchCrds(
      reader,
      selected.map(({ object }) => object),
    ),
    readInventory(reader, { input: selected, ...readsFor(rules, selected), namespaces }),
    readSurroundings(reader, { rules, input: checked }),
    readOldVersions(reader, checked),
  ]);
  // The later of two copies counts, and an old version has the API version of its manifest.
  const live = {
    crds,
    objects: [...objects, ...surroundings.objects, ...oldVersions],
    unreadKinds,
    unreadSurroundings: [...policies.unread, ...surroundings.unread],
  };
  const inputs = await withClusterSchemas(reader, loaded, { cluster, isVersionTold: told !== undefined, crds });
  return {
    inputs,
    settings: { ...request, live, upgradeFrom },
    gaps: distinctBy(gaps.sort(), subjectOf),
    admissionGap: describeWithheld([...surroundings.withheld, ...policies.withheld, ...withheld.sort()]),
  };
}

function describeWithheld(resources: readonly string[]): string | undefined {
  if (resources.length === 0) return undefined;
  return `admission was checked without the cluster's ${listed([...new Set(resources)], 'and', Infinity)}, which the account may not read`;
}

/** A kind may be refused both by name and as a list. */
const subjectOf = (gap: string): string => gap.split(': ')[0] ?? '';

/** What a chart is told of. An API that is down lists no kinds, and is there in every release. */
function apisIn(version: string, cluster: ClusterApis, { apis, brokenGroups }: Discovery): readonly ServedApi[] {
  if (version === cluster.version) return apis;
  const down = apis.filter(({ apiVersion, kind }) => !kind && brokenGroups.has(groupOf(apiVersion)));
  return [...down, ...servedIn(version, cluster)];
}
