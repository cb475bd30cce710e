import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { describe, expect, it, vi } from 'vitest';
import { startControlPlane } from './control-plane.js';
import { programsForTests } from './vitest.js';

const programs = await programsForTests();

describe('the control plane', { skip: !programs, timeout: 180_000 }, () => {
  it('serves kubectl on loopback, and leaves nothing behind', async () => {
    const plane = await startControlPlane(programs);
    const { stdout } = await plane.kubectl(['get', 'namespace', 'default', '-o', 'name']);
    await plane.stop();

    expect(stdout).toBe('namespace/default\n');
    expect(new URL(plane.api.url).hostname).toBe('127.0.0.1');
    expect(existsSync(plane.kubeconfig)).toBe(false);
  });

  it('ends when the process that started it is killed', async () => {
    const script = `
      const { startControlPlane } = await import(${JSON.stringify(new URL('control-plane.ts', import.meta.url))});
      console.log((await startControlPlane(${JSON.stringify(programs)})).kubeconfig);`;
    const parent = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [kubeconfig] = await once(createInterface(parent.stdout), 'line');
    expect(existsSync(kubeconfig)).toBe(true);

    parent.kill('SIGKILL');

    // The folder goes only after both servers have exited.
    await vi.waitFor(() => expect(existsSync(kubeconfig)).toBe(false), { timeout: 60_000 });
  });

  it('says which program did not start', async () => {
    await expect(startControlPlane({ ...programs, etcd: programs.kubectl })).rejects.toThrow(/kubectl ended/);
  });
});
