import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as yaml from '@keelguard/core/manifest/yaml';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { chartFile, PATH } from '../../test/renderers.js';
import { keelguard, manifest, root } from '../../test/support.js';

const env = { PATH: `${PATH}:${process.env.PATH}`, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example', ...args], { cwd, env });

/** Commits the base, and then makes the change. Null removes a file. */
function repository(base, change = {}) {
  const cwd = scratchFolder({ 'README.md': '', ...base });
  const git = gitIn(cwd);
  git('init', '-q', '-b', 'main');
  git('add', '-A');
  git('commit', '-qm', 'base');
  for (const [file, text] of Object.entries(change)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    if (text === null) rmSync(join(cwd, file));
    else writeFileSync(join(cwd, file), text);
  }
  git('add', '-A');
  return cwd;
}

async function check(cwd, args = ['.']) {
  const { status, stdout, stderr } = await keelguard(['check', ...args, '--base', 'main', '-o', 'json'], { cwd, env });
  const found = JSON.parse(stdout).objects.flatMap(({ file, findings }) =>
    findings.map(({ rule, old }) => `${file} ${rule}${old ? ' old' : ''}`),
  );
  return { status, found, stderr };
}

const web = (app, { label = app, rest = '', pod = '' } = {}) =>
  manifest(
    'Deployment',
    'web',
    `spec:\n  selector: { matchLabels: { app: ${app} } }\n  template:\n    metadata: { labels: { app: ${label} } }\n    spec: { containers: [{ name: web, image: web${pod} }] }\n${rest}`,
    'apps/v1',
  );
const immutable = (file) => [`${file} kubernetes/immutable`];
const bad = (name, keys = 'a b: c') => manifest('ConfigMap', name, `data: { ${keys} }\n`);

describe('--base', () => {
  it.each([
    ['fails a changed selector', { 'a.yaml': web('a') }, { 'a.yaml': web('b') }, immutable('a.yaml')],
    ['passes another change', { 'a.yaml': web('a') }, { 'a.yaml': web('a', { rest: '  replicas: 2\n' }) }, []],
    ['passes a move', { 'a.yaml': web('a') }, { 'a.yaml': null, 'x/b.yaml': web('a') }, []],
    ['follows a move', { 'a.yaml': web('a') }, { 'a.yaml': null, 'x/b.yaml': web('b') }, immutable('x/b.yaml')],
    ['keeps environments apart', { 'x/a.yaml': web('x'), 'y/a.yaml': web('z') }, {}, []],
    [
      'keeps renamed environments apart',
      { 'x/a.yaml': web('x'), 'y/a.yaml': web('z') },
      { 'x/a.yaml': null, 'y/a.yaml': null, 'b/a.yaml': web('z'), 'c/a.yaml': web('x') },
      [],
    ],
    ['takes a copy for a new object', { 'x/a.yaml': web('x') }, { 'a/a.yaml': web('a') }, []],
    [
      'takes a move to another cluster for a new object',
      { 'keelguard.yaml': 'sets: ["*"]', 'x/a.yaml': web('x'), 'x/b.yaml': manifest('Namespace', 'b') },
      { 'x/a.yaml': null, 'y/a.yaml': web('z') },
      [],
    ],
    [
      'follows environments that move together',
      { 'x/a.yaml': web('x'), 'z/a.yaml': web('z') },
      { 'x/a.yaml': null, 'z/a.yaml': null, 'e/x/a.yaml': web('a'), 'e/z/a.yaml': web('b') },
      [...immutable('e/x/a.yaml'), ...immutable('e/z/a.yaml')],
    ],
    [
      'takes a hook for a new object',
      { 'a.yaml': web('a') },
      { 'a.yaml': web('b').replace('  name: web\n', '$&  annotations: { helm.sh/hook: pre-upgrade }\n') },
      [],
    ],
    [
      "compares with the base's own variables",
      { 'keelguard.yaml': 'vars: { A: a }', 'a.yaml': web(`"$\{A}"`) },
      { 'keelguard.yaml': 'vars: { A: b }' },
      immutable('a.yaml'),
    ],
    ['lets a refused object be mended', { 'a.yaml': web('a', { label: 'b' }) }, { 'a.yaml': web('b') }, []],
    [
      'compares with an object that had an unknown field',
      { 'a.yaml': web('a', { rest: '  replica: 2\n' }) },
      { 'a.yaml': web('b') },
      immutable('a.yaml'),
    ],
    ['lets broken text be mended', { 'a.yaml': 'apiVersion: [' }, { 'a.yaml': web('a') }, []],
    [
      'misses an object that was removed',
      {
        'a.yaml': web('a', { pod: ', envFrom: [{ configMapRef: { name: c } }]' }),
        'c.yaml': manifest('ConfigMap', 'c'),
      },
      { 'c.yaml': null },
      ['a.yaml references/config-map'],
    ],
    [
      "fills in the base's variables",
      { 'keelguard.yaml': 'vars: { A: a }', 'a.yaml': web(`"$\{A}"`) },
      { 'a.yaml': web('b') },
      immutable('a.yaml'),
    ],
  ])('%s', async (_, base, change, expected) => {
    expect((await check(repository(base, change))).found).toEqual(expected);
  });

  it.each([
    ['a subfolder', 'x', ['.'], 'a.yaml'],
    ['a path that leads up', 'y', ['../x/a.yaml'], '../x/a.yaml'],
  ])('works from %s', async (_, folder, paths, file) => {
    const cwd = repository({ 'x/a.yaml': web('a'), 'y/z': '' }, { 'x/a.yaml': web('b') });

    expect((await check(join(cwd, folder), paths)).found).toEqual(immutable(file));
  });

  it('works from outside the repository, and follows a file into the paths', async () => {
    const cwd = repository(
      { 'x/a.yaml': web('a') },
      { 'x/a.yaml': null, 'y/a.yaml': web('a').replace('app: a', 'app: b') },
    );

    expect((await check(scratchFolder(), [join(cwd, 'y')])).found).toContain(immutable(join(cwd, 'y/a.yaml'))[0]);
  });

  it('parses each document of both sides once, also to tell the new findings', async () => {
    const cwd = repository({ 'a.yaml': web('before') }, { 'a.yaml': web('before', { rest: '  replicas: 2\n' }) });
    const parser = vi.spyOn(yaml, 'parseYaml');
    onTestFinished(() => parser.mockRestore());

    expect(await check(cwd, ['.', '--new-only'])).toMatchObject({ status: 0, found: [] });

    expect(parser.mock.calls.filter(([text]) => text.includes('before'))).toHaveLength(2);
  });

  it('takes a file that left the paths for no removal', async () => {
    const map = manifest('ConfigMap', 'c');
    const user = web('a', { pod: ', envFrom: [{ configMapRef: { name: c } }]' });
    const cwd = repository({ 'x/a.yaml': user, 'x/c.yaml': map }, { 'x/c.yaml': null, 'shared/c.yaml': map });

    expect((await check(cwd, ['x', '--existing', 'shared'])).found).toEqual([]);
  });

  it("touches no file, and runs none of the base's plugins", async () => {
    const plugin = "import fs from 'node:fs'; fs.writeFileSync(process.cwd() + '/ran', ''); throw new Error('ran');";
    const base = { 'a.yaml': web('a'), 'keelguard.yaml': 'plugins: [p.mjs]', 'p.mjs': plugin };
    const cwd = repository(base, { 'keelguard.yaml': '', 'a.yaml': web('b') });
    const index = readFileSync(join(cwd, '.git/index'));

    expect(await check(cwd)).toEqual({ status: 1, found: immutable('a.yaml'), stderr: '' });
    expect(readFileSync(join(cwd, '.git/index'))).toEqual(index);
    expect(readFileSync(join(cwd, 'a.yaml'), 'utf8')).toBe(web('b'));
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
  });

  it.each([
    [['.', '--base', 'gone'], '--base: the repository has no commit "gone"'],
    [['.', '--base', '--output=x'], 'no commit "--output=x"'],
    [['.', '--base', ''], 'is a shell variable not set?'],
    [['-', '--base', 'main'], 'standard input has no old version'],
    [['.', '--new-only'], '--new-only needs --base'],
  ])('refuses %j', async (args, message) => {
    const cwd = repository({ 'a.yaml': web('a') });

    expect(await keelguard(['check', ...args], { cwd, env, input: web('a') })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it.each([
    ['no repository', env, 'not a git repository'],
    ['no git', { PATH: '/nowhere' }, 'cannot run git'],
  ])('says so if there is %s', async (_, env, message) => {
    const cwd = scratchFolder({ 'a.yaml': web('a') });

    expect((await keelguard(['check', '.', '--base', 'main'], { cwd, env })).stderr).toContain(message);
  });
});

describe.skipIf(!PATH)('--base with renders', () => {
  const overlay = (name) => ({ [`${name}/kustomization.yaml`]: `resources: [../base]\nnamespace: shop\n` });
  const base = { 'base/kustomization.yaml': 'resources: [a.yaml]\n', 'base/a.yaml': web('a'), ...overlay('x') };

  it('renders the base of an overlay', async () => {
    const cwd = repository(base, { 'base/a.yaml': web('b'), ...overlay('new') });

    expect((await check(cwd, ['x'])).found).toEqual(immutable('x/kustomization.yaml'));
    expect((await check(cwd)).found).toEqual(immutable('x/kustomization.yaml'));
  });

  it('renders a chart with its old values, and the dependencies that are not committed', async () => {
    const chart = {
      '.gitignore': 'charts\n',
      'c/Chart.yaml': chartFile('c', 'dependencies: [{ name: d, version: 1.0.0 }]\n'),
      'c/charts/d/Chart.yaml': chartFile('d'),
      'c/templates/a.yaml': web('{{ .Values.app }}'),
      'prod.yaml': 'app: a',
    };

    expect((await check(repository(chart, { 'prod.yaml': 'app: b' }), ['c', '--values', 'prod.yaml'])).found).toEqual(
      immutable('c/templates/a.yaml'),
    );
  });

  it.each([[['.']], [['c', '--crds', 'crd.yaml']]])('lets the old chart see the API of a CRD, for %j', async (args) => {
    const cwd = repository(
      {
        'crd.yaml': readFileSync(join(root, 'examples/shop/crds/promotion.yaml'), 'utf8'),
        'c/Chart.yaml': chartFile('c'),
        'c/templates/a.yaml': `{{ if .Capabilities.APIVersions.Has "shop.example.com/v1" }}\n${web('{{ .Values.app }}')}{{ end }}`,
        'c/values.yaml': 'app: a',
      },
      { 'c/values.yaml': 'app: b' },
    );

    expect((await check(cwd, args)).found).toEqual(immutable('c/templates/a.yaml'));
  });

  it('does not compare a new version of a dependency with itself', async () => {
    const needing = (version) => chartFile('c', `dependencies: [{ name: d, version: ${version} }]\n`);
    const chart = { '.gitignore': 'd/\n', 'c/Chart.yaml': needing('0.9.0'), 'c/charts/.keep': '' };
    const bump = {
      'c/Chart.yaml': needing('1.0.0'),
      'c/charts/d/Chart.yaml': chartFile('d'),
      'c/charts/d/templates/a.yaml': bad('a'),
    };

    expect((await check(repository(chart, bump), ['c', '--new-only'])).status).toBe(1);
  });

  it('knows an old finding on a generated object, whose ignored file it borrows', async () => {
    const generating = (value) => `configMapGenerator: [{ name: a, envs: [.env], literals: ["a b=${value}"] }]`;
    const cwd = repository(
      { '.gitignore': '.env', '.env': 'A=1', 'kustomization.yaml': generating(1) },
      { 'kustomization.yaml': generating(2) },
    );

    expect(await check(cwd, ['.', '--new-only'])).toMatchObject({
      status: 0,
      found: ['kustomization.yaml kubernetes/data old'],
    });
  });

  it.each([
    [
      'another chart',
      {
        'a/Chart.yaml': null,
        'a/templates/a.yaml': null,
        'b/Chart.yaml': chartFile('b'),
        'b/templates/a.yaml': web('b'),
      },
    ],
    ['a generated password', { 'a/values.yaml': 'a: 1' }],
  ])('sees no update in %s', async (_, change) => {
    const secret = manifest('Secret', 'a', 'immutable: true\nstringData: { a: {{ randAlpha 9 }} }\n');
    const cwd = repository(
      { 'a/Chart.yaml': chartFile('a'), 'a/templates/a.yaml': `${web('a')}---\n${secret}` },
      change,
    );

    expect((await check(cwd)).found).toEqual([]);
  });

  it.each([
    ['migrate-{{ .Release.Revision }}', []],
    ['migrate-1', [expect.stringContaining('kubernetes/immutable')]],
  ])("takes a chart's Job %s for an update only if its name stays", async (name, expected) => {
    const pod = '{ restartPolicy: Never, containers: [{ name: a, image: "{{ .Values.image }}" }] }';
    const job = manifest('Job', `"${name}"`, `spec: { template: { spec: ${pod} } }\n`, 'batch/v1');
    const cwd = repository(
      { 'a/Chart.yaml': chartFile('a'), 'a/templates/a.yaml': job, 'a/values.yaml': 'image: a' },
      { 'a/values.yaml': 'image: b' },
    );

    expect((await check(cwd)).found).toEqual(expected);
  });

  it.each(['kustomization.yaml', 'Kustomization'])('follows a renamed folder with a %s', async (name) => {
    const cwd = repository(
      { [`a/${name}`]: 'resources: [a.yaml]', 'a/a.yaml': web('a') },
      { [`a/${name}`]: null, 'a/a.yaml': null, [`b/${name}`]: 'resources: [a.yaml]', 'b/a.yaml': web('b') },
    );

    expect((await check(cwd)).found).toEqual(immutable(`b/${name}`));
  });

  it('lets a render be mended', async () => {
    const cwd = repository({ ...base, 'base/a.yaml': 'a: [' }, { 'base/a.yaml': web('a') });

    expect(await check(cwd)).toEqual({ status: 0, found: [], stderr: expect.stringContaining('gave no old versions') });
  });
});

describe('--new-only', () => {
  const old = (file) => `${file} kubernetes/data old`;
  const fresh = (file) => `${file} kubernetes/data`;

  it.each([
    ['an old fault on another line', { 'a.yaml': `\n\n${bad('a')}` }, 0, [old('a.yaml')]],
    ['an old fault in another file', { 'a.yaml': null, 'x/b.yaml': bad('a') }, 0, [old('x/b.yaml')]],
    ['the same fault in another object', { 'b.yaml': bad('b') }, 1, [old('a.yaml'), fresh('b.yaml')]],
    ['a copy of the object', { '0/a.yaml': bad('a') }, 1, [fresh('0/a.yaml'), old('a.yaml')]],
    ['a second fault', { 'a.yaml': bad('a', 'a b: c, d e: f') }, 1, [old('a.yaml'), fresh('a.yaml')]],
    ['text that no longer parses', { 'a.yaml': 'apiVersion: [' }, 1, ['a.yaml input/syntax']],
  ])('judges %s', async (_, change, status, found) => {
    expect(await check(repository({ 'a.yaml': bad('a') }, change), ['.', '--new-only'])).toMatchObject({
      status,
      found,
    });
  });

  it('knows the old findings of a submodule, until it changes', async () => {
    const inner = repository({ 'a.yaml': bad('a') });
    const cwd = repository({});
    gitIn(cwd)('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', inner, 'vendor/inner');
    gitIn(cwd)('commit', '-qm', 'submodule');

    expect((await check(cwd, ['.', '--new-only'])).status).toBe(0);
    writeFileSync(join(cwd, 'vendor/inner/b.yaml'), bad('b'));
    expect((await check(cwd, ['.', '--new-only'])).status).toBe(1);
  });

  it('only counts old findings in text, and they still fail without it', async () => {
    const cwd = repository({ 'a.yaml': bad('a') });

    expect(await keelguard(['check', '.', '--base', 'main', '--new-only'], { cwd, env })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^1 object .* 1 error, 0 warnings, 0 of them new\. Judged .*\n$/),
    });
    expect((await check(cwd)).status).toBe(1);
  });
});
