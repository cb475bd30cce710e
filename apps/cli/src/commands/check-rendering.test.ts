import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chartFile, component, configMap, PATH, rendererPaths } from '../../test/renderers.js';
import { keelguard, manifest, root } from '../../test/support.js';

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const chart = (name, rest) => ({ 'Chart.yaml': chartFile(name, rest), 'templates/map.yaml': configMap(name) });
const named = (name) => ({ 'Chart.yaml': chartFile('shop'), 'templates/map.yaml': configMap(name) });
const base = { 'base/kustomization.yaml': 'resources: [map.yaml]', 'base/map.yaml': configMap('map') };
const overlay = (name, rest = '') => ({
  [`${name}/kustomization.yaml`]: `resources: [../base]\nnamePrefix: ${name}-\n${rest}`,
});
const overlays = { ...base, ...overlay('dev'), ...overlay('prod') };
const DEV = 'dev/kustomization.yaml dev-map';
const PROD = 'prod/kustomization.yaml prod-map';
const widget = manifest('Widget', 'w', 'size: big', 'example.com/v1');
const crd = manifest(
  'CustomResourceDefinition',
  'widgets.example.com',
  `spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}
`,
  'apiextensions.k8s.io/v1',
);
const config = (rest) => ({ 'keelguard.yaml': `apiVersion: keelguard.dev/v1alpha1\nkind: Config\n${rest}` });

/** `seen` has a line for each object: its file, its name, and the rules that it breaks. */
async function check(files, args = ['.'], { cwd = scratchFolder(files), env = { PATH } } = {}) {
  const result = await keelguard(['check', '-o', 'json', ...args], { cwd, env });
  const { objects = [], skipped = [] } = result.stdout ? JSON.parse(result.stdout) : {};
  const seen = objects.map(({ file, name, findings }) =>
    [file, name, ...findings.map(({ rule }) => rule)].filter(Boolean).join(' '),
  );
  const reasons = skipped.map(({ file, reason }) => `${file}: ${reason}`);
  return { ...result, objects, seen, reasons, findings: objects.flatMap(({ findings }) => findings) };
}

async function serve(body) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

function withPrograms(programs) {
  const folder = scratchFolder(programs);
  for (const name of Object.keys(programs)) chmodSync(join(folder, name), 0o755);
  return folder;
}

describe.runIf(PATH)('keelguard check on examples/platform', () => {
  it('reports the planted faults, and nothing else', async () => {
    const { status, objects, stderr } = await check({}, ['.'], { cwd: join(root, 'examples/platform') });

    expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
    expect(
      objects.flatMap(({ file, findings }) => findings.map((one) => [one.file ?? file, one.line, one.field])).sort(),
    ).toEqual([
      ['charts/worker/values.yaml', 2, 'spec.schedule'],
      ['overlays/production/resources.yaml', 11, 'spec.template.spec.containers[0].resources.requests[memory]'],
      ['overlays/staging/quota.yaml', 7, 'spec.hrad'],
    ]);
  });
});

