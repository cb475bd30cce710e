// Tries each limit of docs/limits.md from above and from below, with the built programs.
import { type Programs, startControlPlane } from '../../packages/testkit/src/index.js';
import { defineOverrides } from '../../packages/testkit/src/webhook/index.js';
import { CAP_SECONDS, HEAP_MEBIBYTES, runCapped, type Usage } from './capped.js';
import { EXCESSES, type Excess } from './excesses.js';
import { growthOf, isInStep, MAX_GROWTH, SIZE_RATIO } from './growth.js';
import { podOf, streamOf } from './inputs.js';
import { LARGE_INPUTS, type LargeInput } from './large-inputs.js';
import { describeUsage, row } from './rows.js';
import { trySources } from './sources.js';
import { tryWebhook } from './webhook.js';

/** A refusal is quick if it takes no longer than so many runs on one small object. */
const MAX_IDLE_RUNS = 60;

/** With `only`, just the trials whose name has that text. */
export async function benchLimits(programs: Programs, only = ''): Promise<boolean> {
  const idle = runCapped({ input: streamOf(podOf({})) }, { says: /^1 object/m });
  if (typeof idle === 'string') throw new Error(`a check of one object failed: ${idle}`);
  const isChosen = ({ name }: { name: string }): boolean => name.includes(only);

  console.log(`limits, with ${HEAP_MEBIBYTES} MiB of heap and ${CAP_SECONDS} s for each run`);
  row('one small object', describeUsage(idle), true);
  console.log(`past a limit: a refusal that names it, in at most ${MAX_IDLE_RUNS} times that time`);
  const results = EXCESSES.filter(isChosen).map((excess) => isRefused(excess, idle));
  console.log(`within the limits: at most ${MAX_GROWTH} times the time and memory of 1/${SIZE_RATIO} of the input`);
  results.push(...LARGE_INPUTS.filter(isChosen).map((input) => growsInStep(input, idle)));
  if (isChosen({ name: 'servers' })) results.push(await tryServers(programs));
  if (results.length === 0) console.error(`no trial has "${only}" in its name`);
  return results.length > 0 && results.every(Boolean);
}

function isRefused(excess: Excess, idle: Usage): boolean {
  const usage = runCapped(excess.files(), excess);
  if (typeof usage === 'string') return row(excess.name, usage, false);
  return row(excess.name, describeUsage(usage), usage.seconds <= idle.seconds * MAX_IDLE_RUNS);
}

function growsInStep(input: LargeInput, idle: Usage): boolean {
  const name = `${input.size.toLocaleString('en')} ${input.name}`;
  const quarter = runCapped(input.files(input.size / SIZE_RATIO), input);
  if (typeof quarter === 'string') return row(name, `with 1/${SIZE_RATIO} of it, ${quarter}`, false);
  const whole = runCapped(input.files(input.size), input);
  if (typeof whole === 'string') return row(name, whole, false);
  const growth = growthOf(idle, quarter, whole);
  const ratios = `time x${growth.seconds.toFixed(1)}, memory x${growth.megabytes.toFixed(1)}`;
  return row(name, `${describeUsage(whole)}   ${ratios}`, isInStep(growth));
}

async function tryServers(programs: Programs): Promise<boolean> {
  console.log("servers: the time by the clock, and the server's peak memory so far");
  const plane = await startControlPlane(programs);
  try {
    await defineOverrides(plane);
    return [await tryWebhook(plane), await trySources(plane)].every(Boolean);
  } finally {
    await plane.stop();
  }
}
