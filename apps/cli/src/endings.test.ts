// Each signal is sent from within the step that it is to cut short, so no test depends on timing.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { INTERRUPTING_PLUGIN } from '../test/process.js';
import { manifest, root } from '../test/support.js';

const PROGRAM = join(root, 'dist/keelguard.js');
const configMap = (name, padding = 0) => manifest('ConfigMap', name, `data:\n  a: x${'x'.repeat(padding)}\n`);
const CHART = { 'chart/Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n', 'values.yaml': configMap('a', 4000) };
const KUSTOMIZATION = { 'app/kustomization.yaml': 'resources: [a.yaml]\n', 'app/a.yaml': configMap('a') };

/** A working folder, with shell scripts that stand in for programs, and a temporary folder of its own. */
function site(files, programs = {}) {
  const [cwd, temporary] = [scratchFolder(files), scratchFolder()];
  const bin = scratchFolder(
    Object.fromEntries(Object.entries(programs).map(([name, script]) => [name, `#!/bin/sh\n${script}\n`])),
  );
  for (const name of Object.keys(programs)) chmodSync(join(bin, name), 0o755);
  const env = { PATH: bin + delimiter + process.env.PATH, REAL_PATH: process.env.PATH, TMPDIR: temporary };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example', ...args], {
      cwd,
      env: { PATH: process.env.PATH },
    });
  return {
    cwd,
    env,
    read: (file) => readFileSync(join(cwd, file), 'utf8'),
    leftovers: () => readdirSync(temporary),
    commit() {
      for (const args of [
        ['init', '-q'],
        ['add', '-A'],
        ['commit', '-qm', 'base'],
      ])
        git(...args);
    },
    /** `before` is for the shell that the program then replaces. */
    run: (args, before = '') =>
      spawnSync('bash', ['--norc', '-c', `${before}\nexec "$0" "$1" ${args}`, process.execPath, PROGRAM], {
        cwd,
        env,
        encoding: 'utf8',
        timeout: 30_000,
        killSignal: 'SIGKILL',
      }),
  };
}

const diedOf = (signal) => ({ signal, stdout: '', stderr: '' });

describe('a full disk', () => {
  const FULL_AFTER_1_KIB = 'ulimit -f 1';

  it.each(['label a.yaml --app shop', 'check a.yaml -o sarif', 'rules'])('under the output of %s', (args) => {
    const { run } = site({ 'a.yaml': configMap('Bad', 2000) });

    expect(run(`${args} > out`, FULL_AFTER_1_KIB)).toMatchObject({
      status: 2,
      stderr: 'keelguard: cannot write the output: file too large\n',
    });
  });

  it('is reported if it takes no byte at all', { skip: process.platform !== 'linux' }, () => {
    expect(site({}).run('--version > /dev/full')).toMatchObject({
      status: 2,
      stderr: 'keelguard: cannot write the output: no space left on device\n',
    });
  });

  it('leaves the files of label --write as they were', () => {
    const { cwd, run, read } = site({ 'a.yaml': configMap('a'), 'b.yaml': configMap('b', 2000) });

    expect(run('label . --app shop --write', FULL_AFTER_1_KIB)).toMatchObject({
      status: 2,
      stderr: 'keelguard: b.yaml: it cannot be written: file too large; no file was changed\n',
    });
    expect(readdirSync(cwd).map(read)).toEqual([configMap('a'), configMap('b', 2000)]);
  });

  it.each([
    ['check chart --values values.yaml', FULL_AFTER_1_KIB, 'file too large'],
    ['check values.yaml --base HEAD', FULL_AFTER_1_KIB, 'file too large'],
    ['check chart', 'TMPDIR=$TMPDIR/none', 'no such file or directory'],
  ])('names the temporary folder for %s after %s', (args, before, reason) => {
    const { run, commit, leftovers } = site(CHART, { helm: 'true' });
    commit();

    expect(run(args, before)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(`^keelguard: .*cannot write to the temporary folder .+: ${reason}\n$`),
    });
    expect(leftovers()).toEqual([]);
  });
});

