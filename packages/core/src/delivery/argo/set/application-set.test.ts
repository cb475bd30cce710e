import { describe, expect, it } from 'vitest';
import { argoObject, clusterSecret, followArgo, lineOf, REPO } from '../../../../test/argo.js';
import { embeddedIn } from '../../../manifest/embedded.js';
import { LIMITS } from '../../../manifest/limits.js';

const FILES = {
  'apps/Web_1/config.json': '{"cluster": {"size": 1000000, "zones": ["a"]}}',
  'apps/db/config.json': '[{"cluster": {"size": 1}}]',
  'apps/db/old/notes.txt': '',
  'apps/.hidden/notes.txt': '',
  'odd/text.json': '"text"',
};
const SECRETS =
  clusterSecret('Edge 1', 'https://edge.example', { env: 'prod' }) + clusterSecret('lab', 'https://lab.example');
const list = (...elements) => ({ list: { elements } });
const folders = (path, more = {}) => ({ git: { repoURL: REPO, directories: [{ path }], ...more } });
const configs = (path, more = {}) => ({ git: { repoURL: REPO, files: [{ path }], ...more } });
const matrix = (...generators) => ({ matrix: { generators } });
const generate = (generators, name, spec = {}, more = '') =>
  followArgo({
    'app.yaml': argoObject('ApplicationSet', { generators, template: { metadata: { name } }, ...spec }) + more,
    ...FILES,
  });

