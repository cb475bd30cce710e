// Through the built program, since these end a process.
import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { manifest, root } from '../test/support.js';

/** `head` is on line 1, and `inRule` on line 3. */
function runWith({ head = '', inRule = '', args = ['check'], input = manifest('ConfigMap', 'a'), env = {} }) {
  const plugin = `${head}
export default [{ id: 'team/a', severity: 'error', checks: [{ group: '', kind: 'ConfigMap' }], check() {
  ${inRule};
} }];`;
  const cwd = scratchFolder({ 'keelguard.yaml': 'plugins: [rules.mjs]', 'rules.mjs': plugin });
  return spawnSync(process.execPath, [join(root, 'dist/keelguard.js'), ...args], { cwd, input, env, encoding: 'utf8' });
}

const ENDED = 'the plugin ended the program before its work was done';
const FAILED = 'the plugin failed: Error: boom';
const REJECTION = "Promise.reject(new Error('boom'))";
const LATE_THROW = "setTimeout(() => { throw new Error('boom'); }, 20)";
const FS = "import fs from 'node:fs/promises';";

describe('a plugin ends a check with status 2, one line and no report', () => {
  it.each([
    ['exits as it loads', { head: 'process.exit();' }, `rules.mjs:1: ${ENDED}`],
    ['exits in a rule', { inRule: 'process.exit()' }, `rules.mjs:3: ${ENDED}`],
    ['exits with the status of a verdict', { inRule: 'process.exit(1)' }, `rules.mjs:3: ${ENDED}`],
    [
      'exits by an import',
      { head: "import { exit } from 'node:process';", inRule: 'exit(0)' },
      `rules.mjs:3: ${ENDED}`,
    ],
    ['exits later', { inRule: 'setTimeout(() => process.exit(0), 20)' }, `rules.mjs:3: ${ENDED}`],
    ['rejects as it loads', { head: REJECTION }, `rules.mjs:1: ${FAILED}`],
    ['rejects in a rule', { inRule: REJECTION }, `rules.mjs:3: ${FAILED}`],
    [
      'rejects where Node would only warn',
      { inRule: REJECTION, env: { NODE_OPTIONS: '--unhandled-rejections=warn --no-warnings' } },
      `rules.mjs:3: ${FAILED}`,
    ],
    ['throws later', { inRule: LATE_THROW }, `rules.mjs:3: ${FAILED}`],
    [
      'throws later beside threads',
      { inRule: LATE_THROW, args: ['check', '--threads', '2'] },
      `rules.mjs:3: ${FAILED}`,
    ],
    [
      'rejects with no error',
      { inRule: 'Promise.reject(Object.create(null))' },
      /^rules.mjs: a plugin probably failed: /,
    ],
    ['does not await a read', { head: FS, inRule: "fs.readFile('none')" }, /^rules.mjs: a plugin probably .*ENOENT/],
    [
      'has a thread that throws',
      {
        head: "import { Worker } from 'node:worker_threads'; new Worker('throw Error(`boom`)', { eval: true });",
        inRule: 'setInterval(() => {}, 50)',
      },
      /^rules.mjs: a plugin probably failed: Error: boom/,
    ],
  ])('if it %s', (_, parts, why) => {
    const { status, stdout, stderr } = runWith(parts);

    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^keelguard: .*\n$/);
    expect(stderr.replace('keelguard: ', '')).toMatch(why);
  });
});

describe("a check's status is its own", () => {
  it.each([
    ['sets another for a pass', { inRule: 'process.exitCode = 1' }, 0],
    [
      'clears it after a fault',
      { inRule: 'setInterval(() => { process.exitCode = 0; }); return [{ message: "no" }]' },
      1,
    ],
    ['leaves a promise that never settles', { inRule: 'new Promise(() => {})' }, 0],
    ['returns a promise that never settles', { inRule: 'return new Promise(() => {})' }, 1],
    ['handles its own rejection', { head: FS, inRule: "fs.readFile('none').catch(() => {})" }, 0],
  ])('if a plugin %s', (_, parts, status) => {
    expect(runWith(parts)).toMatchObject({ status, stdout: expect.stringContaining('1 object'), stderr: '' });
  });
});

it('leaves no temporary folder when a plugin fails during a render', () => {
  const temporary = scratchFolder();
  const bin = scratchFolder({ 'app/kustomization.yaml': 'resources: []' });
  writeFileSync(join(bin, 'kustomize'), '#!/bin/sh\nkill -s USR2 $PPID; exec sleep 100', { mode: 0o755 });

  const result = runWith({
    head: "process.on('SIGUSR2', () => process.exit());",
    args: ['check', join(bin, 'app')],
    env: { PATH: `${bin}:${process.env.PATH}`, TMPDIR: temporary },
  });

  expect(result).toMatchObject({ status: 2, stderr: `keelguard: rules.mjs:1: ${ENDED}\n` });
  expect(readdirSync(temporary)).toEqual([]);
});

await describeCluster('a sync', (cluster) => {
  it.each([
    ['exits', 'process.exit()'],
    ['rejects', REJECTION],
    ['throws later', 'setTimeout(() => { throw new Error("boom"); }, 500)'],
  ])('writes nothing if a plugin %s', async (_, inRule) => {
    const env = { KUBECONFIG: cluster().kubeconfigWith({}) };

    const result = runWith({ inRule, env, args: ['sync', '-', '--source', 'shop'] });

    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('rules.mjs:3: the plugin') });
    expect(await cluster().api.request('GET', '/api/v1/namespaces/default/configmaps/a')).toMatchObject({
      status: 404,
    });
  });
});
