import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, kustomization } from '../../test/flux.js';
import { ORIGIN } from '../../test/gitops.js';
import { serveCharts, serveFiles, serveRepositories } from '../../test/remote.js';
import { application } from '../../test/remote-gitops.js';
import { configWith, FETCH, pod, project } from '../../test/remote-renders.js';
import { chartFile, component, configMap, PATH, rendererPaths } from '../../test/renderers.js';
import { manifest } from '../../test/support.js';

const APP = 'app/kustomization.yaml';
const [GIT, FILES, CHARTS] = ['https://bases.example', 'https://files.example', 'https://charts.example'];
const BASE = `${GIT}/acme/lib//base?ref=v1.0.0`;
const LIBRARY = {
  'kustomization.yaml': 'resources: [base]',
  'base/kustomization.yaml': 'resources: [pod.yaml]',
  'base/pod.yaml': pod('web'),
};
const plugin = (kind, rest) => manifest(kind, 'p', rest, 'builtin');
const patchOf = (memory) => `patches:
  - target: { kind: Pod }
    patch: |
      - op: replace
        path: /spec/containers/0/resources/limits/memory
        value: ${memory}`;

/** The repository acme/lib, with the tag v1.0.0. */
async function serveLibrary(files = {}) {
  const server = await serveRepositories({ 'acme/lib': { ...LIBRARY, ...files } });
  const library = server.repositories['acme/lib'];
  library.git(['tag', 'v1.0.0']);
  return { ...server, library };
}

