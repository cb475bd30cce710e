import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { filteredTree } from '@keelguard/core/delivery/flux/source-filter';
import { Written } from '@keelguard/core/manifest/written';
import { describe, expect, it } from 'vitest';
import { withBuilder } from '../../test/builder.js';
import { checkRepository } from '../../test/gitops.js';
import { chartFile, configMap, PATH } from '../../test/renderers.js';
import { manifest } from '../../test/support.js';

const base = { 'base/kustomization.yaml': 'resources: [map.yaml]', 'base/map.yaml': configMap('map') };
const service = manifest('Service', 'web');
const KSOPS = manifest('ksops', 'k', 'files: [secret.enc.yaml]', 'viaduct.ai/v1');
const REMOTE = 'https://me:word@git.example/base.git?ref=v1&access_token=word';
const build = (files, options = {}) =>
  withBuilder(files, PATH, ({ kustomize }) => kustomize({ folder: 'app', ...options }));

describe.runIf(PATH)('a Kustomize build', () => {
  it('means by a replaced kustomization what it would in place, writes nothing there, and runs once', async () => {
    const files = {
      ...base,
      'deep/er/kustomization.yaml': 'resources: [../near.yaml]',
      'deep/near.yaml': configMap('near'),
      'app/kustomization.yml': 'resources: [gone.yaml]',
      'app/bytes.bin': Buffer.from([0xff, 0xfe, 0x00]),
    };
    const kustomization = new Written({
      namePrefix: 'x-',
      resources: ['../base', 'link'],
      configMapGenerator: [{ name: 'g', files: ['bytes.bin'], options: { disableNameSuffixHash: true } }],
    });

    await withBuilder(files, PATH, async ({ kustomize, cwd, progress }) => {
      symlinkSync('../deep/er', join(cwd, 'app/link'));
      const [built] = await Promise.all([1, 2].map(() => kustomize({ folder: 'app', kustomization })));

      expect(built).toMatchObject({
        failed: [],
        seen: ['g', 'map', 'near'].map((one) => `app/kustomization.yml x-${one}`),
      });
      expect(built.objects[0].binaryData).toEqual({ 'bytes.bin': '//4A' });
      expect(built.inputs).toEqual(Object.keys(files).sort());
      expect(readdirSync(join(cwd, 'app')).sort()).toEqual(['bytes.bin', 'kustomization.yml', 'link']);
      expect(progress).toEqual([1]);
    });
  });

  it('names the objects of a folder with no kustomization by where they come from, and leaves no mark', async () => {
    const overlay = (name) => ({ [`app/${name}/kustomization.yaml`]: `resources: [../../base]\nnamePrefix: ${name}-` });
    const files = { ...base, ...overlay('a'), ...overlay('b'), 'app/c.yaml': configMap('c', '  annotations: {k: v}') };

    const built = await build(files, { kustomization: new Written({ resources: ['./b', 'c.yaml', 'a'] }) });

    expect(built.seen).toEqual(['app/a/kustomization.yaml a-map', 'app/b/kustomization.yaml b-map', 'app/c.yaml c']);
    expect(built.objects.map(({ metadata }) => metadata.annotations)).toEqual([undefined, undefined, { k: 'v' }]);
  });

  it('misses a file that the source leaves out, and says why', async () => {
    const files = { ...base, '.sourceignore': 'map.yaml' };

    const { failed, messages } = await withBuilder(files, PATH, ({ kustomize, tree }) =>
      kustomize({ tree: filteredTree(tree, { patterns: '', folders: [] }), folder: 'base' }),
    );

    expect(failed).toEqual(['certain base/kustomization.yaml:1']);
    expect(messages).toMatch(/base\/map.yaml, which the source leaves out, since .sourceignore/);
  });

  const own = { 'app/map.yaml': configMap('map'), 'app/web.yaml': service };
  const BOTH = 'resources:\n- map.yaml\n- web.yaml\n';
  const [MAP, WEB] = ['map', 'web'].map((name) => `app/kustomization.yaml ${name}`);
  const AT = 'certain app/kustomization.yaml';
  const UNSURE = 'unsure app/kustomization.yaml';
  const inline = (text) => JSON.stringify(text);
  const jsonPatch = (path) => `- {target: {kind: Service}, patch: ${inline(`- {op: remove, path: ${path}}`)}}\n`;

  it.each([
    ['a missing resource', `${BOTH}- gone.yaml`, {}, [`${AT}:4`], [MAP, WEB]],
    ['a folder with no kustomization', `${BOTH}- sub`, { 'app/sub/a.yaml': '' }, [`${AT}:4`], [MAP, WEB]],
    ['a file outside the tree', `${BOTH}- ../../a.yaml`, {}, [`${AT}:4`], [MAP, WEB]],
    ['an unknown key', `${BOTH}namespaec: a`, {}, [`${AT}:4`], [MAP, WEB]],
    [
      'broken YAML in a resource',
      `${BOTH}- a.yaml`,
      { 'app/a.yaml': 'a: 1\nb: : 2' },
      ['certain app/a.yaml:2'],
      [MAP, WEB],
    ],
    [
      'a missing file of a base',
      `${BOTH}- ../base`,
      { 'base/kustomization.yaml': '\nresources: [web.yaml]' },
      ['certain base/kustomization.yaml:2'],
      [MAP, WEB],
    ],
    [
      'a patch with no target',
      `${BOTH}patches:\n- path: map.yaml\n- path: p.yaml`,
      { 'app/p.yaml': manifest('Service', 'webb') },
      [`${AT}:6`],
      [MAP],
    ],
    [
      'a patch that does not apply',
      `${BOTH}patches:\n- path: map.yaml\n${jsonPatch('/spec/a')}`,
      {},
      [`${AT}:6`],
      [MAP],
    ],
    [
      'a remote base, with patches for it and for its own',
      `${BOTH}- ${REMOTE}\npatchesStrategicMerge: [p.yaml]\nconfigMapGenerator: [{name: theirs, behavior: merge}]`,
      { 'app/p.yaml': `${configMap('other')}---\n${configMap('map', '$patch: delete')}` },
      [`${UNSURE}:4`],
      [WEB],
    ],
    [
      'a generator, and a patch that is bad without it too',
      `${BOTH}generators: [k.yaml]\npatches:\n${jsonPatch('/spec/a')}`,
      { 'app/k.yaml': KSOPS },
      [`${AT}:6`, `${UNSURE}:4`],
      [MAP],
    ],
    [
      'a chart that is not at hand',
      `${BOTH}helmCharts: [{name: c, repo: "${REMOTE}"}]`,
      {},
      [`${UNSURE}:4`],
      [MAP, WEB],
    ],
    [
      'a fault that no entry explains',
      `${BOTH}vars: [{name: A, objref: {kind: Pod, name: p, apiVersion: v1}}]\npatches: [{path: web.yaml}]`,
      {},
      ['certain'],
      ['app/map.yaml map'],
    ],
  ])('places %s, and gives what is left', async (_, text, more, failed, seen) => {
    const built = await build({ ...own, ...more, 'app/kustomization.yaml': text });

    expect(built).toMatchObject({ failed, seen, inputs: expect.arrayContaining(Object.keys(own)) });
    expect(built.files.every(({ isPartial }) => isPartial)).toBe(true);
    expect(built.messages).not.toMatch(/word|keelguard-|\/tmp/);
  });

  const chart = {
    'app/charts/c/Chart.yaml': chartFile('c'),
    'app/charts/c/values.yaml': 'a: own\nb: own\nc: own',
    'app/charts/c/templates/map.yaml': configMap(
      '{{ .Release.Name }}-{{ .Release.Namespace }}-{{ .Values.a }}-{{ .Values.b }}-{{ .Values.c }}',
    ),
    'app/file.yaml': 'a: file\nb: file',
    'app/more.yaml': 'c: more',
  };
  const generator = manifest('HelmChartInflationGenerator', 'g', 'name: c\nreleaseName: r', 'builtin');

  it.each([
    ['helmCharts: [{name: c, valuesInline: {a: inline, b: null}}]\nnamespace: top', 'release-name-top-inline-own-own'],
    [
      'helmCharts: [{name: c, releaseName: r, namespace: ns, valuesFile: file.yaml, additionalValuesFiles: [more.yaml], valuesInline: {a: inline}}]',
      'r-ns-inline-file-more',
    ],
    [
      'helmCharts: [{name: c, releaseName: r, valuesFile: file.yaml, valuesMerge: merge, valuesInline: {a: inline, c: inline}}]',
      'r-default-file-file-inline',
    ],
    [`generators: [${inline(generator)}]\nnameSuffix: -x`, 'r-default-own-own-own-x'],
  ])('renders the chart of %s', async (text, name) => {
    const built = await build({ ...chart, 'app/kustomization.yaml': text });

    expect(built).toMatchObject({ failed: [], seen: [`app/kustomization.yaml ${name}`] });
    expect(built.objects[0].metadata.annotations).toBeUndefined();
    expect(built.inputs).toContain('app/charts/c/templates/map.yaml');
  });

  it("finds a file that only a patch of a plugin's config names", async () => {
    const patch = inline('- {op: replace, path: /path, value: real.yaml}');
    const files = {
      ...own,
      'app/real.yaml': configMap('map', 'data: {a: b}'),
      'plugin/config.yaml': manifest('PatchTransformer', 'p', 'path: sample.yaml', 'builtin'),
      'plugin/kustomization.yaml': `resources: [config.yaml]\npatches: [{target: {name: p}, patch: ${patch}}]`,
    };

    const built = await build(files, {
      kustomization: new Written({ resources: ['map.yaml'], transformers: ['../plugin'] }),
    });

    expect(built).toMatchObject({ failed: [], objects: [{ data: { a: 'b' } }] });
  });

  it.each([
    ['a remote base', `resources: [map.yaml, "${REMOTE}"]`],
    ['a field that Kustomize refuses', 'resources: [map.yaml]\nsortOptions: {order: none}'],
  ])('does not refuse one of its vars in what is left beside %s', async (_, kustomization) => {
    const { found } = await checkRepository({
      'kustomization.yaml': kustomization,
      'map.yaml': configMap('$(app-name)'),
    });

    expect(found.filter((line) => line.startsWith('error'))).not.toContainEqual(
      expect.stringContaining('metadata.name'),
    );
    expect(found[0]).toContain('input/');
  });

  it('refuses a chart where Kustomize may not run Helm', async () => {
    const files = { ...chart, 'app/kustomization.yaml': 'helmCharts: [{name: c}]' };

    expect(await build(files, { refusesCharts: true })).toMatchObject({ failed: [`${AT}:1`], seen: [] });
  });

  it('builds copies, which lead to their originals when they are gone', async () => {
    const [tree, built] = await withBuilder(base, PATH, async ({ compose, kustomize, tree: from }) => {
      const copies = ['kustomization.yaml', 'map.yaml'].map((name) => [
        `moved/${name}`,
        { tree: from, path: `base/${name}` },
      ]);
      const tree = compose(new Map([...copies, ['note.txt', { text: 'hello' }], ['../out.txt', { text: '' }]]));
      return [tree, await kustomize({ tree, folder: 'moved' })];
    });

    expect(built).toMatchObject({ seen: ['base/kustomization.yaml map'], inputs: Object.keys(base) });
    expect([tree.namesIn(''), tree.kindAt('moved'), tree.nameOf('moved').path]).toEqual([
      ['moved', 'note.txt'],
      'folder',
      'base',
    ]);
    expect(['moved/map.yaml', 'note.txt'].map((path) => tree.read(path).source.text)).toEqual([
      configMap('map'),
      'hello',
    ]);
  });

  it('is an uncertain failure with no inputs if there is no Kustomize or Helm', async () => {
    const both = await withBuilder({ ...base, ...chart }, '', ({ kustomize, helm }) =>
      Promise.all([kustomize({ folder: 'base' }), helm({ chart: 'app/charts/c' })]),
    );

    expect(both).toMatchObject(Array(2).fill({ failed: ['unsure'], inputs: [], seen: [] }));
  });
});
