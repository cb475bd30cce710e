import { STRAY_ERRORS, strayPlugin } from '@keelguard/testkit';
import { describeCluster } from '@keelguard/testkit/vitest';
import { expect, it } from 'vitest';
import { scratchInstallation } from '../test/support.js';

/** Stands in for a bug of Keelguard's: code that no plugin started. */
const BUG = "process.on('SIGUSR2', () => Promise.reject(new Error('confidential')))";

await describeCluster('stray errors', (cluster) => {
  it("end the controller only if they are no plugin's", async () => {
    const installation = await scratchInstallation(cluster(), 'plugins: [rules.mjs]', { 'rules.mjs': strayPlugin });
    installation.env.NODE_OPTIONS = `--import=data:text/javascript;base64,${btoa(BUG)}`;
    const replica = await installation.lead();
    const create = (name, data) =>
      cluster().api.create('/api/v1/namespaces/default/configmaps', { metadata: { name }, data });
    const strays = Object.keys(STRAY_ERRORS);

    for (const [index, stray] of strays.entries()) await create(`stray-${index}`, { stray, secret: 'confidential' });

    for (const { logged } of Object.values(STRAY_ERRORS)) await replica.logged(logged);
    expect(await replica.metric('keelguard_plugin_errors_total')).toBeGreaterThanOrEqual(strays.length);
    await create('offender', { refuse: 'yes' });
    expect(await replica.logged(/^findings$/)).toMatchObject({ name: 'offender' });

    expect(await replica.stop('SIGUSR2')).toEqual({ status: 2, stderr: '' });
    expect(replica.log.at(-1).msg).toMatch(/^internal error: Error at /);
    expect(JSON.stringify(replica.log)).not.toContain('confidential');
  });
});
