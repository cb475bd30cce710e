// The cluster's OpenAPI, for the built-in kinds that the embedded schemas may not describe.
import { EVERYWHERE } from '@keelguard/core/engine/crd-index';
import { decode } from '@keelguard/core/engine/judge';
import { Ruleset } from '@keelguard/core/engine/ruleset';
import { groupKindOf, groupOf, type KubeObject } from '@keelguard/core/object/identity';
import { groupBy } from '@keelguard/core/object/maps';
import type { ClusterApis } from '@keelguard/core/release/cluster-apis';
import { mayBeBuiltIn } from '@keelguard/core/release/kinds';
import { ServerSchema } from '@keelguard/core/release/open-api';
import { isKnownVersion } from '@keelguard/core/release/version';
import { unknownField } from '@keelguard/core/rules/kubernetes/decoding';
import type { Input } from '@keelguard/core/workflows/load/load';
import type { LoadedObject } from '@keelguard/core/workflows/load/loaded-file';
import { kindDefinedBy } from '../client/crd.js';
import type { Discovery, ServedResource } from '../client/discovery.js';
import { ApiError } from '../client/errors.js';
import { fetchOpenApi } from './open-api.js';
import { type Reader, readIfAllowed } from './reader.js';

export function clusterApisOf({ resources, brokenGroups }: Discovery, version: string): ClusterApis {
  return { version, served: resources, brokenGroups };
}

export interface SchemaRequest {
  cluster: ClusterApis;
  /** False if the cluster does not tell its version, so that the one in `cluster` is a guess. */
  isVersionTold: boolean;
  /** Those that were read from the cluster. */
  crds: readonly KubeObject[];
}

/**
 * The inputs, with rules that go by the cluster's own fields. The documents are large, so a release that is known is
 * asked only about a kind or a field that the embedded schemas lack.
 * @throws ClusterError
 */
export async function withClusterSchemas(
  reader: Reader,
  inputs: readonly Input[],
  request: SchemaRequest,
): Promise<readonly Input[]> {
  const doubtful = new Set(inputs.flatMap((input) => doubtfulResources(reader, input, request)));
  if (doubtful.size === 0) return inputs;
  const schema = new ServerSchema();
  const reading = [...groupBy([...doubtful], ({ apiVersion }) => apiVersion)].map(async ([apiVersion, resources]) => {
    const what = `the cluster's OpenAPI for ${apiVersion}`;
    const document = await readIfAllowed(what, fetchOpenApi(reader.client, apiVersion), 404);
    if (document instanceof ApiError) reader.warn(`the fields were not checked against ${what}: ${document.message}`);
    else for (const resource of resources) schema.add(resource, document);
  });
  await Promise.all(reading);
  return inputs.map((input) => {
    const { config, kubernetesVersion, namespace } = input.rules;
    const rules = new Ruleset({ config, kubernetesVersion, namespace, cluster: { ...request.cluster, schema } });
    return { ...input, rules, base: input.base && { ...input.base, rules } };
  });
}

function doubtfulResources(
  { discovery }: Reader,
  { rules, crds, files }: Input,
  { cluster, isVersionTold, crds: live }: SchemaRequest,
): ServedResource[] {
  const custom = new Set([...live, ...crds.added.map(({ crd }) => crd)].map(kindDefinedBy));
  const isOwnRelease = rules.kubernetesVersion === cluster.version;
  const isKnown = isVersionTold && isKnownVersion(cluster.version);
  const lookup = crds.visibleFrom(EVERYWHERE);

  function isDoubtful({ id, written: object }: LoadedObject): boolean {
    if (!mayBeBuiltIn(groupOf(object.apiVersion)) || custom.has(groupKindOf(object))) return false;
    if (isOwnRelease && !isKnown) return true;
    const { origin, findings } = decode(rules, { from: 'manifest', object, id, crds: lookup });
    return origin === 'unknown' || (isOwnRelease && findings.some(({ rule }) => rule === unknownField.id));
  }
  return files
    .flatMap((file) => file.objects())
    .filter(isDoubtful)
    .flatMap(({ written }) => discovery.find(written) ?? [])
    .filter(({ verbs }) => verbs.includes('create'));
}
