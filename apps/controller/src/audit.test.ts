import { defineReports, REPORTS, reportsIn, Stage, writesThrough } from '@keelguard/testkit/controller';
import { describeCluster, scratchProxy } from '@keelguard/testkit/vitest';
import { defineKind, defineOverrides, override, overridesPath } from '@keelguard/testkit/webhook';
import { expect, it, onTestFinished } from 'vitest';
import { requiring, scratchInstallation } from '../test/support.js';

const NO_TEAM = ['fail labels/required metadata.labels'];
const CLAIMED = ['fail fleet/one-override-per-resource spec.resourceSelectors[0]'];
const CHECKS = 'keelguard_audit_checks_total';

await describeCluster(
  'the audit',
  (cluster) => {
    let defined = null;
    function defineKinds() {
      defined ??= defineOverrides(cluster()).then(() => defineReports(cluster()));
      return defined;
    }

    async function site({ withKinds = true } = {}) {
      if (withKinds) await defineKinds();
      const { api } = cluster();
      const { namespace } = await Stage.create(cluster());
      const configMaps = `/api/v1/namespaces/${namespace}/configmaps`;
      onTestFinished(() => api.request('DELETE', configMaps));
      return {
        namespace,
        configMaps,
        reportsPath: `${REPORTS}/namespaces/${namespace}/policyreports`,
        reports: () => reportsIn(cluster(), namespace),
        add: (name, labels) => api.create(configMaps, { metadata: { name, labels } }),
      };
    }

    /** Waits until it has reported an object that is newer than all others, and has no work left. Gives that report's write. */
    async function awaitLaterReport(replica) {
      const { namespace, reports, reportsPath } = await site();
      await cluster().api.create(overridesPath(namespace), override(namespace, 'later', ['web', 'web']));
      onTestFinished(() => cluster().api.request('DELETE', overridesPath(namespace)));
      await expect.poll(reports).toHaveProperty('later');
      await expect.poll(() => replica.metric('keelguard_queue_depth')).toBe(0);
      return `POST ${reportsPath}`;
    }

    it('says once how to get the report CRDs, logs and counts without them, and writes when they come', async () => {
      const { namespace, add, reports } = await site({ withKinds: false });
      await add('bare');
      const replica = await (await scratchInstallation(cluster(), requiring('ConfigMap'))).lead();

      expect(await replica.logged(/^findings$/)).toMatchObject({
        kind: 'ConfigMap',
        namespace,
        name: 'bare',
        findings: [{ rule: 'labels/required', severity: 'error', field: 'metadata.labels' }],
      });
      expect(await replica.metric('keelguard_audit_findings{rule="labels/required",severity="error"}')).toBe(1);
      await defineKinds();

      await expect.poll(reports).toEqual({ bare: NO_TEAM });
      expect(replica.log.filter(({ msg }) => msg.includes('wg-policy-prototypes'))).toHaveLength(1);
      expect(replica.log.filter(({ level }) => level === 'error')).toEqual([]);
    });

    it('keeps one report for each object with findings, until it is mended or gone', async () => {
      const { api } = cluster();
      const { namespace, add, reports, reportsPath, configMaps } = await site();
      const { metadata } = await add('mended');
      await add('deleted');
      await add('fine', { team: 'shop' });
      const config = `${requiring('ConfigMap')}    - { match: { kinds: [ClusterRole], names: ["odd:*"] }, selector: team }\nrules: { fleet/*: warning }`;
      const replica = await (await scratchInstallation(cluster(), config)).lead();
      const roles = '/apis/rbac.authorization.k8s.io/v1/clusterroles';
      await api.create(roles, { metadata: { name: `odd:Näme ${'x'.repeat(240)}` } });
      await api.create(overridesPath(namespace), override(namespace, 'twice', ['web', 'web']));

      await expect.poll(reports).toEqual({
        mended: NO_TEAM,
        deleted: NO_TEAM,
        twice: ['warn fleet/duplicate-selector spec.resourceSelectors[1]'],
      });
      await expect.poll(async () => Object.values(await reportsIn(cluster()))).toEqual([NO_TEAM]);
      const subject = { apiVersion: 'v1', kind: 'ConfigMap', name: 'mended', uid: metadata.uid };
      expect((await api.get(reportsPath)).items.find(({ scope }) => scope.name === 'mended')).toMatchObject({
        metadata: { ownerReferences: [subject] },
        scope: { ...subject, namespace },
        summary: { fail: 1, warn: 0 },
      });

      await api.patch(`${configMaps}/mended`, { metadata: { labels: { team: 'shop' } } });
      await api.request('DELETE', `${configMaps}/deleted?propagationPolicy=Foreground`);
      await api.request('DELETE', `${overridesPath(namespace)}/twice`);
      await api.request('DELETE', `${roles}/${encodeURIComponent(`odd:Näme ${'x'.repeat(240)}`)}`);
      await expect.poll(reports).toEqual({});
      await expect.poll(() => reportsIn(cluster())).toEqual({});
      expect(await replica.metric('keelguard_audit_objects_with_findings')).toBe(0);
    });

    it("repairs its own reports, and touches nobody else's", async () => {
      const { api } = cluster();
      const { add, reports, reportsPath, configMaps } = await site();
      await add('bare');
      await (await scratchInstallation(cluster(), requiring('ConfigMap'))).lead();
      await expect.poll(reports).toEqual({ bare: NO_TEAM });
      const [report] = (await api.get(reportsPath)).items;
      const { name, labels } = report.metadata;

      await api.patch(`${reportsPath}/${name}`, { results: [], scope: { name: 'other' } });
      await expect.poll(reports).toEqual({ bare: NO_TEAM });
      await api.request('DELETE', `${reportsPath}/${name}`);
      await expect.poll(reports).toEqual({ bare: NO_TEAM });

      await api.create(reportsPath, { ...report, metadata: { name: 'copy', labels } });
      await api.create(reportsPath, { ...report, metadata: { name: 'of-another-tool' } });
      await api.request('DELETE', `${configMaps}/bare?propagationPolicy=Orphan`);
      await expect
        .poll(async () => (await api.get(reportsPath)).items.map(({ metadata }) => metadata.name))
        .toEqual(['copy', 'of-another-tool']);
    });

    it('checks again only the objects that depend on a change, and writes only what differs', async () => {
      const { api } = cluster();
      const [{ namespace, reports }, other] = [await site(), await site()];
      for (const name of ['a', 'b', 'c']) await api.create(overridesPath(namespace), override(namespace, name, [name]));
      await api.create(overridesPath(other.namespace), override(other.namespace, 'a', ['a']));
      const proxy = await scratchProxy(cluster());
      const installation = await scratchInstallation(cluster());
      const replica = await installation.lead([], { server: proxy.url });
      await expect.poll(() => replica.metric('keelguard_audit_objects ')).toBe(4);
      await expect.poll(() => replica.metric('keelguard_queue_depth')).toBe(0);
      const checks = () =>
        Promise.all(['object', 'dependency'].map((cause) => replica.metric(`${CHECKS}{cause="${cause}"}`)));
      const [objects, dependants] = await checks();

      await api.patch(`${overridesPath(namespace)}/b`, { spec: override('', '', ['a']).spec });
      await expect.poll(reports).toEqual({ a: CLAIMED, b: CLAIMED });
      expect(await checks()).toEqual([objects + 1, dependants + 1]);

      await api.patch(`${overridesPath(namespace)}/b`, { metadata: { labels: { note: 'harmless' } } });
      await expect.poll(checks).toEqual([objects + 2, dependants + 1]);
      await replica.stop('SIGTERM');
      const next = await installation.lead([], { server: proxy.url });
      await next.logged(/^findings$/, 2);
      const later = await awaitLaterReport(next);
      const write = `POST ${REPORTS}/namespaces/${namespace}/policyreports`;
      expect(writesThrough(proxy)).toEqual([write, write, later]);

      await api.request('DELETE', `${overridesPath(namespace)}/b`);
      await expect.poll(reports).toEqual({});
    });

    it('follows a new config, and a CRD that comes later, and goes on where a right is missing', async () => {
      const { api } = cluster();
      const { namespace, add, reports } = await site();
      await add('bare');
      await api.create(`/api/v1/namespaces/${namespace}/serviceaccounts`, { metadata: { name: 'robot' } });
      const installation = await scratchInstallation(cluster(), requiring('ConfigMap, Widget'));
      const replica = await installation.lead();
      await expect.poll(reports).toEqual({ bare: NO_TEAM });

      await defineKind(cluster(), 'example.com', 'Widget');
      await api.create(`/apis/example.com/v1/namespaces/${namespace}/widgets`, {
        apiVersion: 'example.com/v1',
        kind: 'Widget',
        metadata: { name: 'gear' },
      });
      await expect.poll(reports).toEqual({ bare: NO_TEAM, gear: NO_TEAM });

      const config = `${requiring('ServiceAccount, Widget')}rules: { labels/*: warning }`;
      const warned = ['warn labels/required metadata.labels'];
      installation.mountConfig(config);
      await replica.logged(/cannot watch serviceaccounts: .*forbidden/);
      await expect.poll(reports).toEqual({ gear: warned });
      expect(await replica.metric('keelguard_audit_unreadable_kinds')).toBe(1);
      await installation.apply(config);
      await expect.poll(reports).toEqual({ gear: warned, robot: warned });

      installation.mountConfig('rulez: {}');
      await replica.logged(/config was not reloaded/);
      await cluster().kubectl(['delete', 'crd', 'widgets.example.com']);
      await expect.poll(reports).toEqual({ robot: warned });
    });

    it('leaves the reports of a kind that it cannot read, and deletes those of an object that went while it was down', async () => {
      const { api } = cluster();
      const { add, reports, configMaps } = await site();
      for (const name of ['stays', 'mended']) await add(name);
      const installation = await scratchInstallation(cluster(), requiring('ConfigMap'));
      await installation.lead();
      await expect.poll(reports).toEqual({ stays: NO_TEAM, mended: NO_TEAM });
      await installation.replicas[0].stop('SIGTERM');
      await api.patch(`${configMaps}/mended`, { metadata: { labels: { team: 'shop' } } });
      let isRefused = true;
      const proxy = await scratchProxy(cluster(), ({ path }) =>
        isRefused && path.endsWith('/configmaps') ? { status: 403 } : undefined,
      );

      const replica = await installation.lead([], { server: proxy.url });
      await replica.logged(/cannot watch configmaps/);
      await awaitLaterReport(replica);
      expect(await reports()).toEqual({ stays: NO_TEAM, mended: NO_TEAM });
      isRefused = false;

      await expect.poll(reports).toEqual({ stays: NO_TEAM });
    });

    it('leaves the reports of an API group that is down when it starts', async () => {
      const { api } = cluster();
      const { namespace, reports } = await site();
      await defineKind(cluster(), 'down.example.com', 'Gadget');
      await api.create(`/apis/down.example.com/v1/namespaces/${namespace}/gadgets`, {
        apiVersion: 'down.example.com/v1',
        kind: 'Gadget',
        metadata: { name: 'gear' },
      });
      const installation = await scratchInstallation(cluster(), requiring('Gadget.down.example.com'));
      const first = await installation.lead();
      await expect.poll(reports).toEqual({ gear: NO_TEAM });
      await first.stop('SIGTERM');
      const apiService = '/apis/apiregistration.k8s.io/v1/apiservices/v1.down.example.com';
      onTestFinished(async () => {
        await api.request('DELETE', apiService);
        await cluster().kubectl(['delete', 'crd', 'gadgets.down.example.com']);
      });
      await api.patch(apiService, {
        metadata: { labels: { 'kube-aggregator.kubernetes.io/automanaged': null } },
        spec: { service: { namespace: 'default', name: 'absent' }, insecureSkipTLSVerify: true },
      });
      await expect.poll(async () => (await cluster().kubectl(['api-resources'])).stdout).not.toContain('gadgets');

      const next = await installation.lead();

      await next.logged(/cannot audit Gadget.down.example.com: its API group does not answer/);
      await awaitLaterReport(next);
      expect(await reports()).toEqual({ gear: NO_TEAM });
    });

    it('goes on with the other objects when one report is refused, and tries that one again', async () => {
      const { add, reports } = await site();
      let isRefused = true;
      const proxy = await scratchProxy(cluster(), ({ body }) =>
        isRefused && body.includes('"refused"') ? { status: 422 } : undefined,
      );
      const replica = await (await scratchInstallation(cluster(), requiring('ConfigMap'))).lead([], {
        server: proxy.url,
      });

      await add('refused');
      await replica.logged(/cannot reconcile audit ConfigMap.*refused/);
      await add('other');
      await expect.poll(reports).toEqual({ other: NO_TEAM });
      isRefused = false;

      await expect.poll(reports).toEqual({ other: NO_TEAM, refused: NO_TEAM });
    });

    it('reports an object when its exception expires, with no change to it', async () => {
      const { add, reports } = await site();
      for (const name of ['excepted', 'bare']) await add(name);
      const exception = '{ rule: labels/required, match: { names: [excepted] }, reason: later, expires: "2031-05-04" }';
      const installation = await scratchInstallation(cluster(), `${requiring('ConfigMap')}exceptions: [${exception}]`);
      // The calendar of this process turns over at a signal.
      const calendar = `let day = '04'; process.on('SIGUSR2', () => { day = '05' });
        globalThis.Date = class extends Date { constructor(...given) { super(...(given.length ? given : ['2031-05-' + day])) } }`;
      installation.env.NODE_OPTIONS = `--import=data:text/javascript;base64,${btoa(calendar)}`;
      const replica = await installation.lead();
      await expect.poll(reports).toEqual({ bare: NO_TEAM });
      const checks = await replica.metric(CHECKS);

      replica.process.kill('SIGUSR2');

      await expect.poll(reports).toEqual({ bare: NO_TEAM, excepted: NO_TEAM });
      expect(await replica.metric(CHECKS)).toBe(checks);
    });

    it('spares Secrets, Events, Leases and reports where a match names no kind', async () => {
      const { namespace, add, reports } = await site();
      await cluster().api.create(`/api/v1/namespaces/${namespace}/secrets`, { metadata: { name: 'key' } });
      await add('bare');
      const proxy = await scratchProxy(cluster());
      const config = `labels: { require: [{ match: { namespaces: [${namespace}] }, selector: team }] }`;

      const replica = await (await scratchInstallation(cluster(), config)).lead([], { server: proxy.url });

      await expect.poll(reports).toEqual({ bare: NO_TEAM });
      const paths = () => proxy.requests.map(({ path }) => path);
      await expect.poll(paths).toContain('/apis/batch/v1/cronjobs');
      expect(paths().filter((path) => /\/(?:secrets|events|v1\/leases|nodes)$/.test(path))).toEqual([]);
      expect(replica.log.filter(({ level }) => level === 'error')).toEqual([]);
    });
  },
  { controllers: true },
);
