import { expect, it } from 'vitest';
import { describeCluster, scratchFolder } from '../../packages/testkit/src/vitest.js';
import { workload, writeWorkload } from './workload.js';

await describeCluster("the benchmark's workload", (cluster) => {
  it('is fifteen kinds of objects that the real server takes', async () => {
    await cluster().kubectl(['create', 'namespace', 'team-0']);

    const { status, stdout, stderr } = await cluster().kubectl([
      'create',
      '--dry-run=server',
      '-o',
      'name',
      '-f',
      writeWorkload(scratchFolder(), workload(175)),
    ]);

    expect(status, stderr).toBe(0);
    expect(new Set(stdout.trim().split('\n')).size).toBe(175);
    expect(new Set(stdout.match(/^[^/\n]+/gm)).size).toBe(15);
  });
});
