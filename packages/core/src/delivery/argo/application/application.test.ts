// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are placeholders
import { symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { argoObject, CHARTS, clusterSecret, followArgo, lineOf, REPO } from '../../../../test/argo.js';
import { Source } from '../../../manifest/source.js';

const LOCAL = { server: 'https://kubernetes.default.svc', namespace: 'prod' };
const CHART = { 'chart/Chart.yaml': 'name: chart' };
const UNKNOWN = { unknowns: { isPlaceholder: (name) => name === 'ENV' } };
const map = (name, annotations = '{}') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n  annotations: ${annotations}\n`;
const application = (spec) => argoObject('Application', { destination: LOCAL, ...spec });
const follow = (source, files = {}, options = {}) =>
  followArgo({ 'app.yaml': application({ source: { repoURL: REPO, ...source } }), ...files }, options);
const followAll = (sources, files = {}) =>
  followArgo({ 'app.yaml': application({ sources: sources.map((one) => ({ repoURL: REPO, ...one })) }), ...files });

describe("an Application's source", () => {
  const files = { ...CHART, 'both/Chart.yaml': '', 'both/kustomization.yaml': '', 'plain/a.yaml': map('a') };

  it.each([
    ['a misspelt path', { path: 'plan' }, 'gitops/path spec.source.path', 'did you mean "plain"?'],
    ['an absolute path', { path: '/plain' }, 'gitops/path spec.source.path', 'absolute'],
    ['a path out of the repository', { path: '../x' }, 'gitops/path spec.source.path', 'leads out'],
    ['a file for a path', { path: 'plain/a.yaml' }, 'gitops/path spec.source.path', 'no folder'],
    ['no path', {}, 'gitops/source spec.source.path', 'a path or a chart'],
    ['a chart with no version', { chart: 'a' }, 'gitops/source spec.source.targetRevision', 'version'],
    ['Helm with no chart', { path: 'plain', helm: { skipCrds: true } }, 'gitops/path spec.source.path', 'Chart.yaml'],
    [
      'Kustomize with no file',
      { path: 'plain', kustomize: { namespace: 'a' } },
      'gitops/path spec.source.path',
      'kustomization',
    ],
    [
      'two tools',
      { path: 'both', helm: { skipCrds: true }, directory: { recurse: true } },
      'gitops/source spec.source',
      'helm and directory',
    ],
    ['a plugin', { path: 'chart', plugin: {} }, 'input/not-rendered spec.source.plugin', 'plugin'],
    [
      'another repository',
      { repoURL: 'https://a.example/b', path: 'plain' },
      'input/not-rendered spec.source.repoURL',
      'not at hand',
    ],
    ['an unknown variable', { path: 'envs/${ENV}' }, 'input/not-rendered spec.source.path', '--var'],
    ['a variable that nothing fills', { path: 'envs/${OTHER}' }, 'gitops/path spec.source.path', 'no folder'],
  ])('has a finding for %s', async (_, source, expected, words) => {
    const { found, findings, names } = await follow(source, files, UNKNOWN);
    expect({ found, names }).toEqual({ found: [expected], names: [] });
    expect(findings[0]).toMatchObject({ message: expect.stringContaining(words), isNotRendered: true });
  });

  it('is a kustomization before a chart, unless options that say something tell otherwise', async () => {
    const toolOf = async (options) =>
      (await follow({ path: 'both', ...options }, files)).builds[0].chart ? 'helm' : 'kustomize';
    expect(await toolOf({ helm: { valueFiles: [] }, directory: { recurse: false, jsonnet: {} } })).toBe('kustomize');
    expect(await toolOf({ helm: { releaseName: 'a' } })).toBe('helm');
  });

  it.each([
    [{ helm: { valuesFiles: ['a'] } }, 'helm.valuesFiles', 'did you mean "valueFiles"?'],
    [{ helm: { valueFiles: 'a' } }, 'helm.valueFiles', 'expected a list'],
    [{ helm: { value: 'a: b' } }, 'helm.value', 'did you mean "values"?'],
    [{ helm: { parameters: [{ name: 'a', value: 1 }] } }, 'helm.parameters[0].value', 'expected a string'],
    [{ kustomize: { image: ['a:1'] } }, 'kustomize.image', 'did you mean "images"?'],
    [{ kustomize: { commonLabels: { a: true } } }, 'kustomize.commonLabels[a]', 'expected a string'],
    [{ directory: { recursive: true } }, 'directory.recursive', 'did you mean "recurse"?'],
    [{ directory: { recurse: 'true' } }, 'directory.recurse', 'expected a boolean'],
    [{ targetrevision: 'v1' }, 'targetrevision', 'did you mean "targetRevision"?'],
    [{ valueFiles: ['a'] }, 'valueFiles', 'it goes under helm'],
    [{ path: undefined, paht: 'plain' }, 'paht', 'did you mean "path"?'],
  ])('gives only the fault of the option in %j', async (options, field, words) => {
    const { found, findings, names } = await follow({ path: 'plain', ...options }, files);
    expect({ found, names }).toEqual({ found: [`gitops/source spec.source.${field}`], names: [] });
    expect(findings[0].message).toContain(words);
  });

  it('may have an option of a later release, a null, or a placeholder for an option', async () => {
    const source = { path: 'plain', somethingNew: 1, helm: null, directory: { recurse: '${ENV}' } };
    const { found, names } = await follow(source, files, UNKNOWN);
    expect({ found, names }).toEqual({ found: [], names: ['a'] });
  });

  it('asks for its revision', async () => {
    const asked = async (targetRevision) =>
      (await follow({ path: 'plain', targetRevision }, files)).addresses[0].revision;
    expect([await asked('HEAD'), await asked('v1.2')]).toEqual([undefined, { kind: 'name', text: 'v1.2' }]);
  });

  it("is a hydrator's dry source", async () => {
    const sourceHydrator = { drySource: { repoURL: REPO, path: 'plain' }, syncSource: { path: 'out' } };
    expect((await followArgo({ 'app.yaml': application({ sourceHydrator }), ...files })).names).toEqual(['a']);
  });

  it('takes options from the files in its folder, but not another path', async () => {
    const { builds, inputs } = await follow(
      { path: 'chart', helm: { releaseName: 'old', skipCrds: true, namespace: 'kept' } },
      {
        ...CHART,
        'chart/.argocd-source.yaml': 'path: plain\nhelm: {releaseName: all, skipCrds: null}',
        'chart/.argocd-source-shop.yaml': 'helm:\n  releaseName: own\n  parameters:\n    - name: a\n      value: b',
        'chart/.argocd-source-other.yaml': 'helm: {releaseName: other}',
      },
    );
    expect(builds).toMatchObject([{ chart: 'chart', release: 'own', namespace: 'kept', skipsCrds: false }]);
    expect(lineOf(builds[0].settings[0].value.placeOf([]))).toBe('chart/.argocd-source-shop.yaml:5');
    expect(inputs).toEqual(['chart/.argocd-source.yaml', 'chart/.argocd-source-shop.yaml']);
  });
});

describe('a directory source', () => {
  const files = {
    'd/a.yaml': map('a'),
    'd/b.yml': map('b'),
    'd/c.txt': map('c'),
    'd/skipped.yaml': `# +argocd:skip-file-rendering\n${map('skipped')}`,
    'd/values.yaml': 'replicas: 1',
    'd/broken-notes.yaml': 'a: [',
    'd/.hidden/e.json': '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"e"}}',
    'd/sub/f.yaml': map('f'),
  };

  it.each([
    [{}, 'a b', 'skipped.yaml'],
    [{ recurse: true }, 'e a b f', 'skipped.yaml'],
    [{ recurse: true, exclude: '{sub/*,b.*}' }, 'e a', 'b.yml skipped.yaml sub/f.yaml'],
    [{ recurse: true, include: '*f.yaml' }, 'f', ''],
    [{ include: '*.yaml' }, 'a', 'b.yml skipped.yaml'],
    [{ include: 'c.*', disableExtensionFilter: true }, 'c', 'a.yaml b.yml broken-notes.yaml skipped.yaml values.yaml'],
  ])('with %j gives %s', async (directory, names, excluded) => {
    const result = await follow({ path: './d/', directory }, files);
    expect([result.names.join(' '), result.excluded.join(' ').replaceAll('d/', ''), result.found]).toEqual([
      names,
      excluded,
      [],
    ]);
  });

  it('demands manifests of the files that Argo CD fails on', async () => {
    const { files, found } = await follow(
      { path: 'd' },
      {
        'd/a.json': '{"name":"a"}',
        'd/b.yaml': `a: b\n---\n${map('b')}`,
        'd/c.yaml': 'kind: A',
        'd/d.json': '{"kind":"A"}\n{"kind":"A"}',
      },
    );
    expect(files.map(({ path, named }) => named && path)).toEqual(['d/a.json', 'd/b.yaml', 'd/c.yaml', 'd/d.json']);
    expect(found).toEqual(['input/render-failed spec.source.path']);
  });

  it.each([
    ['Jsonnet', { 'd/a.jsonnet': '{}', 'd/b.yaml': map('b') }, ['b'], 'Jsonnet'],
    ['manifests in subfolders only', { 'd/sub/a.yaml': map('a') }, [], 'recurse'],
  ])('warns of %s', async (_, files, names, words) => {
    const findings = [{ rule: 'input/not-rendered', message: expect.stringContaining(words) }];
    expect(await follow({ path: 'd' }, files)).toMatchObject({ names, findings });
  });

  it('must not link out of the repository, but may link to nothing', async () => {
    const prepare = (top) => {
      symlinkSync(fileURLToPath(import.meta.url), `${top}/d/out.yaml`);
      symlinkSync('none.yaml', `${top}/d/dangling.yaml`);
      symlinkSync('.', `${top}/d/loop`);
    };
    const { found, names } = await follow(
      { path: 'd', directory: { recurse: true } },
      { 'd/a.yaml': map('a') },
      { prepare },
    );
    expect({ found, names }).toEqual({ found: ['gitops/path spec.source.path'], names: ['a'] });
  });

  it('may be empty', async () => {
    expect((await follow({ path: 'd' }, { 'd/.gitkeep': '' })).found).toEqual([]);
  });

  it('leaves out what Argo CD never applies, and the rest keeps its lines', async () => {
    const hooks = [
      'helm.sh/hook: test',
      'helm.sh/hook: "test, pre-install"',
      'argocd.argoproj.io/hook: Skip',
      'helm.sh/hook: post-delete',
    ];
    const text = hooks.map((hook, index) => map(`m${index}`, `{${hook}}`)).join('---\n');
    const { objects } = await follow({ path: 'd' }, { 'd/a.yaml': text });
    expect(objects.map(({ id, written }) => `${id.name} ${lineOf(written.placeOf(['kind']))}`)).toEqual([
      'm1 d/a.yaml:8',
      'm3 d/a.yaml:20',
    ]);
  });

  it("takes argocd-vault-plugin's placeholders for unknown values", async () => {
    const { files, objects } = await follow(
      { path: 'd' },
      { 'd/a.yaml': `${map('a')}data:\n  a: <path:kv/shop#key>\n  b: <b>` },
    );
    const [, name] = /^\$\{(\w+)\}$/.exec(objects[0].object.data.a);
    expect([files[0].unknowns.isPlaceholder(name), objects[0].object.data.b]).toEqual([true, '<b>']);
  });
});

