import { Repository } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, kustomization, namesOf, operated, service, source } from '../../test/flux.js';
import { ORIGIN } from '../../test/gitops.js';
import { addSubmodule, registryProgram, serveRegistry, serveRepositories } from '../../test/remote.js';
import { application, checker, FETCH, faultsIn, GIT, REGISTRY } from '../../test/remote-gitops.js';
import { PATH } from '../../test/renderers.js';

const PORT = 'error kubernetes/ports spec.ports[0].port';
const gitSource = (name, rest = '') =>
  source('GitRepository', name, `url: ${GIT}/${name}\nref: { branch: main }\n${rest}`);
const from = (name, kind = 'GitRepository') => `{ kind: ${kind}, name: ${name} }`;

describe.skipIf(!PATH)('a submodule of another git repository', () => {
  const byFlux = (rest) => ({
    ...BOOTSTRAP,
    'cluster/team.yaml': kustomization('team', './', '', from('team')),
    'cluster/source.yaml': gitSource('team', rest),
  });
  const RECURSING = [
    [
      'Argo CD',
      {
        'app.yaml': application(
          'team',
          `repoURL: ${GIT}/team\ntargetRevision: main\npath: .\ndirectory: { recurse: true }`,
        ),
      },
    ],
    ['Flux with recurseSubmodules', byFlux('recurseSubmodules: true')],
  ];
  async function checkWith(files, url) {
    const server = await serveRepositories({
      team: { 'own.yaml': service('own') },
      lib: { 'web.yaml': service('web', 70000) },
    });
    addSubmodule(server.repositories.team, 'lib', server.repositories.lib, url);
    return checker(files, { [GIT]: server.url }).check(...FETCH);
  }

  it.each(RECURSING)('is checked for %s', async (_, files) => {
    expect(faultsIn(await checkWith(files, '../lib'))).toEqual([`${PORT} git.example/far/team@main/lib/web.yaml`]);
  });

  it.each(RECURSING)('that cannot be had is a warning for %s, and the rest is checked', async (_, files) => {
    const report = await checkWith(files, '../gone');

    expect(faultsIn(report)).toEqual([expect.stringMatching(/^warning input\/not-rendered /)]);
    expect(report.stdout).toContain('far/gone');
    expect(namesOf(report, 'Service')).toEqual(['own']);
  });

  it('is an empty folder for Flux without recurseSubmodules', async () => {
    const report = await checkWith(byFlux(''), '../lib');

    expect([faultsIn(report), namesOf(report, 'Service')]).toEqual([[], ['own']]);
  });
});

describe.skipIf(!PATH)('another git repository', () => {
  it('is followed by Flux, with what it includes and what it delivers in turn', async () => {
    const server = await serveRepositories({
      team: { 'deploy/next.yaml': gitSource('shop') + kustomization('shop', './', '', from('shop')) },
      lib: { 'lib.yaml': service('lib') },
      shop: { 'web.yaml': service('web', 70000) },
    });
    const { check, print } = checker(
      {
        ...BOOTSTRAP,
        'cluster/team.yaml': kustomization('team', './deploy', '', from('team')),
        'cluster/sources.yaml':
          gitSource('team', 'include: [{ repository: { name: lib }, toPath: deploy/lib }]') + gitSource('lib'),
      },
      { [GIT]: server.url },
    );

    expect((await check('.')).summary.notFetched).toBe(1);
    const first = await check(...FETCH);
    server.stop();

    expect([faultsIn(first), namesOf(first, 'Service')]).toEqual([
      [`${PORT} git.example/far/shop@main/web.yaml`],
      ['lib', 'web'],
    ]);
    expect((await check('.')).stdout).toBe(first.stdout);
    expect(await print('.')).toContain('Kustomization flux-system/shop, from cluster/team.yaml:3');
  });

  it('gives an ApplicationSet its folders, and is not fetched for a guess', async () => {
    const server = await serveRepositories({ apps: { 'a/web.yaml': service('a'), 'b/web.yaml': service('b', 70000) } });
    const set = (name, generator, template) => `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: { name: ${name}, namespace: argocd }
spec:
  generators: [${generator}]
  template:
    metadata: { name: "{{path}}" }
    spec: { project: default, destination: { name: in-cluster, namespace: default }, source: { ${template} } }
---
`;
    const { check } = checker(
      {
        'sets.yaml':
          set(
            'known',
            `{ git: { repoURL: "${GIT}/apps", revision: HEAD, directories: [{ path: "*" }] } }`,
            `repoURL: "${GIT}/apps", path: "{{path}}"`,
          ) + set('unknown', '{ scmProvider: {} }', `repoURL: "${GIT}/none", path: chart, helm: { releaseName: a }`),
      },
      { [GIT]: server.url },
    );

    expect((await check('.')).summary.notFetched).toBe(1);
    const report = await check(...FETCH);
    expect(namesOf(report, 'Service')).toEqual(['a', 'b']);
    expect(faultsIn(report)).toEqual([
      `${PORT} git.example/far/apps/b/web.yaml`,
      expect.stringContaining('input/not-rendered'),
    ]);
  });
});