describe("an ApplicationSet's generators", () => {
  const exclusion = { directories: [{ path: 'apps/d?', exclude: true }, { path: 'apps/*' }] };
  const selector = { matchExpressions: [{ key: 'a', operator: 'NotIn', values: ['https://2'] }] };
  const merge = {
    mergeKeys: ['a'],
    generators: [list({ a: '1', b: 'x' }, { a: '2', b: 'x' }), list({ a: '2', b: 'y' }, { a: '3', b: 'z' })],
  };

  it.each([
    ['a list', list({ a: '1', values: { b: '2' } }), '{{a}}-{{ values.b }}', '1-2'],
    ['a list in YAML', { list: { elementsYaml: '- a: b' } }, '{{a}}', 'b'],
    [
      'folders',
      folders('apps/*'),
      '{{path}} {{path[0]}} {{path.basenameNormalized}}',
      'apps/Web_1 apps web-1|apps/db apps db',
    ],
    ['an exclusion', folders('', exclusion), '{{path.basename}}', 'Web_1'],
    [
      'a prefix and values',
      folders('apps/db', { pathParamPrefix: 'p', values: { v: '<{{p.path}}>' } }),
      '{{values.v}}',
      '<apps/db>',
    ],
    ['files', configs('apps/*/config.json'), '{{cluster.size}} {{path.filename}}', '1e+06 config.json|1 config.json'],
    ['a list in a file', configs('apps/W*/config.json'), '{{cluster.zones.0}}', 'a'],
    ['a selector', { ...list({ a: 'https://1' }, { a: 'https://2' }), selector }, '{{a}}', 'https://1'],
    [
      'a matrix',
      matrix(list({ a: 'db' }, { a: 'none' }), folders('apps/{{a}}/*', { values: { v: '{{a}}{{path[2]}}' } })),
      '{{values.v}}',
      'dbold',
    ],
    ['a merge', { merge }, '{{a}}{{b}}', '1x|2y'],
    ['a merge in a matrix', matrix({ merge }, list({ c: '{{b}}!' })), '{{c}}', 'x!|y!'],
    ['all clusters', { clusters: {} }, '{{nameNormalized}}', 'edge-1|lab|in-cluster'],
    [
      'some clusters',
      { clusters: { selector: { matchLabels: { env: 'prod' } } } },
      '{{server}} {{metadata.labels.env}}',
      'https://edge.example prod',
    ],
  ])('give rows for %s', async (_, generator, name, expected) => {
    const { names, found } = await generate([generator], name, {}, SECRETS);
    expect([names.join('|'), found]).toEqual([expected, []]);
  });

  it.each([
    ['folders', folders('apps/db', { pathParamPrefix: 'p' }), '{{ .p.path.path }}', 'apps/db'],
    [
      'clusters',
      { clusters: { selector: { matchLabels: { env: 'prod' } }, values: { v: '{{.metadata.labels.env}}' } } },
      '{{.values.v}}',
      'prod',
    ],
    [
      'a matrix, where the first wins',
      matrix(list({ m: { a: '1' } }), list({ m: { a: '2', b: '3' } })),
      '{{.m.a}}{{.m.b}}',
      '13',
    ],
  ])('give nested rows with goTemplate for %s', async (_, generator, name, expected) => {
    const { names, found } = await generate([generator], name, { goTemplate: true }, SECRETS);
    expect([names, found]).toEqual([[expected], []]);
  });

  it.each([
    ['one that asks a service', { pullRequest: {} }, 'input/not-rendered spec.generators[1].pullRequest'],
    [
      'clusters that are not at hand',
      { clusters: { selector: { matchLabels: { a: 'b' } } } },
      'input/not-rendered spec.generators[1].clusters',
    ],
    [
      'another repository',
      folders('*', { repoURL: 'https://a.example' }),
      'input/not-rendered spec.generators[1].git.repoURL',
    ],
    ['a misspelt one', { lists: {} }, 'input/render-failed spec.generators[1].lists'],
    ['a number in a list', list({ a: 1 }), 'input/render-failed spec.generators[1].list.elements[0].a'],
    ['a pattern with no match', folders('aps/*'), 'maybe gitops/path spec.generators[1].git.directories[0].path'],
    ['a file with no map', configs('odd/*.json'), 'input/render-failed spec.generators[1].git.files[0].path'],
    ['a matrix of one', matrix(list()), 'input/render-failed spec.generators[1].matrix.generators'],
    [
      'a clash in a matrix',
      matrix(list({ a: '1' }), list({ a: '2' })),
      'input/render-failed spec.generators[1].matrix.generators[1]',
    ],
    [
      'a repeated merge key',
      { merge: { mergeKeys: ['a'], generators: [list({ a: '1' }, { a: '1' }), list()] } },
      'input/render-failed spec.generators[1].merge.generators[0]',
    ],
    ['a repeated name', list({ a: 'first' }), 'gitops/variable spec.template.metadata.name'],
    ['an empty name', list({ a: '' }), 'gitops/variable spec.template.metadata.name'],
    ['a missing parameter', list({ b: '' }), 'gitops/variable spec.template.metadata.name'],
  ])('have one finding for %s, and the others still count', async (_, generator, expected) => {
    expect(await generate([list({ a: 'first' }), generator], '{{a}}')).toMatchObject({
      names: ['first'],
      found: [expected],
    });
  });

  it.each([
    ['any folder for a parameter', { pullRequest: {} }, ['charts/a', 'deep/er/b']],
    [
      'those of its git generator for the path',
      matrix({ git: { repoURL: REPO, directories: [{ path: 'charts/*' }] } }, { pullRequest: {} }),
      ['charts/a'],
    ],
  ])('render %s, with the values that are no templates', async (_, generator, charts) => {
    const source = { repoURL: REPO, path: '{{path}}', helm: { valuesObject: { a: '{{number}}', b: 1 } } };
    const set = argoObject('ApplicationSet', { generators: [generator], template: { spec: { source } } });
    const { builds } = await followArgo({
      'app.yaml': set + argoObject('Application', { source: { repoURL: REPO, path: 'charts/followed' } }),
      'charts/a/Chart.yaml': '',
      'charts/a/charts/sub/Chart.yaml': '',
      'charts/followed/Chart.yaml': '',
      'deep/er/b/Chart.yaml': '',
      'root/Chart.yaml': '',
      'root/templates/set.yaml': set,
    });
    expect(builds.map(({ chart }) => chart).sort()).toEqual(charts);
    expect(builds[0].values.map(({ value }) => value)).toEqual([{ b: 1 }]);
  });

  it.each([
    ['values', { clusters: { values: { v: '{{metadata.labels.env}}' } } }, 'spec.template'],
    [
      'a matrix',
      matrix({ clusters: {} }, list({ values: { v: '{{metadata.labels.env}}' } })),
      'spec.generators[0].matrix.generators[1].list',
    ],
  ])(
    "warn once if the local cluster's labels are needed in %s, and go on with the others",
    async (_, generator, field) => {
      const secret = clusterSecret('edge', 'https://edge.example', { env: 'prod' });
      expect(await generate([generator], '{{values.v}}', {}, secret)).toMatchObject({
        names: ['prod'],
        found: [`input/not-rendered ${field}`],
      });
    },
  );

  it('stop at the limit', async () => {
    const many = (key) =>
      list(...Array.from({ length: Math.sqrt(LIMITS.generatedApplications) + 1 }, (_, at) => ({ [key]: `${at}` })));
    const { names, found } = await generate([matrix(many('a'), many('b'))], '{{a}}-{{b}}');
    expect({ names, found }).toEqual({ names: [], found: ['input/limit spec.generators[0].matrix'] });
  });

  it("doubt what only git's own kind of pattern matches, unless the setting is at hand", async () => {
    const doubts = async (more) =>
      (await generate([configs('apps/*.json')], '{{path}}', {}, more)).files.map(({ unknowns }) => Boolean(unknowns));
    const settings = (value) =>
      JSON.stringify({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'argocd-cmd-params-cm' },
        data: { 'applicationsetcontroller.enable.new.git.file.globbing': value },
      });
    expect([await doubts(''), await doubts(settings('false')), await doubts(settings('true'))]).toEqual([
      [true, true],
      [false, false],
      [],
    ]);
  });

  it('do not demand labels of the local cluster, whose Secret may be elsewhere', async () => {
    expect((await generate([{ clusters: {} }], '{{metadata.labels.env}}')).found).toEqual([
      'input/not-rendered spec.template.metadata.name',
    ]);
  });
});

