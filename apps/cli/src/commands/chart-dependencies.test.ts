import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repository } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, HOME, release } from '../../test/flux.js';
import { ORIGIN } from '../../test/gitops.js';
import { archiveOf, registryProgram, serveCharts, serveFiles, serveRegistry } from '../../test/remote.js';
import { application, WIDGET, WIDGET_CRD } from '../../test/remote-gitops.js';
import { configWith, FETCH, pod, project } from '../../test/remote-renders.js';
import { chartFile, configMap, rendererPaths } from '../../test/renderers.js';

const CHARTS = 'https://charts.example';
const published = (name, version, more = {}) => ({
  'Chart.yaml': chartFile(name).replace('1.0.0', version),
  'values.yaml': 'memory: 64Mi',
  'templates/pod.yaml': pod('{{ .Chart.Name }}-{{ .Chart.Version | replace `.` `` }}', '{{ .Values.memory }}'),
  ...more,
});
const serve = () => serveCharts([published('db', '1.0.0'), published('db', '1.2.0'), published('cache', '2.0.0')]);
const on = (name, version, rest = '', repository = CHARTS) =>
  `{name: ${name}, version: "${version}", repository: "${repository}"${rest && `, ${rest}`}}`;
const listing = (...dependencies) => ['dependencies:', ...dependencies].join('\n- ');
/** The first dependency is on line 5. */
const umbrella = (...dependencies) => ({ 'app/Chart.yaml': chartFile('app', listing(...dependencies)) });