describe.runIf(PATH)('keelguard check on kustomizations', () => {
  const patched = { ...base, ...overlay('dev', 'patches: [{path: more.yaml}]'), ...overlay('prod') };
  patched['dev/more.yaml'] = configMap('map', 'data: {a: null}\n$patch: merge');
  const neighbours = under('one', {
    ...base,
    'app/kustomization.yaml': 'resources: [pod.yaml]',
    'app/pod.yaml': manifest(
      'Pod',
      'p',
      'spec: {containers: [{name: c, image: i, envFrom: [{configMapRef: {name: map}}]}]}',
    ),
  });
  const [POD, NEIGHBOUR] = ['one/app/kustomization.yaml p', 'one/base/kustomization.yaml map'];
  const withComponent = {
    ...base,
    ...overlay('dev', 'components: [../extra]'),
    ...overlay('prod'),
    'extra/kustomization.yaml': component('nameSuffix: -x'),
  };

  it.each([
    ['each overlay, and not their base', overlays, ['.'], [DEV, PROD]],
    ['a base that is named', overlays, ['base', 'dev'], ['base/kustomization.yaml map', DEV]],
    ['no raw patch', patched, ['.'], [DEV, PROD]],
    ['all that use a named resource', overlays, ['base/map.yaml'], [DEV, PROD]],
    ['all that use a named kustomization file', overlays, ['base/kustomization.yaml'], [DEV, PROD]],
    ['only what uses a named patch', patched, ['dev/more.yaml'], [DEV]],
    ['only what uses a named Component', withComponent, ['extra'], [`${DEV}-x`]],
    ['no Component alone', withComponent, ['.'], [`${DEV}-x`, PROD]],
    ...['kustomization.yml', 'Kustomization'].map((name) => [
      `a ${name}`,
      { [name]: 'resources: [map.yaml]', 'map.yaml': configMap('map') },
      ['.'],
      [`${name} map`],
    ]),
    [
      'no file of a generator as a manifest',
      {
        'kustomization.yaml':
          'configMapGenerator: [{name: g, files: [k=in.yaml], options: {disableNameSuffixHash: true}}]',
        'in.yaml': configMap('Bad'),
      },
      ['.'],
      ['kustomization.yaml g'],
    ],
    [
      'a manifest that nothing mentions, as it is',
      { ...base, 'base/dispatcher.yaml': configMap('Bad') },
      ['.'],
      ['base/dispatcher.yaml Bad kubernetes/name', 'base/kustomization.yaml map'],
    ],
    [
      "Flux's kind of the same name as a manifest",
      { 'kustomization.yaml': manifest('Kustomization', 'apps', 'spce: {}\n', 'kustomize.toolkit.fluxcd.io/v1') },
      ['.'],
      ['kustomization.yaml apps kubernetes/unknown-field'],
    ],
    [
      'a file of the repository outside the folder',
      { 'app/kustomization.yaml': 'resources: [../map.yaml]', 'map.yaml': configMap('map') },
      ['.'],
      ['app/kustomization.yaml map'],
    ],
    ['each render as a set of its own', neighbours, ['.'], [`${POD} references/config-map`, NEIGHBOUR]],
    [
      "two as one set, if the config's sets say so",
      { ...neighbours, ...config('sets: [one]') },
      ['.'],
      [POD, NEIGHBOUR],
    ],
    ['none that ignorePaths covers', { ...overlays, ...config('ignorePaths: [dev]') }, ['.'], [PROD]],
    [
      "a custom resource against another set's CRD",
      {
        ...under('a', { 'kustomization.yaml': 'resources: [w.yaml]', 'w.yaml': widget }),
        ...under('b', { 'kustomization.yaml': 'resources: [crd.yaml]', 'crd.yaml': crd }),
      },
      ['.'],
      ['a/kustomization.yaml w kubernetes/type', 'b/kustomization.yaml widgets.example.com'],
    ],
    [
      'against a kustomization under --crds',
      { 'w.yaml': widget, ...under('b', { 'kustomization.yaml': 'resources: [crd.yaml]', 'crd.yaml': crd }) },
      ['w.yaml', '--crds', 'b'],
      ['w.yaml w kubernetes/type'],
    ],
    ['against a kustomization under --existing', neighbours, ['one/app', '--existing', 'one/base'], [POD]],
  ])('checks %s', async (_, files, args, expected) => {
    expect(await check(files, args)).toMatchObject({ seen: expected, stderr: '' });
  });

  it.each([
    ['extra/kustomization.yaml: unused component', { 'extra/kustomization.yaml': component('nameSuffix: -x') }],
    ['base/patches/a.yaml: unused patch', { 'base/patches/a.yaml': manifest('Pod', 'p') }],
    ['base/pod_patch.yaml: unused patch', { 'base/pod_patch.yaml': manifest('Pod', 'p') }],
    ['none/kustomization.yaml: empty render', { 'none/kustomization.yaml': 'resources: []' }],
  ])('skips %s', async (reason, files) => {
    expect(await check({ ...base, ...files })).toMatchObject({
      seen: ['base/kustomization.yaml map'],
      reasons: [reason],
    });
  });

  it.each([
    ['a missing resource', 'resources: [gone.yaml]', 'error', /kustomize failed: .*app\/gone.yaml/],
    ['a patch with no target', `patches: [{patch: ${JSON.stringify(configMap('x'))}}]`, 'error', /no .*match/],
    ['a cycle', 'resources: [../app]', 'error', /cycle/],
    ['broken YAML', 'resources: [', 'error', /^app\/kustomization.yaml:1:/],
    ['helmCharts', 'helmCharts: [{name: a}]', 'warning', /helmCharts/],
    ['a git base', 'resources: ["https://me:word@127.0.0.1:1/a.git//b"]', 'warning', /^https:\/\/127.*--allow-remote/],
  ])('has one finding for %s, and checks the rest', async (_, text, severity, message) => {
    const { seen, findings, status } = await check({ ...base, 'app/kustomization.yaml': text });

    expect(seen).toEqual([
      `app/kustomization.yaml input/${severity === 'error' ? 'render-failed' : 'not-rendered'}`,
      'base/kustomization.yaml map',
    ]);
    expect(findings).toMatchObject([{ severity, message: expect.stringMatching(message) }]);
    expect(status).toBe(severity === 'error' ? 1 : 0);
  });

  it.each(['--existing', '--crds'])('cannot do its job if a render under %s fails', async (flag) => {
    const files = { ...base, 'app/kustomization.yaml': 'resources: [gone.yaml]' };

    expect(await check(files, ['base', flag, 'app'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('app/kustomization.yaml'),
    });
  });

  it('reads no file outside the repository', async () => {
    const outside = join(scratchFolder({ 'map.yaml': configMap('map') }), 'map.yaml');

    const { seen } = await check({ 'kustomization.yaml': `resources: [${outside}]` });

    expect(seen).toEqual(['kustomization.yaml input/render-failed']);
  });

  it.each([
    ['a resource', (url) => `resources: ["${url}"]`],
    ['a patch', (url) => `resources: [map.yaml]\npatches: [{path: "${url}"}]`],
    ["a built-in plugin's file", () => 'resources: [map.yaml]\ntransformers: [plugin.yaml]'],
  ])('fetches %s of a base only with --allow-remote', async (_, kustomization) => {
    const { url, requests } = await serve(configMap('map'));
    const files = {
      ...overlay('dev'),
      'base/kustomization.yaml': kustomization(`${url}/map.yaml`),
      'base/map.yaml': configMap('map'),
      'base/plugin.yaml': manifest('PatchTransformer', 'p', `path: ${url}/map.yaml`, 'builtin'),
    };

    expect((await check(files, ['dev'])).seen[0]).toBe('dev/kustomization.yaml input/not-rendered');
    expect(requests).toEqual([]);
    expect((await check(files, ['dev', '--allow-remote'])).seen).toEqual([DEV]);
  });

  it('runs no function', async () => {
    const cwd = withPrograms({ 'run.sh': '#!/bin/sh\n: > "$MARK"\n' });
    const annotations = '  annotations: {config.kubernetes.io/function: "exec: {path: ./run.sh}"}';
    const plugin = JSON.stringify(manifest('Maker', 'm', annotations, 'example.com/v1').replace('./', `${cwd}/`));
    const MARK = join(cwd, 'ran');

    const { findings } = await check({ 'kustomization.yaml': `generators: [${plugin}]` }, ['.'], {
      env: { PATH, MARK },
    });

    expect(findings).toMatchObject([{ rule: 'input/not-rendered', message: expect.stringContaining('no plugins') }]);
    expect(existsSync(MARK)).toBe(false);
  });

  it("keeps a Secret's value out of a failure", async () => {
    const patch = JSON.stringify(`${manifest('Secret', 's', 'stringData: {key: hunter2}')}\n  broken: [`);

    const { stdout, seen } = await check({ 'kustomization.yaml': `patches: [{patch: ${patch}}]` });

    expect(seen).toEqual(['kustomization.yaml input/render-failed']);
    expect(stdout).not.toContain('hunter2');
  });

  it('places a complaint that kubectl puts in a log line', async () => {
    const line = String.raw`E0102 03:04:05.6 7 run.go:72] "command failed" err="invalid Kustomization: json: unknown field \"nme\""`;
    const env = { PATH: withPrograms({ kubectl: `#!/bin/sh\necho '${line}' >&2\nexit 1\n` }) };

    const { findings } = await check({ 'kustomization.yaml': 'resources: []\nnme: a' }, ['.'], { env });

    expect(findings[0]).toMatchObject({
      line: 2,
      message: 'kubectl failed: invalid Kustomization: json: unknown field "nme"',
    });
  });

  it('falls back to "kubectl kustomize"', async () => {
    const kustomize = join(PATH.split(delimiter).at(-1), 'kustomize');
    const kubectl = `#!/bin/sh\n[ "$1" = kustomize ] && shift && exec "${kustomize}" build "$@"\n`;

    expect((await check(overlays, ['.'], { env: { PATH: withPrograms({ kubectl }) } })).seen).toEqual([DEV, PROD]);
  });
});

describe.each(Object.entries(rendererPaths ?? {}))('keelguard check on charts, with %s', (_, PATH) => {
  const env = { PATH };
  const MAP = 'templates/map.yaml';
  const aliased = {
    ...chart('shop', 'dependencies: [{name: db, version: 1.0.0, alias: store}]'),
    ...under('charts/db', chart('db')),
  };
  const asks = (api) => named(`has-{{ .Capabilities.APIVersions.Has "${api}" }}`);

  it.each([
    [
      'the default release and namespace',
      named('{{ .Release.Name }}.{{ .Release.Namespace }}'),
      [],
      'release-name.default',
    ],
    ['--release and -n', named('{{ .Release.Name }}.{{ .Release.Namespace }}'), ['--release', 'a', '-n', 'b'], 'a.b'],
    ['the version of the flag', named('{{ .Capabilities.KubeVersion }}'), ['--kubernetes-version', '1.30'], 'v1.30.0'],
    [
      "the config's version",
      { ...named('{{ .Capabilities.KubeVersion }}'), ...config('kubernetesVersion: "1.31"') },
      [],
      'v1.31.0',
    ],
    [
      'each --values, the last one winning',
      { ...named('{{ .Values.a }}-{{ .Values.b }}'), 'one,1.yaml': 'a: x\nb: x', 'two.yaml': 'b: z' },
      ['--values', 'one,1.yaml', '--values', 'two.yaml'],
      'x-z',
    ],
    ['a served API that Helm does not list', asks('apiregistration.k8s.io/v1'), [], 'has-true'],
    ['a served kind', asks('policy/v1/PodDisruptionBudget'), [], 'has-true'],
    [
      'no kind of a later version',
      asks('networking.k8s.io/v1/ServiceCIDR'),
      ['--kubernetes-version', '1.30'],
      'has-false',
    ],
    ['no API that was removed', asks('policy/v1beta1'), [], 'has-false'],
    ['no API that is off by default', asks('resource.k8s.io/v1beta1'), [], 'has-false'],
    ['no API of a later version', asks('resource.k8s.io/v1'), ['--kubernetes-version', '1.30'], 'has-false'],
    ['a first install', named('is-{{ .Release.IsInstall }}'), [], 'is-true'],
    ...[
      '"v1" "Namespace" "" ""',
      '"v1" "Secret" "shop" "db"',
      '"apps/v1" "Deployment" "shop" ""',
      '"example.com/v1" "Widget" "" ""',
      '"example.com/v1" "Widget" "" "w"',
      '"example.com/v1" "Widget" "shop" "v1"',
    ].map((what) => [`nothing for lookup ${what}`, named(`found-{{ len (lookup ${what}) }}`), [], 'found-0']),
  ])('gives Helm %s', async (_, files, args, name) => {
    expect((await check(files, ['.', ...args], { env })).seen).toEqual([`${MAP} ${name}`]);
  });

  const insisting = '{{ if not (.Capabilities.APIVersions.Has "example.com/v1/Widget") }}{{ fail "no" }}{{ end }}';
  const asksForWidgets = under('app', asks('example.com/v1'));
  const withOperator = (enabled) => ({
    ...asksForWidgets,
    'app/Chart.yaml': chartFile('app', 'dependencies: [{name: operator, version: 1.0.0, condition: wanted}]'),
    'app/values.yaml': `wanted: ${enabled}`,
    ...under('app/charts/operator', { 'Chart.yaml': chartFile('operator'), 'crds/w.yaml': crd }),
  });
  const unlessServed = `{{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}\n${crd}{{ end }}`;

  it.each([
    ['nowhere', {}, ['.'], false],
    ['under --crds', { 'w.yaml': crd }, ['app', '--crds', 'w.yaml'], true],
    ["under the config's crds", { 'w.yaml': crd, ...config('crds: [w.yaml]') }, ['app'], true],
    ['under --existing', { 'w.yaml': crd }, ['app', '--existing', 'w.yaml'], true],
    ['in the input', { 'w.yaml': crd }, ['.'], true],
    ['in the input, but not served', { 'w.yaml': crd.replace('served: true', 'served: false') }, ['.'], false],
    ['in a kustomization', { 'k/kustomization.yaml': 'resources: [w.yaml]', 'k/w.yaml': crd }, ['.'], true],
    ['in another chart', under('z', { ...chart('z'), [MAP]: crd }), ['.'], true],
    ['in its crds folder', { 'app/crds/w.yaml': crd }, ['.'], true],
    ["in a subchart's crds folder", withOperator(true), ['.'], true],
    ['in a subchart that is turned off', withOperator(false), ['.'], false],
    ['among its own templates', { 'app/templates/w.yaml': unlessServed }, ['.'], false],
    [
      "among its own templates and another chart's",
      { 'app/templates/w.yaml': unlessServed, ...under('z', { ...chart('z'), [MAP]: unlessServed }) },
      ['.'],
      false,
    ],
  ])('tells a chart of the API of a CRD that is %s', async (_, files, args, isServed) => {
    const { seen } = await check({ ...asksForWidgets, ...files }, args, { env });

    expect(seen).toContain(`app/${MAP} has-${isServed}`);
  });

  it.each([
    [true, `app/${MAP} app`],
    [false, 'app/Chart.yaml input/render-failed'],
  ])('renders a chart that insists on the CRD of a subchart which is wanted: %s', async (enabled, expected) => {
    const files = { ...withOperator(enabled), [`app/${MAP}`]: insisting + configMap('app') };

    expect((await check(files, ['.'], { env })).seen).toContain(expected);
  });

  it('keeps every document of a template, hooks included, and a kind that nobody serves', async () => {
    const hook = configMap('hook', '  annotations: {helm.sh/hook: test}\n');
    const files = { ...chart('shop'), [MAP]: [hook, widget, configMap('a')].join('\n---\n') };

    expect((await check(files, ['.'], { env })).seen).toEqual([
      `${MAP} a`,
      `${MAP} w kubernetes/unknown-kind`,
      `${MAP} hook`,
    ]);
  });

  it.each([
    ['a subchart under its alias, and not alone', aliased, ['.'], [`charts/store/${MAP} db`, `${MAP} shop`]],
    ['a subchart that is named', aliased, ['charts/db'], [`charts/db/${MAP} db`]],
    [
      'no template that ignorePaths covers',
      { ...aliased, ...config('ignorePaths: [charts/store]') },
      ['.'],
      [`${MAP} shop`],
    ],
    ...[MAP, 'values.yaml', 'Chart.yaml'].map((file) => [
      `the whole chart for its ${file}`,
      { ...chart('shop'), 'values.yaml': 'a: b', 'templates/more.yaml': configMap('more') },
      [file],
      [`${MAP} shop`, 'templates/more.yaml more'],
    ]),
    [
      'the chart, beside a kustomization',
      { ...chart('shop'), 'kustomization.yaml': 'resources: [all.yaml]' },
      ['.'],
      [`${MAP} shop`],
    ],
    [
      'a manifest beside the templates',
      { ...chart('shop'), 'extra.yaml': configMap('extra') },
      ['.'],
      ['extra.yaml extra', `${MAP} shop`],
    ],
    [
      'a hook',
      { ...chart('shop'), [MAP]: configMap('Bad', '  annotations: {helm.sh/hook: test}') },
      ['.'],
      [`${MAP} Bad kubernetes/name`],
    ],
    [
      "a template against the chart's CRDs",
      { ...chart('shop'), [MAP]: widget, 'crds/w.yaml': crd },
      ['.'],
      ['crds/w.yaml widgets.example.com', `${MAP} w kubernetes/type`],
    ],
    [
      'against the crds folder of a chart under --crds, with no render',
      { 'w.yaml': widget, ...under('c', { ...named('{{ fail "no" }}'), 'crds/w.yaml': crd }) },
      ['w.yaml', '--crds', 'c'],
      ['w.yaml w kubernetes/type'],
    ],
  ])('checks %s', async (_, files, args, expected) => {
    expect(await check(files, args, { env })).toMatchObject({ seen: expected, stderr: '' });
  });

  it('names the template of a packed subchart as if it were unpacked', async () => {
    const cwd = scratchFolder(aliased);
    execFileSync('tar', ['czf', 'db-1.0.0.tgz', 'db'], { cwd: join(cwd, 'charts') });
    rmSync(join(cwd, 'charts/db'), { recursive: true });

    expect((await check({}, ['.'], { cwd, env })).seen).toEqual([`charts/store/${MAP} db`, `${MAP} shop`]);
  });

  it('skips a library chart, and a file that a template may fill in', async () => {
    const files = {
      ...under('a', { ...chart('a'), 'files/b.yaml': configMap('{{ .x }}') }),
      ...under('lib', chart('lib', 'type: library')),
    };

    expect(await check(files, ['.'], { env })).toMatchObject({
      seen: [`a/${MAP} a`],
      reasons: ['a/files/b.yaml: part of a chart', 'lib/Chart.yaml: library chart'],
    });
  });

  it.each([
    [
      'a missing dependency',
      {
        'Chart.yaml': chartFile(
          'shop',
          'dependencies: [{name: db, version: 1.0.0}, {name: db, version: 1.0.0, alias: b}]',
        ),
      },
      'not-rendered',
      /lacks db; run/,
    ],
    [
      'a required value',
      named('{{ required "give a name" .Values.name }}'),
      'render-failed',
      /map.yaml:4:\d+\): give a name/,
    ],
    ['output that is not YAML', named('[a'), 'render-failed', /templates\/map.yaml/],
    [
      'values that break the schema',
      { ...chart('shop'), 'values.schema.json': '{"required": ["size"]}' },
      'render-failed',
      /size/,
    ],
  ])('has one finding for %s', async (_, files, rule, message) => {
    expect(await check(files, ['.'], { env })).toMatchObject({
      status: rule === 'render-failed' ? 1 : 0,
      seen: [`Chart.yaml input/${rule}`],
      findings: [{ message: expect.stringMatching(message) }],
    });
  });

  it('fetches no schema', async () => {
    const { url, requests } = await serve('{}');
    const files = { ...chart('shop'), 'values.schema.json': JSON.stringify({ $ref: `${url}/schema.json` }) };

    expect((await check(files, ['.'], { env })).seen).toEqual([`${MAP} shop`]);
    expect(requests).toEqual([]);
  });
});