describe('a Kustomize source', () => {
  const own = `images: [{name: web, newName: r/web, newTag: "1"}, {name: db, newTag: "1"}]
replicas: [{name: web, count: 1}, {name: db, count: 1}]
commonLabels: {team: a}
labels: [{pairs: {tier: a}, includeTemplates: true}]
patches: [{path: a.yaml}]
components: [../c/one]`;
  const files = { 'k/kustomization.yaml': own, 'c/one/kustomization.yaml': '', 'c/two/kustomization.yaml': '' };
  const db = { name: 'db', newTag: '1' };

  it.each([
    [
      { namePrefix: 'a-', namespace: 'b' },
      { namePrefix: 'a-', namespace: 'b' },
    ],
    [{ images: ['web:2'] }, { images: [db, { name: 'web', newTag: '2' }] }],
    [{ images: ['web=*:$ARGOCD_APP_NAME'] }, { images: [db, { name: 'web', newName: 'r/web', newTag: 'shop' }] }],
    [
      { images: ['web=r:5000/w:*@sha256:ab'] },
      { images: [db, { name: 'web', newName: 'r:5000/w', newTag: '1', digest: 'sha256:ab' }] },
    ],
    [
      { replicas: [{ name: 'web', count: '3' }] },
      {
        replicas: [
          { name: 'db', count: 1 },
          { name: 'web', count: 3 },
        ],
      },
    ],
    [
      { commonLabels: { team: '${ARGOCD_APP_NAMESPACE}' }, forceCommonLabels: true },
      { commonLabels: { team: 'prod' } },
    ],
    [
      { commonLabels: { team: 'b' }, labelWithoutSelector: true, labelIncludeTemplates: true },
      { labels: [{ pairs: { tier: 'a', team: 'b' }, includeTemplates: true }] },
    ],
    [{ commonAnnotations: { a: '$b' } }, { commonAnnotations: { a: '$b' } }],
    [{ commonAnnotations: { a: '$b$$' }, commonAnnotationsEnvsubst: true }, { commonAnnotations: { a: '$' } }],
    [{ patches: [{ path: 'b.yaml' }] }, { patches: [{ path: 'a.yaml' }, { path: 'b.yaml' }] }],
    [
      { components: ['../c/none', '../c/two'], ignoreMissingComponents: true },
      { components: ['../c/one', '../c/two'] },
    ],
    [{ components: ['../c/*'] }, { components: ['../c/one', '../c/two'] }],
  ])('edits the kustomization by %j', async (kustomize, expected) => {
    const { builds, found } = await follow({ path: 'k', kustomize }, files);
    expect(found).toEqual([]);
    for (const [key, value] of Object.entries(expected)) expect(builds[0].kustomization.value[key]).toEqual(value);
  });

  it.each([
    [{ images: ['web'] }, 'input/render-failed spec.source.kustomize.images[0]'],
    [{ replicas: [{ name: 'web', count: 'two' }] }, 'input/render-failed spec.source.kustomize.replicas[0].count'],
    [{ commonLabels: { team: 'b' } }, 'input/render-failed spec.source.kustomize.commonLabels[team]'],
    [
      { commonLabels: { a: 'b' }, labelIncludeTemplates: true },
      'input/render-failed spec.source.kustomize.labelIncludeTemplates',
    ],
    [{ components: ['../c/none'] }, 'gitops/path spec.source.kustomize.components[0]'],
  ])('refuses %j', async (kustomize, expected) => {
    expect(await follow({ path: 'k', kustomize }, files)).toMatchObject({ found: [expected], builds: [] });
  });
});

