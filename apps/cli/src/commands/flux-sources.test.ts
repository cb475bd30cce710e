// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, generator, kustomization, namesOf, operated, release, service, source } from '../../test/flux.js';
import { checkRepository, ORIGIN } from '../../test/gitops.js';
import { PATH } from '../../test/renderers.js';

const check = (files) => checkRepository({ ...BOOTSTRAP, ...files });
const git = (name) => `{ kind: GitRepository, name: ${name} }`;
const artifact = (name) => `{ kind: ExternalArtifact, name: ${name} }`;
const SOURCES = 'sources: [{ alias: git, kind: GitRepository, name: flux-system }]';

describe.skipIf(!PATH)("Flux's sources", () => {
  it('leave out what .sourceignore, spec.ignore and sparseCheckout say', async () => {
    const result = await check({
      'cluster/sources.yaml':
        source('GitRepository', 'some', `url: ${ORIGIN}\nignore: "draft-*"`) +
        source('GitRepository', 'sparse', `url: ${ORIGIN}\nsparseCheckout: [./other]`),
      'cluster/apps.yaml': kustomization('apps', 'apps', '', git('some')),
      'cluster/sparse.yaml': kustomization('sparse', 'apps', '', git('sparse')),
      'apps/.sourceignore': 'old/\n',
      'apps/web.yaml': service('web'),
      'apps/old/web.yaml': service('old', 0),
      'apps/draft-web.yaml': service('draft', 0),
      'other/.keep': '',
    });

    expect(result.found).toEqual(['error gitops/path spec.path cluster/sparse.yaml:5']);
    expect(result.findings[0].message).toContain('sparseCheckout');
    expect(namesOf(result, 'Service')).toEqual(['web']);
  });

  it('get a warning if they are declared, but not delivered', async () => {
    const { found } = await check({
      'sources/git.yaml': source('GitRepository', 'forgotten', `url: ${ORIGIN}`),
      'cluster/apps.yaml': kustomization('apps', 'apps', '', git('forgotten')),
      'apps/web.yaml': service('web'),
    });

    expect(found).toEqual(['warning gitops/source spec.sourceRef.name cluster/apps.yaml:6']);
  });

  it('include other repositories, and what is not at hand of those is no error', async () => {
    const { found } = await check({
      'cluster/sources.yaml':
        source('GitRepository', 'far', 'url: https://git.example/far.git') +
        source(
          'GitRepository',
          'all',
          `url: ${ORIGIN}\ninclude:\n  - { repository: { name: flux-system }, fromPath: lib, toPath: apps/vendor }\n  - repository: { name: far }`,
        ),
      'cluster/apps.yaml': kustomization('apps', 'apps', '', git('all')),
      'cluster/far.yaml': kustomization('far', 'far/deploy', '', git('all')),
      'apps/kustomization.yaml': 'resources: [vendor/web.yaml]',
      'lib/web.yaml': service('web', 0),
    });

    expect(found.sort()).toEqual([
      'error kubernetes/ports spec.ports[0].port lib/web.yaml:6',
      'warning input/not-rendered spec.path cluster/sources.yaml:5',
    ]);
  });

  it('are made by an ArtifactGenerator, one for each folder of its pathPattern', async () => {
    const { found } = await check({
      'cluster/generator.yaml': generator(
        'teams',
        `${SOURCES}
pathPattern: "@git/teams/{team}"
artifacts:
  - name: team-{team}
    copy: [{ from: "@git/teams/{team}/**", to: "@artifact/deploy/", exclude: [notes.yaml] }]
  - name: broken-{team}
    copy: [{ from: "@git/team/**", to: "@artifact/" }]`,
      ),
      'cluster/blue.yaml': kustomization('blue', 'deploy', '', artifact('team-blue')),
      'cluster/red.yaml': kustomization('red', 'deploy', '', artifact('team-red')),
      'cluster/broken.yaml': kustomization('broken', 'deploy', '', artifact('broken-blue')),
      'teams/Blue/web/web.yaml': service('web', 0),
      'teams/Blue/web/notes.yaml': 'no: manifest',
    });

    expect(found.sort()).toEqual([
      'error gitops/path spec.sourceRef cluster/generator.yaml:11',
      'error gitops/source spec.sourceRef cluster/red.yaml:6',
      'error kubernetes/ports spec.ports[0].port teams/Blue/web/web.yaml:6',
    ]);
  });

  it('are made by a FluxInstance, with its patches', async () => {
    const { found, objects } = await checkRepository({
      'cluster/instance.yaml': operated(
        'FluxInstance',
        'flux',
        `sync: { kind: GitRepository, url: "${ORIGIN}", ref: refs/heads/main, path: cluster }
kustomize:
  patches:
    - { target: { kind: Deployment }, patch: "- { op: add, path: /spec/replicas, value: 2 }" }
    - target: { kind: Kustomization }
      patch: "- { op: add, path: /spec/postBuild, value: { substitute: { PORT: '0' } } }"`,
      ),
      'cluster/web.yaml': service('web', '${PORT}'),
    });

    expect(found).toEqual(['error kubernetes/ports spec.ports[0].port cluster/web.yaml:6']);
    expect(objects.find(({ name }) => name === 'web').via.at(-1)).toMatchObject({
      kind: 'Kustomization',
      name: 'flux-system',
    });
  });

  it('are not taken for this repository if they hold the chart that delivers them', async () => {
    const { findings } = await checkRepository({
      'cluster/flux.yaml':
        source('OCIRepository', 'chart', 'url: oci://registry.example/charts/flux-instance') +
        release(
          'flux',
          `chartRef: { kind: OCIRepository, name: chart }\nvalues: { instance: { sync: { url: "${ORIGIN}", path: cluster } } }`,
        ),
    });

    expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('flux-instance is not at hand')]);
  });

  it('are made by the values of the flux-instance chart', async () => {
    const { found } = await checkRepository({
      'flux.yaml':
        source('OCIRepository', 'chart', 'url: oci://registry.example/charts/flux-instance') +
        release(
          'flux',
          `chartRef: { kind: OCIRepository, name: chart }\nvalues:\n  instance:\n    sync:\n      url: ${ORIGIN}\n      path: clustr`,
        ),
      'cluster/web.yaml': service('web'),
    });

    expect(found.sort()).toEqual([
      'error gitops/path spec.path flux.yaml:17',
      'warning input/not-rendered spec.chartRef flux.yaml:5',
    ]);
  });
});
