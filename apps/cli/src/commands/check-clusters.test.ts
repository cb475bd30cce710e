// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's placeholders

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP } from '../../test/flux.js';
import { checkRepository, ORIGIN, repository } from '../../test/gitops.js';
import { chartFile, PATH } from '../../test/renderers.js';
import { keelguard } from '../../test/support.js';

const UPSTREAM = 'https://git.example/upstream.git';
const env = { PATH: `${PATH}:${process.env.PATH}`, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

const object = (apiVersion, kind, name, namespace, rest) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}, namespace: ${namespace}}\n${rest}\n`;
const flux = (name, path, rest = '', source = 'flux-system') =>
  object(
    'kustomize.toolkit.fluxcd.io/v1',
    'Kustomization',
    name,
    'flux-system',
    `spec:\n  path: ${path}\n  sourceRef: {kind: GitRepository, name: ${source}}\n${rest}\n  interval: 1h\n  prune: true`,
  );
const gitSource = (name, url, ref = '{branch: main}') =>
  object(
    'source.toolkit.fluxcd.io/v1',
    'GitRepository',
    name,
    'flux-system',
    `spec: {url: "${url}", ref: ${ref}, interval: 1h}`,
  );
const bootstrap = (cluster, url = ORIGIN) => ({
  [`clusters/${cluster}/flux-system/kustomization.yaml`]: 'resources: [gotk-sync.yaml]',
  [`clusters/${cluster}/flux-system/gotk-sync.yaml`]: `${gitSource('flux-system', url)}---\n${flux('flux-system', `./clusters/${cluster}`)}`,
});
const application = (name, source, { url = ORIGIN, server = 'https://kubernetes.default.svc' } = {}) =>
  object(
    'argoproj.io/v1alpha1',
    'Application',
    name,
    'argocd',
    `spec:\n  project: default\n  destination: {server: "${server}", namespace: shop}\n  source: {repoURL: "${url}", ${source}}`,
  );
const map = (name, rest = '') => object('v1', 'ConfigMap', name, 'shop', rest);
const broken = (name) => map(name, 'daat: {}');
const pod = (name, uses) =>
  object(
    'v1',
    'Pod',
    name,
    'shop',
    `spec: {containers: [{name: c, image: a, envFrom: [{configMapRef: {name: ${uses}}}]}]}`,
  );
const unknownField = (file) => `error kubernetes/unknown-field daat ${file}:4`;
const named = (objects, kind) => objects.filter((one) => one.kind === kind);

function git(cwd, ...args) {
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example', ...args], { cwd, env });
}

/** Commits the files with the tag v1.0.0, and then makes the change. */
function history(files, change = {}) {
  const cwd = scratchFolder(files);
  git(cwd, 'init', '-q', '-b', 'main');
  git(cwd, 'remote', 'add', 'origin', 'git@git.example:this');
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', 'base');
  git(cwd, 'tag', 'v1.0.0');
  for (const [file, text] of Object.entries(change)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  return cwd;
}

describe.skipIf(!PATH)('the clusters of a repository', () => {
  const two = {
    ...bootstrap('prod'),
    ...bootstrap('test'),
    'clusters/prod/apps.yaml': flux('apps', './apps'),
    'clusters/test/apps.yaml': `${flux('apps', './apps')}---\n${flux('settings', './settings')}`,
    'apps/pod.yaml': pod('web', 'settings'),
    'apps/broken.yaml': broken('broken'),
    'settings/map.yaml': map('settings'),
  };

  it('judges each as a set, and reports a fault that both get once', async () => {
    const { found, findings, objects, summary } = await checkRepository(two);

    expect(found).toEqual([
      unknownField('apps/broken.yaml'),
      'warning references/config-map spec.containers[0].envFrom[0].configMapRef.name apps/pod.yaml:4',
    ]);
    expect(findings.map(({ clusters }) => clusters)).toEqual([['clusters/prod', 'clusters/test'], undefined]);
    expect(named(objects, 'Pod').map(({ cluster, via }) => [cluster, ...via.map(({ name }) => name)])).toEqual([
      ['clusters/prod', 'flux-system', 'apps'],
      ['clusters/test', 'flux-system', 'apps'],
    ]);
    expect(summary).toMatchObject({ errors: 1, invalid: 2, notRendered: 0 });
  });

  it('checks a named file as it is delivered, against the rest of its cluster', async () => {
    const { found, objects } = await checkRepository(two, ['apps/pod.yaml']);

    expect(objects.map(({ name, cluster, findings }) => [name, cluster, findings.length])).toEqual([
      ['web', 'clusters/prod', 1],
      ['web', 'clusters/test', 0],
    ]);
    expect(found).toHaveLength(1);
  });

  it('checks what a named Kustomization delivers', async () => {
    const { objects } = await checkRepository(two, ['clusters/prod/apps.yaml']);

    expect(objects.map(({ name }) => name).sort()).toEqual(['apps', 'broken', 'web']);
  });

  it('finds variables that another Kustomization delivers', async () => {
    const { objects, found } = await checkRepository({
      ...bootstrap('prod'),
      'clusters/prod/a.yaml': flux('a', './apps', '  postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}'),
      'clusters/prod/b.yaml': flux('b', './vars'),
      'vars/map.yaml': object('v1', 'ConfigMap', 'vars', 'flux-system', 'data: {NAME: filled}'),
      'apps/map.yaml': map('"${NAME}"'),
    });

    expect(found).toEqual([]);
    expect(named(objects, 'ConfigMap').map(({ name }) => name)).toEqual(['filled', 'vars']);
  });

  it('takes no variables from a ConfigMap of that name which lies elsewhere', async () => {
    const { objects, summary } = await checkRepository({
      'clusters/prod/a.yaml': flux('a', './apps', '  postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}'),
      'trials/map.yaml': object('v1', 'ConfigMap', 'vars', 'flux-system', 'data: {OTHER: a}'),
      'apps/map.yaml': map('"${NAME}"'),
    });

    expect(summary.errors).toBe(0);
    expect(named(objects, 'ConfigMap').map(({ name }) => name)).toEqual(['${NAME}', 'vars']);
  });

  it('stops at a loop, and warns of an object that two deliver', async () => {
    const { found, objects } = await checkRepository({
      'a/b.yaml': application('b', 'path: b'),
      'b/a.yaml': application('a', 'path: a'),
      'b/more.yaml': `${application('one', 'path: shared')}---\n${application('two', 'path: shared')}`,
      'shared/map.yaml': map('shared'),
    });

    expect(found).toEqual(['warning gitops/shared-object metadata.name shared/map.yaml:3']);
    expect(objects.map(({ name }) => name).sort()).toEqual(['a', 'b', 'one', 'shared', 'shared', 'two']);
  });

  it('refuses a chain of delivery that is past the limit', async () => {
    const chain = Array.from({ length: 22 }, (_, step) => [
      `s${step}/app.yaml`,
      application(`a${step}`, `path: s${step + 1}`),
    ]);
    const { found } = await checkRepository(Object.fromEntries(chain));

    expect(found[0]).toBe('error input/limit s20/app.yaml:1');
  });

  it('takes Applications in many folders for one cluster, and another destination for another', async () => {
    const { found, objects } = await checkRepository({
      'teams/web/app.yaml': application('web', 'path: web'),
      'teams/ops/app.yaml': application('settings', 'path: settings'),
      'teams/far/app.yaml': application('far', 'path: web', { server: 'https://far.example' }),
      'web/pod.yaml': pod('web', 'settings'),
      'settings/map.yaml': map('settings'),
    });

    expect(found).toHaveLength(1);
    expect(named(objects, 'Pod').map(({ cluster, findings }) => [cluster, findings.length])).toEqual([
      ['https://far.example', 1],
      ['teams', 0],
    ]);
  });

  it('takes each values file of a chart of Applications for a cluster', async () => {
    const { found, objects } = await checkRepository({
      'root/Chart.yaml': chartFile('root'),
      'root/values.yaml': 'stage: none',
      'root/values-live.yaml': 'stage: live',
      'root/values-trial.yaml': 'stage: trial',
      'root/templates/app.yaml': application('web', 'path: "stages/{{ .Values.stage }}"'),
      'stages/live/map.yaml': broken('live'),
      'stages/trial/map.yaml': map('trial'),
    });

    expect(found.filter((line) => line.startsWith('error'))).toEqual([unknownField('stages/live/map.yaml')]);
    expect(named(objects, 'ConfigMap').map(({ cluster }) => cluster)).toEqual([
      'root/values-live.yaml',
      'root/values-trial.yaml',
    ]);
  });

  it('checks a folder that nothing delivers as it is, but for its placeholders', async () => {
    const { found, skipped } = await checkRepository({
      'ks.yaml': flux('apps', './apps'),
      'apps/kustomization.yaml': 'resources: [map.yaml]',
      'apps/map.yaml': map('used'),
      'apps/unused.yaml': broken('unused'),
      'other/map.yaml': broken('"${NAME}"'),
    });

    expect(found.filter((line) => line.startsWith('error'))).toEqual([unknownField('other/map.yaml')]);
    expect(skipped).toEqual([{ file: 'apps/unused.yaml', reason: 'not delivered' }]);
  });

  it('only warns of a Kustomization that no cluster gets', async () => {
    const { found } = await checkRepository({ ...bootstrap('prod'), 'retired/ks.yaml': flux('old', './gone') });

    expect(found).toEqual(['warning gitops/path spec.path retired/ks.yaml:5']);
  });

  it.each([
    ['a merge', '{kind: Kustomization}', '{kind: Any, spec: {interval: 1h}}', 'warning'],
    ['an operation', '{name: child}', '[{op: add, path: /spec/interval, value: 1h}]', 'warning'],
    ['a patch for its children', '{}', `{spec: {patches: [{patch: '{spec: {interval: 1h}}'}]}}`, 'warning'],
    ['no patch of its kind', '{kind: HelmRelease}', '{spec: {interval: 1h}}', 'error'],
    ['no patch of that field', '{kind: Kustomization}', '{spec: {timeout: 1h}}', 'error'],
  ])('weighs a missing field if a Kustomization with no source at hand has %s', async (_, target, patch, severity) => {
    const { found } = await checkRepository({
      'source.yaml': gitSource('other', UPSTREAM),
      'ks.yaml': flux('apps', './pushed', `  patches: [{target: ${target}, patch: "${patch}"}]`, 'other'),
      'child.yaml': flux('child', './child', '', 'other').replace('  interval: 1h\n', ''),
    });

    expect(found.filter((line) => line.includes('spec.interval'))).toEqual([
      `${severity} kubernetes/schema spec.interval child.yaml:4`,
    ]);
  });

  it('refuses a missing field in what the bootstrap delivers, whatever an unfollowed Kustomization patches', async () => {
    const patches = '  patches: [{target: {kind: Kustomization}, patch: "{spec: {interval: 1h}}"}]';
    const { found } = await checkRepository({
      ...BOOTSTRAP,
      'cluster/source.yaml': gitSource('other', UPSTREAM),
      'cluster/ks.yaml': flux('apps', './pushed', patches, 'other'),
      'cluster/child.yaml': flux('child', './child', '', 'other').replace('  interval: 1h\n', ''),
    });

    expect(found).toContain('error kubernetes/schema spec.interval cluster/child.yaml:4');
  });

  it('only warns of a missing field that delivered objects of the kind get from a patch', async () => {
    const bare = (name) => object('v1', 'Pod', name, 'shop', 'spec: {containers: [{name: c}]}');
    const patch = `- {op: add, path: /spec/containers/0/image, value: a}`;
    const { found } = await checkRepository({
      'ks.yaml': flux('apps', './apps', `  patches: [{target: {kind: Pod}, patch: "${patch}"}]`),
      'apps/pod.yaml': bare('used'),
      'retired/pod.yaml': bare('retired'),
      'retired/service.yaml': object('v1', 'Service', 'retired', 'shop', 'spec: {}'),
    });

    expect(found.map((line) => line.replace(/ \S+/, ''))).toEqual([
      'warning spec.containers[0].image retired/pod.yaml:4',
      'error spec.ports retired/service.yaml:4',
    ]);
  });

  it('does not miss a workload that is named after a release which is not rendered', async () => {
    const scaler = (name) =>
      object(
        'autoscaling/v2',
        'HorizontalPodAutoscaler',
        name,
        'shop',
        `spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ${name}}}`,
      );
    const { found } = await checkRepository({
      'argo/apps.yaml': application('apps', 'path: apps'),
      'argo/cache.yaml': application('cache', 'chart: cache', { url: 'https://charts.example' }),
      'apps/cache.yaml': scaler('cache-primary'),
      'apps/web.yaml': scaler('web'),
    });

    expect(found.filter((line) => line.includes('references/'))).toEqual([
      'warning references/scale-target spec.scaleTargetRef.name apps/web.yaml:4',
    ]);
  });

  it.each([
    ['main', 'gone', 'error'],
    ['staging', 'apps', 'error'],
    ['tenant', 'gone', 'warning'],
  ])('takes a missing path on the branch %s, beside the path %s, for an %s', async (branch, other, severity) => {
    const on = (name, path) => application(name, `path: ${path}, targetRevision: ${branch}`);
    const files = { 'argo/a.yaml': on('a', 'missing'), 'argo/b.yaml': on('b', other), 'apps/map.yaml': map('map') };

    expect((await checkRepository(files)).found[0]).toBe(`${severity} gitops/path spec.source.path argo/a.yaml:7`);
  });

  it.each([
    ['clusters/prod', 'nothing', 'error'],
    ['deploy', 'infra-structure', 'error'],
    ['deploy', 'nothing', 'warning'],
  ])('with no bootstrap in %s, takes the dependency %s for an %s', async (folder, name, severity) => {
    const { found } = await checkRepository({
      [`${folder}/apps.yaml`]: flux('apps', './apps', `  dependsOn: [{name: ${name}}]`),
      [`${folder}/broken.yaml`]: flux('infrastructure', './apps/gone'),
      'apps/map.yaml': map('map'),
    });

    expect(found).toEqual([
      `${severity} gitops/depends-on spec.dependsOn[0].name ${folder}/apps.yaml:7`,
      `error gitops/path spec.path ${folder}/broken.yaml:5`,
    ]);
  });

  it('warns of an object that Applications in two folders deliver, unless those are environments', async () => {
    const inFolders = (one, other) => ({
      [`argo/${one}/app.yaml`]: application(one, 'path: apps'),
      [`argo/${other}/app.yaml`]: application(other, 'path: apps'),
      'apps/map.yaml': map('map'),
    });

    expect((await checkRepository(inFolders('a', 'b'))).findings).toMatchObject([{ rule: 'gitops/shared-object' }]);
    expect((await checkRepository(inFolders('prod', 'dev'))).findings).toEqual([]);
  });

  it('follows a hidden folder that is named, and names files from the working folder', async () => {
    const cwd = repository({ '.flux/ks.yaml': flux('apps', './apps'), 'apps/map.yaml': broken('map') });

    expect((await checkRepository({}, ['.flux'], { cwd })).found).toEqual([unknownField('apps/map.yaml')]);
    expect((await checkRepository({}, ['.'], { cwd: join(cwd, '.flux') })).objects.map(({ file }) => file)).toEqual([
      'ks.yaml',
      '../apps/map.yaml',
    ]);
  });

  it('follows each release that is asked for, and reports each object once', async () => {
    const { found, objects } = await checkRepository(two, ['.', '--kubernetes-version', '1.34,1.37']);

    expect(found).toHaveLength(2);
    expect(named(objects, 'Pod')).toHaveLength(2);
  });

  it('checks plain manifests as they are if there is no Kustomize', async () => {
    const files = { 'ks.yaml': flux('apps', './apps'), 'apps/map.yaml': broken('map') };
    const { found } = await checkRepository(files, ['.'], { env: {} });

    expect(found).toEqual(['warning input/not-rendered spec.path ks.yaml:5', unknownField('apps/map.yaml')]);
  });

  it('is nothing to --existing, which takes a Flux object as it is', async () => {
    const cwd = scratchFolder({ 'pod.yaml': pod('web', 'settings'), 'old/ks.yaml': flux('a', './gone') });
    const { status } = await keelguard(['check', 'pod.yaml', '--existing', 'old'], { cwd });

    expect(status).toBe(0);
  });
});

describe.skipIf(!PATH)('the sources at hand', () => {
  const apps = { 'apps/map.yaml': map('map') };
  const viaOf = (objects) => named(objects, 'ConfigMap').map(({ via }) => via?.at(-1).name);

  it('follows the source of a fork, since it delivers its own declaration', async () => {
    const ofFlux = await checkRepository({
      ...bootstrap('prod', UPSTREAM),
      'clusters/prod/apps.yaml': flux('apps', './apps'),
      ...apps,
    });
    const ofArgo = await checkRepository({
      'argo/root.yaml': application('root', 'path: argo', { url: UPSTREAM }),
      'argo/apps.yaml': application('apps', 'path: apps', { url: UPSTREAM }),
      ...apps,
    });

    expect([ofFlux, ofArgo].map(({ found, objects }) => [found, viaOf(objects)])).toEqual([
      [[], ['apps']],
      [[], ['apps']],
    ]);
  });

  it("follows a fork's FluxInstance that lies in the folder which it syncs", async () => {
    const sync = `spec: {sync: {kind: GitRepository, url: "${UPSTREAM}", ref: refs/heads/main, path: clusters/prod}}`;
    const { found, objects } = await checkRepository({
      'clusters/prod/flux-system/flux.yaml': object(
        'fluxcd.controlplane.io/v1',
        'FluxInstance',
        'flux',
        'flux-system',
        sync,
      ),
      'clusters/prod/apps.yaml': flux('apps', './apps'),
      ...apps,
    });

    expect([found, viaOf(objects)]).toEqual([[], ['apps']]);
  });

  it.each([
    [{ 'map.yaml': map('map') }, ['root']],
    [{ 'map.yaml': map('map'), 'package.json': '{"name": "shop"}' }, [undefined]],
  ])('takes a source whose path is the top for this repository only if that can be delivered', async (files, via) => {
    const { objects } = await checkRepository({
      'root.yaml': application('root', 'path: .', { url: UPSTREAM }),
      ...files,
    });

    expect(viaOf(objects)).toEqual(via);
  });

  it.each(['./apps', './'])('does not take another repository for this one because %s exists', async (path) => {
    const tenant = `${gitSource('tenant', 'https://bot:hunter2@git.example/tenant')}---\n${flux('tenant', path, '', 'tenant')}`;
    const { findings, objects, summary, stdout } = await checkRepository({ 'tenants/one.yaml': tenant, ...apps });

    expect(findings).toMatchObject([{ rule: 'input/not-rendered', severity: 'warning' }]);
    expect([viaOf(objects), summary.notRendered]).toEqual([[undefined], 1]);
    expect(stdout).not.toContain('hunter2');
  });

  it('reads another repository from its mirror', async () => {
    const top = scratchFolder({
      'own/keelguard.yaml': 'mirrors: {"https://git.example/acme": ../others}',
      'own/app.yaml': application('far', 'path: apps', { url: 'git@git.example:acme/platform.git' }),
      'others/platform/apps/map.yaml': broken('far'),
    });
    const { found } = await checkRepository({}, ['.'], { cwd: join(top, 'own') });

    expect(found).toEqual([unknownField('../others/platform/apps/map.yaml')]);
  });

  it('follows nothing from a file that git ignores', async () => {
    const cwd = history({ '.gitignore': 'trial.yaml', 'trial.yaml': application('trial', 'path: gone'), ...apps });

    expect((await checkRepository({}, ['.'], { cwd, env })).found).toEqual([]);
  });

  it('finds the remotes from a linked work tree', async () => {
    const main = history({ 'app.yaml': application('apps', 'path: apps'), ...apps });
    const cwd = join(scratchFolder(), 'linked');
    git(main, 'worktree', 'add', '-q', cwd);

    expect(viaOf((await checkRepository({}, ['.'], { cwd })).objects)).toEqual(['apps']);
  });

  it.each([
    ['main', ['today']],
    ['a-branch-elsewhere', ['today']],
    ['v1.0.0', ['then']],
    ['1.x', ['then']],
    ['v2.0.0', []],
    ['0123456789abcdef0123456789abcdef01234567', []],
  ])('reads the revision %s', async (revision, expected) => {
    const app = application('apps', `path: apps, targetRevision: "${revision}"`);
    const cwd = history({ 'app.yaml': app, 'apps/map.yaml': map('then') }, { 'apps/map.yaml': map('today') });
    const { objects, found } = await checkRepository({}, ['.'], { cwd, env });

    expect(objects.filter(({ via }) => via).map(({ name }) => name)).toEqual(expected);
    expect(found.map((line) => line.split(' ')[1])).toEqual(expected.length > 0 ? [] : ['input/not-rendered']);
  });

  it.each([
    ['v1.0.0', []],
    ['v2.0.0', ['warning input/not-rendered', 'warning input/render-failed']],
  ])('does not refuse a chart that is pinned to %s for lack of its values', async (tag, expected) => {
    const cwd = history({
      'app.yaml': application('web', `path: web, targetRevision: ${tag}, helm: {valuesObject: {name: web}}`),
      'web/Chart.yaml': chartFile('web'),
      'web/templates/map.yaml': map('"{{ required "no name" .Values.name }}"'),
    });
    const { findings } = await checkRepository({}, ['.'], { cwd, env });

    expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
  });

  it('gives a line in a tag only if the working tree has that file unchanged', async () => {
    const ks = `${gitSource('tagged', ORIGIN, '{tag: v1.0.0}')}---\n${flux('apps', './apps', '', 'tagged')}`;
    const cwd = history(
      { 'ks.yaml': ks, 'apps/kept.yaml': broken('kept'), 'apps/mended.yaml': broken('mended') },
      { 'apps/mended.yaml': map('mended') },
    );

    expect((await checkRepository({}, ['.'], { cwd, env })).found).toEqual([
      unknownField('apps/kept.yaml'),
      'error kubernetes/unknown-field daat apps/mended.yaml',
    ]);
    expect((await keelguard(['check', '.'], { cwd, env })).stdout).toContain('as it is in v1.0.0');
  });
});

describe.skipIf(!PATH)('--base, through a delivery', () => {
  const frozen = map('frozen', 'immutable: true\ndata: {stage: "${STAGE}"}');
  const stage = (name, rest = '') => flux('apps', './apps', `  postBuild: {substitute: {STAGE: ${name}}}\n${rest}`);
  const base = {
    ...bootstrap('prod'),
    ...bootstrap('test'),
    'clusters/prod/apps.yaml': stage('prod'),
    'clusters/test/apps.yaml': stage('test'),
    'apps/map.yaml': frozen,
  };
  const check = (change, args) => checkRepository({}, [...args, '--base', 'main'], { cwd: history(base, change), env });

  it.each([['.'], ['clusters/test/apps.yaml']])('pairs the objects of each cluster, given %s', async (path) => {
    const { objects } = await check({ 'clusters/test/apps.yaml': stage('other') }, [path]);

    expect(objects.filter(({ status }) => status === 'invalid')).toMatchObject([
      { name: 'frozen', findings: [{ rule: 'kubernetes/immutable' }] },
    ]);
  });

  it('takes no object for an update if Flux would create it anew', async () => {
    const { found } = await check({ 'clusters/test/apps.yaml': stage('other', '  force: true') }, ['.']);

    expect(found).toEqual([]);
  });

  it('takes an object for new if its Application moves to another cluster', async () => {
    const at = (server, stage) => ({
      'app.yaml': application('web', 'path: web', { server }),
      'web/map.yaml': map('frozen', `immutable: true\ndata: {stage: ${stage}}`),
    });
    const cwd = history(at('https://old.example', 'a'), at('https://new.example', 'b'));

    expect((await checkRepository({}, ['.', '--base', 'main'], { cwd, env })).found).toEqual([]);
  });

  it('knows a fault of the base, however many clusters get it', async () => {
    const cwd = history({ ...base, 'apps/old.yaml': broken('old') }, { 'apps/new.yaml': broken('new') });
    const { findings } = await checkRepository({}, ['.', '--base', 'main', '--new-only'], { cwd, env });

    expect(findings.map(({ file, old }) => [file, old])).toEqual([
      ['apps/new.yaml', false],
      ['apps/old.yaml', true],
    ]);
  });
});
