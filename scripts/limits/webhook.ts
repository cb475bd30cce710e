// The limits of keelguard-webhook, on a real control plane.
import type { ControlPlane } from '../../packages/testkit/src/index.js';
import { Installation, override, reviewOf } from '../../packages/testkit/src/webhook/index.js';
import { median } from '../bench/timing.js';
import { MAX_GROWTH, SIZE_RATIO } from './growth.js';
import { MIB, times } from './inputs.js';
import { describeUsage, row } from './rows.js';

const AT_ONCE = 64;
/** The memory limit that `install` gives it. */
const MAX_MEGABYTES = (512 * MIB) / 1e6;
const TARGETS = 40_000;

const reviewWith = (targets: number): string => {
  const names = times(targets, (index) => `web-${index % (targets / 2)}`);
  return JSON.stringify(reviewOf(override('default', 'one', names), { dryRun: true }));
};

export async function tryWebhook(plane: ControlPlane): Promise<boolean> {
  const installation = await Installation.create(plane);
  try {
    const replica = await installation.start();
    /** The time until the last answer, or NaN if one is not as expected. */
    const post = async (body: string, copies: number, expected: RegExp): Promise<number> => {
      const start = performance.now();
      const answers = await Promise.all(times(copies, () => replica.post('/validate', body)));
      const isExpected = answers.every(({ status, body }) => expected.test(`${status} ${body}`));
      return isExpected ? (performance.now() - start) / 1000 : Number.NaN;
    };
    const report = async (name: string, seconds: number, holds = true, more = ''): Promise<boolean> => {
      const megabytes = await replica.peakMegabytes();
      const text = `${describeUsage({ seconds, megabytes })}${more}`;
      return row(name, text, holds && !Number.isNaN(seconds) && megabytes <= MAX_MEGABYTES);
    };
    const judge = async (targets: number): Promise<number> => {
      const [body, rounds] = [reviewWith(targets), [] as number[]];
      while (rounds.length < 3) rounds.push(await post(body, 1, /^200 .*"allowed":false/));
      return rounds.some(Number.isNaN) ? Number.NaN : median(rounds);
    };

    // Alone, since the server cuts off a client that is still sending two seconds after the refusal.
    const tooLarge = await post(' '.repeat(8 * MIB + 1), 1, /^413 .*limit of 8 MiB/);
    const refuses = await report('webhook: a body over 8 MiB, refused', tooLarge);
    const padded = JSON.stringify(reviewOf(override('default', 'one', ['web']), { dryRun: true })).padEnd(8 * MIB);
    const largest = await post(padded, AT_ONCE, /^200 .*"allowed":true/);
    const answers = await report(`webhook: ${AT_ONCE} bodies of 8 MiB at once, answered`, largest);
    const [quarter, whole] = [await judge(TARGETS / SIZE_RATIO), await judge(TARGETS)];
    const growth = whole / quarter;
    const name = `webhook: an override of ${TARGETS.toLocaleString('en')} selectors`;
    return (await report(name, whole, growth <= MAX_GROWTH, `   time x${growth.toFixed(1)}`)) && refuses && answers;
  } finally {
    await installation.remove();
  }
}