describe.runIf(PATH)('a render that lacks something', () => {
  const pod = (rest) => manifest('Pod', 'p', `spec: {containers: [{name: c, ${rest}}]}`);
  const plugin = JSON.stringify(manifest('Maker', 'm', '', 'example.com/v1'));

  it.each([
    ['resources: [pod.yaml, "https://git.example/a.git"]', pod('image: i, imagePullPolicy: X'), ['warning', 'error']],
    [`resources: [pod.yaml]\ngenerators: [${plugin}]`, pod('image: i, envFrom: [{secretRef: {name: s}}]'), ['warning']],
    [`resources: [pod.yaml]\ntransformers: [${plugin}]`, pod('image: i, imagePullPolicy: X'), ['warning', 'warning']],
    [`resources: [pod.yaml]\ntransformers: [${plugin}]`, pod('image: i, imge: i'), ['warning', 'error']],
  ])('is checked as far as that is certain: %s', async (kustomization, text, severities) => {
    const { findings, stdout } = await check({ 'kustomization.yaml': kustomization, 'pod.yaml': text });

    expect(findings.map(({ severity }) => severity)).toEqual(severities);
    expect(JSON.parse(stdout).summary.notRendered).toBe(1);
  });

  it('misses only Secrets for want of KSOPS', async () => {
    const patchOf = (kind, name) => `{patch: ${JSON.stringify(manifest(kind, name))}}`;
    const files = (patch) => ({
      'kustomization.yaml': `resources: [pod.yaml]\ngenerators: [ksops.yaml]\npatches: [${patch}]`,
      'ksops.yaml': manifest('ksops', 'k', 'files: [secret.yaml]', 'viaduct.ai/v1'),
      'secret.yaml': manifest('Secret', 's'),
      'pod.yaml': pod('image: i, envFrom: [{secretRef: {name: s}}, {configMapRef: {name: gone}}]'),
    });
    const rulesOf = async (patch) => (await check(files(patch))).findings.map(({ rule }) => rule);

    expect(await rulesOf(patchOf('Secret', 's'))).toEqual(['input/not-rendered', 'references/config-map']);
    expect(await rulesOf(patchOf('Service', 'gone'))).toEqual(['input/render-failed', 'input/not-rendered']);
  });

  it.each([
    ['Bad', 'error'],
    ['of-{{ .Values.db.name }}', 'warning'],
  ])('checks the template %s of a chart that lacks a dependency', async (name, severity) => {
    const { findings } = await check({
      ...chart('shop', 'dependencies: [{name: db, version: ^2.0.0}]'),
      'templates/map.yaml': configMap(name),
    });

    expect(findings).toMatchObject([{ rule: 'input/not-rendered' }, { rule: 'kubernetes/name', severity }]);
  });

  it.each(['.', 'charts/c/templates/map.yaml'])('renders a chart of helmCharts only there, for %s', async (path) => {
    const files = {
      'kustomization.yaml': 'helmCharts: [{name: c, valuesInline: {name: given}}]',
      ...under('charts/c', { ...named('{{ required "give a name" .Values.name }}'), 'values.yaml': '' }),
    };

    expect((await check(files, [path])).seen).toEqual(['kustomization.yaml given']);
  });
});

