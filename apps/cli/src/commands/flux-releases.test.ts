import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, generator, HOME, namesOf, release, service, source, store } from '../../test/flux.js';
import { checkRepository } from '../../test/gitops.js';
import { chartFile, PATH } from '../../test/renderers.js';
import { encrypted } from '../../test/sops.js';

const chart = (folder) => ({
  [`${folder}/Chart.yaml`]: chartFile('web'),
  [`${folder}/values.yaml`]: 'name: web\nport: 80\n',
  [`${folder}/templates/service.yaml`]:
    'apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ .Release.Name }}-{{ .Values.name }}\nspec:\n  ports:\n    - port: {{ .Values.port }}\n',
});
const check = (files) => checkRepository({ ...BOOTSTRAP, ...chart('chart'), ...files });
/** The rest starts on line 6. */
const web = (name, rest = '', template = '', version?) =>
  release(
    name,
    `chart: { spec: { chart: ./chart, sourceRef: ${HOME}${template && `, ${template}`} } }\n${rest}`,
    version,
  );
const PORT = 'error kubernetes/ports spec.ports[0].port';

describe.skipIf(!PATH)('a HelmRelease', () => {
  it('names its release, and layers its values, as Flux does', async () => {
    const result = await check({
      'cluster/releases.yaml':
        web('plain', 'targetNamespace: kube-public') +
        web('named', 'releaseName: own\nvaluesFrom: [{ kind: ConfigMap, name: values }]') +
        web('inline', 'valuesFrom: [{ kind: ConfigMap, name: values }]\nvalues: { name: inline }') +
        web('set', 'valuesFrom: [{ kind: ConfigMap, name: values, valuesKey: name, targetPath: name }]') +
        web(
          'files',
          '',
          'ignoreMissingValuesFiles: true, valuesFiles: [chart/values.yaml, env/none.yaml, env/prod.yaml]',
        ),
      'cluster/values.yaml': store('ConfigMap', 'values', 'values.yaml: "name: stored"\nname: path'),
      'env/prod.yaml': 'name: prod',
    });

    expect(result.found).toEqual([]);
    expect(namesOf(result, 'Service')).toEqual([
      'files-prod',
      'inline-inline',
      'kube-public-plain-web',
      'own-stored',
      'set-path',
    ]);
    expect(result.objects.find(({ name }) => name === 'kube-public-plain-web').namespace).toBe('kube-public');
  });

  it('runs its post-renderers, in the old forms too, and adds its common metadata', async () => {
    const mend = '[{ "op": "replace", "path": "/spec/ports/0/port", "value": 80 }]';
    const rendered = (kustomize) => `values: { port: 0 }\npostRenderers: [{ kustomize: ${kustomize} }]`;
    const { found } = await check({
      'cluster/new.yaml': web('new', rendered(`{ patches: [{ target: { kind: Service }, patch: '${mend}' }] }`)),
      'cluster/old.yaml': web(
        'old',
        rendered(`{ patchesJson6902: [{ target: { version: v1, kind: Service, name: old-web }, patch: ${mend} }] }`),
        '',
        'v2beta1',
      ),
      'cluster/labelled.yaml': web('labelled', 'commonMetadata:\n  labels:\n    team: two words'),
    });

    expect(found).toEqual([
      'warning kubernetes/deprecated apiVersion cluster/old.yaml:1',
      expect.stringMatching(/^error \S+ metadata.labels\S* cluster\/labelled.yaml:8$/),
    ]);
  });

  it('checks test hooks, CRDs and the schema only if Flux uses them', async () => {
    const crd = 'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: { name: broken }\n';
    const result = await check({
      'chart/templates/test.yaml': service('{{ .Release.Name }}-test', 80, 'annotations: { helm.sh/hook: test }'),
      'chart/crds/crd.yaml': crd,
      'chart/values.schema.json': '{ "properties": { "name": { "maxLength": 3 } } }',
      'cluster/lax.yaml': web('lax', 'install: { crds: Skip, disableSchemaValidation: true }\nvalues: { name: long }'),
      'cluster/tested.yaml': web('tested', 'install: { crds: Skip }\ntest: { enable: true }\nvalues:\n  name: long'),
    });

    expect(result.found).toEqual(['error gitops/values spec.values.name cluster/tested.yaml:9']);
    expect(namesOf(result, 'Service')).toEqual(['lax-long', 'tested-long', 'tested-test']);
  });

  it('shows no value from a Secret, and is not sure of a release whose values are not at hand', async () => {
    const { found, stdout } = await check({
      'chart/templates/required.yaml': '{{- $_ := required "give a token" .Values.token }}',
      'cluster/secret.yaml': store(
        'Secret',
        'values',
        `plain: "{ name: Hunter_2, token: t, port: 0 }"\nsops: "{ token: '${encrypted()}', sops: { mac: x } }"`,
        'stringData',
      ),
      'cluster/plain.yaml': web('plain', 'valuesFrom: [{ kind: Secret, name: values, valuesKey: plain }]'),
      'cluster/sops.yaml': web('sops', 'valuesFrom: [{ kind: Secret, name: values, valuesKey: sops }]'),
      'cluster/absent.yaml': web('absent', 'valuesFrom: [{ kind: Secret, name: terraform }]'),
      'cluster/one-value.yaml': web(
        'one',
        'valuesFrom: [{ kind: Secret, name: other, optional: true, targetPath: token }]',
      ),
    });

    expect(found.sort()).toEqual([
      expect.stringContaining(PORT),
      'warning gitops/values spec.valuesFrom[0].name cluster/absent.yaml:6',
      expect.stringContaining('warning input/not-rendered spec.chart'),
    ]);
    expect(stdout).not.toContain('Hunter');
  });

  it('reports values that Flux cannot read, even if the chart is not at hand', async () => {
    const remote = (name, reference) =>
      release(
        name,
        `chart: { spec: { chart: ${name}, sourceRef: { kind: HelmRepository, name: charts } } }\nvaluesFrom: [{ ${reference} }]`,
      );
    const { found, findings } = await check({
      'cluster/repository.yaml': source('HelmRepository', 'charts', 'url: https://me:hunter2@charts.example'),
      'cluster/values.yaml': store('ConfigMap', 'values', 'text: just words'),
      'cluster/key.yaml': remote('key', 'kind: ConfigMap, name: values'),
      'cluster/text.yaml': remote('text', 'kind: ConfigMap, name: values, valuesKey: text'),
      'cluster/file.yaml': web('file', '', 'valuesFiles: [values-prod.yaml]'),
    });

    expect(found.filter((line) => line.startsWith('error')).sort()).toEqual([
      'error gitops/path spec.chart cluster/file.yaml:5',
      'error gitops/values spec.valuesFrom[0] cluster/values.yaml:5',
      'error gitops/values spec.valuesFrom[0].valuesKey cluster/key.yaml:6',
    ]);
    const reasons = findings.filter(({ rule }) => rule === 'input/not-rendered').map(({ message }) => message);
    expect(reasons).toEqual(
      ['key', 'text'].map((name) => expect.stringContaining(`https://charts.example/${name} is not at hand`)),
    );
  });

  it('finds its chart through a HelmChart, an ExternalArtifact or a mirror', async () => {
    const referring = (kind) => release(kind.toLowerCase(), `chartRef: { kind: ${kind}, name: web }`);
    const result = await check({
      ...chart('vendor/web'),
      'keelguard.yaml': 'mirrors: { "https://charts.example": vendor, "oci://registry.example/charts": vendor }',
      'env/values.yaml': 'name: merged',
      'cluster/sources.yaml':
        source('HelmChart', 'web', `chart: chart\nsourceRef: ${HOME}`) +
        source('OCIRepository', 'web', 'url: oci://registry.example/charts/web\nref: { tag: 1.0.0 }') +
        source('HelmRepository', 'web', 'url: https://charts.example/') +
        generator(
          'web',
          `sources: [{ alias: git, kind: GitRepository, name: flux-system }]
artifacts:
  - name: web
    copy:
      - { from: "@git/chart/", to: "@artifact/" }
      - { from: "@git/env/values.yaml", to: "@artifact/chart/values.yaml", strategy: Merge }`,
        ),
      'cluster/releases.yaml':
        ['HelmChart', 'OCIRepository', 'ExternalArtifact'].map(referring).join('') +
        release('repository', 'chart: { spec: { chart: web, sourceRef: { kind: HelmRepository, name: web } } }'),
    });

    expect(result.found).toEqual([]);
    expect(namesOf(result, 'Service')).toEqual([
      'externalartifact-merged',
      'helmchart-web',
      'ocirepository-web',
      'repository-web',
    ]);
  });
});
