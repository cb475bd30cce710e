import { describeCluster } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { FEATURE_GATES } from './feature-gates.js';
import { releaseOf } from './release.js';

describe('releaseOf', () => {
  it.each([
    [28, '1.29', false],
    [29, '1.29', true],
    [37, '1.37', true],
    [99, '1.37', false],
  ])('judges the minor version %i as %s', (minor, version, isExact) => {
    expect(releaseOf(`v1.${minor}.2`)).toMatchObject({ version, knowsAllKinds: isExact, targetVersion: `1.${minor}` });
  });
});

await describeCluster('the feature gates', (cluster) => {
  it('have the names and the defaults that the server reports', async () => {
    const release = releaseOf(cluster().version);
    const { stdout } = await cluster().kubectl(['get', '--raw', '/metrics']);
    const reported = new Map(
      Array.from(stdout.matchAll(/^kubernetes_feature_enabled\{name="(\w+)".*\} (\d)$/gm), ([, gate, state]) => [
        gate,
        state === '1',
      ]),
    );

    for (const gate of Object.keys(FEATURE_GATES)) {
      // A server no longer lists a gate that has been on for good for some releases.
      const isRetired = !reported.has(gate) && releaseOf(cluster().version, { [gate]: false }).has(gate);
      const ours = release.knows(gate) ? release.has(gate) : undefined;
      expect.soft(ours, gate).toBe(isRetired || reported.get(gate));
    }
  });
});
