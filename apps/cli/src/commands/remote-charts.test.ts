import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, kustomization, namesOf, release, service, source, store } from '../../test/flux.js';
import { ORIGIN, plant } from '../../test/gitops.js';
import { registryProgram, serveCharts, serveFiles, serveRegistry } from '../../test/remote.js';
import {
  application,
  CHARTS,
  checker,
  FETCH,
  FLUX,
  faultsIn,
  fromRepository,
  REGISTRY,
  shopChart,
  WIDGET,
  WIDGET_CRD,
} from '../../test/remote-gitops.js';
import { PATH } from '../../test/renderers.js';

const MEMORY = 'error kubernetes/format spec.containers[0].resources.limits[memory]';

describe.skipIf(!PATH || !registryProgram)('a chart of a repository', () => {
  const VALUES = 'values:\n  memory: 512MB';
  const ROOT = { 'cluster/root.yaml': application('root', `repoURL: ${ORIGIN}\npath: cluster`) };
  const argo = (url) => ({
    ...ROOT,
    'cluster/shop.yaml': application(
      'shop',
      `repoURL: ${url}\nchart: shop\ntargetRevision: 1.x\nhelm:\n  valuesObject:\n    memory: 512MB`,
    ),
  });

  it.each([
    ['Flux', 'HTTP', 'crds', 12, { ...FLUX, 'cluster/shop.yaml': fromRepository('shop', { rest: VALUES }) }],
    [
      'Flux',
      'OCI',
      'templates',
      7,
      {
        ...BOOTSTRAP,
        'cluster/chart.yaml': source('OCIRepository', 'shop', `url: ${REGISTRY}/charts/shop\nref: { semver: 1.x }`),
        'cluster/shop.yaml': release('shop', `chartRef: { kind: OCIRepository, name: shop }\n${VALUES}`),
      },
    ],
    ['Argo CD', 'HTTP', 'templates', 13, argo(CHARTS)],
    ['Argo CD', 'OCI', 'crds', 13, argo('registry.example/charts')],
  ])(
    'is rendered for %s from %s with its values and its CRD in %s, and then from the cache',
    async (_, kind, folder, line, files) => {
      const charts = ['1.2.0', '2.0.0'].map((version) => shopChart(version, { [`${folder}/widget.yaml`]: WIDGET_CRD }));
      const server = kind === 'HTTP' ? await serveCharts(charts) : await serveRegistry();
      if (kind === 'OCI') for (const chart of charts) await server.pushChart(chart);
      const { check } = checker(
        { ...files, 'cluster/widget.yaml': WIDGET },
        { [CHARTS]: server.url, [REGISTRY]: server.url },
      );

      const before = await check('.');
      const first = await check(...FETCH);
      await server.stop();
      const second = await check('.');

      expect(before.summary).toMatchObject({ notRendered: 1, unchecked: 1 });
      expect(faultsIn(first)).toEqual([
        expect.stringMatching(/^error kubernetes\/\S+ spec cluster\/widget.yaml:4$/),
        `${MEMORY} cluster/shop.yaml:${line}`,
      ]);
      expect(first.stdout).toContain('min is above max');
      expect(first.objects.find((object) => object.kind === 'Pod').file).toMatch(
        /^(?:charts.example|registry.example\/charts)\/shop@1.2.0\/templates\/pod.yaml$/,
      );
      expect(second.stdout).toBe(first.stdout);
    },
  );

  it('is found in a registry by a HelmRepository, a HelmChart, a digest or a path', async () => {
    const registry = await serveRegistry();
    const digest = await registry.pushChart(shopChart());
    const { check } = checker(
      {
        ...BOOTSTRAP,
        'cluster/all.yaml': [
          source('HelmRepository', 'charts', `type: oci\nurl: ${REGISTRY}/charts`),
          source('HelmChart', 'shop', 'chart: shop\nsourceRef: { kind: HelmRepository, name: charts }'),
          source('OCIRepository', 'shop', `url: ${REGISTRY}/charts/shop\nref: { tag: 9.0.0, digest: "${digest}" }`),
          fromRepository('a'),
          release('b', 'chartRef: { kind: HelmChart, name: shop }'),
          release('c', 'chartRef: { kind: OCIRepository, name: shop }'),
          application('d', `repoURL: ${REGISTRY}/charts/shop\npath: .\ntargetRevision: 1.0.0`),
        ].join(''),
      },
      { [REGISTRY]: registry.url },
    );
    const report = await check(...FETCH);

    expect([faultsIn(report), namesOf(report, 'Pod')]).toEqual([[], ['a', 'b', 'c', 'd']]);
  });
});

