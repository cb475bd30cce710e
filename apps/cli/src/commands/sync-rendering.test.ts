import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { chartFile, component, configMap, PATH } from '../../test/renderers.js';
import { encrypted } from '../../test/sops.js';
import { keelguard } from '../../test/support.js';

const chart = (template, rest) => ({ 'app/Chart.yaml': chartFile('app', rest), 'app/templates/a.yaml': template });
const kustomization = (text) => ({ 'app/kustomization.yaml': text, 'app/a.yaml': configMap('a') });
const plain = kustomization('resources: [a.yaml]');
const hook = (type) => ({
  ...chart(configMap('a')),
  'app/templates/hook.yaml': configMap('hook', `  annotations: {helm.sh/hook: ${type}}`),
});
const generated = chart(configMap('a', 'data: {word: "{{ .Values.word | default (randAlpha 20) }}"}'));
const ignoring = (path) => ({
  'keelguard.yaml': `apiVersion: keelguard.dev/v1alpha1\nkind: Config\nignorePaths: [${path}]`,
});

await describeCluster('keelguard sync with a renderer', (cluster) => {
  let count = 0;

  /** A namespace whose source owns the ConfigMap "old", which a sync may delete. */
  async function site() {
    const namespace = `rendered-${++count}`;
    await cluster().api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    const KUBECONFIG = cluster().kubeconfigWith({ namespace });
    const sync = (files, args = ['.'], env = { PATH }) =>
      keelguard(['sync', '--source', 'shop', '--max-deletions', '1', ...args], {
        cwd: scratchFolder(files),
        env: { ...env, KUBECONFIG },
      });
    const stored = async () => (await cluster().api.get(`/api/v1/namespaces/${namespace}/configmaps`)).items;
    const names = async () =>
      (await stored()).map(({ metadata }) => metadata.name).filter((name) => name !== 'keelguard-shop');
    expect(await sync({ 'old.yaml': configMap('old') })).toMatchObject({ status: 0 });
    return { namespace, sync, stored, names };
  }

  describe.runIf(PATH)('on a real API server', () => {
    it("renders a chart for the source, the namespace and the cluster's version, and records no release", async () => {
      const { namespace, sync, stored } = await site();
      const data = 'data: {for: "{{ .Release.Name }} {{ .Release.Namespace }} {{ .Capabilities.KubeVersion }}"}';
      const { gitVersion } = await cluster().api.get('/version');

      expect(await sync(chart(configMap('a', data)))).toMatchObject({ status: 0, stderr: '' });

      expect(await stored()).toMatchObject([
        { data: { for: `shop ${namespace} ${gitVersion}` } },
        { metadata: { name: 'keelguard-shop' } },
      ]);
      expect(await cluster().api.get(`/api/v1/namespaces/${namespace}/secrets`)).toMatchObject({ items: [] });
      expect((await sync(chart(configMap('a', data)))).stdout).toContain('Source shop: 1 unchanged.');
    });

    const overlay = { ...plain, 'prod/kustomization.yaml': 'resources: [../app]\nnamePrefix: prod-' };
    const stray = { ...plain, 'app/b.yaml': configMap('b') };

    it.each([
      ['an overlay, and not its base', overlay, ['.'], ['prod-a']],
      ['a kustomization by its file', overlay, ['prod/kustomization.yaml'], ['prod-a']],
      ['a named resource as it is', overlay, ['app/a.yaml'], ['a']],
      [
        'a chart by its file, with --release',
        chart(configMap('{{ .Release.Name }}')),
        ['app/Chart.yaml', '--release', 'r'],
        ['r'],
      ],
      ['plain manifests outside the folder', { ...plain, 'b.yaml': configMap('b') }, ['.'], ['a', 'b']],
      ['no unused manifest inside it', stray, ['.'], ['a'], /left out .*: app\/b.yaml/],
      ['an unused manifest that is named', stray, ['app', 'app/b.yaml'], ['a', 'b']],
      [
        'unused manifests whose folder is named',
        { ...plain, 'app/more/b.yaml': configMap('b') },
        ['app', 'app/more'],
        ['a', 'b'],
      ],
      [
        'a manifest that a generator also copies',
        {
          ...kustomization(
            'configMapGenerator: [{name: a, files: [../b.yaml], options: {disableNameSuffixHash: true}}]',
          ),
          'b.yaml': configMap('b'),
        },
        ['app', 'b.yaml'],
        ['a', 'b'],
        /left out .*: app\/a.yaml\n$/,
      ],
      [
        'a manifest that only an unused Component lists',
        { ...plain, 'c/kustomization.yaml': component('resources: [../b.yaml]'), 'b.yaml': configMap('b') },
        ['.'],
        ['a', 'b'],
      ],
      [
        'beside a hidden chart, whose values tell what to keep',
        {
          ...chart(configMap('{{ .Values.name }}')),
          ...ignoring('app'),
          'b.yaml': configMap('b'),
          '.v/v.yaml': 'name: old',
        },
        ['.', '--values', '.v/v.yaml'],
        ['b', 'old'],
      ],
      ['a chart whose password is given', { ...generated, 'v.yaml': 'word: x' }, ['app', '--values', 'v.yaml'], ['a']],
      ['a chart whose hook is ignored', { ...hook('test'), ...ignoring('app/templates/hook.yaml') }, ['app'], ['a']],
      ['an empty render with --allow-empty', chart('# nothing'), ['.', '--allow-empty'], []],
    ])('syncs %s', async (_, files, args, expected, warning = /^$/) => {
      const { sync, names } = await site();

      expect(await sync(files, args)).toMatchObject({ status: 0, stderr: expect.stringMatching(warning) });
      expect(await names()).toEqual(expected);
    });

    const beside = { 'b.yaml': configMap('b') };

    it.each([
      [
        'several roots',
        { ...overlay, 'dev/kustomization.yaml': 'resources: [../app]' },
        /dev\/kustomization.yaml and prod\//,
      ],
      ['a chart with a kustomization', { ...chart(configMap('c')), ...plain }, /name the one to sync/],
      ['a Component', kustomization(component('resources: [a.yaml]')), /a Component cannot be synced/],
      ['a library chart', chart('', 'type: library'), /a library chart cannot be synced/],
      ['a hook', hook('pre-install'), /hook.yaml: ConfigMap hook is a Helm hook/],
      ['a test hook', hook('test'), /is a Helm hook/],
      ['a hook that Helm drops', hook('crd-install'), /hook/],
      ['two renders that differ', generated, /app\/templates\/a.yaml: two renders differ/],
      ['a name from the clock', chart(configMap('a-{{ now | unixEpoch }}')), /two renders differ/],
      [
        'an encrypted file of a generator',
        { ...kustomization('secretGenerator: [{name: s, envs: [s.env]}]'), 'app/s.env': `A=${encrypted()}` },
        /Secret \S+ has values that SOPS encrypted/,
      ],
      [
        'encrypted values',
        { ...chart(configMap('a', 'data: {a: {{ quote .Values.a }}}')), 'app/values.yaml': `a: ${encrypted()}` },
        /ConfigMap \S+ has values that SOPS encrypted/,
      ],
      ['a missing dependency', chart(configMap('a'), 'dependencies: [{name: db, version: 1.0.0}]'), /lacks db/],
      ['a required value', chart(configMap('{{ required "give a name" .Values.name }}')), /give a name/],
      ['a remote base', kustomization('resources: [a.yaml, "http://127.0.0.1:1/b.yaml"]'), /--allow-remote/],
      ['helmCharts', kustomization('resources: [a.yaml]\nhelmCharts: [{name: a}]'), /helmCharts/],
      [
        'helmCharts that are at hand',
        {
          ...kustomization('helmCharts: [{name: c}]'),
          'app/charts/c/Chart.yaml': chartFile('c'),
          'app/charts/c/values.yaml': '',
        },
        /helmCharts/,
      ],
      [
        'a missing dependency that is turned off',
        {
          ...chart(configMap('a'), 'dependencies: [{name: db, version: 1.0.0, condition: db}]'),
          'app/values.yaml': 'db: false',
        },
        /lacks db/,
      ],
      ['a missing resource', kustomization('resources: [a.yaml, gone.yaml]'), /gone.yaml/],
      ['an empty chart', chart('# nothing'), /app\/Chart.yaml.*--allow-empty/],
      ['an empty kustomization', kustomization('resources: []'), /app\/kustomization.yaml.*--allow-empty/],
      ['an invalid object', chart(configMap('Bad')), /app\/templates\/a.yaml:4:3: error kubernetes\/name/],
      ['an object that is also a plain manifest', chart(configMap('b')), /app\/templates\/a.yaml: .*declared twice/],
      ['a missing renderer', plain, /neither kustomize nor kubectl/, 2, { PATH: '' }],
    ])('refuses %s, and changes nothing', async (_, files, message, status = 1, env = { PATH }) => {
      const { sync, stored } = await site();
      const before = await stored();

      expect(await sync({ ...beside, ...files }, ['.'], env)).toMatchObject({
        status,
        stderr: expect.stringMatching(message),
      });
      expect(await stored()).toEqual(before);
    });

    it.each([
      ['a chart', chart(configMap('{{ "old" }}')), 'app'],
      ['a template', { ...chart(configMap('{{ "old" }}')), 'app/templates/c.yaml': '' }, 'app/templates/a.yaml'],
      [
        'a kustomization',
        { 'app/kustomization.yaml': 'resources: [d.yaml]\nnamePrefix: ol', 'app/d.yaml': configMap('d') },
        'app',
      ],
      ['a chart that fails', chart('{{ fail "no" }}'), 'app'],
    ])('keeps the objects of %s that ignorePaths hides', async (_, files, path) => {
      const { sync, names } = await site();

      await sync({ ...beside, ...files, ...ignoring(path) }, ['.', '--allow-empty']);

      expect(await names()).toEqual(['b', 'old']);
    });

    it('takes no --values without a chart', async () => {
      const { sync, names } = await site();

      expect(await sync({ ...plain, 'v.yaml': 'a: b' }, ['app', '--values', 'v.yaml'])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('--values is for a Helm chart'),
      });
      expect(await names()).toEqual(['old']);
    });

    it('deletes what a hidden chart does not hold', async () => {
      const { sync, names } = await site();

      await sync({ ...beside, ...chart(configMap('{{ "other" }}')), ...ignoring('app') });

      expect(await names()).toEqual(['b']);
    });
  });
});
