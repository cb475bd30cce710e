import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { manifest, root } from '../test/support.js';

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
