// Times `keelguard check` beside kubectl reading the same files, and beside itself on larger and on broken input.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isolatedEnvironment, type Programs } from '../../packages/testkit/src/index.js';
import { root } from '../steps.mjs';
import { compare, type Expectation, KEELGUARD, ROUNDS, row, timed } from './timing.js';
import {
  customResources,
  firstOfEachKind,
  readWorkload,
  repeatedInOtherNamespaces,
  withMisspeltField,
  workload,
  writeWorkload,
} from './workload.js';

const OBJECTS = 20_000;
const HOOK_OBJECTS = 10;
const CUSTOM_RESOURCES = 5_000;
const GROWTH = 10;
/** A run of a twentieth of a second needs more rounds for a steady median. */
const SHORT_ROUNDS = 41;
const CORPUS = resolve(root, process.env.KEELGUARD_CONFORMANCE_DATA ?? '../shared', 'corpus');

/** Runs once, makes sure that it did the whole work, and gives the seconds. */
type Run = () => number;

export function benchCheck({ kubectl }: Programs, scratch: string, givenFolder: string | undefined): boolean {
  const env = isolatedEnvironment(scratch);
  const check =
    (args: string[], objects: number, expectation: Expectation = {}): Run =>
    () => {
      const { seconds, stdout } = timed([...KEELGUARD, 'check', ...args], scratch, env, expectation);
      const verdict = expectation.exitStatus ? `0 valid, ${objects} invalid` : `${objects} valid, 0 invalid`;
      if (!stdout.slice(-200).includes(`: ${verdict}`)) throw new Error(`not ${verdict}: ${stdout.slice(-200)}`);
      return seconds;
    };
  const label =
    (folder: string, objects: number): Run =>
    () => {
      const command = [kubectl, 'label', '--local', '-f', folder, 'a=b', '-o', 'name'];
      const { seconds, stdout } = timed(command, scratch, env);
      if (stdout.split('\n').length !== objects + 1) throw new Error(`kubectl did not read ${objects} objects`);
      return seconds;
    };
  const fitsIn = (maxMegabytes: number, folder: string): boolean => {
    const megabytes = peakMegabytes(['check', folder], scratch, env);
    row('peak resident memory', `${megabytes.toFixed(0)} MB (at most ${maxMegabytes})`);
    return megabytes <= maxMegabytes;
  };
  const write = (name: string, documents: string[]): string => writeWorkload(join(scratch, name), documents);

  const documents = givenFolder ? readWorkload(givenFolder) : workload(OBJECTS);
  const count = documents.length;
  const folder = write('valid', documents);
  const [valid, baseline] = [check([folder], count), label(folder, count)];
  const stream = check(['-'], count, { input: Buffer.from(documents.join('---\n')) });
  const hook = write('hook', firstOfEachKind(documents).slice(0, HOOK_OBJECTS));
  const large = write('large', repeatedInOtherNamespaces(documents, GROWTH));
  const broken = check([write('broken', documents.map(withMisspeltField))], count, { exitStatus: 1 });
  const results = [
    race(`check of ${count} objects`, valid, ['kubectl label --local', baseline], 0.6),
    fitsIn(300, folder),
    race('the same as one stream on stdin', stream, ['kubectl label --local', baseline], 0.8),
    race(
      `check of ${HOOK_OBJECTS} objects`,
      check([hook], HOOK_OBJECTS),
      ['kubectl label --local', label(hook, HOOK_OBJECTS)],
      1.5,
      SHORT_ROUNDS,
    ),
    race(`check of ${count * GROWTH} objects`, check([large], count * GROWTH), [`${count} objects`, valid], 11),
    fitsIn(600, large),
    race(`check of ${count} objects with an error each`, broken, ['the valid ones', valid], 2),
  ];

  if (existsSync(CORPUS)) {
    // Every rule is compiled for a few objects, while kubectl reads no CRD, so this limit only guards what is reached.
    const custom = write('custom', customResources(join(CORPUS, 'crd.jsonl'), CUSTOM_RESOURCES));
    // The corpus tells which are valid in this release.
    const ours = check([custom, '--crds', join(CORPUS, 'crds'), '--kubernetes-version', '1.34'], CUSTOM_RESOURCES);
    const theirs = label(custom, CUSTOM_RESOURCES);
    results.push(race(`check of ${CUSTOM_RESOURCES} custom resources`, ours, ['kubectl label --local', theirs], 2));
  } else console.log(`custom resources are not timed, since ${CORPUS} is not there`);
  return results.every(Boolean);
}

function race(title: string, ours: Run, [name, theirs]: [string, Run], maxRatio: number, rounds = ROUNDS): boolean {
  // The first round fills the file cache, and is not counted.
  const [, ...counted] = Array.from({ length: rounds + 1 }, () => ({ ours: ours(), theirs: theirs() }));
  return compare(title, name, counted, maxRatio);
}

/** In a run of its own, since asking for it slows the start. */
function peakMegabytes(args: string[], cwd: string, env: NodeJS.ProcessEnv): number {
  const [node = '', program = ''] = KEELGUARD;
  const reporter = `--import=${new URL('../limits/usage.mjs', import.meta.url)}`;
  const { output } = spawnSync(node, [reporter, program, ...args], {
    cwd,
    env,
    stdio: ['ignore', 'ignore', 'inherit', 'pipe'],
  });
  const { megabytes }: { megabytes: number } = JSON.parse(String(output[3]));
  return megabytes;
}
