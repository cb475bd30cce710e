// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are placeholders
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { checkRepository, ORIGIN, repository } from '../../test/gitops.js';
import { PATH } from '../../test/renderers.js';

/** The options start on line 9. */
const application = (name, path, options = '') => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: ${name}, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: ${name}}
  source:
    repoURL: ${ORIGIN}
    path: ${path}
    ${options}
  project: default
`;
const unfollowedSet = (name, path, options) => `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: ${name}}
spec:
  generators: [{pullRequest: {}}]
  template:
    metadata: {name: "{{branch}}"}
    spec:
      destination: {name: in-cluster, namespace: "{{branch}}"}
      source: {repoURL: "${ORIGIN}", path: "${path}", ${options}}
      project: default
`;
const map = (name, rest = '') => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}\n`;
const chart = (folder, template) => ({
  [`${folder}/Chart.yaml`]: 'apiVersion: v2\nname: web\nversion: 1.0.0',
  [`${folder}/templates/a.yaml`]: template,
});
const user = `apiVersion: v1
kind: Pod
metadata: {name: user, namespace: plain}
spec:
  containers: [{name: a, image: a, envFrom: [{configMapRef: {name: given}}, {configMapRef: {name: nowhere}}]}]
`;
const foundIn = async (...args) => (await checkRepository(...args)).found.sort();

