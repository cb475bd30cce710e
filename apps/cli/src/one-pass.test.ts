// Each document is parsed once, and the cluster is asked once what it is.
import * as yaml from '@keelguard/core/manifest/yaml';
import { describeCluster, scratchFolder, scratchProxy } from '@keelguard/testkit/vitest';
import { expect, it, onTestFinished, vi } from 'vitest';
import { chartFile, configMap, PATH } from '../test/renderers.js';
import { keelguard } from '../test/support.js';

const marked = (name) => configMap(name, `data: {mark: mark-${name}}\n`);
const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: passes.example.com, labels: {mark: mark-c}}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pass, plural: passes}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`;
const FILES = { 'two.yaml': `${marked('a')}---\n${marked('b')}`, 'crd.yaml': crd, 'notes.yaml': 'mark: mark-d\n' };
const CHART = { 'Chart.yaml': chartFile('app'), 'templates/two.yaml': FILES['two.yaml'] };
const KUSTOMIZATION = { 'kustomization.yaml': 'resources: [two.yaml]\nnamePrefix: x-', 'two.yaml': FILES['two.yaml'] };

await describeCluster('one pass over the input and the cluster', (cluster) => {
  let count = 0;

  async function counted(args, files) {
    const namespace = `one-pass-${++count}`;
    await cluster().api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    const proxy = await scratchProxy(cluster());
    const KUBECONFIG = cluster().kubeconfigWith({ namespace, cluster: { server: proxy.url } });
    const parser = vi.spyOn(yaml, 'parseYaml');
    onTestFinished(() => parser.mockRestore());

    const { status, stderr } = await keelguard(args, { cwd: scratchFolder(files), env: { KUBECONFIG, PATH } });

    expect(status, stderr).toBe(0);
    return {
      parsed: parser.mock.calls.flatMap(([text]) => /mark-(\w)/.exec(text)?.[1] ?? []).sort(),
      asked: proxy.requests
        .map(({ path }) => path)
        .filter((path) => /^\/(version|apis?)$/.test(path))
        .sort(),
    };
  }

  const asked = ['/api', '/apis', '/version'];
  const check = ['check', '--cluster', '.'];
  const sync = ['sync', '--source', 'shop', '.'];

  it.each([
    ['check --cluster', check],
    // A sync that creates a CRD goes on to wait until it is served.
    ['a dry run', [...sync, '--dry-run']],
  ])('is made by %s of files', async (_, args) => {
    expect(await counted(args, FILES)).toEqual({ parsed: ['a', 'b', 'c', 'd'], asked });
  });

  it('is made by a sync that writes', async () => {
    expect(await counted(sync, { 'two.yaml': FILES['two.yaml'] })).toEqual({ parsed: ['a', 'b'], asked });
  });

  it.runIf(PATH).each([
    ['check --cluster of a chart', check, CHART],
    ['check --cluster of a kustomization', check, KUSTOMIZATION],
    ['a sync of a chart', sync, CHART],
    ['a sync of a kustomization', sync, KUSTOMIZATION],
  ])('is made by %s', async (_, args, files) => {
    expect(await counted(args, files)).toEqual({ parsed: ['a', 'b'], asked });
  });
});
