// One run: plans the cases, and puts each to both sides.
import { Source } from '../../packages/core/src/manifest/source.js';
import { canonicalJson, type JsonObject, stringAt } from '../../packages/core/src/object/json.js';
import { UserError } from '../../packages/core/src/object/user-error.js';
import type { GateSettings } from '../../packages/core/src/release/feature-gates.js';
import type { ControlPlane } from '../../packages/testkit/src/index.js';
import { type Case, type Operation, planCases } from './cases.js';
import { Catalog } from './catalog.js';
import { Pool } from './changes/pool.js';
import { sitesIn, withValue } from './changes/sites.js';
import { askKeelguard } from './keelguard.js';
import { batchesOf, groupBy } from './lists.js';
import { parseJson } from './parse.js';
import { type Cluster, prepareSeeds, type SeedChoice } from './prepare.js';
import { Random } from './random.js';
import type { Seed } from './seeds.js';
import { Server } from './server.js';
import { isHarmless } from './storable.js';
import { type OldVersion, Tally } from './tally.js';

export interface RunOptions extends SeedChoice {
  /** Of changed objects. The seeds as they are come on top. */
  cases: number;
  /** In each of them. One if absent. */
  changes?: number;
  seed: string;
  only?: Operation;
  /** Those that the server was started with. */
  featureGates?: GateSettings;
}

const UPDATE_SHARE = 0.3;

/** The control plane must be fresh, and is of no further use afterwards. */
export async function runDifferential({ api, version }: ControlPlane, options: RunOptions): Promise<Tally> {
  const cluster = { version, featureGates: options.featureGates, server: new Server(api), catalog: new Catalog(api) };
  const tally = new Tally();
  const prepared = await prepareSeeds(cluster, options);
  tally.badSeeds.push(...prepared.bad);
  const seeds = await keepAccepted(cluster, prepared.seeds, tally);
  const storable = seeds.filter(
    ({ kind, object }) => kind.canBeApplied && stringAt(object, 'metadata', 'name') && isHarmless(object),
  );
  if ((options.only === 'update' ? storable : seeds).length === 0) {
    const [bad] = tally.badSeeds;
    throw new UserError(`no seed can be used${bad ? `; ${bad.name}: ${bad.reason}` : ''}`);
  }

  const pool = new Pool();
  for (const { object, kind } of seeds) pool.add(sitesIn(object, kind.shape));
  const random = new Random(options.seed);
  const share = options.only ? Number(options.only === 'update') : Math.sign(storable.length) * UPDATE_SHARE;
  const updateCount = Math.round(options.cases * share);
  const creates = planCases(seeds, 'create', options.cases - updateCount, { random, pool }, options.changes);
  const updates = planCases(storable, 'update', updateCount, { random, pool }, options.changes);

  if (options.only !== 'update') {
    const byKind = groupBy([...seeds.map(unchanged), ...creates], ({ seed }) => seed.kind);
    for (const cases of byKind.values()) await judge(cluster, cases, tally);
  }
  // The server's caches keep a removed object for a moment, and cluster-wide ones, such as classes, bear on others.
  const bySeed = [...groupBy(updates, ({ seed }) => seed)].sort(
    ([a], [b]) => Number(b.kind.namespaced) - Number(a.kind.namespaced),
  );
  for (const [seed, cases] of bySeed)
    await judgeUpdates(cluster, seed, cases, tally, new Random(`${options.seed} ${seed.name}`));
  return tally;
}

async function keepAccepted({ server }: Cluster, seeds: Seed[], tally: Tally): Promise<Seed[]> {
  const accepted: Seed[] = [];
  for (const batch of batchesOf(seeds)) {
    const answers = await Promise.all(
      batch.map(async (seed) => ({ seed, answer: await server.tryCreate(seed.kind, seed.object) })),
    );
    for (const { seed, answer } of answers) {
      if (answer.accepted) accepted.push(seed);
      else tally.badSeeds.push({ name: seed.name, reason: answer.message });
    }
  }
  return accepted;
}

async function judgeUpdates(cluster: Cluster, seed: Seed, cases: Case[], tally: Tally, random: Random): Promise<void> {
  const stored = await cluster.server.store(seed.kind, seed.object);
  if (!stored.accepted) {
    tally.badSeeds.push({ name: seed.name, reason: `it cannot be applied: ${stored.message}` });
    return;
  }
  const live = parseJson(new Source(seed.name, stored.body)) as JsonObject;
  const bare = withValue(live, ['metadata', 'managedFields'], undefined) as JsonObject;
  const forms: OldVersion[] = [
    { form: 'manifest', object: seed.object },
    { form: 'live object', object: live },
    { form: 'live object without managedFields', object: bare },
  ];
  for (const [old, some] of groupBy([unchanged(seed), ...cases], () => random.pick(forms)))
    await judge(cluster, some, tally, old);
  await cluster.server.remove(seed.kind, seed.object);
}

/** The cases are of one kind. */
async function judge(
  { server, version, featureGates }: Cluster,
  cases: Case[],
  tally: Tally,
  old?: OldVersion,
): Promise<void> {
  for (const batch of batchesOf(cases)) {
    const answers = await Promise.all(
      batch.map(({ seed, object }) => (old ? server.tryApply(seed.kind, object) : server.tryCreate(seed.kind, object))),
    );
    const ours = askKeelguard(
      batch.map(({ object }) => object),
      { kubernetesVersion: version, crds: batch[0]?.seed.kind.crd, existing: old && canonicalJson(old.object) },
      featureGates,
    );
    for (const [index, one] of batch.entries()) {
      const [answer, verdict] = [answers[index], ours[index]];
      if (!answer || !verdict) throw new Error(`no answer for ${one.change}`);
      tally.add(one, answer, verdict, old);
    }
  }
}

function unchanged(seed: Seed): Case {
  return { seed, object: seed.object, change: 'unchanged' };
}