describe.runIf(PATH)('a remote base', () => {
  it('is counted, fetched with --allow-remote, and then gives the same report with no server', async () => {
    const server = await serveLibrary();
    const { check } = project({ [APP]: `resources:\n  - ${BASE}\n${patchOf('512MB')}` }, { [GIT]: server.url });

    expect(await check('.')).toMatchObject({
      found: [`warning input/not-rendered ${APP}:2`],
      summary: { notFetched: 1, notRendered: 1 },
    });
    const first = await check('.', FETCH);
    server.stop();

    expect(first.found).toEqual([expect.stringMatching(/^error .*memory.* app\/kustomization.yaml:8$/)]);
    expect((await check('.')).stdout).toBe(first.stdout);
  });

  it.each([
    'https://github.com/acme/lib/base?ref=v1.0.0',
    'https://github.com/acme/lib',
    'https://github.com/acme/lib//base?version=main&timeout=90s&submodules=false',
    'github.com/acme/lib/base?ref=refs/tags/v1.0.0',
    'github.com:acme/lib//base',
    'git@github.com:acme/lib//base',
    'git::https://github.com/acme/lib//base/',
    'ssh://git@github.com/acme/lib/base',
    'ssh://git@bases.example:2222/acme/lib//base',
    'https://bases.example/acme/_git/lib/base',
    'https://bases.example/acme/lib.git/base?ref=COMMIT',
  ])('may be written %s', async (url) => {
    const { url: served, library } = await serveLibrary();
    const mirrors = { 'https://github.com/acme/lib': `${served}/acme/lib`, [`${GIT}/acme/lib`]: `${served}/acme/lib` };
    const written = url.replace('COMMIT', library.git(['rev-parse', 'HEAD']));
    const { check } = project({ [APP]: `resources: ["${written}"]` }, mirrors);

    expect((await check('.')).summary.notFetched).toBe(1);
    for (const flags of [[FETCH], []]) expect(await check('.', ...flags)).toMatchObject({ names: ['web'], found: [] });
  });

  it('comes from a folder under mirrors with no flag', async () => {
    const mirrors = { [`${GIT}/acme/lib`]: scratchFolder(LIBRARY) };

    expect(await project({ [APP]: `resources: ["${BASE}"]` }, mirrors).check('.')).toMatchObject({ names: ['web'] });
  });

  it('comes from a bare repository under mirrors by a file:// URL, and a path tells so', async () => {
    const { library } = await serveLibrary();
    const folder = scratchFolder();
    library.git(['clone', '--mirror', '.', join(folder, 'lib.git')]);
    const checkWith = (mirrors) => project({ [APP]: `resources: ["${BASE}"]` }, mirrors).check('.', FETCH);

    for (const mirrors of [{ [`${GIT}/acme`]: folder }, { [`${GIT}/acme/lib`]: join(folder, 'lib.git') }])
      expect(await checkWith(mirrors)).toMatchObject({ status: 0, messages: expect.stringContaining('file://') });
    expect(await checkWith({ [`${GIT}/acme`]: `file://${folder}` })).toMatchObject({ names: ['web'], found: [] });
  });

  it.each(['lib//base?ref=v9.0.0', 'gone//base', 'gone/base', 'a.yaml'])(
    'that the server lacks, as %s, gives the same report with no server',
    async (path) => {
      const server = await serveLibrary();
      const { check } = project({ [APP]: `resources: ["${server.url}/acme/${path}"]` });
      const first = await check('.', FETCH);
      server.stop();

      expect(first.findings).toHaveLength(1);
      expect((await check('.')).stdout).toBe(first.stdout);
    },
  );

  it('gives what Kustomize gives, in every field that takes a URL, nested and with origins', async () => {
    const label = (key) => `- {op: add, path: /metadata/annotations/${key}, value: "1"}`;
    const merge = (key) => manifest('Pod', 'web', `  namespace: default\n  annotations: {${key}: "1"}`);
    const { url: files } = await serveFiles({
      'map.yaml': configMap('short'),
      'a/map.yaml': configMap('middle'),
      'a/b/c/map.yaml': configMap('long'),
      'patch.yaml': merge('patch'),
      'merge.yaml': merge('merge'),
      'plugin-patch.yaml': merge('plugin'),
      'json.yaml': label('json'),
      'app.conf': 'a = 1\r\n',
      'app.env': 'A=1\n',
      'fields.yaml': 'commonAnnotations: [{path: data, kind: ConfigMap, create: true}]',
      'crd.json': '{}',
      'schema.json': '{"definitions": {}}',
      'replace.yaml':
        'source: {kind: Pod, name: web}\ntargets: [{select: {name: short}, fieldPaths: [data.pod], options: {create: true}}]',
      'a/b/generator.yaml': plugin('ConfigMapGenerator', 'literals: [a=b]'),
    });
    const { url: git, library } = await serveLibrary();
    library.commit({
      'base/kustomization.yaml': `resources: [../linked, "${git}/acme/lib?ref=v1.0.0", "${files}/a/b/c/map.yaml"]
configMapGenerator: [{name: theirs, files: [a.txt]}]`,
      linked: { link: 'common' },
      'base/a.txt': 'text',
      'common/kustomization.yaml': 'resources: [map.yaml]\nnameSuffix: -x',
      'common/map.yaml': configMap('common'),
      'extra/kustomization.yaml': component('labels: [{pairs: {extra: "1"}}]'),
      'plugins/kustomization.yaml': 'resources: [p.yaml]',
      'plugins/p.yaml': plugin(
        'LabelTransformer',
        'labels: {a: b}\nfieldSpecs: [{path: metadata/labels, create: true}]',
      ),
    });
    library.git(['tag', '2.0']);
    const { renderExactly, run, check } = project({
      [APP]: `buildMetadata: [originAnnotations, transformerAnnotations]
bases: ["${git}/acme/lib//base?ref=2.0"]
resources: ["${files}/map.yaml", "${files}/a/map.yaml", ../own]
components: ["${git}/acme/lib/extra"]
generators: ["${files}/a/b/generator.yaml"]
transformers: ["${git}/acme/lib//plugins", plugin.yaml]
configurations: ["${files}/fields.yaml"]
crds: ["${files}/crd.json"]
openapi: {path: "${files}/schema.json"}
commonAnnotations: {note: yes-no}
configMapGenerator: [{name: mine, files: ["${files}/app.conf", "b=${files}/app.conf"], envs: ["${files}/app.env"]}]
patches: [{path: "${files}/patch.yaml"}]
patchesStrategicMerge: ["${files}/merge.yaml"]
patchesJson6902: [{path: "${files}/json.yaml", target: {version: v1, kind: Pod, name: web}}]
replacements: [{path: "${files}/replace.yaml"}]`,
      'app/plugin.yaml': plugin('PatchTransformer', `path: ${files}/plugin-patch.yaml`),
      'own/kustomization.yaml': `secretGenerator: [{name: own, envs: ["${files}/app.env"]}]`,
    });

    expect(await renderExactly('app')).toEqual([await run('kustomize', 'build', 'app')]);
    expect(await check('app')).toMatchObject({ found: [], summary: { objects: 9 } });
  });

  it('is fetched beside the others', async () => {
    const waiting = [];
    const { url } = await serveFiles({}, (_, response) => {
      if (waiting.push(response) === 2) for (const [index, one] of waiting.entries()) one.end(configMap(`m${index}`));
      return true;
    });
    const { check } = project({ [APP]: `resources: [${FILES}/a.yaml, ${FILES}/b.yaml]` }, { [FILES]: url });

    expect((await check('.', FETCH)).names).toEqual(['m0', 'm1']);
  });

  it('has each failure at the line of its URL, and the rest is checked', async () => {
    const { url: git } = await serveLibrary();
    const { url: files } = await serveFiles({}, (_, response) => Boolean(response.writeHead(503).end()));
    const entries = [
      `${git}/acme/lib//base?ref=v9.0.0`,
      `${git}/acme/lib//gone`,
      `${git}/acme/lib//base/pod.yaml`,
      `${files.replace('//', '//me:hunter2@')}/a.yaml`,
      `${files}/b.yaml`,
      'own.yaml',
    ];
    const { check } = project({ [APP]: ['resources:', ...entries].join('\n- '), 'app/own.yaml': configMap('own') });

    const { findings, names, stdout, summary } = await check('.', FETCH);

    expect(findings).toMatchObject(
      [
        ['render-failed', /acme\/lib.*v9\.0\.0/],
        ['render-failed', /has no folder "gone"/],
        ['render-failed', /is a file/],
        ['download-failed', /a\.yaml.*503/],
        ['download-failed', /b\.yaml.*503/],
      ].map(([rule, text], index) => ({
        rule: `input/${rule}`,
        line: index + 2,
        message: expect.stringMatching(text),
      })),
    );
    expect([names, summary.notRendered]).toEqual([['own'], 1]);
    expect(stdout).not.toContain('hunter2');
  });

  it.each([
    ['a missing file', 'resources: [gone.yaml]', /bases.example\/acme\/lib@v1.0.0\/bad\/gone.yaml/],
    ['broken YAML', 'resources: [', /bases.example\/acme\/lib@v1.0.0\/bad\/kustomization.yaml:1/],
    ['an unknown field', 'resourcez: []', /resourcez/],
    ['a cycle', `resources: ["${GIT}/acme/lib//bad?ref=v1.0.0"]`, /cycle/],
  ])('that has %s is an error at the line that leads to it', async (_, text, message) => {
    const { url } = await serveLibrary({ 'bad/kustomization.yaml': text });
    const { check } = project({ [APP]: `resources:\n- ${GIT}/acme/lib//bad?ref=v1.0.0` }, { [GIT]: url });

    expect((await check('.', FETCH)).findings).toMatchObject([
      { rule: 'input/render-failed', file: APP, line: 2, message: expect.stringMatching(message) },
    ]);
  });

  const inflating = (rest) => ({
    'kustomization.yaml': rest,
    'charts/c/Chart.yaml': chartFile('c'),
    'charts/c/values.yaml': '',
    'charts/c/templates/a.yaml': configMap('{{ .Values.metadata.name }}'),
  });
  const UP = '../'.repeat(20);
  it.each([
    ['a resource', (own) => ({ 'kustomization.yaml': `resources: [${own}/map.yaml]` })],
    ['a base', (own) => ({ 'kustomization.yaml': `resources: [${UP}${own}]` })],
    ['a link', (own) => ({ 'kustomization.yaml': 'resources: [a.yaml]', 'a.yaml': { link: `${own}/map.yaml` } })],
    ['a URL', (own) => ({ 'kustomization.yaml': `resources: ["file://${own}"]` })],
    ["a chart's values", (own) => inflating(`helmCharts: [{name: c, valuesFile: ${UP}${own}/map.yaml}]`)],
    [
      'a patch of a generator',
      (own) => ({
        ...inflating('generators: [config]'),
        'config/g.yaml': plugin('HelmChartInflationGenerator', 'name: c'),
        'config/kustomization.yaml': `resources: [g.yaml]
patches: [{target: {name: p}, patch: '[{"op": "add", "path": "/valuesFile", "value": "${own}/map.yaml"}]'}]`,
      }),
    ],
  ])("reads none of the user's files through %s", async (_, filesFor) => {
    const { url, library } = await serveLibrary();
    const { cwd, check } = project(
      {
        [APP]: `resources: ["${GIT}/acme/lib?ref=main"]`,
        'own/kustomization.yaml': 'resources: [map.yaml]',
        'own/map.yaml': configMap('private'),
      },
      { [GIT]: url },
    );
    library.commit(filesFor(join(cwd, 'own')));

    expect(await check('app', FETCH)).toMatchObject({ names: [], findings: [{ file: APP, line: 1 }] });
  });

  it.each([
    ['a local repository', (folder) => `file://${folder}//base`, 'warning', /follows no file:/],
    ['a ref that is an option', (_, url) => `${url}/acme/lib//base?ref=--all`, 'error', /cannot be a branch/],
    ['a folder above its repository', (_, url) => `${url}/acme/lib//../x`, 'warning', /./],
  ])('cannot be %s', async (_, urlFor, severity, message) => {
    const { url, library } = await serveLibrary();
    const { check } = project({ [APP]: `resources: ["${urlFor(library.folder, url)}"]` });

    expect(await check('.', FETCH)).toMatchObject({
      names: [],
      findings: [{ severity, line: 1, message: expect.stringMatching(message) }],
    });
  });

  it.each([
    ['Flux', { ...BOOTSTRAP, 'cluster/app.yaml': kustomization('app', './app', 'interval: 1m\nprune: true') }],
    ['Argo CD', { 'application.yaml': application('app', `repoURL: ${ORIGIN}\npath: app`) }],
  ])('is delivered by %s', async (_, files) => {
    const server = await serveLibrary();
    const { check } = project(
      { ...files, [APP]: `resources:\n  - ${BASE}\n${patchOf('512MB')}` },
      { [GIT]: server.url },
    );

    expect((await check('.')).found).toContainEqual(expect.stringMatching(/not-rendered .*app\/kustomization.yaml:2$/));
    const first = await check('.', FETCH);
    server.stop();

    expect(first.objects.find(({ kind }) => kind === 'Pod')).toMatchObject({
      via: expect.arrayContaining([expect.objectContaining({ name: 'app' })]),
      findings: [{ severity: 'error', line: 8 }],
    });
    expect((await check('.')).stdout).toBe(first.stdout);
  });

  it('serves --existing, and is needed there', async () => {
    const { url } = await serveLibrary({
      'base/pod.yaml': manifest('ServiceAccount', 'robot', '  namespace: default'),
    });
    const files = { [APP]: `resources: ["${BASE}"]`, 'pod.yaml': `${pod('web')}  serviceAccountName: robot` };
    const { check } = project(files, { [GIT]: url });

    expect((await check('pod.yaml')).found).toHaveLength(1);
    expect(await check('pod.yaml', '--existing', 'app')).toMatchObject({ status: 2, stderr: /--allow-remote/ });
    expect(await check('pod.yaml', '--existing', 'app', FETCH)).toMatchObject({ status: 0, found: [] });
  });

  it('is rendered at the ref that --base names', async () => {
    const { url, library } = await serveLibrary();
    library.commit({ ...LIBRARY, 'base/pod.yaml': pod('web').replace('main', 'renamed') });
    library.git(['tag', 'v2.0.0']);
    const { cwd, check } = project({});
    new Repository(cwd).commit({ ...configWith({ [GIT]: url }), [APP]: `resources: ["${BASE}"]` });
    writeFileSync(join(cwd, APP), `resources: ["${BASE.replace('v1', 'v2')}"]`);

    const first = await check('.', '--base', 'HEAD', FETCH);

    expect(first.findings).toMatchObject([{ severity: 'error', field: 'spec.containers[0].name' }]);
    expect((await check('.', '--base', 'HEAD')).stdout).toBe(first.stdout);
  });
});

