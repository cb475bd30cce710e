import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { findPrograms, ProgramsMissingError } from './programs.js';
import { programsForTests, scratchFolder } from './vitest.js';

function folderOfScripts(scripts) {
  const folder = scratchFolder(
    Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])),
  );
  for (const name of Object.keys(scripts)) chmodSync(join(folder, name), 0o755);
  return folder;
}
const programsOf = (version) =>
  folderOfScripts({ 'kube-apiserver': `echo Kubernetes v${version}`, etcd: '', kubectl: '' });
const bareMachine = (rest = {}) => ({ PATH: scratchFolder(), XDG_CACHE_HOME: scratchFolder(), ...rest });

describe('findPrograms', () => {
  it('looks in KUBEBUILDER_ASSETS first, and then on PATH', async () => {
    const PATH = [scratchFolder(), programsOf('1.31.0')].join(delimiter);

    expect(await findPrograms({ env: bareMachine({ PATH, KUBEBUILDER_ASSETS: programsOf('1.30.2') }) })).toMatchObject({
      version: '1.30',
    });
    expect(await findPrograms({ env: bareMachine({ PATH }) })).toMatchObject({ version: '1.31' });
  });

  it('passes over another version than the one asked for', async () => {
    await expect(findPrograms({ version: '1.34', env: bareMachine({ PATH: programsOf('1.31.0') }) })).rejects.toThrow(
      ProgramsMissingError,
    );
  });

  it('installs into the cache, where it then finds them', async () => {
    const conda = `while [ "$1" != -p ]; do shift; done; /bin/mkdir "$2"; /bin/cp -R "${programsOf('1.34.3')}" "$2/bin"`;
    const env = bareMachine({ PATH: folderOfScripts({ conda }) });

    const installed = await findPrograms({ env });

    expect(installed.etcd).toBe(join(env.XDG_CACHE_HOME, 'keelguard/kubernetes-1.34.3/bin/etcd'));
    expect(await findPrograms({ env: { ...env, PATH: '' } })).toEqual(installed);
  });
});

describe('with no programs and no installer', () => {
  it('cluster tests are skipped with a line that says what to install', async () => {
    const write = vi.spyOn(process.stderr, 'write').mockImplementationOnce(() => true);

    expect(await programsForTests(bareMachine())).toBeUndefined();
    expect(write).toHaveBeenCalledWith(expect.stringMatching(/SKIPPED.*Install micromamba/));
  });

  it('CI fails', async () => {
    await expect(programsForTests(bareMachine({ CI: 'true' }))).rejects.toThrow(ProgramsMissingError);
  });
});
