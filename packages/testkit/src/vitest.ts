import { rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, onTestFinished, vi } from 'vitest';
import { type ControlPlane, type ControlPlaneOptions, startControlPlane } from './control-plane.js';
import { findPrograms, type Programs, ProgramsMissingError } from './programs.js';
import { type FaultProxy, type Interceptor, startProxy } from './proxy.js';
import { type FileTree, writeTemporaryTree } from './scratch.js';

const CLUSTER_TEST_LIMIT_MS = 300_000;
const WAIT_LIMIT_MS = 60_000;
const POLL_MS = 20;
/** Several control planes share the cores, and their data is thrown away. Benchmarks keep the servers' defaults. */
const SERVER_TUNING = { GOGC: '400', GOMAXPROCS: '1', ETCD_UNSAFE_NO_FSYNC: 'true' };

/** Undefined, after a loud line, where the programs cannot be had. Under CI that is a failure instead. */
export async function programsForTests(env: NodeJS.ProcessEnv = process.env): Promise<Programs | undefined> {
  try {
    return await findPrograms({ version: env.KEELGUARD_TEST_KUBERNETES, env });
  } catch (error) {
    if (!(error instanceof ProgramsMissingError) || env.CI === 'true') throw error;
    process.stderr.write(`\n*** CLUSTER TESTS SKIPPED: ${error.message} ***\n\n`);
    return undefined;
  }
}

/** A suite with a control plane of its own. Await it at the top of a test file. */
export async function describeCluster(
  name: string,
  suite: (cluster: () => ControlPlane) => void,
  options: ControlPlaneOptions = {},
): Promise<void> {
  const programs = await programsForTests();
  describe(name, { skip: !programs, timeout: CLUSTER_TEST_LIMIT_MS }, () => {
    let plane: ControlPlane | undefined;
    beforeAll(async () => {
      plane = programs && (await startControlPlane(programs, { env: SERVER_TUNING, ...options }));
    }, CLUSTER_TEST_LIMIT_MS);
    afterAll(() => plane?.stop());
    suite(() => {
      if (!plane) throw new Error('the control plane runs only during the tests of its suite');
      return plane;
    });
  });
}

/** Unlike `expect.poll`, it also serves a proxy's interceptor, and tests that run side by side. */
export async function waitUntil(isReached: () => unknown): Promise<void> {
  await vi.waitUntil(isReached, { timeout: WAIT_LIMIT_MS, interval: POLL_MS });
}

/** Gives a way to put `performance.now()` ahead until the current test ends, so no other may run beside it. Timers keep to real time. */
export function adjustableClock(): { skip(milliseconds: number): void } {
  const now = performance.now.bind(performance);
  let skippedMs = 0;
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now() + skippedMs);
  onTestFinished(() => spy.mockRestore());
  return {
    skip(milliseconds) {
      skippedMs += milliseconds;
    },
  };
}

/** A temporary folder with these files, removed when the current test ends. */
export function scratchFolder(files: FileTree = {}): string {
  const folder = writeTemporaryTree(files);
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A proxy in front of the API server, stopped when the current test ends. */
export async function scratchProxy(plane: ControlPlane, intercept?: Interceptor): Promise<FaultProxy> {
  const proxy = await startProxy(plane, intercept);
  onTestFinished(() => proxy.stop());
  return proxy;
}