describe.skipIf(!PATH)('this repository', () => {
  const cluster = (port, ref = 'branch: main') => ({
    'cluster/sync.yaml':
      source('GitRepository', 'flux-system', `url: ${GIT}/own\nref: { ${ref} }`) +
      kustomization('flux-system', './cluster'),
    'cluster/web.yaml': service('web', port),
  });

  it('is neither counted nor asked for in a copy with no remotes', async () => {
    const requests = [];
    const server = await serveRepositories({ own: cluster(80) }, { intercept: ({ url }) => void requests.push(url) });
    const { check } = checker({}, { [GIT]: server.url }, { cwd: scratchFolder(cluster(70000)) });

    expect((await check('.')).summary.notFetched).toBe(0);
    expect([faultsIn(await check(...FETCH)), requests]).toEqual([[`${PORT} cluster/web.yaml:6`], []]);
  });

  it.each(['a server', 'a folder'])('stays the working tree if its whole host is mirrored to %s', async (kind) => {
    const server = await serveRepositories({ 'this.git': { 'cluster/web.yaml': service('web') } });
    const mirror = kind === 'a server' ? server.url : scratchFolder({ 'this.git/cluster/web.yaml': service('web') });
    const { check } = checker(
      { ...BOOTSTRAP, 'cluster/web.yaml': service('web', 70000) },
      { 'https://git.example': mirror },
    );

    expect((await check('.')).summary.notFetched).toBe(0);
    const report = await check(...FETCH);
    expect([faultsIn(report), namesOf(report, 'Service')]).toEqual([[`${PORT} cluster/web.yaml:6`], ['web']]);
  });

  it('is known by its download, if that holds the same declaration', async () => {
    const files = (port) => ({
      'bootstrap/root.yaml': application('root', `repoURL: ${GIT}/own\npath: web`),
      'web/web.yaml': service('web', port),
    });
    const server = await serveRepositories({ own: files(80) });
    const { check } = checker({}, { [GIT]: server.url }, { cwd: scratchFolder(files(70000)) });
    const first = await check(...FETCH);

    expect(first.objects.filter(({ kind }) => kind === 'Service')).toMatchObject([
      { file: 'web/web.yaml', status: 'invalid', via: [{ name: 'root' }] },
    ]);
    expect((await check('.')).stdout).toBe(first.stdout);
  });

  it('is downloaded at a tag that the clone lacks, and only there', async () => {
    const apps = { 'apps/same.yaml': service('same', 70000), 'apps/old.yaml': service('old', 80000) };
    const server = await serveRepositories({ this: apps });
    server.repositories.this.git(['tag', 'v1.0.0']);
    const { check, cwd } = checker({}, { 'https://git.example': server.url, [ORIGIN]: `${server.url}/this` });
    new Repository(cwd).commit({
      ...BOOTSTRAP,
      ...apps,
      'apps/old.yaml': service('old'),
      'cluster/apps.yaml':
        source('GitRepository', 'stable', `url: ${ORIGIN}\nref: { tag: v1.0.0 }`) +
        kustomization('apps', './apps', '', from('stable')),
    });

    expect((await check('.')).summary.notFetched).toBe(1);
    expect(faultsIn(await check(...FETCH))).toEqual([`${PORT} apps/old.yaml`, `${PORT} apps/same.yaml:6`]);
  });

  it.each(['', 'kubernetes/'])('is not replaced by its own artifact, which is pushed from "./%s"', async (folder) => {
    const sync = `sync: { kind: OCIRepository, url: "${REGISTRY}/fleet", ref: latest, path: clusters/prod }`;
    const { check } = checker(
      {
        [`${folder}clusters/prod/flux.yaml`]: operated(
          'FluxInstance',
          'flux',
          `distribution: { version: 2.x, registry: a.example }\n${sync}`,
        ),
        [`${folder}clusters/prod/apps.yaml`]: kustomization('apps', './apps', '', from('flux-system', 'OCIRepository')),
        [`${folder}apps/web.yaml`]: service('web', 70000),
      },
      { [REGISTRY]: 'oci://127.0.0.1:1' },
    );
    const report = await check(...FETCH);

    expect(faultsIn(report)).toEqual([`${PORT} ${folder}apps/web.yaml:6`]);
    expect(report.objects.find(({ kind }) => kind === 'Service').via.at(-1).name).toBe('apps');
  });
});

describe.skipIf(!PATH || !registryProgram)('an OCI artifact', () => {
  it('is picked by its tag, range, filter or digest, for Flux and Argo CD', async () => {
    const registry = await serveRegistry();
    const push = (tag, name) => registry.pushArtifact('shop', tag, { 'deploy/web.yaml': service(name) });
    const digest = await push('old', 'by-digest');
    for (const [tag, name] of Object.entries({
      latest: 'latest',
      '1.0.0': 'ranged',
      '1.1.0-rc.1': 'filtered',
      '1.2.0-dev.1': 'none',
      stable: 'argo',
    }))
      await push(tag, name);
    const refs = [
      '{}',
      '{ semver: 1.x, tag: old }',
      '{ semver: ">=1.0.0-0", semverFilter: "-rc" }',
      `{ digest: "${digest}" }`,
    ];
    const flux = refs.map(
      (ref, index) =>
        source('OCIRepository', `s${index}`, `url: ${REGISTRY}/shop\nref: ${ref}`) +
        kustomization(`k${index}`, './deploy', '', from(`s${index}`, 'OCIRepository')),
    );
    const argo = application('argo', `repoURL: ${REGISTRY}/shop\npath: deploy\ntargetRevision: stable`);
    const { check } = checker({ ...BOOTSTRAP, 'cluster/all.yaml': flux.join('') + argo }, { [REGISTRY]: registry.url });
    const report = await check(...FETCH);

    expect([faultsIn(report), namesOf(report, 'Service')]).toEqual([
      [],
      ['argo', 'by-digest', 'filtered', 'latest', 'ranged'],
    ]);
  });
});
