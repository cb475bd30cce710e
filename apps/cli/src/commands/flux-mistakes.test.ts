// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { execFileSync } from 'node:child_process';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, HOME, kustomization, namesOf, release, service, store } from '../../test/flux.js';
import { checkRepository, ORIGIN } from '../../test/gitops.js';
import { chartFile, PATH } from '../../test/renderers.js';

const check = (files, args?) => checkRepository({ ...BOOTSTRAP, ...files }, args);
const CHART = {
  'chart/Chart.yaml': chartFile('web'),
  'chart/values.yaml': 'port: 80',
  'chart/templates/service.yaml': service('{{ .Release.Name }}', '{{ .Values.port }}'),
};
/** The rest starts on line 6. */
const web = (name, rest) => release(name, `chart: { spec: { chart: ./chart, sourceRef: ${HOME} } }\n${rest}`);
const valuesFrom = (...names) => `valuesFrom: [${names.map((name) => `{ kind: ConfigMap, name: ${name} }`)}]`;
const messagesOf = ({ findings }) => findings.map(({ message }) => message);

describe.skipIf(!PATH)('a file that git ignores', () => {
  it('reaches neither Flux nor Argo CD, unless it is tracked', async () => {
    const folder = (name) => ({
      [`${name}/web.yaml`]: service(name),
      [`${name}/web.dec.yaml`]: service(name, 0),
      [`${name}/local/web.yaml`]: service(name, 0),
      [`${name}/tracked.dec.yaml`]: service(`${name}-tracked`, 0),
    });
    const cwd = scratchFolder({
      ...BOOTSTRAP,
      ...folder('flux'),
      ...folder('argo'),
      '.gitignore': '*.dec.yaml\nlocal/\n',
      'flux/values.dec.yaml': 'no: manifest',
      'cluster/flux.yaml': kustomization('flux', 'flux'),
      'cluster/argo.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: argo, namespace: argocd }
spec:
  project: default
  destination: { name: in-cluster }
  source: { repoURL: "${ORIGIN}", path: argo, directory: { recurse: true } }`,
    });
    const env = { PATH: `${PATH}:${process.env.PATH}`, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
    const git = (...args) => execFileSync('git', args, { cwd, env });
    git('init', '-q', '-b', 'main');
    git('remote', 'add', 'origin', ORIGIN);
    git('add', '-f', 'flux/tracked.dec.yaml', 'argo/tracked.dec.yaml', 'flux/values.dec.yaml');

    const { found } = await checkRepository({}, ['.'], { cwd, env });

    expect(found.sort()).toEqual([
      'error input/render-failed spec.path flux/values.dec.yaml:1',
      'error kubernetes/ports spec.ports[0].port argo/tracked.dec.yaml:6',
      'error kubernetes/ports spec.ports[0].port flux/tracked.dec.yaml:6',
    ]);
  });
});

describe.skipIf(!PATH)('a ConfigMap of values or variables', () => {
  it.each([
    { named: 'cluster/values.yaml', line: 'cluster/values.yaml:6' },
    { named: 'apps/values.yaml', line: 'apps/values.yaml:1' },
  ])('has its release checked when $named is named', async ({ named, line }) => {
    const { found } = await check(
      {
        ...CHART,
        'cluster/values.yaml': store('ConfigMap', 'plain', 'values.yaml: |\n  port: 0'),
        'cluster/all.yaml':
          web('plain', valuesFrom('plain')) + web('made', valuesFrom('made')) + kustomization('apps', 'apps'),
        'apps/values.yaml': 'port: 0\n',
        'apps/kustomization.yaml':
          'namespace: flux-system\nconfigMapGenerator: [{ name: made, files: [values.yaml], options: { disableNameSuffixHash: true } }]',
      },
      [named],
    );

    expect(found).toEqual([`error kubernetes/ports spec.ports[0].port ${line}`]);
  });

  it('is certainly missing only if its name is a slip for one in the same namespace', async () => {
    const stored = (name) => `${store('ConfigMap', name, 'values.yaml: "{}"')}---\n`;
    const result = await check({
      ...CHART,
      'cluster/stores.yaml':
        ['settings', 'shard-1'].map(stored).join('') + stored('faraway').replace('flux-system', 'default'),
      'cluster/apps.yaml': kustomization(
        'apps',
        'apps',
        'postBuild: { substituteFrom: [{ kind: ConfigMap, name: setings }, { kind: Secret, name: setings }] }',
      ),
      'apps/kustomization.yaml': 'namespace: flux-system\nconfigMapGenerator: [{ name: made, literals: [a=b] }]',
      'cluster/hashed.yaml': web('hashed', valuesFrom('made')),
      'cluster/slip.yaml': web('slip', valuesFrom('setings')),
      'cluster/both.yaml': web('both', valuesFrom('settings', 'settings-b')),
      'cluster/series.yaml': web('series', valuesFrom('shard-2')),
      'cluster/elsewhere.yaml': web('elsewhere', valuesFrom('faraway', 'farawy')),
      'cluster/optional.yaml': web('optional', valuesFrom('setings, optional: true')),
    });

    expect(result.found.filter((line) => line.startsWith('error')).sort()).toEqual([
      'error gitops/values spec.valuesFrom[0].name cluster/hashed.yaml:6',
      'error gitops/values spec.valuesFrom[0].name cluster/slip.yaml:6',
      'error gitops/variable spec.postBuild.substituteFrom[0].name cluster/apps.yaml:7',
    ]);
    expect(result.found.filter((line) => line.startsWith('warning gitops/'))).toHaveLength(5);
    expect(messagesOf(result)).toContainEqual(expect.stringMatching(/its generator names it "made-\w{10}"/));
  });
});

describe.skipIf(!PATH)('the source of a Flux object', () => {
  const unsourced = {
    'cluster/a.yaml': kustomization('a', 'apps').replace('sourceRef', 'sourceref'),
    'cluster/b.yaml': kustomization('b', 'apps', '', '{ name: flux-system }'),
    'cluster/c.yaml': release('c', 'chart: { spec: { chart: ./chart } }'),
    'cluster/d.yaml': release('d', `chart: { spec: { sourceRef: ${HOME} } }`),
    'cluster/e.yaml': release('e', 'chartRef: { kind: OCIRepository }'),
    'cluster/f.yaml': release('f', 'values: {}'),
  };
  const withoutSchemas = (files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(/\/v\d/, '/v9')]));

  it('is missed once, by the schema if there is one', async () => {
    const { found, summary } = await check(unsourced);

    expect(found.sort()).toEqual([
      'error gitops/source spec.chart cluster/f.yaml:4',
      'error kubernetes/schema spec.chart.spec.chart cluster/d.yaml:5',
      'error kubernetes/schema spec.chart.spec.sourceRef cluster/c.yaml:5',
      'error kubernetes/schema spec.chartRef.name cluster/e.yaml:5',
      'error kubernetes/schema spec.sourceRef cluster/a.yaml:4',
      'error kubernetes/schema spec.sourceRef.kind cluster/b.yaml:6',
      'error kubernetes/unknown-field spec.sourceref cluster/a.yaml:6',
    ]);
    expect(summary.notRendered).toBe(6);
  });

  it('must be named in full by one that is delivered', async () => {
    const { found, summary } = await check(withoutSchemas(unsourced));

    expect(found.sort()).toEqual([
      'error gitops/source spec.chart cluster/f.yaml:4',
      'error gitops/source spec.chart.spec.chart cluster/d.yaml:5',
      'error gitops/source spec.chart.spec.sourceRef cluster/c.yaml:5',
      'error gitops/source spec.chartRef.name cluster/e.yaml:5',
      'error gitops/source spec.sourceRef.kind cluster/b.yaml:6',
      'error gitops/source spec.sourceref cluster/a.yaml:6',
    ]);
    expect(summary.notRendered).toBe(6);
  });

  it('is worth a warning in one that nothing delivers, unless that may be a patch', async () => {
    const { found } = await checkRepository(
      withoutSchemas({
        'whole.yaml': kustomization('whole', 'apps').replace(/ *sourceRef.*\n/, ''),
        'patch.yaml': release('patch', 'chart: { spec: { version: 1.0.0 } }'),
      }),
    );

    expect(found).toEqual(['warning gitops/source spec.sourceRef whole.yaml:4']);
  });

  it('is this repository if it is the GitRepository of the bootstrap, whatever the path', async () => {
    const { found } = await checkRepository({ 'flux.yaml': kustomization('apps', './does-not-exist') });

    expect(found).toEqual(['error gitops/path spec.path flux.yaml:5']);
  });

  it.each(['OCIRepository', 'Bucket'])('is not at hand if it is the %s of the bootstrap', async (kind) => {
    const { found } = await checkRepository({
      'cluster/apps.yaml': kustomization('apps', 'apps', '', `{ kind: ${kind}, name: flux-system }`),
    });

    expect(found).toEqual(['warning input/not-rendered spec.sourceRef cluster/apps.yaml:6']);
  });
});

describe.skipIf(!PATH)('what Kustomize gets twice', () => {
  it('is reported once, at its line, and the rest is checked', async () => {
    const result = await check({
      'cluster/apps.yaml':
        ['key', 'files', 'file', 'bases'].map((name) => kustomization(name, name)).join('') +
        kustomization('moved', 'moved', 'targetNamespace: default'),
      'key/a.yaml': store('ConfigMap', 'key', 'a: b\na: c'),
      'key/b.yaml': service('beside'),
      'files/a.yaml': service('files'),
      'files/b.yaml': service('files'),
      'file/a.yaml': `${service('file')}---\n${service('file')}`,
      'bases/kustomization.yaml': 'resources: [one, two]',
      'bases/one/kustomization.yaml': 'resources: [a.yaml]',
      'bases/one/a.yaml': service('bases'),
      'bases/two/kustomization.yaml': 'resources: [a.yaml]',
      'bases/two/a.yaml': service('bases'),
      'moved/a.yaml': service('moved'),
      'moved/b.yaml': service('moved').replace('default', 'other'),
    });

    expect(
      result.findings.map(({ severity, file, line, message }) => `${severity} ${file}:${line} ${message}`).sort(),
    ).toEqual([
      'error bases/two/a.yaml:3 the Service "bases" is already defined at bases/one/a.yaml:1, and Kustomize refuses a second one',
      'error file/a.yaml:10 the Service "file" is already defined at file/a.yaml:1, and Kustomize refuses a second one',
      'error files/b.yaml:3 the Service "files" is already defined at files/a.yaml:1, and Kustomize refuses a second one',
      'error key/a.yaml:6 the key "a" appears twice in one map of key/a.yaml, and Kustomize refuses that',
      'error moved/b.yaml:3 once its namespace is replaced, the Service "moved" is already defined at moved/a.yaml:1, and Kustomize refuses a second one',
    ]);
    expect(namesOf(result, 'Service')).toEqual(['bases', 'beside', 'files', 'moved']);
  });
});

describe.skipIf(!PATH)('a message about a variable', () => {
  const withVariables = (apps) =>
    check({
      'cluster/apps.yaml': kustomization('apps', 'apps', 'postBuild: { substitute: { TAG: "1", SIZE: "2" } }'),
      'apps/all.yaml': apps,
    });

  it('says that one which breaks the YAML is not set, and still tells of the others', async () => {
    const result = await withVariables(store('ConfigMap', 'Web', 'image: nginx:${TGA}\nsize: a${SIEZ}'));

    expect(messagesOf(result).sort()).toEqual([
      expect.stringContaining('the name "Web"'),
      expect.stringMatching(/^the variable SIEZ is not set, .*did you mean "SIZE"\?$/),
      expect.stringMatching(/^the variable TGA is not set, .* no longer YAML; did you mean "TAG"\?$/),
    ]);
  });

  it('gives only advice that helps under Flux', async () => {
    const result = await withVariables(
      [
        store('ConfigMap', 'quoted', 'a: "${TAG}"\nb: 3'),
        service('a-$${TAG}'),
        service('b-${TAG}', 80, 'annotations: { kustomize.toolkit.fluxcd.io/substitute: disabled }'),
      ].join('---\n'),
    );

    expect(messagesOf(result)).toEqual([
      expect.stringContaining('a number; Kustomize drops the quotes around a placeholder'),
      expect.stringMatching(/a number; put it in quotes$/),
      expect.stringContaining('(it still holds the placeholder ${TAG}, since it is escaped'),
      expect.stringContaining('(it still holds the placeholder ${TAG}, since the object turns substitution off)'),
    ]);
  });
});