describe.runIf(PATH)('a source of Argo CD', () => {
  it('that a plugin renders is checked as far as no plugin could cure it', async () => {
    const cwd = repository({
      'plain.yaml': application('plain', 'plain', 'plugin: {}'),
      'plain/sub/slip.yaml': map('slip', 'daat: {}'),
      'plain/given.yaml': map('given', 'immutable: ${FIXED}'),
      'plain/filled.yaml': map('filled', 'immutable: $FIXED'),
      'plain/template.yaml': map('template', '{{ if .x }}\ndata: {}\n{{ end }}'),
      'built.yaml': application('built', 'built', 'plugin: {}'),
      'built/kustomization.yaml': 'resources: [a.yaml, generated.yaml]',
      'built/a.yaml': map('a', 'daat: {}'),
      'failing.yaml': application('failing', 'failing', 'plugin: {}'),
      ...chart('failing', '{{ required "a host" .Values.host }}'),
      'dotted.yaml': application('a.b', 'dotted', 'plugin: {}').replace('namespace: a.b', 'namespace: a'),
      ...chart('dotted', 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: {{ .Release.Name }}'),
      'user.yaml': application('user', 'user'),
      'user/pod.yaml': user,
    });
    expect(await foundIn({}, ['.'], { cwd })).toEqual([
      'error kubernetes/unknown-field daat built/a.yaml:5',
      'error kubernetes/unknown-field daat plain/sub/slip.yaml:5',
      'warning input/not-rendered spec.source.plugin built.yaml:9',
      'warning input/not-rendered spec.source.plugin dotted.yaml:9',
      'warning input/not-rendered spec.source.plugin failing.yaml:9',
      'warning input/not-rendered spec.source.plugin plain.yaml:9',
      'warning kubernetes/type immutable plain/filled.yaml:5',
      'warning references/config-map spec.containers[0].envFrom[1].configMapRef.name user/pod.yaml:5',
    ]);
    expect(await foundIn({}, ['built/a.yaml'], { cwd })).toContain(
      'error kubernetes/unknown-field daat built/a.yaml:5',
    );
  });

  it('whose values or clusters are not known gives only the errors that are certain', async () => {
    const remote = 'helm: {valueFiles: ["https://values.example/a.yaml"]}';
    const cwd = repository({
      'slip.yaml': application('slip', 'slip', remote),
      ...chart('slip', map('a', 'daat: {}')),
      'failing.yaml': application('failing', 'failing', remote),
      ...chart('failing', '{{ required "a host" .Values.host }}'),
      'charts.yaml': unfollowedSet('charts', 'charts/{{folder}}', 'helm: {valuesObject: {host: "{{branch}}"}}'),
      ...chart('charts/deep/failing', '{{ required "a host" .Values.host }}'),
      ...chart('charts/slip', map('a', 'daat: {}')),
      ...chart('charts/twin', map('a')),
      'patched.yaml': unfollowedSet(
        'patched',
        'base',
        'kustomize: {patches: [{target: {name: b}, patch: "[{op: remove, path: /immutable}]"}]}',
      ),
      'base/kustomization.yaml': 'resources: [b.yaml]',
      'base/b.yaml': map('b', 'immutable: PLACEHOLDER'),
    });
    expect(await foundIn({}, ['.'], { cwd })).toEqual([
      'error kubernetes/unknown-field daat charts/slip/templates/a.yaml:5',
      'error kubernetes/unknown-field daat slip/templates/a.yaml:5',
      'warning input/not-rendered spec.generators[0].pullRequest charts.yaml:5',
      'warning input/not-rendered spec.generators[0].pullRequest patched.yaml:5',
      'warning input/not-rendered spec.source.helm.valueFiles[0] failing.yaml:9',
      'warning input/not-rendered spec.source.helm.valueFiles[0] slip.yaml:9',
    ]);
    const named = await checkRepository({}, ['failing/templates/a.yaml', 'charts/deep/failing'], { cwd });
    expect(named.found.sort()).toEqual([
      'warning input/not-rendered spec.generators[0].pullRequest charts.yaml:5',
      'warning input/not-rendered spec.source.helm.valueFiles[0] failing.yaml:9',
    ]);
  });

  it("that lacks its values leaves the chart's environments to be followed", async () => {
    const found = await foundIn({
      ...chart('boot', application('apps', 'apps', 'helm: {valueFiles: ["values-{{ .Values.env }}.yaml"]}')),
      'boot/values.yaml': 'env:',
      ...chart('apps', `${application('web', '{{ .Values.path }}')}# {{ .Files.Get "notes" }}`),
      'apps/values.yaml': 'path: other',
      'apps/values-prod.yaml': 'path: gone',
    });
    expect(found).toContain('error gitops/path spec.source.path apps/values-prod.yaml:1');
  });

  it('gives the last of two Applications with one name', async () => {
    const found = await foundIn({
      'root.yaml': application('root', 'apps'),
      'apps/a.yaml': application('web', 'gone'),
      'apps/b.yaml': application('web', 'web'),
      'web/a.yaml': map('a', 'daat: {}'),
    });
    expect(found).toEqual([
      'error kubernetes/unknown-field daat web/a.yaml:5',
      'warning input/duplicate-object metadata.name apps/b.yaml:3',
    ]);
  });

  it('has its faults at the lines to mend', async () => {
    const labels = '  labels:\n    release: {{ .Release.Name }}\n    {{- toYaml .Values.labels | nindent 4 }}';
    const found = await foundIn({
      'name.yaml': application('name', 'labelled', 'helm: {releaseName: Not_One}'),
      'label.yaml': application('a', 'labelled', 'helm: {valuesObject: {labels: {a: b c}}}'),
      ...chart('labelled', map('a', labels)),
      'torn.yaml': application('torn', 'torn'),
      ...chart('torn', map('a', 'data: [')),
      'scaled.yaml': application('scaled', 'base', 'kustomize: {replicas: [{name: nope, count: 1}]}'),
      'plain.yaml': application('plain', 'base', 'directory: {recurse: true}'),
      'base/kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources: [b.yaml]',
      'base/b.yaml': map('b'),
    });
    expect(found).toEqual([
      'error gitops/source spec.source.directory base/kustomization.yaml:2',
      'error input/render-failed spec.source.helm.releaseName name.yaml:9',
      'error input/render-failed spec.source.kustomize.replicas[0].name scaled.yaml:9',
      'error input/render-failed spec.source.path torn/templates/a.yaml',
      'error kubernetes/metadata metadata.labels label.yaml:9',
    ]);
  });

  it("leaves a faulty option to the Application's CRD, if that is at hand", async () => {
    const object = (properties) => ({ type: 'object', properties });
    const text = { type: 'string' };
    const source = object({ repoURL: text, path: text, directory: object({ recurse: { type: 'boolean' } }) });
    const schema = object({
      spec: object({ destination: object({ name: text, namespace: text }), source, project: text }),
    });
    const crd = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'applications.argoproj.io' },
      spec: {
        group: 'argoproj.io',
        scope: 'Namespaced',
        names: { kind: 'Application', plural: 'applications' },
        versions: [{ name: 'v1alpha1', served: true, storage: true, schema: { openAPIV3Schema: schema } }],
      },
    };
    const found = await foundIn({
      'crd.json': JSON.stringify(crd),
      'a.yaml': application('a', 'web', 'directory: {recursive: true}'),
      'b.yaml': application('b', 'web', 'directory: {recurse: "true"}'),
      'web/a.yaml': map('a'),
    });
    expect(found).toEqual([
      'error kubernetes/type spec.source.directory.recurse b.yaml:9',
      'error kubernetes/unknown-field spec.source.directory.recursive a.yaml:9',
    ]);
  });
});