describe('a signal', () => {
  it('ends the wait for standard input', async () => {
    const child = spawn(process.execPath, [PROGRAM, 'check'], { cwd: scratchFolder(), env: {} });
    onTestFinished(() => child.kill('SIGKILL'));
    // More than a pipe holds, so the program is reading when the write is done.
    child.stdin.write('#'.repeat(2 ** 22), () => child.kill('SIGINT'));

    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  });

  it.each([
    ['SIGINT', 'check chart --values values.yaml'],
    ['SIGTERM', 'check app'],
    ['SIGHUP', 'check app'],
  ])('%s ends the renderer of %s, and removes what it wrote', async (signal, args) => {
    const renderer = `echo $$ > pid; mkdir "$TMPDIR/clone"; kill -s ${signal.slice(3)} $PPID; exec sleep 100`;
    const { run, read, leftovers } = site({ ...CHART, ...KUSTOMIZATION }, { helm: renderer, kustomize: renderer });

    expect(run(args)).toMatchObject(diedOf(signal));
    expect(leftovers()).toEqual([]);
    await expect.poll(() => isRunning(Number(read('pid')))).toBe(false);
  });

  it.each([
    ['copies', { git: `[ "$2" = --batch ] && kill -s INT $PPID; PATH=$REAL_PATH exec git "$@"`, kustomize: 'true' }],
    [
      'has lost git to it',
      { git: `[ "$2" = --batch ] && kill -s INT $PPID $$; PATH=$REAL_PATH exec git "$@"`, kustomize: 'true' },
    ],
    ['renders', { kustomize: 'case $2 in *keelguard-base-*) kill -s INT $PPID; exec sleep 100; esac' }],
  ])('removes the revision while --base %s', (_, programs) => {
    const { run, commit, leftovers } = site(KUSTOMIZATION, programs);
    commit();

    expect(run('check app --base HEAD')).toMatchObject(diedOf('SIGINT'));
    expect(leftovers()).toEqual([]);
  });

  it.each([
    ['fsyncSync', 'old', false],
    ['renameSync', 'new', true],
  ])('during a %s of label --write leaves only %s files', (call, _, isLabelled) => {
    const { cwd, run, read } = site({
      'deploy/a.yaml': configMap('a'),
      'deploy/b.yaml': configMap('b'),
      'interrupt.cjs': `const fs = require('node:fs'), real = fs.${call};
        fs.${call} = (...args) => { real(...args); process.kill(process.pid, 'SIGINT'); };
        require('node:module').syncBuiltinESMExports();`,
    });

    const result = run('label deploy --app shop --write', 'export NODE_OPTIONS="--require ./interrupt.cjs"');

    expect(result).toMatchObject(diedOf('SIGINT'));
    const left = readdirSync(join(cwd, 'deploy')).map((file) => [file, read(`deploy/${file}`).includes('shop')]);
    expect(Object.fromEntries(left)).toEqual({ 'a.yaml': isLabelled, 'b.yaml': isLabelled });
  });

  it.each([
    ['fsyncSync', 1],
    ['linkSync', 1],
    ['renameSync', 1],
    ['renameSync', 2],
    ['renameSync', 3],
  ])('that kills label --write after %s number %i tears no file, and the next run clears up', (call, number) => {
    const { cwd, run, read } = site({
      'deploy/a.yaml': configMap('a'),
      'deploy/b.yaml': configMap('b'),
      'kill.cjs': `const fs = require('node:fs'), real = fs.${call};
        let calls = 0;
        fs.${call} = (...args) => { real(...args); if (++calls === ${number}) process.kill(process.pid, 'SIGKILL'); };
        require('node:module').syncBuiltinESMExports();`,
    });
    const label = (before) => run('label deploy --app shop --write', before);
    const [names, texts] = [
      () => readdirSync(join(cwd, 'deploy')),
      () => ['a', 'b'].map((name) => read(`deploy/${name}.yaml`)),
    ];
    const old = texts();

    expect(label('export NODE_OPTIONS="--require ./kill.cjs"')).toMatchObject(diedOf('SIGKILL'));
    const left = texts();
    expect(names().length).toBeGreaterThan(2);

    expect(label()).toMatchObject({ status: 0, stderr: '' });
    expect(names()).toEqual(['a.yaml', 'b.yaml']);
    for (const [index, text] of texts().entries()) expect([old[index], text]).toContain(left[index]);
  });

  it('ends a check that never yields, though a render and a revision came before it', () => {
    const { run, commit } = site({ ...KUSTOMIZATION, ...INTERRUPTING_PLUGIN }, { kustomize: 'cat "$2/a.yaml"' });
    commit();

    expect(run('check app --base HEAD')).toMatchObject(diedOf('SIGINT'));
  });
});

/** An orphan that has ended stays in the list until it is reaped, which a container may never do. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