describe("an ApplicationSet's template", () => {
  const withSpec = (spec, more = {}) =>
    generate([list({ name: 'a', size: '1' })], '', { template: { metadata: { name: 'a' }, spec }, ...more });
  const inValues = (text) => ({ source: { helm: { values: text } } });

  it.each([
    [{ source: { path: '{{nmae}}' } }, 'gitops/variable spec.template.spec.source.path', 'did you mean "name"?'],
    [{ project: '{{.name}}' }, 'gitops/variable spec.template.spec.project', 'goTemplate: true'],
    [{ project: '{{name}}-{{size' }, 'gitops/variable spec.template.spec.project', 'has no "}}"'],
    [inValues('a: {{sise}}'), 'maybe gitops/variable spec.template.spec.source.helm.values', 'did you mean "size"?'],
  ])('has a finding for %j', async (spec, expected, words) => {
    expect(await withSpec(spec)).toMatchObject({
      found: [expected],
      findings: [{ message: expect.stringContaining(words) }],
    });
  });

  it('keeps the braces that are meant for other tools', async () => {
    const { objects, found } = await withSpec(inValues('{{name}} {{ .Release.Name }} {{instance}} {{ end }}'));
    expect([objects[0].object.spec, found]).toEqual([inValues('a {{ .Release.Name }} {{instance}} {{ end }}'), []]);
  });

  it("gives way to a generator's own, and then to the patch, which cannot change the project", async () => {
    const own = { metadata: { labels: { '{{a}}': 'own' } }, spec: { project: '', source: { path: 'own' } } };
    const template = {
      metadata: { name: 'a', namespace: 'other' },
      spec: { project: 'p', source: { path: 'base', repoURL: 'r', ref: 'x' } },
    };
    const templatePatch = 'spec: {project: q, source: {ref: null, chart: "{{a}}"}}';
    const { objects } = await generate([{ list: { elements: [{ a: 'b' }], template: own } }], '', {
      template,
      templatePatch,
    });
    expect(objects.map(({ object }) => object)).toEqual([
      {
        apiVersion: 'argoproj.io/v1alpha1',
        kind: 'Application',
        metadata: {
          name: 'a',
          namespace: 'argocd',
          labels: { b: 'own' },
          finalizers: ['resources-finalizer.argocd.argoproj.io'],
        },
        spec: { project: 'p', source: { path: 'own', repoURL: 'r', chart: 'b' } },
      },
    ]);
  });

  it('leads to the line of a block that is no YAML until it is filled in', async () => {
    const text = `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
spec:
  generators:
    - list:
        elements:
          - port: "80"
            more: "x: 1\\nname: b"
  template:
    metadata: {name: a}
    spec:
      even: |
        port: {{port}}
        name: a-{{port}}
      uneven: |
        {{more}}
        size: {{port}}Gi
        other:
          name: b`;
    const { objects } = await followArgo({ 'app.yaml': text.replaceAll('\n', '\r\n') });
    const lineIn = (block, key) => lineOf(embeddedIn(objects[0].written.at('spec', block)).placeOf([key]));
    expect([lineIn('even', 'port'), lineIn('even', 'name')]).toEqual(['app.yaml:7', 'app.yaml:14']);
    // A line that the template has too, but that a parameter gave, leads only to the block.
    expect([lineIn('uneven', 'size'), lineIn('uneven', 'name')]).toEqual(['app.yaml:17', 'app.yaml:15']);
  });

  it('leads to the parameter that is all of a field, and else to the template', async () => {
    const text = `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: a}
spec:
  generators:
    - git: {repoURL: "${REPO}", files: [{path: a/config.yaml}]}
  template:
    metadata:
      name: x-{{team.name}}
    spec:
      project: "{{team.name}}"
      source:
        path: "{{path}}"`;
    const { objects, inputs } = await followArgo({ 'app.yaml': text, 'a/config.yaml': 'team:\n  name: b' });
    const fields = [
      ['metadata', 'name'],
      ['spec', 'project'],
      ['spec', 'source', 'path'],
      ['spec', 'source', 'none'],
    ];
    expect(fields.map((field) => lineOf(objects[0].written.placeOf(field)))).toEqual([
      'app.yaml:9',
      'a/config.yaml:2',
      'app.yaml:13',
      'app.yaml:12',
    ]);
    expect(inputs).toEqual(['a/config.yaml']);
  });
});