describe.runIf(PATH)('what is not checked out', () => {
  const flux = (kind, group, name, spec) =>
    `apiVersion: ${group}\nkind: ${kind}\nmetadata: {name: ${name}, namespace: flux}\nspec: ${spec}\n`;
  const sourceRef = 'sourceRef: {kind: GitRepository, name: own}';

  it('is a warning in a submodule', async () => {
    const cwd = repository({
      '.gitmodules': '[submodule "lib"]\r\n\tpath = lib\r\n\turl = https://git.example/lib.git\r\n',
      'top.yaml': application('top', 'lib'),
      'inner.yaml': application('inner', 'lib/deploy'),
      'other.yaml': application('other', 'library'),
      'values.yaml': application('values', 'chart', 'helm: {valueFiles: [/lib/a.yaml], ignoreMissingValueFiles: true}'),
      ...chart('chart', map('a')),
      'built.yaml': application('built', 'overlay'),
      'overlay/kustomization.yaml': 'resources: [../lib/base]',
      'source.yaml': flux('GitRepository', 'source.toolkit.fluxcd.io/v1', 'own', `{url: "${ORIGIN}", interval: 1h}`),
      'ks.yaml': flux(
        'Kustomization',
        'kustomize.toolkit.fluxcd.io/v1',
        'a',
        `{path: lib/deploy, interval: 1h, prune: true, ${sourceRef}}`,
      ),
      'release.yaml': flux(
        'HelmRelease',
        'helm.toolkit.fluxcd.io/v2',
        'a',
        `{interval: 1h, chart: {spec: {chart: chart, valuesFiles: [lib/a.yaml], ${sourceRef}}}}`,
      ),
    });
    mkdirSync(join(cwd, 'lib'));
    const { findings } = await checkRepository({}, ['.'], { cwd });
    const told = findings.map(({ file, severity, message }) =>
      [file, severity, ...(message.match(/git submodule update|recurseSubmodules/g) ?? [])].join(' '),
    );
    expect(told.sort()).toEqual([
      'inner.yaml warning git submodule update',
      'ks.yaml warning git submodule update recurseSubmodules',
      'other.yaml error',
      'overlay/kustomization.yaml warning git submodule update',
      'release.yaml warning git submodule update recurseSubmodules',
      'top.yaml warning git submodule update',
      'values.yaml warning git submodule update',
    ]);
  });

  it('is a warning outside a sparse checkout, unless git does not have it either', async () => {
    const cwd = scratchFolder({
      'apps/a.yaml': application('a', 'web'),
      'apps/b.yaml': application('b', 'gone'),
      'web/a.yaml': map('a'),
    });
    const git = (command) =>
      execFileSync('git', command.split(' '), { cwd, env: { PATH: process.env.PATH }, stdio: 'pipe' });
    git('init');
    git(`remote add origin ${ORIGIN}`);
    git('add .');
    git('-c user.name=test -c user.email=test@example.com commit -m first');
    git('sparse-checkout set apps');
    expect(await foundIn({}, ['.'], { cwd, env: { PATH: process.env.PATH } })).toEqual([
      'error gitops/path spec.source.path apps/b.yaml:8',
      'warning input/not-rendered spec.source.path apps/a.yaml:8',
    ]);
  });
});
