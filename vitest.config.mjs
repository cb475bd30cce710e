import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// These end a hang and measure nothing: on a busy machine a first import alone outlasts vitest's five seconds.
const HANG_LIMIT_MS = 120_000;

export default defineConfig({
  test: {
    // A worker loads the sources once, for all of its files.
    isolate: false,
    // Cluster tests wait for over half of their time. The cap is for memory, since each worker runs a control plane.
    maxWorkers: Math.min(2 * availableParallelism() + 1, 8),
    testTimeout: HANG_LIMIT_MS,
    hookTimeout: HANG_LIMIT_MS,
    expect: { poll: { timeout: HANG_LIMIT_MS / 2 } },
  },
});
