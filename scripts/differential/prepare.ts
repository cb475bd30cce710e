// Readies the server for the seeds, and the seeds for the server.
import { groupOf, type KubeObject } from '../../packages/core/src/object/identity.js';
import { stringAt } from '../../packages/core/src/object/json.js';
import { UserError } from '../../packages/core/src/object/user-error.js';
import type { GateSettings } from '../../packages/core/src/release/feature-gates.js';
import { minorOf } from '../../packages/core/src/release/version.js';
import type { Catalog } from './catalog.js';
import { pruned, withValue } from './changes/sites.js';
import { type Manifest, readManifests, readOwnManifests, type Seed } from './seeds.js';
import type { Server } from './server.js';

export interface SeedChoice {
  /** In the place of our own seeds. */
  manifests?: readonly string[];
  crds?: readonly string[];
  kinds?: readonly string[];
}

export interface Cluster {
  version: string;
  featureGates?: GateSettings;
  server: Server;
  catalog: Catalog;
}

export interface BadSeed {
  name: string;
  reason: string;
}

const CRD = 'CustomResourceDefinition';
const NAMESPACE = 'differential';
/** Where no Pod or claim goes. */
const NAMESPACE_OF_LIMITS = 'differential-limits';

export async function prepareSeeds(cluster: Cluster, choice: SeedChoice): Promise<{ seeds: Seed[]; bad: BadSeed[] }> {
  const { version, server, catalog } = cluster;
  for (const manifest of await readOwnManifests('cluster', minorOf(version))) await install(cluster, manifest);

  const isOwn = !choice.manifests;
  const all = await (choice.manifests ? readManifests(choice.manifests) : readOwnSeeds(cluster));
  const chosen = ofKinds(all, choice.kinds);
  const needed = new Set(chosen.map(({ object }) => `${groupOf(object.apiVersion)} ${object.kind}`));
  const installed = new Set<string>();
  for (const { name, object } of [...(await readManifests(choice.crds ?? [])), ...all]) {
    const defined = `${stringAt(object, 'spec', 'group')} ${stringAt(object, 'spec', 'names', 'kind')}`;
    if (object.kind !== CRD || !needed.delete(defined)) continue;
    // The server would call a conversion webhook.
    const crd = withValue(object, ['spec', 'conversion'], undefined) as KubeObject;
    await install(cluster, { name, object: crd });
    for (const kind of await catalog.addCustom(crd)) await server.untilServed(kind);
    installed.add(stringAt(crd, 'metadata', 'name'));
  }

  const seeds: Seed[] = [];
  const bad: BadSeed[] = [];
  for (const { name, object } of chosen) {
    const kind = await catalog.find(object);
    if (!kind) {
      if (!isOwn) bad.push({ name, reason: `the server cannot create ${object.apiVersion} ${object.kind}` });
      continue;
    }
    seeds.push({ name, kind, object: placed(object, kind.namespaced, installed) });
  }
  return { seeds, bad };
}

/** Without the fields that the server lacks. */
async function readOwnSeeds({ version, catalog }: Cluster): Promise<Manifest[]> {
  const manifests = await readOwnManifests('seeds', minorOf(version));
  for (const manifest of manifests) {
    const kind = await catalog.find(manifest.object);
    if (kind) manifest.object = pruned(manifest.object, kind.shape) as KubeObject;
  }
  return manifests;
}

function ofKinds(manifests: Manifest[], kinds: readonly string[] | undefined): Manifest[] {
  const present = new Set(manifests.map(({ object }) => object.kind));
  const unknown = kinds?.find((kind) => !present.has(kind));
  if (unknown !== undefined)
    throw new UserError(
      `--kinds: no seed is a ${JSON.stringify(unknown)}; there are ${[...present].sort().join(', ')}`,
    );
  return manifests.filter(({ object }) => kinds?.includes(object.kind) ?? true);
}

async function install({ server, catalog }: Cluster, { name, object }: Manifest): Promise<void> {
  const kind = await catalog.find(object);
  const answer = kind && (await server.store(kind, object));
  if (!answer?.accepted) throw new UserError(`${name}: cannot be installed: ${answer?.message ?? 'no such kind'}`);
}

/** Into a namespace that exists, and out of the way of the installed CRDs. */
function placed(object: KubeObject, isNamespaced: boolean, installedCrds: ReadonlySet<string>): KubeObject {
  if (object.kind === CRD && installedCrds.has(stringAt(object, 'metadata', 'name'))) {
    const group = `copy.${stringAt(object, 'spec', 'group')}`;
    const name = `${stringAt(object, 'spec', 'names', 'plural')}.${group}`;
    return withValue(withValue(object, ['spec', 'group'], group), ['metadata', 'name'], name) as KubeObject;
  }
  const isLimit = object.kind === 'ResourceQuota' || object.kind === 'LimitRange';
  if (!isLimit && !(isNamespaced && stringAt(object, 'metadata', 'namespace'))) return object;
  return withValue(object, ['metadata', 'namespace'], isLimit ? NAMESPACE_OF_LIMITS : NAMESPACE) as KubeObject;
}