describe.skipIf(!PATH)('a chart that is downloaded', () => {
  it('takes values from its own archive, a URL, a ConfigMap and a file of this repository, with no cache', async () => {
    const charts = await serveCharts([shopChart('1.0.0', { 'large.yaml': 'memory: 1GB\n' })]);
    const web = await serveFiles({ 'values.yaml': 'memory: 2GB\n' });
    const withFile = (name, file) =>
      application(
        name,
        `- { repoURL: "${CHARTS}", chart: shop, targetRevision: 1.0.0, helm: { valueFiles: ["${file}"] } }\n- { repoURL: "${ORIGIN}", ref: values }`,
        'sources',
      );
    const { check } = checker(
      {
        ...FLUX,
        'cluster/a.yaml': fromRepository('a', { options: 'valuesFiles: [values.yaml, large.yaml]' }),
        'cluster/b.yaml': fromRepository('b', { rest: 'valuesFrom: [{ kind: ConfigMap, name: b }]' }),
        'cluster/b-values.yaml': store('ConfigMap', 'b', 'values.yaml: |\n  memory: 3GB'),
        'cluster/c.yaml': withFile('c', 'large.yaml'),
        'cluster/d.yaml': withFile('d', 'https://web.example/values.yaml'),
        'cluster/e.yaml': withFile('e', '$values/env/e.yaml'),
        'cluster/f.yaml': withFile('f', 'lareg.yaml'),
        'cluster/g.yaml': withFile('g', 'https://git.example/this/-/raw/main/env/g.yaml'),
        'env/e.yaml': '# Production\nmemory: 4GB\n',
        'env/g.yaml': 'memory: 5GB\n',
      },
      { [CHARTS]: charts.url, 'https://web.example': web.url },
    );
    const report = await check('--no-cache', ...FETCH);

    expect(faultsIn(report)).toEqual([
      'error gitops/path spec.sources[0].helm.valueFiles[0] cluster/f.yaml:8',
      ...Array(3).fill(`${MEMORY} charts.example/shop@1.0.0/templates/pod.yaml`),
      `${MEMORY} cluster/b-values.yaml:6`,
      `${MEMORY} env/e.yaml:2`,
      `${MEMORY} env/g.yaml:1`,
    ]);
    expect(
      report.stdout
        .match(/\dGB(?=\\" is not)/g)
        .sort()
        .join(),
    ).toBe('1GB,1GB,2GB,3GB,4GB,5GB');
  });

  it('is asked for only as the cluster settles on it, and never with an unknown variable', async () => {
    const charts = await serveCharts([shopChart('1.0.0'), shopChart('2.0.0')]);
    const patch = '- { op: replace, path: /spec/chart/spec/version, value: 2.0.0 }';
    const { check } = checker(
      {
        'cluster/charts.yaml': FLUX['cluster/charts.yaml'],
        // Before the patch is applied, this is among the first objects.
        'cluster/shop.yaml': fromRepository('shop', { version: '1.0.0' }),
        'cluster/other.yaml': fromRepository('other', { version: `\${VERSION}` }),
        'cluster/sync.yaml':
          source('GitRepository', 'flux-system', `url: ${ORIGIN}`) +
          kustomization(
            'flux-system',
            './cluster',
            `patches: [{ target: { name: shop }, patch: "${patch}" }]\npostBuild: { substituteFrom: [{ kind: Secret, name: elsewhere }] }`,
          ),
      },
      { [CHARTS]: charts.url },
    );

    expect((await check('.')).summary).toMatchObject({ notFetched: 1, notRendered: 2 });
    const { findings } = await check(...FETCH);
    expect(charts.requests).toEqual(['/index.yaml', '/shop-2.0.0.tgz']);
    expect(findings.find(({ rule }) => rule === 'input/not-rendered').message).toContain('the variable VERSION');
  });

  it('is reported at the line of its version or its URL if it cannot be had, and briefly for many', async () => {
    const charts = await serveCharts([shopChart()]);
    const many = Array.from({ length: 20 }, (_, index) => fromRepository(`r${index}`, { chart: `c${index}` })).join('');
    const mirrored = checker(
      { ...FLUX, 'cluster/shop.yaml': fromRepository('shop', { version: '3.x' }) },
      { [CHARTS]: charts.url },
    );
    const direct = checker({ ...FLUX, 'cluster/shop.yaml': fromRepository('shop', { version: '3.x' }) }, {});
    plant(direct.cwd, 'cluster/charts.yaml', CHARTS, charts.url);
    const down = checker({ ...FLUX, 'cluster/many.yaml': many }, { [CHARTS]: 'http://127.0.0.1:1' });

    expect(faultsIn(await direct.check(...FETCH))).toEqual(['error gitops/source spec.chart cluster/shop.yaml:8']);
    expect(faultsIn(await mirrored.check(...FETCH))).toEqual([
      'warning input/download-failed spec.chart cluster/shop.yaml:8',
    ]);
    const text = await down.print(...FETCH);
    expect(text.match(/^.*cannot download.*$/gm)).toEqual([
      expect.stringMatching(/^ {2}cluster\/charts.yaml:5:.*19 more/),
    ]);
    expect(text).toContain('20 not rendered');
  });

  it('leads from a fault of its own to the release, in every format', async () => {
    const charts = await serveCharts([shopChart('1.0.0', { 'templates/web.yaml': service('web', 70000) })]);
    const files = { ...FLUX, 'cluster/shop.yaml': fromRepository('shop') };
    const { print, env } = checker(files, { [CHARTS]: charts.url });
    const template = 'charts.example/shop@1.0.0/templates/web.yaml';
    const text = await print(...FETCH);
    const [sarif, github, junit] = await Promise.all(
      ['sarif', 'github', 'junit'].map((format) => print('-o', format, '.')),
    );

    expect(text).toContain(`${template}: error kubernetes/ports`);
    expect(text).toContain('HelmRelease flux-system/shop, from cluster/shop.yaml:3');
    expect(JSON.parse(sarif).runs[0].results.find(({ ruleId }) => ruleId === 'kubernetes/ports')).toMatchObject({
      message: { text: expect.stringContaining(template) },
      locations: [{ physicalLocation: { artifactLocation: { uri: 'cluster/shop.yaml' }, region: { startLine: 3 } } }],
    });
    expect(github).toMatch(/^::error file=cluster\/shop.yaml,line=3,.*kubernetes\/ports.*templates\/web.yaml/m);
    expect(junit).toContain('name="Service default/web in cluster/shop.yaml" file="cluster/shop.yaml"');
    expect(text + sarif + github + junit).not.toMatch(new RegExp(`${env.HOME}|download-|chart.tgz`));
  });

  it.each([
    [{ ignorePaths: ['cluster/shop.yaml'] }, '.', 0],
    [{ ignorePaths: ['charts.example/shop@*/templates/web.yaml'] }, '.', 0],
    [
      { exceptions: [{ rule: 'kubernetes/ports', match: { paths: ['charts.example/**'] }, reason: 'Upstream' }] },
      '.',
      0,
    ],
    [{}, 'cluster/shop.yaml', 1],
    [{}, 'cluster/other.yaml', 0],
  ])('heeds %j in a check of %s', async (config, path, count) => {
    const charts = await serveCharts([shopChart('1.0.0', { 'templates/web.yaml': service('web', 70000) })]);
    const { check } = checker({
      ...FLUX,
      'cluster/shop.yaml': fromRepository('shop'),
      'cluster/other.yaml': service('other'),
      'keelguard.yaml': JSON.stringify({ ...config, mirrors: { [CHARTS]: charts.url } }),
    });
    const { findings, stderr } = await check('--allow-remote', path);

    expect([stderr, findings.filter(({ rule }) => rule === 'kubernetes/ports').length]).toEqual(['', count]);
  });

  it('is compared with the version of the base', async () => {
    const old = { 'templates/web.yaml': service('web', 70000) };
    const charts = await serveCharts([
      shopChart('1.0.0', old),
      shopChart('1.1.0', { ...old, 'templates/new.yaml': service('new', 80000) }),
    ]);
    const { check, cwd } = checker({}, { [CHARTS]: charts.url });
    new Repository(cwd).commit({ ...FLUX, 'cluster/shop.yaml': fromRepository('shop', { version: '1.0.0' }) });
    plant(cwd, 'cluster/shop.yaml', '1.0.0', '1.x');
    const first = await check('--base', 'HEAD', '--new-only', ...FETCH);
    charts.stop();

    expect(first.findings.filter(({ old }) => !old).map(({ file }) => file)).toEqual([
      'charts.example/shop@1.1.0/templates/new.yaml',
    ]);
    expect(first.findings.filter(({ old, rule }) => old && rule === 'kubernetes/ports')).toHaveLength(1);
    expect((await check('--base', 'HEAD', '--new-only', '.')).stdout).toBe(first.stdout);
  });

  it.each([
    ['', ['guarded'], 1],
    ['install: { crds: Skip }', [], 0],
  ])('gives the other charts of its cluster its APIs, with %j', async (rest, services, errors) => {
    const guarded = `{{ if .Capabilities.APIVersions.Has "shop.example/v1/Widget" }}\n${service('guarded')}{{ end }}`;
    const charts = await serveCharts([
      shopChart('1.0.0', { 'crds/widget.yaml': WIDGET_CRD }),
      { 'Chart.yaml': 'apiVersion: v2\nname: user\nversion: 1.0.0\n', 'templates/web.yaml': guarded },
    ]);
    const releases = fromRepository('a', { chart: 'user' }) + fromRepository('shop', { rest });
    const { check } = checker({ ...FLUX, 'cluster/all.yaml': releases + WIDGET }, { [CHARTS]: charts.url });
    const report = await check(...FETCH);

    expect([namesOf(report, 'Service'), report.stdout.split('min is above max').length - 1]).toEqual([
      services,
      errors,
    ]);
  });

  it('judges by its own CRD, and not by the catalogue', async () => {
    const asCertificate = (text) =>
      text
        .replaceAll('shop.example', 'cert-manager.io')
        .replaceAll('Widget', 'Certificate')
        .replaceAll('widgets', 'certificates');
    const charts = await serveCharts([shopChart('1.0.0', { 'templates/crd.yaml': asCertificate(WIDGET_CRD) })]);
    const { check } = checker(
      { ...FLUX, 'cluster/all.yaml': fromRepository('shop') + asCertificate(WIDGET) },
      { [CHARTS]: charts.url },
    );
    const messagesOf = async (...args) =>
      (await check(...args)).objects.find(({ kind }) => kind === 'Certificate').findings.map(({ message }) => message);

    expect(await messagesOf('.')).toContainEqual(expect.stringContaining('"secretName" is missing'));
    expect(await messagesOf(...FETCH)).toEqual([expect.stringContaining('min is above max')]);
  });

  it('is fetched while the others are', async () => {
    const waiting = [];
    // Neither archive is sent until both are asked for.
    const charts = await serveCharts([shopChart('1.0.0'), shopChart('2.0.0')], ({ url }, response) => {
      if (!url.endsWith('.tgz')) return false;
      waiting.push(() => response.end(readFileSync(join(charts.folder, url))));
      if (waiting.length === 2) for (const send of waiting) send();
      return true;
    });
    const releases = fromRepository('a') + fromRepository('b', { version: '2.x' });
    const { check } = checker({ ...FLUX, 'cluster/all.yaml': releases }, { [CHARTS]: charts.url });

    expect(namesOf(await check(...FETCH), 'Pod')).toEqual(['a', 'b']);
  });

  it('ends the doubt about the Services that its release might have', async () => {
    const charts = await serveCharts([shopChart()]);
    const ingress =
      'apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: { name: a, namespace: flux-system }\nspec: { defaultBackend: { service: { name: shop, port: { number: 80 } } } }\n';
    const { check } = checker(
      { ...FLUX, 'cluster/a.yaml': fromRepository('shop') + ingress },
      { [CHARTS]: charts.url },
    );
    const rulesOf = async (...args) => faultsIn(await check(...args)).map((line) => line.split(' ')[1]);

    expect([await rulesOf('.'), await rulesOf(...FETCH)]).toEqual([
      ['input/not-rendered'],
      ['references/ingress-backend'],
    ]);
  });
});
