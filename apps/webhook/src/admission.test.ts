import { describeCluster } from '@keelguard/testkit/vitest';
import { defineOverrides, Installation } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { site } from '../test/support.js';

const LEGACY_KEY = 'applications.argoproj.io/app-name';
const CONFIG = `
rules: { fleet/patch-path: warning }
labels:
  require:
    - { match: { kinds: [ConfigMap, ServiceAccount], namespaces: ["site-*"] }, selector: team }
  stamp:
    - { match: { kinds: [ConfigMap] }, app: shop }
    - { match: { kinds: ["*.apps", Job, Pod] }, app: shop, key: ${LEGACY_KEY} }
`;

const configMap = (metadata, rest = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata, ...rest });
const template = (spec = {}) => ({
  metadata: { labels: { app: 'web' } },
  spec: { containers: [{ name: 'web', image: 'web' }], ...spec },
});
const deployment = (name) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: { selector: { matchLabels: { app: 'web' } }, template: template() },
});

await describeCluster(
  'admission',
  (cluster) => {
    let installation = null;
    let replica = null;
    /** Its objects are older than the webhook. */
    let earlier = null;
    const get = async (place, args) => JSON.parse((await place.kubectl(`get ${args} -o json`)).stdout);

    beforeAll(async () => {
      await defineOverrides(cluster());
      earlier = await site(cluster());
      await earlier.kubectl('create -f -', configMap({ name: 'offender', finalizers: ['example.com/wait'] }));
      await earlier.kubectl('create -f -', deployment('web'));
      await earlier.create('noisy', ['']);
      const job = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'once' } };
      await earlier.kubectl('create -f -', { ...job, spec: { template: template({ restartPolicy: 'Never' }) } });
      installation = await Installation.create(cluster(), CONFIG);
      replica = await installation.start();
    });
    afterAll(() => installation?.remove());

    it('refuses with each finding in the message and as a cause, and counts them', async () => {
      const { create } = await site(cluster());

      const { code, message, details } = await create('tune', ['web', 'web', '']);

      expect(code).toBe(403);
      expect(message).toMatch(/has 2 errors:\n {2}\[fleet\/select-by-name\] spec.resourceSelectors\[2\].name: /);
      expect(details.causes).toEqual([
        {
          reason: 'FieldValueRequired',
          field: 'spec.resourceSelectors[2].name',
          message: expect.stringContaining('[fleet/select-by-name]'),
        },
        {
          reason: 'FieldValueDuplicate',
          field: 'spec.resourceSelectors[1]',
          message: expect.stringContaining('[fleet/duplicate-selector]'),
        },
      ]);
      expect(await replica.metric('keelguard_admission_findings_total{rule="fleet/select-by-name"')).toBe(1);
      expect(await replica.metric('keelguard_admission_reviews_total{webhook="validate",result="refused"')).toBe(1);
      expect(await replica.metric('keelguard_admission_duration_seconds_count')).toBeGreaterThan(0);
    });

    it("gives warnings as warnings, whatever is in the user's text, and logs none of that text", async () => {
      const { kubectl, override } = await site(cluster());
      const object = override('tune', ['web']);
      object.spec.policy.overrideRules[0].jsonPatchOverrides[0].path = 'confidential\u0085\u001b[2J';

      const { status, stderr } = await kubectl('create -f -', object);

      expect(status).toBe(0);
      expect(stderr).toMatch(/^Warning: \[fleet\/patch-path\] .*"confidential\\u0085\\u001b\[2J"/);
      expect(await replica.logged(/^warned$/)).toMatchObject({ name: 'tune', rules: ['fleet/patch-path'] });
      expect(JSON.stringify(replica.log)).not.toContain('confidential');
    });

    it('fits the warnings into what the API server keeps, with an excused error first and the count of the rest last', async () => {
      const object = earlier.override('noisy', ['']);
      object.spec.policy.overrideRules[0].jsonPatchOverrides = Array.from({ length: 60 }, (_, index) => ({
        op: 'remove',
        path: `🚢-${index}`,
      }));

      const { status, stderr } = await earlier.kubectl('replace -f -', object);

      const lines = stderr.trimEnd().split('\n');
      expect(status).toBe(0);
      expect(lines[0]).toMatch(/^Warning: \[fleet\/select-by-name\] .*the old version had it/);
      expect(lines.slice(1, -1)).toEqual(Array(lines.length - 2).fill(expect.stringContaining('[fleet/patch-path]')));
      expect(lines.at(-1)).toBe(
        `Warning: Keelguard left out ${61 - (lines.length - 1)} more warnings about ResourceOverride ${earlier.namespace}/noisy`,
      );
    });

    it('takes one resource under two API versions for one claim', async () => {
      const { create, kubectl, override } = await site(cluster());
      await create('first', ['web']);
      const object = { ...override('second', ['web']), apiVersion: 'placement.kubernetes-fleet.io/v1beta1' };

      expect((await kubectl('create -f -', object)).stderr).toMatch(
        /is also claimed by ResourceOverride site-\d+\/first/,
      );
    });

    it('lets an old offender be changed and lose its finalizer', async () => {
      expect(await earlier.kubectl('label configmap offender other=x')).toMatchObject({
        status: 0,
        stderr: expect.stringMatching(/^Warning: \[labels\/required\]/),
      });
      await earlier.kubectl('delete configmap offender --wait=false');

      expect(await earlier.kubectl('patch configmap offender -p {"metadata":{"finalizers":null}}')).toMatchObject({
        status: 0,
      });
      expect(await earlier.send('GET', `${earlier.configMaps}/offender`)).toMatchObject({ code: 404 });
    });

    it('lets the cluster furnish a new namespace, and sync keep its record there', async () => {
      const place = await site(cluster());

      await expect
        .poll(async () => (await place.kubectl('get configmap/kube-root-ca.crt serviceaccount/default')).status)
        .toBe(0);
      const labels = { 'applyset.kubernetes.io/id': 'applyset-x-v1' };
      expect(await place.send('POST', place.configMaps, configMap({ name: 'keelguard-shop', labels }))).toMatchObject({
        code: 201,
      });
      expect(await place.tryLabels({})).toBe(403);
    });

    it('stamps an object with a generated name and a key named __proto__', async () => {
      const { send, configMaps } = await site(cluster());
      const data = JSON.parse('{ "__proto__": "kept", "constructor": "too" }');

      const stored = await send('POST', configMaps, configMap({ generateName: 'a-', labels: { team: 'a' } }, { data }));

      expect(stored.metadata.labels).toEqual({ team: 'a', 'app.kubernetes.io/instance': 'shop' });
      expect(Object.entries(stored.data)).toEqual(Object.entries(data));
    });

    it('leaves a Deployment with one ReplicaSet, through a create and a replace', async () => {
      const place = await site(cluster());
      await place.kubectl('create -f -', deployment('web'));
      await expect.poll(async () => (await get(place, 'pods')).items).toHaveLength(1);
      const created = await get(place, 'deployment web');

      await place.kubectl('replace -f -', deployment('web'));

      expect(created.spec.template.metadata.labels).toEqual({ app: 'web', [LEGACY_KEY]: 'shop' });
      expect((await get(place, 'deployment web')).spec).toEqual(created.spec);
      expect((await get(place, 'replicasets')).items).toHaveLength(1);
      expect((await get(place, 'pods')).items[0].metadata.annotations).toBeUndefined();
    });

    it.each(['deployment web', 'job once'])(
      'stamps the older %s on an update, but not its template',
      async (object) => {
        const before = await get(earlier, object);

        expect(await earlier.kubectl(`annotate ${object} touched=yes`)).toMatchObject({ status: 0 });

        expect(await get(earlier, object)).toMatchObject({ metadata: { labels: { [LEGACY_KEY]: 'shop' } } });
        expect((await get(earlier, object)).spec).toEqual(before.spec);
      },
    );

    it('goes with its Namespace, so deleting only that blocks nothing', async () => {
      const { tryLabels } = await site(cluster());
      await replica.stop();
      expect(await tryLabels({ team: 'a' })).toBe(500);

      await cluster().api.request('DELETE', `/api/v1/namespaces/${installation.namespace}`);

      await expect.poll(() => tryLabels({})).toBe(201);
    });
  },
  { controllers: true },
);
