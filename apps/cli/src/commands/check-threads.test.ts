import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkFiles } from '@keelguard/core';
import { gatherInput } from '@keelguard/core/host';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, vi } from 'vitest';
import { startKeelguard } from '../../test/process.js';
import { keelguard, manifest, root } from '../../test/support.js';

const CONFIG = 'apiVersion: keelguard.dev/v1alpha1\nkind: Config\nlabels: {require: [{selector: team}]}\n';
const configMaps = (count) => Array.from({ length: count }, (_, at) => manifest('ConfigMap', `A${at}`)).join('---\n');

describe('the threads of a check', () => {
  it('do not change its output', async () => {
    const input = configMaps(8000);
    const outputWith = (count) => startKeelguard(['check', '-o', 'json', '--threads', count], '', input).result;

    const alone = await outputWith('1');

    expect(JSON.parse(alone.stdout).summary.invalid).toBe(8000);
    for (const count of ['2', '4']) expect(await outputWith(count)).toEqual(alone);
  });

  // The two ways into the built program: with the code that was compiled for this Node, and without.
  it.each(['keelguard.js', 'main.mjs'])('start from %s, and judge by the config', async (name) => {
    const cwd = scratchFolder({ 'keelguard.yaml': CONFIG, 'a.yaml': configMaps(3) });
    const threads = { program: join(root, 'dist', name), count: 2 };
    const input = await gatherInput({ paths: ['a.yaml'], crds: [], existing: [], threads }, { cwd, stdin: [] });
    const [thread] = input.startThreads({ now: new Date(), crds: [] });
    const { text } = input.files[0].source;

    thread.send([{ fileIndex: 0, fileName: 'a.yaml', named: true, whereabouts: { folder: '' }, start: 0, text }]);
    const answer = await vi.waitUntil(thread.receive, { timeout: 30_000 });
    thread.stop();

    const { outcomes } = checkFiles({ ...input, startThreads: undefined, now: new Date() });
    const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
    expect(rulesOf(outcomes[0])).toEqual([expect.stringMatching(/^kubernetes/), expect.stringMatching(/^labels/)]);
    expect(answer.map(({ examined }) => rulesOf(examined.verdict))).toEqual(outcomes.map(rulesOf));
  });

  it('are not started beside a plugin, which may keep state', async () => {
    const config = `${CONFIG}plugins: [./rules.mjs]\n`;
    const rules = `import { isMainThread } from 'node:worker_threads';
      import { writeFileSync } from 'node:fs';
      writeFileSync(new URL(isMainThread ? 'main' : 'thread', import.meta.url), '');
      export default [{ id: 'acme/a', severity: 'error', description: 'A.', remedy: 'B.', checks: [{ group: '', kind: 'Pod' }], check: () => [] }];`;
    const cwd = scratchFolder({ 'keelguard.yaml': config, 'rules.mjs': rules });

    await startKeelguard(['check', '--config', join(cwd, 'keelguard.yaml'), '--threads=2'], '', configMaps(8000))
      .result;

    expect(['main', 'thread'].map((name) => existsSync(join(cwd, name)))).toEqual([true, false]);
  });

  it.each(['0', '17', '1.5', 'all'])('cannot number %s', async (count) => {
    expect(await keelguard(['check', '--threads', count])).toMatchObject({
      status: 2,
      stderr: `keelguard: --threads: expected a whole number from 1 to 16, but found "${count}"\n`,
    });
  });
});
