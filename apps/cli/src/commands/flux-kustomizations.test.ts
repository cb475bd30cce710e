// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, controller, kustomization, namesOf, operated, service, store } from '../../test/flux.js';
import { checkRepository, repository } from '../../test/gitops.js';
import { component, PATH } from '../../test/renderers.js';
import { encrypted, SOPS_KEY } from '../../test/sops.js';
import { keelguard } from '../../test/support.js';

const check = (files, args?) => checkRepository({ ...BOOTSTRAP, ...files }, args);
const PORT = 'error kubernetes/ports spec.ports[0].port';
const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';
const from = (...stores) => `postBuild:\n  substituteFrom: [${stores.map((one) => `{ ${one} }`)}]`;

describe.skipIf(!PATH)('a Flux Kustomization', () => {
  it('generates a kustomization of the YAML files and the kustomizations below its path', async () => {
    const result = await check({
      'cluster/apps.yaml': kustomization(
        'apps',
        '../apps/',
        'namePrefix: a-\nnameSuffix: -z\ntargetNamespace: kube-public',
      ),
      'apps/top.yml': service('top'),
      'apps/comments.yaml': '# Nothing yet.\n',
      'apps/deep/er/file.yaml': service('deep'),
      'apps/own/kustomization.yaml': 'resources: [used.yaml]',
      'apps/own/used.yaml': service('used'),
      'apps/other.json': JSON.stringify({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'json' } }),
      'apps/.sops.yaml': 'creation_rules: []',
      'cluster/empty.yaml': kustomization('empty', 'empty'),
      'empty/README.md': 'Nothing yet.',
    });

    expect(result.found).toEqual([]);
    expect(namesOf(result, 'Service')).toEqual(['a-deep-z', 'a-top-z', 'a-used-z']);
    expect(result.objects.find(({ name }) => name === 'a-top-z').namespace).toBe('kube-public');
  });

  it('fails on YAML that is no manifest, and still checks the files beside it', async () => {
    const { found } = await check({
      'cluster/apps.yaml': kustomization('apps', 'apps'),
      'apps/values.yaml': '# For the chart.\nreplicas: 2\n',
      'apps/web.yaml': service('web', 0),
      'apps/with-no-version.yaml': 'kind: Namespace\nmetadata: { name: shop }',
      '.gitignore': '*.local.yaml',
      'apps/notes.local.yaml': 'only: here',
    });

    expect(found).toEqual([
      'error input/render-failed spec.path apps/values.yaml:2',
      'error input/render-failed spec.path apps/with-no-version.yaml:1',
      `${PORT} apps/web.yaml:6`,
    ]);
  });

  it('reads the kustomization at its path as Flux does, and adds to it', async () => {
    const result = await check({
      'cluster/apps.yaml': kustomization(
        'apps',
        'apps',
        'ignoreMissingComponents: true\ncomponents: [../extra, ../absent]\n' +
          'patches:\n  - target: { name: web }\n    patch: |\n      - { op: replace, path: /spec/ports/0/port, value: 443 }',
      ),
      'apps/kustomization.yaml': 'resources: [web.yaml]\nimages: [{ name: web, newTag: 12 }]\npatchs: []\n',
      'apps/web.yaml': service('web', 0),
      'extra/kustomization.yaml': component('resources: [extra.yaml]'),
      'extra/extra.yaml': service('extra'),
    });

    expect(result.found).toEqual(['warning input/render-failed spec.path apps/kustomization.yaml:3']);
    expect(namesOf(result, 'Service')).toEqual(['extra', 'web']);
  });

  it('names a path that is near the one that is missing', async () => {
    const { findings } = await check({
      'cluster/apps.yaml':
        kustomization('typo', './apps/prodution') + kustomization('file', 'apps/production/web.yaml'),
      'apps/production/web.yaml': service('web'),
    });

    expect(findings.map(({ rule, message }) => `${rule}: ${message}`).sort()).toEqual([
      'gitops/path: "apps/production/web.yaml" is a file, and Flux needs a folder',
      'gitops/path: the source has no folder "apps/prodution"; did you mean "apps/production"?',
    ]);
  });

  it('judges no object that Flux does not apply, and refuses a Secret that nothing decrypts', async () => {
    const secret = (name) => store('Secret', name, `token: ${encrypted()}`) + SOPS_KEY;
    const { found } = await check({
      'cluster/plain.yaml': kustomization('plain', 'plain'),
      'cluster/sops.yaml': kustomization('sops', 'sops', 'decryption: { provider: sops }'),
      'plain/ignored.yaml': service('ignored', 0, 'annotations: { kustomize.toolkit.fluxcd.io/ssa: Ignore }'),
      'plain/secret.yaml': secret('one'),
      'sops/secret.yaml': secret('two'),
    });

    expect(found.filter((line) => line.startsWith('error'))).toEqual([
      'error input/render-failed spec.decryption cluster/plain.yaml:4',
    ]);
  });

  it('is not followed if SOPS has encrypted its path', async () => {
    const { findings } = await check({ 'cluster/apps.yaml': kustomization('apps', encrypted()) });

    expect(findings).toMatchObject([{ severity: 'warning', message: 'its path is encrypted with SOPS' }]);
  });

  it('sends its objects to the cluster of its kubeConfig, also while it is suspended', async () => {
    const { objects } = await check({
      'cluster/apps.yaml': kustomization('apps', 'apps', 'suspend: true\nkubeConfig: { secretRef: { name: edge } }'),
      'apps/web.yaml': service('web'),
    });

    expect(objects.find(({ name }) => name === 'web').cluster).toBe('flux-system/edge');
  });

  it('reports what it waits for in vain', async () => {
    const waiting = (name, other) => kustomization(name, 'none', `dependsOn: [${other}]`);
    const { found } = await check({
      'cluster/a.yaml': waiting('a', '{ name: b }'),
      'cluster/b.yaml': waiting('b', '{ name: a, namespace: flux-system }'),
      'cluster/behind-the-loop.yaml': waiting('c', '{ name: a }'),
      'cluster/elsewhere.yaml': waiting('d', '{ name: a, namespace: other }'),
      'cluster/with-expression.yaml': waiting('e', '{ name: e, readyExpr: "true" }'),
      'cluster/no-source.yaml': kustomization('f', 'none', '', '{ kind: OCIRepository, name: flux-system }'),
      'none/.keep': '',
    });

    expect(found.sort()).toEqual([
      'error gitops/depends-on spec.dependsOn[0].name cluster/a.yaml:7',
      'error gitops/depends-on spec.dependsOn[0].name cluster/b.yaml:7',
      'error gitops/depends-on spec.dependsOn[0].name cluster/elsewhere.yaml:7',
      'error gitops/source spec.sourceRef.name cluster/no-source.yaml:6',
    ]);
  });

  it('only warns of what is missing if a ResourceSet may bring it', async () => {
    const { found } = await check({
      'cluster/a.yaml': kustomization('a', 'none', 'dependsOn: [{ name: b }]', '{ kind: GitRepository, name: other }'),
      'cluster/set.yaml': operated('ResourceSet', 'tenants', 'resources: []'),
    });

    expect(found.sort()).toEqual([
      'warning gitops/depends-on spec.dependsOn[0].name cluster/a.yaml:7',
      'warning gitops/source spec.sourceRef.name cluster/a.yaml:6',
      'warning input/not-rendered spec cluster/set.yaml:4',
    ]);
  });
});

