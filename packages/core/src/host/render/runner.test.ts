import { expect, it } from 'vitest';
import { MIB } from '../../object/sizes.js';
import { withRunner } from './runner.js';

it.each([
  ['never ends', 'setInterval(() => {}, 1000)', 0.1, /did not finish within the limit of 0.1 s/],
  ['prints too much', `process.stdout.write('x'.repeat(${2 * MIB}))`, 60, /more than the limit of 1 MiB/],
  ['fails without a word', 'process.exit(3)', 60, /failed: it ended with 3/],
])('reports a renderer that %s', async (_, script, seconds, message) => {
  const run = (runner) => runner.run(process.execPath, ['-e', script]);

  await expect(withRunner({ cwd: process.cwd(), env: {} }, run, { seconds, outputBytes: MIB })).rejects.toThrow(
    message,
  );
});
