// How much longer a probe and a cheap review wait if a burst of reviews is slow, in units of one slow review.
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { slowPlugin } from '../../packages/testkit/src/index.js';
import { type Installation, type Replica, reviewOf } from '../../packages/testkit/src/webhook/index.js';
import { median, row } from './timing.js';

const RULE_MS = 200;
const BURST = 100;
const ROUNDS = 3;
const TIME_LIMIT_SECONDS = 10;
const PAUSE_MS = 70;
const MAX_RATIO = 3;
/** Of the reviews that the time limit has room for. */
const MIN_SHARE_JUDGED = 0.6;

/** The longest waits. */
interface Burst {
  cheapMs: number;
  probeMs: number;
  judged: number;
}

export async function benchSlowRule(installation: Installation): Promise<boolean> {
  await installation.apply('plugins: [rules.mjs]', [], { 'rules.mjs': slowPlugin });
  const rounds: { quick: Burst; slow: Burst; aloneMs: number }[] = [];
  while (rounds.length < ROUNDS) {
    // A new replica, which knows nothing of the cost. Its first burst only warms it.
    const replica = await installation.start();
    await runBurst(replica, 0);
    const [quick, slow] = [await runBurst(replica, 0), await runBurst(replica, RULE_MS)];
    rounds.push({ quick, slow, aloneMs: await timeOf(() => isAllowed(replica, 0, RULE_MS)) });
    await replica.stop();
  }

  console.log(`${BURST} reviews at once, of ${median(rounds.map(({ aloneMs }) => aloneMs)).toFixed(0)} ms each`);
  const compareWait = (name: string, wait: 'cheapMs' | 'probeMs'): boolean => {
    const ms = (burst: 'quick' | 'slow'): string => `${median(rounds.map((one) => one[burst][wait])).toFixed(0)} ms`;
    const ratio = median(rounds.map(({ quick, slow, aloneMs }) => (slow[wait] - quick[wait]) / aloneMs));
    row(name, `${ms('slow')}, and ${ms('quick')} behind quick ones`);
    row('ratio of the difference', `${ratio.toFixed(1)} (at most ${MAX_RATIO})`);
    return ratio <= MAX_RATIO;
  };
  const waits = [compareWait('a cheap review, at worst', 'cheapMs'), compareWait('/healthz, at worst', 'probeMs')];
  const share = median(rounds.map(({ slow, aloneMs }) => (slow.judged * aloneMs) / (TIME_LIMIT_SECONDS * 1000)));
  row(`judged within ${TIME_LIMIT_SECONDS} s`, String(median(rounds.map(({ slow }) => slow.judged))));
  row('ratio to one by one', `${share.toFixed(2)} (at least ${MIN_SHARE_JUDGED})`);
  return waits.every(Boolean) && share >= MIN_SHARE_JUDGED;
}

async function runBurst(replica: Replica, ruleMs: number): Promise<Burst> {
  let isOver = false;
  const longestWait = async (ask: () => Promise<boolean>): Promise<number> => {
    let longest = 0;
    for (; !isOver; await sleep(PAUSE_MS)) longest = Math.max(longest, await timeOf(ask));
    return longest;
  };
  const burst = Array.from({ length: BURST }, (_, index) => isAllowed(replica, index, ruleMs));
  // The client's own time to make those connections is no wait for the server.
  await setImmediate();
  const waits = Promise.all([
    longestWait(() => isAllowed(replica, BURST, 0)),
    longestWait(async () => (await replica.probe('/healthz')).status === 200),
  ]);
  const judged = (await Promise.all(burst)).filter(Boolean).length;
  isOver = true;
  const [cheapMs, probeMs] = await waits;
  return { cheapMs, probeMs, judged };
}

/** On a new connection. Slow and cheap reviews differ only in one value. */
async function isAllowed(replica: Replica, index: number, ms: number): Promise<boolean> {
  const metadata = { name: `settings-${index}`, namespace: 'shop' };
  const review = reviewOf({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { ms: String(ms) } });
  return (await replica.post(`/validate?timeout=${TIME_LIMIT_SECONDS}s`, review)).body.includes('"allowed":true');
}

async function timeOf(ask: () => Promise<boolean>): Promise<number> {
  const started = performance.now();
  if (!(await ask())) throw new Error('a request failed, so its time means nothing');
  return performance.now() - started;
}
