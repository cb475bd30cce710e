// Times `keelguard sync` beside `kubectl apply --server-side` on one server.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isolatedEnvironment, type Programs, startControlPlane } from '../../packages/testkit/src/index.js';
import { compare, KEELGUARD, type Pair, ROUNDS, timed } from './timing.js';

const OBJECTS = 1000;
const MAX_RATIO = 0.75;
const BASELINE = 'kubectl apply --server-side';

export async function benchSync(programs: Programs, scratch: string): Promise<boolean> {
  const file = join(scratch, 'config-maps.yaml');
  const configMap = (_: unknown, index: number): string =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings-${index}\n  labels:\n    team: shop\ndata:\n  mode: fast\n  shard: "${index}"\n`;
  writeFileSync(file, Array.from({ length: OBJECTS }, configMap).join('---\n'));

  const plane = await startControlPlane(programs);
  const env = { ...isolatedEnvironment(scratch), KUBECONFIG: plane.kubeconfig };
  const secondsOf = (command: string[], doneLine: RegExp): number => {
    const { seconds, stdout } = timed(command, scratch, env);
    const done = stdout.match(doneLine)?.length ?? 0;
    if (done !== OBJECTS) throw new Error(`${command.join(' ')} gave ${done} lines like ${doneLine}, not ${OBJECTS}`);
    return seconds;
  };
  const pass = (round: number, ourLine: RegExp): Pair => ({
    ours: secondsOf([...KEELGUARD, 'sync', file, '--source', 'bench', '-n', `ours-${round}`], ourLine),
    theirs: secondsOf([programs.kubectl, 'apply', '--server-side', '-f', file, '-n', `theirs-${round}`], /applied$/gm),
  });
  const runRound = (_: unknown, round: number): { first: Pair; repeated: Pair } => {
    for (const side of ['ours', 'theirs'])
      timed([programs.kubectl, 'create', 'namespace', `${side}-${round}`], scratch, env);
    return { first: pass(round, /^created /gm), repeated: pass(round, /^unchanged /gm) };
  };

  try {
    // The first round warms the server and fills kubectl's cache of discovery, and is not counted.
    const [, ...rounds] = Array.from({ length: ROUNDS + 1 }, runRound);
    return (['first', 'repeated'] as const)
      .map((name) =>
        compare(
          `${name} sync of ${OBJECTS} ConfigMaps`,
          BASELINE,
          rounds.map((round) => round[name]),
          MAX_RATIO,
        ),
      )
      .every(Boolean);
  } finally {
    await plane.stop();
  }
}
