import { expect, it, onTestFinished } from 'vitest';
import { MIB } from '../../manifest/limits.js';
import { Runner } from './runner.js';

it.each([
  ['never ends', 'setInterval(() => {}, 1000)', 0.1, /did not finish within the limit of 0.1 s/],
  ['prints too much', `process.stdout.write('x'.repeat(${2 * MIB}))`, 60, /more than the limit of 1 MiB/],
  ['fails without a word', 'process.exit(3)', 60, /failed: it ended with 3/],
])('reports a renderer that %s', async (_, script, seconds, message) => {
  const runner = new Runner(process.cwd(), {}, { seconds, outputBytes: MIB });
  onTestFinished(() => runner.close());

  await expect(runner.run(process.execPath, ['-e', script])).rejects.toThrow(message);
});
