// Times `keelguard check` beside kubectl reading the same files.
import { join } from 'node:path';
import { isolatedEnvironment, type Programs } from '../../packages/testkit/src/index.js';
import { compare, KEELGUARD, type Pair, ROUNDS, timed } from './timing.js';
import { writeWorkload } from './workload.js';

const OBJECTS = 20_000;
const MAX_RATIO = 1;

export function benchCheck({ kubectl }: Programs, scratch: string, givenFolder: string | undefined): boolean {
  const folder = givenFolder ?? writeWorkload(join(scratch, 'workload'), OBJECTS);
  const env = isolatedEnvironment(scratch);
  const runRound = (): Pair & { objects: number } => {
    const ours = timed([...KEELGUARD, 'check', folder], scratch, env);
    const theirs = timed(
      [kubectl, 'label', '--local', '-R', '--overwrite', '-f', folder, 'a=b', '-o', 'name'],
      scratch,
      env,
    );
    const objects = Number(/^(\d+) objects? in /m.exec(ours.stdout)?.[1]);
    const labelled = theirs.stdout.split('\n').length - 1;
    if (objects !== labelled) throw new Error(`keelguard checked ${objects} objects, but kubectl read ${labelled}`);
    return { ours: ours.seconds, theirs: theirs.seconds, objects };
  };

  // The first round fills the file cache, and is not counted.
  const { objects } = runRound();
  return compare(
    `check of ${objects} objects`,
    'kubectl label --local',
    Array.from({ length: ROUNDS }, runRound),
    MAX_RATIO,
  );
}
