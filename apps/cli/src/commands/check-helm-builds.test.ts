import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Written } from '@keelguard/core/manifest/written';
import { describe, expect, it } from 'vitest';
import { withBuilder } from '../../test/builder.js';
import { chartFile, configMap, rendererPaths } from '../../test/renderers.js';
import { manifest } from '../../test/support.js';

const MAP = 'c/templates/map.yaml';
const named = (name, rest) => ({ 'c/Chart.yaml': chartFile('c', rest), [MAP]: configMap(name) });
const has = (api) => `{{ .Capabilities.APIVersions.Has "${api}" }}`;
const crd = manifest(
  'CustomResourceDefinition',
  'widgets.example.com',
  'spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}',
  'apiextensions.k8s.io/v1',
);
const UNKNOWN = { isPlaceholder: (name) => name === 'X' };

describe.each(Object.entries(rendererPaths ?? {}))('a Helm build, with %s', (_, PATH) => {
  const build = (files, optionsOf = () => ({})) => withBuilder(files, PATH, (given) => given.helm(optionsOf(given)));

  it('layers its defaults, values and settings, in a folder and in an archive', async () => {
    const files = {
      ...named('{{ .Values.a | default "none" }}-{{ .Values.b }}-{{ .Values.c }}-{{ kindOf .Values.d }}'),
      'c/values.yaml': 'a: own',
      'c/README.md': '',
      'c/app.yaml': configMap('bystander'),
    };
    const options = {
      defaults: [new Written({ b: 'first', c: 'first' }), new Written({ b: 'second' })],
      values: [new Written({ c: 'value', d: 1 })],
      settings: [{ flag: 'set-string', name: 'd', value: new Written('2') }],
    };

    const [folder, archive] = await withBuilder(files, PATH, ({ helm, cwd }) => {
      execFileSync('tar', ['czf', 'c.tgz', 'c'], { cwd });
      return Promise.all(['c', 'c.tgz'].map((chart) => helm({ ...options, chart })));
    });

    expect(folder.seen).toEqual([`${MAP} none-second-value-string`]);
    expect(folder.inputs).toEqual(['c/Chart.yaml', 'c/README.md', MAP, 'c/values.yaml']);
    expect(archive.seen).toEqual(['c.tgz/templates/map.yaml none-second-value-string']);
    expect(archive.inputs).toContain('c.tgz');
  });

  it.each([
    [{ mode: 'install' }, 'false-true-true-v1.34.0', true],
    [{ mode: 'template' }, 'true-true-false-v1.34.0', true],
    [
      { apiVersions: ['example.com/v1/Widget'], kubeVersion: '1.30.2', skipsCrds: true },
      'true-false-true-v1.30.2',
      false,
    ],
  ])('tells a chart of the APIs for %o', async (options, name, hasCrd) => {
    const asked = ['policy/v1beta1', 'apps/v1/Deployment', 'example.com/v1/Widget'].map(has);
    const files = { ...named(`${asked.join('-')}-{{ .Capabilities.KubeVersion }}`), 'c/crds/w.yaml': crd };

    const { seen } = await build(files, () => options);

    expect(seen).toEqual([...(hasCrd ? ['c/crds/w.yaml widgets.example.com'] : []), `${MAP} ${name}`]);
  });

  it('presumes the custom API that a chart insists on, and no other', async () => {
    const insisting = (api) => `{{ if not (.Capabilities.APIVersions.Has "${api}") }}{{ fail "no" }}{{ end }}`;
    const files = (api) => ({
      ...named(`has-${has('route.example.com/v1')}`),
      'c/templates/check.yaml': insisting(api),
    });

    expect(await build(files('watch.example.com/v1/Monitor'))).toMatchObject({
      failed: [],
      seen: [`${MAP} has-false`],
    });
    expect((await build(files('networking.k8s.io/v9'))).failed).toEqual(['certain c/templates/check.yaml:1']);
  });

  it('runs post-renderers in turn, keeps the names of the templates, and places a bad patch', async () => {
    const files = {
      ...named('a'),
      'c/templates/more.yaml': `${configMap('b')}---\n${configMap('c')}`,
      'c/crds/w.yaml': crd,
      'bad.yaml': 'patches:\n- {target: {name: a}, patch: "- {op: remove, path: /data/k}"}',
    };
    const steps = [new Written({ namePrefix: 'x-' }), new Written({ namePrefix: 'y-' })];

    const good = await build(files, () => ({ postRenderers: steps }));
    const bad = await build(files, ({ written }) => ({ postRenderers: [written('bad.yaml'), ...steps] }));

    expect(good.seen).toEqual([
      'c/crds/w.yaml widgets.example.com',
      `${MAP} y-x-a`,
      'c/templates/more.yaml y-x-b',
      'c/templates/more.yaml y-x-c',
    ]);
    expect(good.objects[1].metadata).toEqual({ name: 'y-x-a' });
    expect(bad.failed).toEqual(['certain bad.yaml:2']);
    expect(bad.messages).not.toMatch(/scratch|step-|\/tmp/);
  });

  it('spares the hooks a post-renderer that only they would fail, and keeps a list named annotations', async () => {
    const files = {
      ...named('a'),
      'c/templates/hook.yaml': configMap('a', '  annotations: {helm.sh/hook: pre-install}'),
      'c/templates/w.yaml': manifest('Widget', 'w', '  annotations:\nspec: {annotations: [x]}', 'example.com/v1'),
    };

    const { failed, objects } = await build(files, () => ({ postRenderers: [new Written({ namePrefix: 'x-' })] }));

    expect(failed).toEqual([]);
    expect(objects.map(({ metadata }) => metadata.name)).toEqual(['a', 'x-a', 'x-w']);
    expect(objects[2].spec).toEqual({ annotations: ['x'] });
  });

  it('places each value that a schema refuses, shows none, and renders all the same', async () => {
    const integer = { type: 'integer' };
    const properties = {
      size: integer,
      open: integer,
      word: { pattern: '^a$' },
      list: { items: integer },
      set: { maximum: 1 },
    };
    const files = {
      ...named('a', 'dependencies: [{name: db, version: 1.0.0, alias: store}]'),
      'c/values.schema.json': JSON.stringify({
        required: ['need'],
        additionalProperties: false,
        properties: { ...properties, store: {}, global: {} },
      }),
      'c/charts/db/Chart.yaml': chartFile('db'),
      'c/charts/db/values.schema.json': JSON.stringify({ properties: { port: integer } }),
      'one.yaml': `size: 1\nword: hunter2\nlist:\n- 1\n- x\nextra: 1\nopen: \${X}`,
      'two.yaml': 'size: big\nstore:\n  port: x',
      'set.yaml': '\n\n\nvalue: "2"',
    };

    const built = await build(files, ({ written }) => ({
      values: ['one.yaml', 'two.yaml'].map(written),
      settings: [{ flag: 'set', name: 'set', value: written('set.yaml').at('value') }],
      unknowns: UNKNOWN,
    }));

    expect(built.failed).toEqual([
      'certain extra one.yaml:6',
      'certain list.1 one.yaml:5',
      'certain need',
      'unsure open one.yaml:7',
      'certain set set.yaml:4',
      'certain size two.yaml:1',
      'certain word one.yaml:2',
      'certain store.port two.yaml:3',
    ]);
    expect(built.messages).not.toContain('hunter2');
    expect(built.seen).toEqual([`${MAP} a`]);
  });

  it.each([
    ['{{ include "deep" . }}', undefined, 'certain c/templates/_helpers.tpl:2'],
    ['{{ required "give it" .Values.gone }}', UNKNOWN, `certain ${MAP}:4`],
    ['{{ required "give it" .Values.gone }}', { mayBeCompleted: 'a Secret may set it' }, `unsure ${MAP}:4`],
    ['{{ if ne .Values.open "a" }}{{ fail "no" }}{{ end }}', UNKNOWN, `unsure ${MAP}:4`],
    ['{{ nothing }}', { mayBeCompleted: 'a Secret may set it' }, `certain ${MAP}:4`],
  ])('places the failure of %s, with %o', async (name, unknowns, failed) => {
    const files = { ...named(name), 'c/templates/_helpers.tpl': '{{ define "deep" }}\n{{ .Values.a.b }}{{ end }}' };

    const built = await build(files, () => ({ values: [new Written({ open: `\${X}` })], unknowns }));

    expect(built.failed).toEqual([failed]);
  });

  const dependencies = `dependencies:
- {name: db, version: ^2.1.0, repository: "https://charts.example", alias: store, condition: store.wanted}
- {name: cache, version: 3.x, repository: "https://charts.example", tags: [fast]}
- {name: lib, version: ^1.0.0, repository: "file://../lib", alias: own}`;
  const withDependencies = {
    ...named('a', dependencies),
    'lib/Chart.yaml': chartFile('lib'),
    'lib/templates/map.yaml': configMap('{{ required "name it" .Values.name }}'),
  };
  const OFF = { store: { wanted: false }, tags: { fast: false }, own: { name: 'b' } };

  it.each([
    ['are off, or in the repository', {}, {}, { failed: [], seen: ['c/charts/own/templates/map.yaml b', `${MAP} a`] }],
    [
      'a condition leaves on',
      { store: {} },
      {},
      {
        failed: ['unsure c/Chart.yaml:5'],
        messages: expect.stringMatching(/lacks db\b/),
        files: [{ isPartial: true }, { isPartial: true }],
      },
    ],
    [
      'a tag leaves on',
      { tags: {} },
      {},
      { failed: ['unsure c/Chart.yaml:6'], messages: expect.stringMatching(/lacks cache\b/) },
    ],
    ['fail in the repository', { own: {} }, {}, { failed: ['certain lib/templates/map.yaml:4'] }],
    [
      'have another version in the repository',
      {},
      { 'lib/Chart.yaml': chartFile('lib').replace('1.0.0', '2.0.0') },
      { failed: ['certain'], messages: expect.stringMatching(/has version 2.0.0/) },
    ],
  ])('deals with dependencies that %s', async (_, values, files, expected) => {
    const built = await build({ ...withDependencies, ...files }, () => ({
      values: [new Written({ ...OFF, ...values })],
    }));

    expect(built).toMatchObject({
      ...expected,
      inputs: expect.arrayContaining([join('lib', 'templates', 'map.yaml')]),
    });
  });
});
