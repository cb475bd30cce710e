// Loads keelguard-webhook, with an empty and with a full inventory, in turns with a fastify server that does nothing.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { type ControlPlane, type Programs, startControlPlane } from '../../packages/testkit/src/index.js';
import {
  defineOverrides,
  Installation,
  override,
  overridesPath,
  type Replica,
  reviewOf,
} from '../../packages/testkit/src/webhook/index.js';
import { measureRate } from './load.js';
import { benchSlowRule } from './slow-rule.js';
import { median, ROUNDS, row } from './timing.js';

const OVERRIDES = 10_000;
const NAMESPACES = 200;
const TARGETS = ['web', 'api', 'worker'];
/** A round is many short turns, so that a slow moment of the machine falls on all alike. */
const TURNS = 6;
const TURN_SECONDS = 0.5;
const MIN_RATIO_TO_BASELINE = 0.6;
const MIN_RATIO_TO_EMPTY = 0.9;
const MAX_MEGABYTES = 150;

type Rates = Record<'baseline' | 'empty' | 'full', number>;
type Cleanup = (() => unknown)[];

export async function benchWebhook(programs: Programs): Promise<boolean> {
  const cleanup: Cleanup = [];
  try {
    const empty = await startWebhook(programs, 0, cleanup);
    const full = await startWebhook(programs, OVERRIDES, cleanup);
    const ports = {
      baseline: await startBaseline(empty.plane, cleanup),
      empty: empty.replica.port,
      full: full.replica.port,
    };
    const rounds: Rates[] = [];
    for (let round = 0; round <= ROUNDS; round++) rounds.push(await runRound(ports));
    // The first round warms the servers, and is not counted.
    const isFast = report(rounds.slice(1), await empty.replica.peakMegabytes(), await full.replica.peakMegabytes());
    return (await benchSlowRule(empty.installation)) && isFast;
  } finally {
    for (const step of cleanup.reverse()) await step();
  }
}

async function startWebhook(
  programs: Programs,
  count: number,
  cleanup: Cleanup,
): Promise<{ plane: ControlPlane; installation: Installation; replica: Replica }> {
  const plane = await startControlPlane(programs);
  cleanup.push(() => plane.stop());
  await defineOverrides(plane);
  const fill = async (_: unknown, index: number): Promise<void> => {
    const namespace = `team-${index}`;
    await plane.api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    for (let made = 0; made < count / NAMESPACES; made++) {
      const targets = TARGETS.map((target) => `${target}-${made}`);
      await plane.api.create(overridesPath(namespace), override(namespace, `stored-${made}`, targets));
    }
  };
  await Promise.all(Array.from({ length: NAMESPACES }, fill));
  const installation = await Installation.create(plane);
  cleanup.push(() => installation.remove());
  const replica = await installation.start();
  const held = await replica.metric('keelguard_inventory_objects');
  if (held !== count) throw new Error(`the inventory holds ${held} objects, not ${count}`);
  return { plane, installation, replica };
}

async function startBaseline({ api }: ControlPlane, cleanup: Cleanup): Promise<number> {
  const secret = '/api/v1/namespaces/keelguard-system/secrets/keelguard-webhook-tls';
  const { data } = await api.get<{ data: Record<string, string> }>(secret);
  const server = fork(new URL('./empty-server.mjs', import.meta.url), { env: {}, execArgv: [] });
  cleanup.push(() => server.kill());
  server.send({ cert: atob(data['tls.crt'] ?? ''), key: atob(data['tls.key'] ?? '') });
  const [port] = await once(server, 'message');
  return port;
}

let sent = 0;
const TEMPLATE = JSON.stringify(
  reviewOf(
    override(
      'team-@N',
      'new-@I',
      TARGETS.map((target) => `new-${target}-@I`),
    ),
    { name: 'new-@I', namespace: 'team-@N', dryRun: true },
  ),
);

function nextReview(): string {
  sent++;
  return TEMPLATE.replaceAll('@I', String(sent)).replaceAll('@N', String(sent % NAMESPACES));
}

async function runRound(ports: Rates): Promise<Rates> {
  const rates = { baseline: 0, empty: 0, full: 0 };
  for (let turn = 0; turn < TURNS; turn++) {
    for (const name of ['baseline', 'empty', 'full'] as const) {
      const expected = name === 'baseline' ? '{}' : '"allowed":true';
      rates[name] += (await measureRate(ports[name], TURN_SECONDS, nextReview, expected)) / TURNS;
    }
  }
  return rates;
}

function report(rounds: Rates[], emptyMegabytes: number, fullMegabytes: number): boolean {
  const rate = (name: keyof Rates): string => `${median(rounds.map((round) => round[name])).toFixed(0)} a second`;
  const toBaseline = median(rounds.map(({ empty, baseline }) => empty / baseline));
  const toEmpty = median(rounds.map(({ full, empty }) => full / empty));
  console.log('admission reviews over TLS');
  row('fastify, empty handler', rate('baseline'));
  row('keelguard-webhook', `${rate('empty')}, ${emptyMegabytes.toFixed(0)} MB (at most ${MAX_MEGABYTES})`);
  row('ratio', `${toBaseline.toFixed(2)} (at least ${MIN_RATIO_TO_BASELINE.toFixed(2)})`);
  row(`with ${OVERRIDES} overrides`, `${rate('full')}, ${fullMegabytes.toFixed(0)} MB (at most ${MAX_MEGABYTES})`);
  row('ratio to none', `${toEmpty.toFixed(2)} (at least ${MIN_RATIO_TO_EMPTY.toFixed(2)})`);
  const isSmall = Math.max(emptyMegabytes, fullMegabytes) <= MAX_MEGABYTES;
  return toBaseline >= MIN_RATIO_TO_BASELINE && toEmpty >= MIN_RATIO_TO_EMPTY && isSmall;
}
