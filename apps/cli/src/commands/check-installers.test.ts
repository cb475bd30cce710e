// Compares the installer rules with what Helm and kubectl really do.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { expect, it } from 'vitest';
import { checkRepository, ORIGIN } from '../../test/gitops.js';
import { chartFile, configMap, PATH } from '../../test/renderers.js';
import { manifest } from '../../test/support.js';

const GROUP = 'example.com';
const crdOf = (kind, annotations = {}) =>
  JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.${GROUP}`, annotations },
    spec: {
      group: GROUP,
      scope: 'Namespaced',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
    },
  });
const instance = (kind) => manifest(kind, 'one', '', `${GROUP}/v1`);
/** A file that takes about this share of a Secret, once it is compressed and encoded. */
const noise = (share) => randomBytes(Math.floor(share * 0.74 * 2 ** 20));
const inChart = (folder, files) =>
  Object.fromEntries(
    Object.entries({ 'Chart.yaml': chartFile('shop'), ...files }).map(([name, text]) => [folder + name, text]),
  );

await describeCluster('the installer rules', (cluster) => {
  let count = 0;

  it.skipIf(!PATH).each([
    [
      'a CRD beside its object',
      { 'templates/a.yaml': crdOf('Bolt'), 'templates/b.yaml': instance('Bolt') },
      'crd-order',
    ],
    [
      'a CRD that is a hook',
      { 'templates/a.yaml': crdOf('Nut', { 'helm.sh/hook': 'pre-install' }), 'templates/b.yaml': instance('Nut') },
      'crd-order',
    ],
    ['a CRD in its folder', { 'crds/a.yaml': crdOf('Gear'), 'templates/b.yaml': instance('Gear') }],
    ['a file that just fits', { 'files/a.bin': noise(0.97) }],
    ['a file that does not fit', { 'files/a.bin': noise(1.03) }, 'release-size'],
    ['a file that is ignored', { 'files/a.bin': noise(1.2), '.helmignore': 'files/\n' }],
    ["a subchart's file", inChart('charts/shop/', { 'a.bin': noise(1.2) })],
  ])('warn exactly if "helm install" fails: %s', async (_, files, rule) => {
    const cwd = scratchFolder(inChart('', { 'templates/c.yaml': configMap('{{ .Release.Name }}'), ...files }));
    const env = { PATH, HOME: scratchFolder(), KUBECONFIG: cluster().kubeconfig };

    const { findings } = await checkRepository({}, ['.'], { cwd });
    const refusal = await promisify(execFile)('helm', ['install', `shop-${++count}`, '.'], { cwd, env }).then(
      () => '',
      ({ stderr }) => stderr,
    );

    expect(findings.map((finding) => finding.rule)).toEqual(rule ? [`installer/${rule}`] : []);
    expect(refusal).toMatch({ 'crd-order': /no matches for kind/, 'release-size': /too long/i }[rule] ?? /^$/);
  });

  it('know to the byte what client-side apply can store', async () => {
    const page = (length) =>
      configMap('page', `data: {page: "<é>${'a'.repeat(length)}"}`).replace(
        'name: page',
        'name: page\n  annotations: {a: b}',
      );
    const source = `{repoURL: "${ORIGIN}", path: site}`;
    const spec = `spec: {project: default, source: ${source}, destination: {name: in-cluster, namespace: default}}`;
    const application = manifest('Application', 'site', spec, 'argoproj.io/v1alpha1');
    const excessOf = async (length) => {
      const { findings } = await checkRepository({ 'app.yaml': application, 'site/page.yaml': page(length) });
      const bytes = /makes (\d+) bytes/.exec(findings.map(({ message }) => message).join())?.[1];
      return bytes && bytes - 256 * 1024;
    };
    const apply = (length) => cluster().kubectl(['apply', '--dry-run=server', '-f', '-'], page(length));

    const longest = 300_000 - (await excessOf(300_000));

    expect([await excessOf(longest), await excessOf(longest + 1)]).toEqual([undefined, 1]);
    expect((await apply(longest)).stderr).toBe('');
    expect((await apply(longest + 1)).stderr).toMatch(/annotations: Too long/);
  });
});

it.skipIf(!PATH)('tells of a release that is too large at the HelmRelease', async () => {
  const flux = (kind, group, spec) =>
    manifest(kind, 'shop', `spec: ${spec}`, `${group}.toolkit.fluxcd.io/${kind === 'HelmRelease' ? 'v2' : 'v1'}`);
  const source = flux('GitRepository', 'source', `{interval: 1m, url: "${ORIGIN}"}`);
  const release = flux(
    'HelmRelease',
    'helm',
    '{interval: 1m, chart: {spec: {chart: shop, sourceRef: {kind: GitRepository, name: shop}}}}',
  );

  const { found } = await checkRepository({
    'source.yaml': source,
    'release.yaml': release,
    ...inChart('shop/', { 'a.bin': noise(1.2) }),
  });

  expect(found).toEqual([expect.stringMatching(/^warning installer\/release-size spec\.chart\S* release\.yaml:/)]);
});