describe.each(Object.entries(rendererPaths ?? {}))("a chart's dependencies, with %s", (_, path) => {
  it('are counted, fetched with --allow-remote, and then give the same report with no server', async () => {
    const server = await serve();
    const files = { ...umbrella(on('db', '^1'), on('cache', '2.0.0')), 'app/values.yaml': 'db:\n  memory: 512MB' };
    const { check } = project(files, { [CHARTS]: server.url }, path);

    expect(await check('.')).toMatchObject({
      found: ['warning input/not-rendered app/Chart.yaml:5'],
      summary: { notFetched: 2, notRendered: 1 },
    });
    const first = await check('.', FETCH);
    server.stop();

    expect(first).toMatchObject({
      names: ['cache-200', 'db-120'],
      findings: [{ severity: 'error', file: 'app/values.yaml', line: 2 }],
    });
    expect((await check('.')).stdout).toBe(first.stdout);
  });

  it.each([
    [
      'the version of Chart.lock',
      { ...umbrella(on('db', '^1')), 'app/Chart.lock': listing(on('db', '1.0.0')) },
      ['db-100'],
    ],
    [
      'none that a lock has outside the range',
      { ...umbrella(on('db', '~1.2')), 'app/Chart.lock': listing(on('db', '1.0.0')) },
      ['db-120'],
    ],
    [
      'a version for each alias',
      umbrella(on('db', '1.0.0', 'alias: old'), on('db', '^1', 'alias: new')),
      ['new-120', 'old-100'],
    ],
    [
      'none that is turned off',
      {
        ...umbrella(on('db', '^1'), on('gone', '1.0.0', 'condition: gone.on')),
        'app/values.yaml': 'gone: {"on": false}',
      },
      ['db-120'],
    ],
    [
      'what is vendored before what is published',
      {
        ...umbrella(on('db', '^1'), on('cache', '*')),
        'app/charts/db.tgz': archiveOf(published('db', '1.1.0'), 'db/'),
      },
      ['cache-200', 'db-110'],
    ],
    [
      'those of a file:// dependency',
      {
        ...umbrella(on('lib', '1.0.0', '', 'file://../lib')),
        'lib/Chart.yaml': chartFile('lib', listing(on('db', '^1'))),
      },
      ['db-120'],
    ],
    [
      'the URL that the lock has for a name',
      { ...umbrella(on('db', '^1', '', '@shop')), 'app/Chart.lock': listing(on('db', '1.0.0')) },
      ['db-100'],
    ],
    [
      'those of requirements.yaml',
      { 'app/Chart.yaml': chartFile('app').replace('v2', 'v1'), 'app/requirements.yaml': listing(on('db', '1.0.0')) },
      ['db-100'],
    ],
  ])('take %s', async (_, files, names) => {
    const { url } = await serve();

    expect(await project(files, { [CHARTS]: url }, path).check('app', FETCH)).toMatchObject({ names, found: [] });
  });

  it.each(['@shop', 'alias:shop'])('find %s among the repositories that Helm has added', async (name) => {
    const { url } = await serve();
    const files = { ...umbrella(on('db', '^1', '', name)), 'app/values.yaml': 'db:\n  memory: 512MB' };
    const { check, run } = project(files, {}, path);

    expect(await check('.', FETCH)).toMatchObject({ messages: expect.stringContaining('helm repo add'), names: [] });
    await run('helm', 'repo', 'add', 'shop', url);

    expect((await check('.', FETCH)).findings).toMatchObject([{ file: 'app/values.yaml', line: 2 }]);
  });

  it.runIf(registryProgram)('may be in a registry', async () => {
    const registry = await serveRegistry();
    for (const version of ['1.0.0', '1.2.0']) await registry.pushChart(published('db', version));
    const files = umbrella(on('db', '1.x', '', 'oci://registry.example/charts'));
    const { check } = project(files, { 'oci://registry.example': registry.url }, path);

    expect(await check('.', FETCH)).toMatchObject({ names: ['db-120'], found: [] });
  });

  it('come from a folder under mirrors with no flag', async () => {
    const folder = scratchFolder({ 'db-1.0.0.tgz': archiveOf(published('db', '1.0.0'), 'db/') });

    expect((await project(umbrella(on('db', '^1')), { [CHARTS]: folder }, path).check('.')).names).toEqual(['db-100']);
  });

  it.each([
    [
      'a version that is not there',
      (url) => on('cache', '3.0.0', '', url),
      'error input/render-failed',
      /cache.*3\.0\.0/,
    ],
    [
      'a server that is down',
      () => on('cache', '2.0.0', '', 'http://127.0.0.1:1'),
      'warning input/download-failed',
      /127.0.0.1:1/,
    ],
  ])('have %s at its line, and the own templates are checked', async (_, dependencyFor, finding, message) => {
    const { url } = await serve();
    const files = {
      ...umbrella(on('db', '^1', '', url), dependencyFor(url)),
      'app/templates/a.yaml': configMap('own'),
    };

    expect(await project(files, {}, path).check('.', FETCH)).toMatchObject({
      found: [`${finding} app/Chart.yaml:6`],
      messages: expect.stringMatching(message),
      names: ['db-120', 'own'],
    });
  });

  it.each(['', 'condition: enabled'])('are all named if several with %j are lacking', async (rest) => {
    const { url } = await serve();
    const dependencies = [on('db', '8.0.0', rest, url), on('cache', '9.0.0', 'condition: enabled', url)];
    const files = {
      ...umbrella(...dependencies, on('unused', '1.0.0', 'condition: extra')),
      'app/values.yaml': 'extra: false',
    };
    const { check } = project(files, {}, path);

    expect((await check('.')).messages).toContain('lacks db, cache:');
    expect((await check('.', FETCH)).messages).toMatch(/lacks db, cache: .*"8\.0\.0".*"9\.0\.0"/);
  });

  it('are the same error with no server, until a version that was lacking is fetched', async () => {
    const server = await serve();
    const { check } = project(umbrella(on('db', '3.0.0', '', server.url)), {}, path);
    const first = await check('.', FETCH);
    server.publish(published('db', '3.0.0'));

    expect(await check('.')).toMatchObject({
      status: 1,
      stdout: first.stdout,
      stderr: expect.stringContaining('--allow-remote asks again'),
    });
    for (const flags of [[FETCH], []])
      expect(await check('.', ...flags)).toMatchObject({ status: 0, names: ['db-300'] });
  });

  it.each(['git@127.0.0.1:copies', 'ssh://127.0.0.1/copies'])(
    'fail if the mirror of an archive is %s',
    async (mirror) => {
      const { url } = await serveFiles({
        'index.yaml': 'entries: {db: [{version: 1.0.0, urls: ["https://git.example/acme/db.tgz"]}]}',
      });
      const { check } = project(umbrella(on('db', '1.0.0', '', url)), { 'https://git.example': mirror }, path);

      expect((await check('.', FETCH)).findings).toMatchObject([
        { rule: 'input/download-failed', message: expect.stringContaining('cannot serve a file') },
      ]);
    },
  );

  it('give what "helm dependency build" and "helm template" give', async () => {
    const server = await serve();
    server.publish(published('lib', '1.0.0', { 'values.yaml': 'memory: 1Gi\nexports: {data: {word: theirs}}' }));
    const dependencies = [
      on('db', '1.0.0', 'alias: old', server.url),
      on('db', '>=1.1, <2', '', server.url),
      on('cache', '2.x', 'tags: [slow]', server.url),
      on('lib', '*', 'import-values: [data]', server.url),
    ];
    const { renderExactly, run } = project(
      {
        ...umbrella(...dependencies),
        'app/values.yaml': 'tags: {slow: false}\nold: {memory: 2Gi}',
        'app/templates/a.yaml': configMap('{{ .Values.word }}', 'data: {a: {{ toJson .Chart | quote }}}'),
      },
      {},
      path,
    );
    const documentsIn = (texts) =>
      texts
        .map((text) => text.replace(/^(?:# Source:.*|---)\n/gm, '').trim())
        .filter(Boolean)
        .sort();

    const ours = await renderExactly('app');
    await run('helm', 'dependency', 'build', 'app');

    expect(documentsIn(ours)).toEqual(documentsIn((await run('helm', 'template', 'app')).split(/^---\n/m)));
    expect(ours).toHaveLength(4);
  });

  const underFlux = {
    ...BOOTSTRAP,
    'cluster/app.yaml': release(
      'app',
      `interval: 1m\ntimeout: 1m\nchart: {spec: {chart: ./app, sourceRef: ${HOME}}}\nvalues:\n  db:\n    memory: 512MB`,
    ),
  };
  const argoApp = application('app', `repoURL: ${ORIGIN}\npath: app\nhelm: {valuesObject: {db: {memory: 512MB}}}`);
  it.each([
    ['Flux', underFlux],
    ['Argo CD', { 'cluster/app.yaml': argoApp }],
  ])('are delivered by %s', async (_, files) => {
    const server = await serve();
    const { check } = project({ ...files, ...umbrella(on('db', '^1')) }, { [CHARTS]: server.url }, path);

    const first = await check('.', FETCH);
    server.stop();

    expect(first.objects.find(({ kind }) => kind === 'Pod').findings).toMatchObject([
      { file: 'cluster/app.yaml', line: 10 },
    ]);
    expect((await check('.')).stdout).toBe(first.stdout);
  });

  it('follow a lock that is out of step under Flux, and fail by it under Argo CD, as Helm does', async () => {
    const { url } = await serve();
    const { cwd, run } = project(umbrella(on('db', '1.0.0', '', url)), {}, path);
    await run('helm', 'dependency', 'update', 'app');
    const lock = { 'app/Chart.lock': readFileSync(join(cwd, 'app/Chart.lock'), 'utf8') };
    const bumped = { ...lock, ...umbrella(on('db', '1.2.0', '', url)) };
    const stale = expect.stringMatching(/^error input\/render-failed .*app\/Chart.yaml:5$/);
    const underArgo = (files) => project({ ...files, 'a.yaml': argoApp }, {}, path).check('.', FETCH);

    expect((await project({ ...underFlux, ...bumped }, {}, path).check('.', FETCH)).names).toContain('db-100');
    expect((await underArgo(bumped)).found).toContainEqual(stale);
    expect((await underArgo({ ...lock, ...umbrella(on('db', '1.0.0', '', url)) })).found).not.toContainEqual(stale);
    await expect(project(bumped, {}, path).run('helm', 'dependency', 'build', 'app')).rejects.toThrow('out of sync');
  });

  it('are not hidden by .helmignore under Flux, though templates are', async () => {
    const { url } = await serve();
    const files = {
      ...umbrella(on('db', '^1')),
      'app/.helmignore': '*.tgz\nb.yaml',
      'app/templates/b.yaml': '{{ fail "read" }}',
    };

    expect((await project({ ...underFlux, ...files }, { [CHARTS]: url }, path).check('.', FETCH)).names).toContain(
      'db-120',
    );
  });

  it('cannot name a repository under Flux', async () => {
    const { check } = project({ ...underFlux, ...umbrella(on('db', '^1', '', '@shop')) }, {}, path);

    expect((await check('.')).found).toContainEqual(
      expect.stringMatching(/^error input\/render-failed .*app\/Chart.yaml:5$/),
    );
  });

  it.each(['--crds', '--existing'])('bring their CRDs under %s', async (flag) => {
    const { url } = await serveCharts([published('db', '1.0.0', { 'crds/widget.yaml': WIDGET_CRD })]);
    const files = { ...umbrella(on('db', '^1')), 'w.yaml': WIDGET };
    const { check } = project(files, { [CHARTS]: url }, path);

    for (const flags of [[FETCH], []])
      expect((await check('w.yaml', flag, 'app', ...flags)).findings).toMatchObject([
        { severity: 'error', message: expect.stringContaining('min is above max') },
      ]);
  });

  it('have the versions that --base names', async () => {
    const named = (version, container) =>
      published('db', version, { 'templates/pod.yaml': pod('db').replace('main', container) });
    const { url } = await serveCharts([named('1.0.0', 'a'), named('2.0.0', 'b')]);
    const { cwd, check } = project({}, {}, path);
    new Repository(cwd).commit({ ...configWith({ [CHARTS]: url }), ...umbrella(on('db', '1.0.0')) });
    writeFileSync(join(cwd, 'app/Chart.yaml'), chartFile('app', listing(on('db', '2.0.0'))));

    expect((await check('.', '--base', 'HEAD', FETCH)).findings).toMatchObject([
      { severity: 'error', field: 'spec.containers[0].name' },
    ]);
  });
});
