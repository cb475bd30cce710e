// Times `keelguard check` beside kubectl reading the same files. Usage: npm run bench [-- FOLDER]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { findPrograms, isolatedEnvironment } from '../../packages/testkit/src/index.js';
import { root } from '../steps.mjs';
import { writeWorkload } from './workload.js';

const OBJECTS = 20_000;
const ROUNDS = 5;
const MAX_RATIO = 1;

const scratch = mkdtempSync(join(tmpdir(), 'keelguard-bench-'));

function timed(program: string, args: string[]): { seconds: number; stdout: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: scratch,
    env: isolatedEnvironment(scratch),
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0)
    throw new Error(`${program} exited with ${status}, so its time means nothing:\n${(stderr || stdout).slice(-2000)}`);
  return { seconds: (performance.now() - start) / 1000, stdout };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

try {
  const given = process.argv[2];
  const folder = given
    ? resolve(process.env.INIT_CWD ?? '.', given)
    : writeWorkload(join(scratch, 'workload'), OBJECTS);
  const { kubectl } = await findPrograms();
  const runRound = (): { ours: number; theirs: number; objects: number } => {
    const ours = timed(process.execPath, [join(root, 'dist/keelguard.js'), 'check', folder]);
    const theirs = timed(kubectl, [
      'label',
      '--local',
      '--recursive',
      '--overwrite',
      '-f',
      folder,
      'a=b',
      '-o',
      'name',
    ]);
    const objects = Number(/^(\d+) objects? in /m.exec(ours.stdout)?.[1]);
    const labelled = theirs.stdout.split('\n').length - 1;
    if (objects !== labelled) throw new Error(`keelguard checked ${objects} objects, but kubectl read ${labelled}`);
    return { ours: ours.seconds, theirs: theirs.seconds, objects };
  };

  // The first round fills the file cache, and is not counted.
  const { objects } = runRound();
  const rounds = Array.from({ length: ROUNDS }, runRound);
  const ratio = median(rounds.map(({ ours, theirs }) => ours / theirs));
  console.log(
    `${objects} objects, median of ${ROUNDS} rounds, ${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`,
  );
  console.log(`keelguard check        ${median(rounds.map(({ ours }) => ours)).toFixed(2)} s`);
  console.log(`kubectl label --local  ${median(rounds.map(({ theirs }) => theirs)).toFixed(2)} s`);
  console.log(`ratio                  ${ratio.toFixed(2)} (at most ${MAX_RATIO.toFixed(2)})`);
  process.exitCode = ratio <= MAX_RATIO ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