describe.runIf(PATH)('a packaged chart', () => {
  it.each(['.', 'shop.tgz'])('is a chart in %s, and no other archive is', async (path) => {
    const cwd = scratchFolder({ ...under('shop', named('Bad')), 'notes/a.yaml': configMap('note') });
    for (const name of ['shop', 'notes']) {
      execFileSync('tar', ['czf', `${name}.tgz`, name], { cwd });
      rmSync(join(cwd, name), { recursive: true });
    }

    expect((await check({}, [path], { cwd })).seen).toEqual(['shop.tgz/templates/map.yaml Bad kubernetes/name']);
  });
});

describe.runIf(PATH)('a render', () => {
  it.each(['text', 'json', 'sarif', 'junit', 'github'])(
    'has its template, and no line of it for a computed value, in %s',
    async (format) => {
      const cwd = scratchFolder({
        ...named('Bad'),
        'templates/map.yaml': `${'# note\n'.repeat(70)}${configMap('{{ title "bad" }}')}`,
      });

      const { stdout, status } = await keelguard(['check', '.', '-o', format], { cwd, env: { PATH } });

      expect(status).toBe(1);
      expect(stdout).toContain('templates/map.yaml');
      expect(stdout).not.toMatch(/map\.yaml:\d|line"?[:=] ?"?\d/i);
    },
  );

  it("gets none of the user's Helm settings, kubeconfig or proxies", async () => {
    const seen = '$HELM_DEBUG $HELM_PLUGINS $KUBECONFIG $https_proxy $NO_PROXY $HTTPS_PROXY $GIT_ALLOW_PROTOCOL $KEPT';
    const helm = `#!/bin/sh\necho "${seen}" >&2\nexit 1\n`;
    const names = ['HELM_DEBUG', 'HELM_PLUGINS', 'KUBECONFIG', 'https_proxy', 'NO_PROXY', 'HTTPS_PROXY'];
    const env = {
      ...Object.fromEntries(names.map((name) => [name, 'mine'])),
      KEPT: 'kept',
      PATH: withPrograms({ helm }),
    };

    const { findings } = await check(chart('shop'), ['.'], { env });

    expect(findings[0].message).toMatch(/^helm failed: \S+none \S+none http:\S+:99999 none kept$/);
  });

  it.each([
    ['helm/v0.0.0 (linux/amd64)', 2],
    ['Helm/3.13.3', 2],
    ['Helm/3.14.0', 2],
    ['Helm/3.14.1', 0],
  ])('is refused to a Helm whose charts could write outside their folder: %s', async (agent, status) => {
    const script = `fetch(process.argv[1] + '/version', { headers: { 'user-agent': '${agent}' } })
      .then(({ ok }) => process.exit(ok ? 0 : 1))`;
    const helm = `#!/bin/sh\nfor last; do :; done\nexec "${process.execPath}" -e "${script}" "\${last#*=}"\n`;

    expect(await check(chart('shop'), ['.'], { env: { PATH: withPrograms({ helm }) } })).toMatchObject({
      status,
      stderr: expect.stringContaining(status ? 'install 3.14.1 or later' : 'everything was skipped'),
    });
  });

  it.each([
    ['no Helm', chart('shop'), [], '', 'cannot render Chart.yaml: helm is not on PATH'],
    ['no Kustomize', base, [], '', 'cannot render base/kustomization.yaml: neither kustomize nor kubectl'],
    ['a missing values file', chart('shop'), ['--values', 'gone.yaml'], PATH, '--values gone.yaml: '],
    ['a bad release', chart('shop'), ['--release', 'My Shop'], PATH, '"My Shop" cannot name a release'],
  ])('cannot be done with %s', async (_, files, args, PATH, message) => {
    expect(await check(files, ['.', ...args], { env: { PATH } })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe.runIf(PATH)('what only looks unfit to render', () => {
  it('renders a chart that asks for a later patch, but not for a later minor version', async () => {
    expect((await check(chart('a', 'kubeVersion: ">=1.37.1-0"'))).seen).toEqual(['templates/map.yaml a']);
    expect((await check(chart('a', 'kubeVersion: ">=1.38.0-0"'))).seen).toEqual(['Chart.yaml input/render-failed']);
  });

  it("reads Flux's Kustomization as a manifest, wherever it stands in its file", async () => {
    const flux = manifest('Kustomization', 'b', 'spce: {}\n', 'kustomize.toolkit.fluxcd.io/v1');

    expect((await check({ 'kustomization.yaml': `${configMap('a')}---\n${flux}` })).seen).toEqual([
      'kustomization.yaml a',
      'kustomization.yaml b kubernetes/unknown-field',
    ]);
  });
});
