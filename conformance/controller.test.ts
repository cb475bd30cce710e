import { expect, it, onTestFinished } from 'vitest';
import { ControllerInstallation, reportsIn, writesThrough } from '../packages/testkit/src/controller/index.js';
import { describeCluster, scratchProxy } from '../packages/testkit/src/vitest.js';
import { override, overridesPath } from '../packages/testkit/src/webhook/index.js';
import { data } from './support.js';

const CONFIG = `
rules: { fleet/*: warning }
labels: { require: [{ match: { kinds: [Namespace], names: [shop] }, selector: team }] }
`;

await describeCluster('the audit, with the real report CRDs', (cluster) => {
  it('writes reports that the server stores unchanged, and so writes each once', async () => {
    const { kubectl, api } = cluster();
    await kubectl(['create', '-f', data('upstream/crds')]);
    await api.create('/api/v1/namespaces', { metadata: { name: 'shop' } });
    const installation = await ControllerInstallation.create(cluster(), CONFIG);
    onTestFinished(() => installation.remove());
    await api.create(overridesPath('shop'), override('shop', 'twice', ['web', 'web']));
    const proxy = await scratchProxy(cluster());

    const replica = await installation.lead([], { server: proxy.url });

    await expect.poll(() => reportsIn(cluster())).toEqual({ shop: ['fail labels/required metadata.labels'] });
    await expect
      .poll(() => reportsIn(cluster(), 'shop'))
      .toEqual({
        twice: ['warn fleet/duplicate-selector spec.resourceSelectors[1]'],
      });
    // The controller hears of these deletions only after it has heard of its own writes.
    await kubectl(['delete', '--wait=false', 'policyreports,clusterpolicyreports', '--all', '-n', 'shop']);
    await expect.poll(() => reportsIn(cluster())).toHaveProperty('shop');
    await expect.poll(() => reportsIn(cluster(), 'shop')).toHaveProperty('twice');
    await expect.poll(() => replica.metric('keelguard_queue_depth')).toBe(0);
    expect(writesThrough(proxy)).toEqual(Array(4).fill(expect.stringMatching(/^POST/)));
    expect((await kubectl(['get', 'clusterpolicyreports'])).stdout).toMatch(
      /namespace-shop-\w+ +Namespace +shop +0 +1 +0/,
    );
  });
});
