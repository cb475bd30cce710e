// The server is real, and a proxy makes it report another version.
import { describeCluster, programsForTests, scratchFolder, scratchProxy, waitUntil } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { chartFile, configMap, PATH } from '../test/renderers.js';
import { keelguard, manifest } from '../test/support.js';

const BETA = 'networking.k8s.io/v1beta1';
const CANDIDATES = 'coordination.k8s.io/v1beta1';
const service = (name, spec) => manifest('Service', name, `spec: {${spec}}\n`);
const broken = service('broken', 'ports: [{port: 99999, targetPort: 80}]');
const pod = (name, field) => manifest('Pod', name, `spec: {${field}: {}, containers: [{name: a, image: a}]}\n`);
const range = (name, spec) => manifest('ServiceCIDR', name, `spec: {${spec}}\n`, BETA);
/** Refused from 1.36 on, and so it stands for what the reported release has relaxed. */
const hostBits = manifest(
  'NetworkPolicy',
  'host-bits',
  'spec: {podSelector: {}, ingress: [{from: [{ipBlock: {cidr: 192.0.2.17/24}}]}]}\n',
  'networking.k8s.io/v1',
);

const server = (await programsForTests())?.version;

function suite(cluster) {
  let count = 0;

  async function site(reported, intercept = () => undefined) {
    const namespace = `release-${++count}`;
    await cluster().api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    const proxy = await scratchProxy(cluster(), (request) =>
      reported && request.path === '/version' ? { status: 200, body: { minor: reported } } : intercept(request),
    );
    const env = { PATH, KUBECONFIG: cluster().kubeconfigWith({ namespace, cluster: { server: proxy.url } }) };
    async function run(args, files) {
      const cwd = scratchFolder(Array.isArray(files) ? { 'a.yaml': files.join('---\n') } : files);
      const { status, stdout, stderr } = await keelguard([...args, '.', '-o', 'json'], { cwd, env });
      const report = JSON.parse(stdout);
      const findings = (report.findings ?? report.objects).flatMap(({ name, findings }) =>
        findings.map((finding) => ({ name, ...finding })),
      );
      const found = findings.map(({ name, severity, rule, kubernetesVersions = [] }) =>
        [name, severity, rule.replace('kubernetes/', ''), ...kubernetesVersions].join(' '),
      );
      return { status, stderr, report, found, messages: findings.map(({ message }) => message) };
    }
    return {
      namespace,
      check: (files, ...args) => run(['check', '--cluster', ...args], files),
      sync: (files) => run(['sync', '--source', 'shop'], files),
      documents: () => proxy.requests.flatMap(({ path }) => /^\/openapi\/v3\/(.*)/.exec(path)?.[1] ?? []).sort(),
      writes: () => proxy.requests.filter(({ method, query }) => method !== 'GET' && !query.has('dryRun')),
    };
  }

  describe('check --cluster of an unknown release', () => {
    it("keeps the newest rules as errors, and goes by the cluster's kinds and fields", async () => {
      const { check, documents } = await site('40+');
      const unserved = manifest('DeviceTaintRule', 'unserved', '', 'resource.k8s.io/v1');

      const { status, found, stderr, messages } = await check([
        broken,
        hostBits,
        pod('novel', 'hibernation'),
        pod('lacking', 'schedulingGroup'),
        unserved,
        configMap('fine'),
      ]);

      expect(found).toEqual([
        'broken error ports',
        'host-bits error network',
        'novel error unknown-field',
        'lacking error unknown-field',
        'unserved error api-version',
      ]);
      expect(messages.at(-1)).toContain('the cluster does not serve DeviceTaintRule');
      expect(status).toBe(1);
      expect(stderr).toMatch(/^[^\n]*does not know Kubernetes 1\.40[^\n]*\n$/);
      expect(documents()).toEqual(['api/v1', 'apis/networking.k8s.io/v1']);
    });

    it('takes a field that only its OpenAPI has, and checks its type', async () => {
      const document = await cluster().api.get('/openapi/v3/api/v1');
      document.components.schemas['io.k8s.api.core.v1.ConfigMap'].properties.ttl = { type: 'integer', format: 'int32' };
      const { check } = await site('40', ({ path }) =>
        path === '/openapi/v3/api/v1' ? { status: 200, body: document } : undefined,
      );

      expect((await check([configMap('fine', 'ttl: 3\n'), configMap('text', 'ttl: long\n')])).found).toEqual([
        'text error type',
      ]);
    });

    it('only warns of a novel field if the OpenAPI cannot be read', async () => {
      const { check } = await site('40', ({ path }) => (path.startsWith('/openapi') ? { status: 404 } : undefined));

      expect(await check([pod('novel', 'hibernation'), pod('slip', 'nodeSelektor')])).toMatchObject({
        found: ['novel warning unknown-field', 'slip error unknown-field'],
        stderr: expect.stringContaining("not checked against the cluster's OpenAPI for v1"),
      });
    });
  });

  describe('check --cluster of a known release', () => {
    it('reads no OpenAPI for what the embedded schemas describe', async () => {
      const { check, documents } = await site();

      expect(await check([configMap('fine'), broken])).toMatchObject({ found: ['broken error ports'], stderr: '' });
      expect(documents()).toEqual([]);
    });

    it('takes a field that the cluster has, though its release has not', async () => {
      const { check } = await site('29');

      expect((await check([pod('a', 'resources')])).status).toBe(0);
    });

    it('checks the fields of a beta API that it has turned on', async () => {
      const { check } = await site();

      const { found, report } = await check([range('fine', 'cidrs: [10.9.0.0/24]'), range('slip', 'cidr: []')]);

      expect(found).toEqual(['slip error unknown-field']);
      expect(report.summary).toMatchObject({ valid: 1, unchecked: 0 });
    });
  });

  describe('check --cluster with a newer --kubernetes-version', () => {
    it("also judges by the newer versions of the config's list, but not by a single one", async () => {
      const { check } = await site();
      const files = (versions) => ({ 'a.yaml': hostBits, 'keelguard.yaml': `kubernetesVersion: ${versions}` });

      expect((await check(files('[1.29, 1.37]'))).report.summary.kubernetesVersions).toEqual([server, '1.37']);
      expect((await check(files('1.37'))).report.summary.kubernetesVersions).toEqual([server]);
    });

    it('refuses a beta API from the release that is announced to remove it', async () => {
      const { check } = await site();
      const candidate = [manifest('LeaseCandidate', 'Any_Name', 'spec: {leaseName: a}\n', CANDIDATES)];

      expect((await check(candidate, '--kubernetes-version', '1.38,1.39')).found).toEqual([
        'Any_Name error api-version 1.39',
      ]);
    });

    it('marks what the upgrade breaks, and leaves out what it mends', async () => {
      const { check } = await site();
      const digit = service('3d-render', 'ports: [{port: 80}]');
      const input = [hostBits, broken, digit, range('beta', 'cidrs: [10.9.0.0/24]')];

      const { found, report } = await check(input, '--kubernetes-version', '1.37');

      expect(found).toEqual([
        'host-bits error network 1.37',
        `broken error ports ${server} 1.37`,
        'beta error api-version 1.37',
      ]);
      expect(report.summary.kubernetesVersions).toEqual(['1.37']);
      expect((await check(input.slice(2), '--kubernetes-version', '1.36')).found).toEqual([]);
    });

    it.runIf(PATH)('renders a chart with the APIs that the cluster will have', async () => {
      const { check } = await site();
      const ifServed = (api, name) =>
        `{{ if .Capabilities.APIVersions.Has "${api}" }}\n---\n${configMap(name)}{{ end }}\n`;
      const template =
        ifServed('admissionregistration.k8s.io/v1/MutatingAdmissionPolicy', 'gained') + ifServed(BETA, 'turned-on');
      const namesIn = async (version) => {
        const files = { 'Chart.yaml': chartFile('app'), 'templates/a.yaml': template };
        return (await check(files, '--kubernetes-version', version)).report.objects.map(({ name }) => name).sort();
      };

      expect(await namesIn('1.36')).toEqual(['gained', 'turned-on']);
      expect(await namesIn('1.37')).toEqual(['gained']);
    });
  });

  describe('a sync to an unknown release', () => {
    const inNew = (text, namespace) => [
      manifest('Namespace', namespace),
      text.replace('metadata:\n', `metadata:\n  namespace: ${namespace}\n`),
    ];

    it('applies what the dry run accepts, as a new object and as an update', async () => {
      const { sync } = await site('40');
      const found = ['host-bits warning network'];

      expect(await sync([hostBits])).toMatchObject({ status: 0, found, report: { objects: [{ action: 'created' }] } });
      expect(await sync([hostBits.replace('.17', '.18')])).toMatchObject({
        status: 0,
        messages: [expect.stringContaining("(the cluster's dry run accepts it)")],
        report: { objects: [{ action: 'configured' }] },
      });
    });

    it.each([
      ['a rule', broken, 'broken error ports'],
      ['its OpenAPI', configMap('novel', 'novelty: true\n'), 'novel error unknown-field'],
    ])('writes nothing if the dry run refuses what %s does', async (_, text, fault) => {
      const { sync, writes } = await site('40');

      expect(await sync([configMap('fine'), text])).toMatchObject({ found: [fault], report: { status: 'refused' } });
      expect(writes()).toEqual([]);
    });

    it('settles an object whose namespace it has yet to create', async () => {
      const { sync, writes, namespace } = await site('40');

      expect((await sync(inNew(broken, `${namespace}-new`))).report.status).toBe('refused');
      expect(writes()).toEqual([]);
      expect((await sync(inNew(hostBits, `${namespace}-new`))).report.status).toBe('synced');
    });

    it('settles a Pod whose PriorityClass it has yet to create', async () => {
      const { sync, writes, namespace } = await site('40');
      const priority = manifest('PriorityClass', namespace, 'value: 1\n', 'scheduling.k8s.io/v1');
      const withAlias = (ip) =>
        manifest(
          'Pod',
          'a',
          `spec: {priorityClassName: ${namespace}, hostAliases: [{ip: ${ip}}], containers: [{name: a, image: a}]}\n`,
        );

      expect(await sync([priority, withAlias('none')])).toMatchObject({
        found: ['a error pod'],
        report: { status: 'refused' },
      });
      expect(writes()).toEqual([]);
      expect(await sync([priority, withAlias('010.0.0.1')])).toMatchObject({
        found: expect.arrayContaining(['a warning pod']),
        status: 0,
      });
    });

    it('lets an error stand if the dry run is refused before validation', async () => {
      const forbidden = { status: 403, body: { reason: 'Forbidden' } };
      const { sync, writes } = await site('40', ({ query }) => (query.has('dryRun') ? forbidden : undefined));

      expect(await sync([configMap('fine'), broken])).toMatchObject({
        messages: [expect.stringContaining("the cluster's dry run could not tell")],
        report: { status: 'refused' },
      });
      expect(writes()).toEqual([]);
    });

    it("takes a policy's denial in the stand-in namespace for a passed validation", async () => {
      const { sync, namespace } = await site('40');
      const root = '/apis/admissionregistration.k8s.io/v1';
      const metadata = { name: namespace };
      const resourceRules = [
        { apiGroups: ['*'], apiVersions: ['*'], operations: ['CREATE'], resources: ['networkpolicies'] },
      ];
      const validations = [{ expression: `request.namespace != '${namespace}'` }];
      await cluster().api.create(`${root}/validatingadmissionpolicies`, {
        metadata,
        spec: { matchConstraints: { resourceRules }, validations },
      });
      await cluster().api.create(`${root}/validatingadmissionpolicybindings`, {
        metadata,
        spec: { policyName: namespace, validationActions: ['Deny'] },
      });
      const probe = JSON.stringify({ metadata, spec: {} });
      const path = `/apis/networking.k8s.io/v1/namespaces/${namespace}/networkpolicies?dryRun=All`;
      await waitUntil(async () => (await cluster().api.request('POST', path, probe)).status === 422);

      expect((await sync(inNew(hostBits, `${namespace}-new`))).report.status).toBe('synced');
    });

    it('keeps the verdict of a CRD that it is about to change', async () => {
      const { sync } = await site('40');
      const crd = (limit, isServed = true) =>
        manifest(
          'CustomResourceDefinition',
          'dials.releases.example.com',
          `spec:
  group: releases.example.com
  scope: Namespaced
  names: {kind: Dial, plural: dials}
  versions:
  - {name: v1, served: ${isServed}, storage: true, schema: {openAPIV3Schema: {type: object, properties: {level: {type: integer, maximum: ${limit}}}}}}
`,
          'apiextensions.k8s.io/v1',
        );
      const dial = (level) => manifest('Dial', 'loud', `level: ${level}\n`, 'releases.example.com/v1');

      expect((await sync([crd(11), dial(5)])).report.status).toBe('synced');
      expect((await sync([crd(11, false), dial(5)])).report.status).toBe('refused');
      expect(await sync([crd(10), dial(11)])).toMatchObject({
        found: ['loud error schema'],
        report: { status: 'refused' },
      });
    });
  });

  it('a sync to a known release refuses by its rules, with no dry run', async () => {
    const { sync } = await site('37');

    expect(await sync([hostBits])).toMatchObject({ found: ['host-bits error network'], report: { status: 'refused' } });
  });
}

// The cases need a server that is older than the rules that they are about, and that has the beta API.
if (['1.33', '1.34', '1.35'].includes(server))
  await describeCluster('a cluster of another release', suite, { runtimeConfig: [BETA, CANDIDATES] });
else it.skip('a cluster of another release needs a server of 1.33 to 1.35');
