import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describeCluster, scratchFolder, scratchProxy } from '@keelguard/testkit/vitest';
import { beforeAll, describe, expect, it } from 'vitest';
import { chartFile, configMap, rendererPaths } from '../../test/renderers.js';
import { keelguard } from '../../test/support.js';

const crd = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'probes.charts.example.com' },
  spec: {
    group: 'charts.example.com',
    scope: 'Namespaced',
    names: { kind: 'Probe', plural: 'probes' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
  },
};
const chart = (template, rest) => ({ 'app/Chart.yaml': chartFile('app', rest), 'app/templates/a.yaml': template });
/** An object for each API, whose name tells which. Helm lists them in a random order. */
const listing = chart(
  `{{ range sortAlpha .Capabilities.APIVersions }}\n---\n${configMap('{{ . | lower | replace "/" "--" }}')}{{ end }}`,
);
/** Helm also lists the kinds of subresources, of which a manifest can hold none. */
const SUBRESOURCE = /--(?:scale|eviction|tokenrequest|\w+options)$/;
const namesIn = ({ stdout }) =>
  JSON.parse(stdout)
    .objects.map(({ name }) => name)
    .sort();

await describeCluster('the APIs that a chart sees', (cluster) => {
  beforeAll(async () => {
    await cluster().api.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', crd);
    await cluster().kubectl(['wait', '--for=condition=Established', `crd/${crd.metadata.name}`]);
  });

  describe.each(Object.entries(rendererPaths ?? {}))('with %s', (_, PATH) => {
    const run = (files, args, parts = {}) =>
      keelguard([...args, 'app', '-o', 'json'], {
        cwd: scratchFolder(files),
        env: { PATH, KUBECONFIG: cluster().kubeconfigWith(parts) },
      });
    const SYNC = ['sync', '--source', 'apis', '--dry-run'];

    async function seenByHelmItself() {
      const cwd = scratchFolder(listing);
      const env = { PATH, HOME: cwd, KUBECONFIG: cluster().kubeconfigWith({}), HELM_QPS: '1000' };
      const { stdout } = await promisify(execFile)('helm', ['template', 'app', '--validate'], { cwd, env });
      return stdout
        .match(/(?<=name: ).+/g)
        .filter((name) => !SUBRESOURCE.test(name))
        .sort();
    }

    it('are those that Helm itself finds in the cluster, and offline those of its release and CRD', async () => {
      const expected = await seenByHelmItself();
      const { minor } = await cluster().api.get('/version');
      const offline = ['check', '--kubernetes-version', `1.${minor}`, '--crds', 'crd.json'];

      expect(expected).toContain('charts.example.com--v1--probe');
      expect(namesIn(await run(listing, SYNC))).toEqual(expected);
      expect(namesIn(await run(listing, ['check', '--cluster']))).toEqual(expected);
      expect(namesIn(await run({ ...listing, 'crd.json': JSON.stringify(crd) }, offline))).toEqual(expected);
    });

    it("include those of its own crds folder, but with a cluster no other file's", async () => {
      const inGroup = (group) => JSON.stringify(crd).replaceAll('charts.example.com', group);
      const files = { ...listing, 'app/crds/a.json': inGroup('own.example.com'), 'b.json': inGroup('b.example.com') };

      for (const args of [SYNC, ['check', '--cluster', '--crds', 'b.json']]) {
        const names = namesIn(await run(files, args));

        expect(names).toContain('own.example.com--v1--probe');
        expect(names).not.toContain('b.example.com--v1');
      }
    });

    it('include an API version that is down, and those of its kinds that the chart names', async () => {
      const proxy = await scratchProxy(cluster(), ({ path, headers }) => {
        if (path === '/apis') headers.accept = 'application/json';
        return path === '/apis/charts.example.com/v1' ? { status: 404 } : undefined;
      });

      const asking = `{{ if .Capabilities.APIVersions.Has "charts.example.com/v1/Probe" }}\n${configMap('probed')}{{ end }}`;
      const cwd = scratchFolder({ 'Chart.yaml': chartFile('sub'), 'templates/b.yaml': asking });
      await promisify(execFile)('helm', ['package', '.'], { cwd, env: { PATH, HOME: scratchFolder() } });
      const packed = { 'app/charts/sub-1.0.0.tgz': readFileSync(join(cwd, 'sub-1.0.0.tgz')) };

      for (const more of [{ 'app/templates/b.yaml': asking }, packed])
        expect(namesIn(await run({ ...listing, ...more }, SYNC, { cluster: { server: proxy.url } }))).toEqual(
          expect.arrayContaining(['charts.example.com--v1', 'probed']),
        );
    });

    it("come with a version whose provider's suffix makes no prerelease", async () => {
      const body = { major: '1', minor: '34+', gitVersion: 'v1.34.1-gke.2' };
      const proxy = await scratchProxy(cluster(), ({ path }) =>
        path === '/version' ? { status: 200, body } : undefined,
      );
      const files = chart(configMap('minor-{{ .Capabilities.KubeVersion.Minor }}'), 'kubeVersion: ">=1.30.0"');

      expect(namesIn(await run(files, SYNC, { cluster: { server: proxy.url } }))).toEqual(['minor-34']);
    });
  });
});
