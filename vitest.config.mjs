import { defineConfig } from 'vitest/config';

// These end a hang and measure nothing: on a busy machine a first import alone outlasts vitest's five seconds.
const HANG_LIMIT_MS = 120_000;

export default defineConfig({
  test: {
    testTimeout: HANG_LIMIT_MS,
    hookTimeout: HANG_LIMIT_MS,
    expect: { poll: { timeout: HANG_LIMIT_MS / 2 } },
  },
});