describe('a Helm source', () => {
  const files = {
    ...CHART,
    'chart/a.yaml': 'from: a',
    'env/b.yaml': 'from: b',
    'env/list.txt': '- a',
    'env/c.yaml': 'from: c',
    'env/shop.txt': '{a,b}\\',
  };
  const layersOf = ({ builds }) => builds[0].values.map(({ value }) => value.from).join(' ');

  it.each([
    [{ valueFiles: ['a.yaml', '/env/b.yaml', '../env/c.yaml', 'a.yaml'], values: 'from: text' }, 'a b c text'],
    [{ valueFiles: ['../env/*.yaml', 'a.yaml', '../env/b.yaml'] }, 'c a b'],
    [{ valueFiles: ['none.yaml', 'none/*', 'a.yaml'], ignoreMissingValueFiles: true }, 'a'],
    [{ values: 'from: [', valuesObject: { from: 'object' } }, 'object'],
    [{ values: '# nothing yet', valueFiles: ['a.yaml'] }, 'a'],
  ])('with %j gets the values %s', async (helm, expected) => {
    expect(layersOf(await follow({ path: 'chart', helm }, files))).toBe(expected);
  });

  it('sets parameters as Argo CD spells them', async () => {
    const parameters = [
      { name: 'a', value: 'lost' },
      { name: 'a', value: 'x,y\\,$ARGOCD_APP_SOURCE_PATH$OTHER-${ENV}' },
      { name: 'b', value: '{1,2}', forceString: true },
    ];
    const fileParameters = [{ name: 'c', path: '/env/$ARGOCD_APP_NAME.txt' }];
    const { builds } = await follow({ path: 'chart', helm: { parameters, fileParameters } }, files, UNKNOWN);
    expect(builds[0].settings.map(({ flag, name, value }) => `${flag} ${name}=${value.value}`)).toEqual([
      'set a=x\\,y\\,chart-${ENV}',
      'set-string b={1,2}',
      'set-string c=\\{a\\,b}\\\\',
    ]);
    expect(builds[0]).toMatchObject({ release: 'shop', namespace: 'prod', mode: 'template' });
  });

  it('has a placeholder for each value that SOPS has encrypted', async () => {
    const secrets = 'host: db\nword: ENC[AES256_GCM,data:YQ==,iv:Yg==,tag:Yw==,type:str]\nsops: {version: 3.9.0}';
    const withFile = (name) =>
      follow({ path: 'chart', helm: { valueFiles: [name] } }, { ...files, 'chart/s.yaml': secrets });
    for (const name of ['s.yaml', 'secrets://s.yaml', 'secrets+age-import:///keys/key.txt?s.yaml']) {
      const [{ values, unknowns }] = (await withFile(name)).builds;
      expect(values[0].value).toEqual({ host: 'db', word: '${SECRET_VALUE_1}' });
      expect(unknowns.isPlaceholder('SECRET_VALUE_1')).toBe(true);
    }
    expect((await withFile('secrets://a.yaml')).found).toEqual(['input/not-rendered spec.source.helm.valueFiles[0]']);
  });

  it('passes its other options on', async () => {
    const helm = {
      kubeVersion: '1.30',
      apiVersions: ['a/v1'],
      skipCrds: true,
      skipTests: true,
      skipSchemaValidation: true,
    };
    expect((await follow({ path: 'chart', helm }, files)).builds).toMatchObject([
      { kubeVersion: '1.30', apiVersions: ['a/v1'], skipsCrds: true, skipsHooks: 'tests', skipsSchema: true },
    ]);
  });

  it.each([
    [{ valueFiles: ['aa.yaml'] }, 'gitops/path spec.source.helm.valueFiles[0]'],
    [{ valueFiles: ['none/*'] }, 'gitops/path spec.source.helm.valueFiles[0]'],
    [{ valueFiles: ['../../a.yaml'], ignoreMissingValueFiles: true }, 'gitops/path spec.source.helm.valueFiles[0]'],
    [{ valueFiles: ['../env/list.txt'] }, 'gitops/values spec.source.helm.valueFiles[0]'],
    [{ valueFiles: ['https://user:word@a.example/a.yaml'] }, 'input/not-rendered spec.source.helm.valueFiles[0]'],
    [{ valueFiles: ['${ENV}.yaml'] }, 'input/not-rendered spec.source.helm.valueFiles[0]'],
    [{ values: 'a: [' }, 'gitops/values spec.source.helm.values'],
    [{ values: '- a' }, 'gitops/values spec.source.helm.values'],
    [{ fileParameters: [{ name: 'a', path: 'none' }] }, 'gitops/path spec.source.helm.fileParameters[0].path'],
  ])('gives no certain objects with %j', async (helm, expected) => {
    const rendered = { source: new Source('a.yaml', map('a')), path: 'a.yaml' };
    const builder = { helm: async () => ({ files: [rendered], inputs: [], failures: [] }) };
    const { found, files: given, findings } = await follow({ path: 'chart', helm }, files, { ...UNKNOWN, builder });
    expect({ found, inDoubt: given.map(({ unknowns }) => unknowns.mayBeRewritten) }).toEqual({
      found: [expected],
      inDoubt: expected.startsWith('input/not-rendered') ? [true] : [],
    });
    expect(findings[0].message).not.toContain('word');
  });

  const remote = (...valueFiles) => [
    { repoURL: CHARTS, chart: 'db', targetRevision: '1.x', helm: { valueFiles } },
    { ref: 'values' },
  ];

  it('checks the files of a ref even if the chart is not at hand', async () => {
    const { found, findings, inputs } = await followAll(
      remote('own.yaml', '$values/env/b.yaml', '$values/env/d/e.yaml', '$value/a'),
      files,
    );
    expect(found).toEqual([
      'input/not-rendered spec.sources[0].repoURL',
      'gitops/path spec.sources[0].helm.valueFiles[2]',
      'gitops/path spec.sources[0].helm.valueFiles[3]',
    ]);
    expect(findings.map(({ isNotRendered }) => isNotRendered)).toEqual([true, false, false]);
    expect(findings[2].message).toContain('did you mean "$values"?');
    expect(inputs).toEqual(['env/b.yaml']);
  });

  const DIGEST = `sha256:${'a'.repeat(64)}`;
  it.each([
    [
      { repoURL: `${CHARTS}/`, chart: 'db', targetRevision: '1.x' },
      { kind: 'chart', url: CHARTS, name: 'db', version: '1.x' },
    ],
    [
      { repoURL: 'r.example/all', chart: 'db', targetRevision: '1.0.0' },
      { url: 'oci://r.example/all', name: 'db' },
    ],
    [
      { repoURL: 'oci://r.example/all/db', chart: 'db', targetRevision: DIGEST },
      { url: 'oci://r.example/all', name: 'db', digest: DIGEST },
    ],
    [
      { repoURL: 'oci://r.example/a', path: '.', targetRevision: '^1.2' },
      { kind: 'artifact', range: '^1.2' },
    ],
    [
      { repoURL: 'oci://r.example/a', path: '.', targetRevision: 'stable' },
      { kind: 'artifact', tag: 'stable' },
    ],
    [
      { repoURL: 'https://a.example/b', path: '.', tagPrefix: 'db/', targetRevision: 'v1.0.0' },
      { kind: 'git', revision: { text: 'db/v1.0.0' } },
    ],
  ])('asks for what %j names', async (source, address) => {
    expect((await follow(source, files)).addresses).toMatchObject([address]);
  });
});

