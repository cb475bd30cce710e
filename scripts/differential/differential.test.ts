import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { describeCluster } from '../../packages/testkit/src/vitest.js';
import { formatReport } from './report.js';
import { runDifferential } from './run.js';
import { LEAST_CAUGHT_PERCENT, type Tally } from './tally.js';

const SCHEMAS = new URL('../../packages/core/src/release/kubernetes.json', import.meta.url);

await describeCluster('a short differential run', (cluster) => {
  let tally: Tally;
  beforeAll(async () => {
    tally = await runDifferential(cluster(), { cases: 600, seed: 'test' });
  }, 300_000);

  it('has only seeds that the server accepts', () => {
    expect(tally.badSeeds).toEqual([]);
  });

  it('reaches every built-in kind of the version', () => {
    const minor = Number(cluster().version.split('.')[1]);
    const served = Object.entries(JSON.parse(readFileSync(SCHEMAS, 'utf8')).kinds)
      .filter(([, spans]) => spans.some(([since, until]) => since <= minor && minor <= until))
      .map(([kind]) => kind);

    expect([...tally.kinds]).toEqual(expect.arrayContaining(served));
  });

  it('makes many cases that a rule refuses, and few that fail to decode', () => {
    expect(tally.refused).toBeGreaterThan(200);
    expect(tally.refusedInDecoding).toBeLessThan(tally.refused / 5);
    expect(tally.updates).toBeGreaterThan(150);
  });

  it('finds no false alarm and no crash', () => {
    const report = formatReport(tally, ['false alarm', 'crash']);

    expect(tally.count('false alarm') + tally.count('crash'), report).toBe(0);
  });

  it('finds that Keelguard catches what the server refuses', () => {
    expect(tally.caughtPercent, formatReport(tally, ['missed'])).toBeGreaterThanOrEqual(LEAST_CAUGHT_PERCENT);
  });
});