describe.each(Object.entries(rendererPaths ?? {}))('helmCharts with a repo, with %s', (_, path) => {
  const chart = {
    'Chart.yaml': chartFile('shop'),
    'values.yaml': 'memory: 64Mi',
    'templates/pod.yaml': pod('{{ .Release.Name }}', '{{ .Values.memory }}'),
  };
  const inflating = (url, version) => `helmCharts:
  - name: shop
    repo: ${url}
    version: "${version}"
    releaseName: web
    valuesInline:
      memory: 512MB`;

  it('has a bad value at its line, also with no server', async () => {
    const server = await serveCharts([chart]);
    const { check } = project({ [APP]: inflating(CHARTS, '1.x') }, { [CHARTS]: server.url }, path);

    expect(await check('.')).toMatchObject({
      found: [`warning input/not-rendered ${APP}:3`],
      summary: { notFetched: 1 },
    });
    const first = await check('.', FETCH);
    server.stop();

    expect(first).toMatchObject({ names: ['web'], findings: [{ severity: 'error', file: APP, line: 7 }] });
    expect((await check('.')).stdout).toBe(first.stdout);
  });

  it('is an error at the line of the URL if there is no such version', async () => {
    const { url } = await serveCharts([chart]);

    expect((await project({ [APP]: inflating(url, '2.0.0') }, {}, path).check('.', FETCH)).findings).toMatchObject([
      { rule: 'input/render-failed', line: 3, message: expect.stringContaining('2.0.0') },
    ]);
  });

  it('may be in a remote base', async () => {
    const charts = await serveCharts([chart]);
    const git = await serveLibrary({ 'base/kustomization.yaml': inflating(CHARTS, '1.0.0') });
    const files = { [APP]: `resources: ["${BASE}"]\n${patchOf('1Gi')}` };
    const { check } = project(files, { [CHARTS]: charts.url, [GIT]: git.url }, path);

    expect(await check('.', FETCH)).toMatchObject({ names: ['web'], found: [] });
  });
});