describe('an Application', () => {
  const withSpec = (spec, more = '', options = {}) =>
    followArgo(
      { 'app.yaml': application({ source: { repoURL: REPO, path: 'd' }, ...spec }) + more, 'd/a.yaml': map('a') },
      options,
    );

  it('lets a later source win an object', async () => {
    const { objects } = await followAll([{ path: 'one' }, { path: 'two' }], {
      'one/a.yaml': `${map('a')}---\n${map('b')}`,
      'two/a.yaml': map('a'),
    });
    expect(objects.map(({ id, file }) => `${id.namespace}/${id.name} ${file.path}`)).toEqual([
      'prod/b one/a.yaml',
      'prod/a two/a.yaml',
    ]);
  });

  it('leads to the destination for the namespace of an object that has none', async () => {
    const text = `apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec:\n  source: {repoURL: "${REPO}", path: d}\n  destination:\n    namespace: Bad`;
    const { objects } = await followArgo({ 'app.yaml': text, 'd/a.yaml': map('a') });
    const lines = ['namespace', 'name'].map((key) => lineOf(objects[0].trace().placeOf(['metadata', key])));
    expect(lines).toEqual(['app.yaml:6', undefined]);
  });

  it('refuses a ref that is there twice', async () => {
    expect((await followAll([{ ref: 'a' }, { ref: 'a' }])).found).toEqual(['gitops/source spec.sources[1].ref']);
  });

  it.each([
    [[], 'Argo CD, client-side'],
    [['ServerSideApply=true'], 'Argo CD'],
    [['Replace=true'], 'Argo CD'],
  ])('with the sync options %j is installed by %s', async (syncOptions, installer) => {
    expect((await withSpec({ syncPolicy: { syncOptions } })).files).toMatchObject([{ installer }]);
  });

  it.each([
    [{ name: 'in-cluster' }, undefined],
    [{ name: 'hub' }, undefined],
    [{ name: 'edge' }, 'edge'],
    [{ server: 'https://edge.example/' }, 'edge'],
    [{ server: 'https://user:word@other.example' }, 'https://other.example'],
  ])('for %j goes to %s', async (destination, expected) => {
    const secrets = clusterSecret('hub', LOCAL.server) + clusterSecret('edge', 'https://edge.example');
    expect((await withSpec({ destination }, secrets)).outcomes[0].destination).toBe(expected);
  });

  it('needs either the name or the server of a cluster', async () => {
    expect((await withSpec({ destination: { ...LOCAL, name: 'a' } })).found).toEqual([
      'gitops/source spec.destination.name',
    ]);
    expect((await withSpec({ destination: {} })).found).toEqual(['gitops/source spec.destination']);
  });

  it.each([
    ['default', ['store'], true, []],
    ['store', ['store'], true, []],
    ['stor', [], true, ['maybe gitops/source spec.project']],
    ['defualt', [], true, ['gitops/source spec.project']],
    ['team2', ['team1'], true, ['maybe gitops/source spec.project']],
    ['team-2', ['team'], true, ['maybe gitops/source spec.project']],
    ['team-b', ['team-a'], true, ['maybe gitops/source spec.project']],
    ['teamb', ['teama'], true, ['maybe gitops/source spec.project']],
    ['stor', ['store'], true, ['gitops/source spec.project']],
    ['stor', ['store'], false, ['maybe gitops/source spec.project']],
    ['billing', ['store'], true, ['maybe gitops/source spec.project']],
  ])('in the project %s, among %j (complete: %s)', async (project, declared, isComplete, expected) => {
    const projects = declared.map((name) => argoObject('AppProject', {}, name)).join('');
    expect((await withSpec({ project }, projects, { isComplete })).found).toEqual(expected);
  });
});
