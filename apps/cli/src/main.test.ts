import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { manifest, root } from '../test/support.js';
import { cacheOf } from './code-cache.js';

function inShell(command, input = '') {
  const env = { PATH: process.env.PATH, NODE: process.execPath, PROGRAM: join(root, 'dist/keelguard.js') };
  const script = `set -o pipefail; keelguard() { "$NODE" "$PROGRAM" "$@"; }; ${command}`;
  return spawnSync('bash', ['--norc', '-c', script], { cwd: root, env, input, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

describe('the built program', () => {
  const many = Array.from({ length: 3000 }, (_, index) => manifest('ConfigMap', `Bad${index}`)).join('---\n');

  it('writes all of a long report to a pipe', () => {
    const { status, stdout } = inShell('keelguard check -o json | cat', many);

    expect(status).toBe(1);
    expect(JSON.parse(stdout).summary.errors).toBe(3000);
  });

  it('writes all of a long report to a pipe that will not wait', () => {
    // Node's stream makes the pipe non-blocking, and a reader of a few bytes at a time lets it fill.
    const command = `"$NODE" --import 'data:text/javascript,process.stdout' "$PROGRAM" check -o json`;
    const { status, stdout } = inShell(`${command} | dd ibs=16`, many);

    expect(status).toBe(1);
    expect(JSON.parse(stdout).summary.errors).toBe(3000);
  });

  it('gives the same report from its compiled bundle, from a spoilt cache and from its modules', () => {
    const copy = scratchFolder();
    const args = 'check examples/broken examples/shop -o sarif';
    const spoil = `cp dist/{keelguard.js,check.js*,re2js.js,package.json} ${copy}; for cache in ${copy}/*.cache; do echo no >"$cache"; done`;
    const { stdout } = inShell(`"$NODE" dist/main.mjs ${args}`);

    expect(stdout).toContain('kubernetes/selector');
    expect(inShell(`keelguard ${args}`)).toMatchObject({ status: 1, stdout, stderr: '' });
    expect(inShell(`${spoil}; "$NODE" ${copy}/keelguard.js ${args}`)).toMatchObject({ status: 1, stdout, stderr: '' });
  });

  it.each(['keelguard.js', 'main.mjs'])('as %s hides from rules a field of a kind that it has not met', (program) => {
    const folder = scratchFolder({
      'keelguard.yaml': 'apiVersion: keelguard.dev/v1alpha1\nkind: Config\nplugins: [./rules.mjs]\n',
      'rules.mjs': `export default [{
        id: 'acme/a', severity: 'error', description: 'A.', remedy: 'B.', checks: [{ group: '', kind: 'Service' }],
        check({ spec }) { console.error(spec.replicas, spec.warpDrive); return []; },
      }];`,
    });
    const input = manifest('Service', 'a', 'spec: {ports: [{port: 1}], replicas: 1, warpDrive: true}');

    const result = inShell(`"$NODE" dist/${program} check --config ${folder}/keelguard.yaml`, input);

    expect(result).toMatchObject({ status: 1, stderr: 'undefined true\n' });
  });

  it.each(['check.js', 'sync.js'])('has compiled code that V8 takes for %s', (name) => {
    const bundle = join(root, 'dist', name);
    const script = 'new vm.Script(fs.readFileSync(process.argv[1], "latin1"), { cachedData: fs.readFileSync(0) })';

    const { stdout } = spawnSync(process.execPath, ['-p', `${script}.cachedDataRejected`, bundle], {
      input: readFileSync(cacheOf(bundle)),
      env: {},
    });

    expect(String(stdout)).toBe('false\n');
  });

  it('loads no client, stream, cryptography or child process for a plain check', () => {
    const listing = `--import 'data:text/javascript,process.on("exit",()=>process._rawDebug(process.moduleLoadList.join("|")))'`;
    const { status, stderr } = inShell(`"$NODE" ${listing} "$PROGRAM" check examples/shop`);

    expect(status).toBe(0);
    expect(stderr).toContain('|NativeModule fs|');
    expect(stderr).not.toMatch(/NativeModule (net|tls|crypto|child_process|zlib)\b/);
  });

  it('keeps its verdict, and quiet, when the reader leaves early', () => {
    expect(inShell('keelguard check | head -1', many)).toMatchObject({ status: 1, stderr: '' });
  });

  it("reads a shell's process substitution", () => {
    expect(inShell('keelguard check <(cat examples/shop/web.yaml)')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('3 valid'),
    });
  });

  it.each([
    ['true | keelguard check', 2],
    ['keelguard', 2],
    ['keelguard --help', 0],
    ['keelguard --version', 0],
  ])('%s exits %i', (command, status) => {
    expect(inShell(command).status).toBe(status);
  });
});