describe.skipIf(!PATH)("a Kustomization's postBuild", () => {
  it('fills in variables, the later and the inline ones winning', async () => {
    const result = await check({
      'cluster/apps.yaml': kustomization(
        'apps',
        'apps',
        `${from('kind: ConfigMap, name: first', 'kind: ConfigMap, name: second')}\n  substitute: { C: inline }`,
      ),
      'cluster/first.yaml': store('ConfigMap', 'first', 'A: first\nB: first\nC: first\nPORT: "8080"'),
      'cluster/second.yaml': store('ConfigMap', 'second', 'B: "sec\\nond"\nC: second'),
      'apps/web.yaml': service('${A}-${B}-${C}-${D:=default}', '"${PORT}"'),
      'apps/script.yaml': store('ConfigMap', 'script', 'run: echo $${HOME} $HOME'),
      'apps/opted-out.yaml': service('out', '${PORT}', `labels: { ${SUBSTITUTE}: disabled }`),
    });

    expect(result.found).toEqual([expect.stringMatching(/^error .* apps\/opted-out.yaml:6$/)]);
    expect(namesOf(result, 'Service')).toEqual(['first-second-inline-default', 'out']);
  });

  it('fills in not even a default if there is no variable, unless it is told to', async () => {
    const { found } = await check({
      'cluster/apps.yaml':
        kustomization('never', 'never', 'postBuild: { substitute: {} }') +
        kustomization('always', 'always', 'postBuild: { substituteStrategy: Always }'),
      'never/web.yaml': service('never', '${PORT:=80}'),
      'always/web.yaml': service('always', '${PORT:=80}'),
    });

    expect(found.filter((line) => line.startsWith('error'))).toEqual([expect.stringMatching(/ never\/web.yaml:6$/)]);
  });

  it('judges the rest of an object whose variables are not known, and shows none from a Secret', async () => {
    const files = {
      'cluster/secret.yaml': store('Secret', 'plain', 'NAME: Hunter 2', 'stringData'),
      'cluster/defaults.yaml': store('ConfigMap', 'defaults', 'PORT: change-me'),
      'cluster/a.yaml': kustomization('a', 'a', from('kind: Secret, name: plain')),
      'a/web.yaml': service('a', 0, 'labels: { owner: "${NAME}" }'),
      'cluster/b.yaml': kustomization(
        'b',
        'b',
        from('kind: ConfigMap, name: defaults', 'kind: ConfigMap, name: terraform'),
      ),
      'b/web.yaml': `${service('b', '${PORT}')}---\n${service('b2', '${OTHER:=none}')}`,
    };
    const [unknown, supplied] = [await check(files), await check(files, ['.', '--var', 'PORT=0', '--var', 'OTHER=80'])];

    const missing = 'warning gitops/variable spec.postBuild.substituteFrom[1].name cluster/b.yaml:8';
    expect(unknown.found.sort()).toEqual([`${PORT} a/web.yaml:6`, missing]);
    expect(unknown.stdout).not.toContain('Hunter');
    expect(supplied.found.sort()).toEqual([`${PORT} a/web.yaml:6`, `${PORT} b/web.yaml:6`, missing]);
  });

  it("takes no other environment's ConfigMap, nor suggests it", async () => {
    const { findings } = await check({
      'cluster/apps.yaml': kustomization('apps', 'apps', from('kind: ConfigMap, name: settings')),
      'local/settings.yaml': store('ConfigMap', 'settings', 'OTHER: x'),
      'apps/web.yaml': service('web', '${PORT}'),
    });

    expect(findings).toMatchObject([{ severity: 'warning', message: expect.stringMatching(/with --existing$/) }]);
  });

  it('passes what is not known on to the Kustomizations that it delivers', async () => {
    const { found } = await check({
      'cluster/maker.yaml':
        'apiVersion: external-secrets.io/v1\nkind: ExternalSecret\nmetadata: { name: made, namespace: flux-system }\nspec: { dataFrom: [{}] }',
      'cluster/outer.yaml': kustomization('outer', 'outer', from('kind: Secret, name: made')),
      'outer/inner.yaml': kustomization('inner', 'inner', 'postBuild: { substitute: { PORT: "${SECRET}" } }'),
      'outer/lost.yaml': kustomization('lost', 'apps/${REGION}'),
      'inner/web.yaml': `${service('web', '${PORT}')}---\n${service('other', '${PORT:0:2}')}`,
    });

    expect(found).toEqual(['warning input/not-rendered spec.path outer/lost.yaml:5']);
  });

  it.each([
    ['is not known', {}, 'warning gitops/variable data.run'],
    ['is older', { 'cluster/flux.yaml': controller('kustomize', '1.8.2') }, 'warning gitops/variable data.run'],
    ['is recent', { 'cluster/flux.yaml': controller('kustomize', '1.9.0') }, 'error gitops/variable spec.postBuild'],
  ])('reports a variable that is not set at its line, if Flux %s', async (_, flux, finding) => {
    const { found, findings } = await check({
      ...flux,
      'cluster/apps.yaml': kustomization('apps', 'apps', 'postBuild: { substitute: { REGION: north } }'),
      'apps/script.yaml': store('ConfigMap', 'script', 'run: |\n  echo $${REGOIN}\n  echo ${REGION}\n  echo ${REGOIN}'),
    });

    expect(found).toEqual([`${finding} apps/script.yaml:8`]);
    expect(findings[0].message).toMatch(/^the variable REGOIN .* did you mean "REGION"\?$/);
  });

  it('makes an error of a variable that is not set if the object is then invalid', async () => {
    const { found } = await check({
      'cluster/apps.yaml': kustomization('apps', 'apps', 'postBuild: { substitute: { REGION: north } }'),
      'apps/web.yaml': service('web', '${PORT}', 'annotations: { note: "a${NOTE}" }'),
    });

    expect(found.sort()).toEqual([
      'error gitops/variable spec.ports[0].port apps/web.yaml:6',
      `${PORT} apps/web.yaml:6`,
      'warning gitops/variable metadata.annotations.note apps/web.yaml:3',
    ]);
  });

  it('reports what Flux cannot fill in, and quotes no part of a Secret', async () => {
    const files = {
      'cluster/apps.yaml': kustomization(
        'apps',
        'apps',
        'postBuild:\n  substitute:\n    NOTE: "a: b"\n    not-valid: x',
      ),
      'apps/broken.yaml': store('ConfigMap', 'broken', 'first: fine\nnote: "${NOTE}"'),
      'apps/script.yaml': store('ConfigMap', 'script', 'run: |\n  set -e\n  echo ${items[@]}'),
      'apps/secret.yaml': store('Secret', 'login', 'password: hun${ter2}', 'stringData'),
    };
    const { found, stdout } = await check(files);
    const text = await keelguard(['check', '.'], { cwd: repository({ ...BOOTSTRAP, ...files }), env: { PATH } });

    expect(found.sort()).toEqual([
      'error gitops/variable spec.postBuild apps/broken.yaml:6',
      'error gitops/variable spec.postBuild apps/script.yaml:7',
      'error gitops/variable spec.postBuild.substitute[not-valid] cluster/apps.yaml:10',
      'warning gitops/variable stringData.password apps/secret.yaml:5',
    ]);
    expect(text.stdout).toContain('apps/secret.yaml:5');
    expect(stdout + text.stdout).not.toMatch(/hun\$|ter2/);
  });
});
