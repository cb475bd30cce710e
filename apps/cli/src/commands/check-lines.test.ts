import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkRepository, ORIGIN, repository } from '../../test/gitops.js';
import { chartFile, component, PATH } from '../../test/renderers.js';
import { keelguard } from '../../test/support.js';

const MARK = '# fault';

/** `file:line` of each line that is marked. */
const markedIn = (files) =>
  Object.entries(files).flatMap(([file, text]) =>
    text.split(/\r?\n/).flatMap((line, index) => (line.includes(MARK) ? `${file}:${index + 1}` : [])),
  );

async function expectMarkedLines(files, { args, cwd, unplaced = [] } = {}) {
  const { findings, stderr } = await checkRepository(files, args, { cwd });
  const errors = findings.filter(({ severity }) => severity === 'error');
  const places = errors.map(({ file, line, field }) => (line ? `${file}:${line}` : `${file} ${field}`));

  expect(stderr).toBe('');
  expect([...new Set(places)].sort()).toEqual([...markedIn(files), ...unplaced].sort());
}

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

const indented = (text, width) => text.replace(/^(?=.)/gm, ' '.repeat(width));

const deployment = (name, { spec = '', web = '' } = {}) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
${indented(spec, 2)}  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: web:1
${indented(web, 10)}        - name: proxy
          image: proxy:1
`;

const patch = (name, containers) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  template:
    spec:
      containers:
${indented(containers, 8)}`;

/** An overlay of a base with one Deployment. */
const overlay = (name, kustomization, files = {}, base = deployment('web')) =>
  under(name, {
    'base/kustomization.yaml': 'resources: [web.yaml]\n',
    'base/web.yaml': base,
    'live/kustomization.yaml': `resources: [../base]\n${kustomization}`,
    ...under('live', files),
  });

const source = `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: home, namespace: flux-system}
spec: {url: "${ORIGIN}", interval: 1m}
---
`;

const fluxKustomization = (path, rest = '') => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: ${path}, namespace: flux-system}
spec:
  interval: 1m
  prune: true
  path: ./${path}
  sourceRef: {kind: GitRepository, name: home}
${indented(rest, 2)}`;

const helmRelease = (rest) => `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop, namespace: flux-system}
spec:
  interval: 1m
  chart:
    spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: home}}
${indented(rest, 2)}`;

const chart = (values = '', web = '') => ({
  'Chart.yaml': chartFile('shop'),
  'values.yaml': `policy: Always\nresources: {}\nenv: []\n${values || 'replicas: 1\n'}`,
  'templates/web.yaml': deployment('{{ .Release.Name }}', {
    spec: 'replicas: {{ .Values.replicas }}\n',
    web: `imagePullPolicy: {{ .Values.policy | quote }}
resources:
  {{- toYaml .Values.resources | nindent 12 }}
env:
  - name: MODE
    value: live
  {{- with .Values.env }}
  {{- toYaml . | nindent 12 }}
  {{- end }}
${web}`,
  }),
});

describe.skipIf(!PATH)('the line of a finding in a kustomization', () => {
  it('is in the resource, through bases, lists and new names', () =>
    expectMarkedLines({
      ...overlay(
        'renamed',
        'namespace: shop\nnamePrefix: a-\nnameSuffix: -z\nlabels: [{pairs: {team: x}, includeSelectors: true}]\n',
        {},
        deployment('web', { spec: `replicas: -1 ${MARK}\n`, web: `imagePulPolicy: Always ${MARK}\n` }),
      ),
      ...overlay(
        'reordered',
        'patches: [{path: proxy.yaml}]\n',
        { 'proxy.yaml': patch('web', '- name: proxy\n  imagePullPolicy: Always\n') },
        deployment('web', { web: `imagePullPolicy: Seldom ${MARK}\n` }).replaceAll('\n', '\r\n'),
      ),
      ...overlay(
        'listed',
        '',
        {},
        `apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Service\n  metadata: {name: web}\n  spec: ${MARK}\n    selector: {app: web}\n`,
      ),
    }));

  it('is in the last patch that wrote the value', () =>
    expectMarkedLines({
      ...overlay(
        'twice',
        'patchesStrategicMerge: [first.yaml]\npatches: [{path: second.yaml}]\n',
        {
          'first.yaml': patch('web', '- name: web\n  imagePullPolicy: Seldom\n'),
          'second.yaml': patch('web', `- name: web\n  imagePullPolicy: Seldom ${MARK}\n`),
        },
        deployment('web', { web: 'imagePullPolicy: Seldom\n' }),
      ),
      ...overlay(
        'untargeted',
        'patches:\n- {path: p.yaml, target: {labelSelector: tier=back}}\n- {path: p.yaml, target: {name: we}}\n',
        { 'p.yaml': patch('any', '- name: web\n  imagePullPolicy: Seldom\n') },
        deployment('web', { web: `imagePullPolicy: Seldom ${MARK}\n` }),
      ),
      ...overlay(
        'inline',
        `patches:\n- target: {name: w.*}\n  patch: |\n${indented(patch('any', `- name: extra ${MARK}\n`), 4)}`,
      ),
      ...overlay('operations', 'patchesJson6902: [{path: ops.yaml, target: {kind: Deployment, name: web}}]\n', {
        'ops.yaml': `- op: add
  path: /spec/template/spec/containers/0
  value:
    name: first
    image: first:1
    ports:
      - containerPort: 70000 ${MARK}
- op: add
  path: /spec/replica ${MARK}
  value: 2
- op: add
  path: /spec/minReadySeconds
  value: -1 ${MARK}
- op: remove
  path: /spec/template/spec/containers/2/image ${MARK}
`,
      }),
      ...overlay('part', 'components: [part]\n', {
        'part/kustomization.yaml': component('patches: [{path: p.yaml}]\n'),
        'part/p.yaml': patch('web', `- name: proxy\n  resources:\n    limits:\n      memory: 1GB ${MARK}\n`),
      }),
      ...overlay('plugin', 'transformers: [patch.yaml]\n', {
        'patch.yaml': `apiVersion: builtin
kind: PatchTransformer
metadata: {name: slow}
target: {kind: Deployment}
patch: |-
  - op: add
    path: /spec/progressDeadlineSeconds
    value: -5 ${MARK}
`,
      }),
    }));

  it('is in the kustomization for what its own fields write', () =>
    expectMarkedLines({
      ...overlay(
        'fields',
        `namespace: Shop ${MARK}
namePrefix: A_ ${MARK}
replicas:
- name: web
  count: -2 ${MARK}
labels:
- pairs:
    team: shop
    tier: not valid ${MARK}
commonAnnotations:
  not valid: x ${MARK}
`,
      ),
      ...under('generated', {
        'kustomization.yaml': `resources: [web.yaml]
configMapGenerator:
- name: settings
  literals:
  - policy=Seldom ${MARK}
  - not valid=1 ${MARK}
replacements:
- source: {kind: ConfigMap, name: settings, fieldPath: data.policy}
  targets:
  - select: {kind: Deployment}
    fieldPaths: ["spec.template.spec.containers.[name=web].imagePullPolicy"]
`,
        'web.yaml': deployment('web', { web: 'imagePullPolicy: Always\n' }),
      }),
    }));

  it('is left out for a value that no line has', () =>
    expectMarkedLines(
      overlay(
        'variable',
        'vars: [{name: NAME, objref: {apiVersion: apps/v1, kind: Deployment, name: web}}]\nconfigurations: [c.yaml]\n',
        { 'c.yaml': 'varReference: [{kind: Deployment, path: spec/template/spec/containers/imagePullPolicy}]\n' },
        deployment('web', { web: 'imagePullPolicy: $(NAME)\n' }),
      ),
      { unplaced: ['variable/live/kustomization.yaml spec.template.spec.containers[0].imagePullPolicy'] },
    ));

  it('is in the values or the patch of a chart that it renders', () =>
    expectMarkedLines({
      ...under('charts/shop', chart()),
      'kustomization.yaml': `helmCharts:
- name: shop
  releaseName: one
  valuesInline:
    policy: Seldom ${MARK}
- name: shop
  releaseName: two
  valuesInline:
    policy: Seldom ${MARK}
patches:
- target: {name: two}
  patch: |
    - op: replace
      path: /spec/replicas
      value: -1 ${MARK}
`,
    }));
});

describe.skipIf(!PATH)('the line of a finding in a chart', () => {
  it('is in the values that win, or in the template that has it written out', () =>
    expectMarkedLines(
      {
        ...under(
          'shop',
          chart(
            `replicas: -1 ${MARK}\nunused: Seldom\nports: [{number: 80}]\n`,
            `terminationMessagePolicy: Seldom ${MARK}
workingDirectory: {{ .Values.policy }} ${MARK}
ports:
  {{- range $port := .Values.ports }}
  - containerPort: {{ $port.number }}
  {{- end }}
{{- include "probe" . | nindent 10 }}
`,
          ),
        ),
        'shop/templates/_parts.tpl': `{{- define "probe" -}}\nlivenessProbe:\n  tcpSocket:\n    port: 0 ${MARK}\n{{- end }}\n`,
        'early.yaml': 'policy: Seldom\n',
        'late.yaml': `policy: Seldom ${MARK}
resources:
  limit: ${MARK}
    cpu: 1
env:
  - name: FIRST
    value: "1"
  - name: SECOND
    valu: "2" ${MARK}
ports:
  - number: 80
  - number: 70000 ${MARK}
`,
      },
      { args: ['shop', '--values', 'early.yaml', '--values', 'late.yaml'] },
    ));

  it('is in the values of a subchart, or in those of its parent', () =>
    expectMarkedLines({
      'Chart.yaml': chartFile('all', 'dependencies: [{name: shop, version: 1.0.0, alias: store}]\n'),
      'values.yaml': `policy: Seldom\nstore:\n  policy: Seldom ${MARK}\n`,
      ...under('charts/shop', chart(`replicas: -1 ${MARK}\n`)),
    }));

  it('is in the values of a parent whose subchart is packaged', () => {
    const files = {
      'Chart.yaml': chartFile('all', 'dependencies: [{name: shop, version: 1.0.0}]\n'),
      'values.yaml': `shop:\n  policy: Seldom ${MARK}\n`,
      ...under('charts/shop', chart('replicas: -1\n')),
    };
    const cwd = repository(files);
    execFileSync('tar', ['czf', 'shop-1.0.0.tgz', 'shop'], { cwd: join(cwd, 'charts') });
    rmSync(join(cwd, 'charts/shop'), { recursive: true });

    return expectMarkedLines(files, { cwd, unplaced: ['charts/shop/templates/web.yaml spec.replicas'] });
  });

  it('is left out where the value is computed, or two places may have given it', () =>
    expectMarkedLines(
      chart(
        'replicas: 1\nfirst: Sel\nsecond: Seldom\n',
        `terminationMessagePolicy: {{ .Values.first }}dom
{{- if .Values.first }}
restartPolicy: {{ .Values.second }}
{{- else }}
restartPolicy: Seldom
{{- end }}
`,
      ),
      {
        unplaced: ['templates/web.yaml spec.template.spec.containers[0].restartPolicy'].concat(
          'templates/web.yaml spec.template.spec.containers[0].terminationMessagePolicy',
        ),
      },
    ));
});

describe.skipIf(!PATH)('the line of a finding in what is delivered', () => {
  const delivered = {
    'cluster/all.yaml':
      source +
      fluxKustomization(
        'apps',
        `postBuild:
  substitute: {NAME: web, POLICY: Seldom}
patches:
- target: {kind: HelmRelease}
  patch: |
    - op: add
      path: /spec/values/replicas
      value: -1 ${MARK}
`,
      ),
    'apps/kustomization.yaml': `resources: [web.yaml, shop.yaml]
configMapGenerator:
- {name: values, namespace: flux-system, files: [values.yaml], options: {disableNameSuffixHash: true}}
`,
    'apps/web.yaml': deployment(`\${NAME}`, { web: `imagePullPolicy: \${POLICY} ${MARK}\n` }),
    'apps/values.yaml': `resources:\n  limits:\n    memory: -1Gi ${MARK}\n`,
    'apps/shop.yaml': helmRelease(`valuesFrom: [{kind: ConfigMap, name: values}]
values:
  policy: Rarely ${MARK}
postRenderers:
- kustomize:
    patches:
    - target: {kind: Deployment}
      patch: |
        - op: add
          path: /spec/template/spec/containers/-
          value:
            name: Not_Valid ${MARK}
            image: extra:1
`),
    ...under('chart', chart()),
  };

  it("follows Flux's patches, variables, values and post-renderers", () => expectMarkedLines(delivered));

  it.each([
    { named: 'apps/one.yaml', expected: ['one'] },
    { named: 'apps/slow.yaml', expected: ['two'] },
    { named: 'apps/keys.env', expected: ['keys'] },
    { named: 'apps/kustomization.yaml', expected: ['keys', 'one', 'two'] },
  ])('tells that $named has a say in $expected', async ({ named, expected }) => {
    const files = {
      'cluster/all.yaml': source + fluxKustomization('apps'),
      'apps/kustomization.yaml': `resources: [one.yaml, two.yaml]
patches: [{path: slow.yaml}]
configMapGenerator: [{name: keys, envs: [keys.env]}]
`,
      'apps/one.yaml': deployment('one'),
      'apps/two.yaml': deployment('two'),
      'apps/slow.yaml': patch('two', '- name: web\n  image: web:2\n'),
      'apps/keys.env': 'A=1\n',
    };

    const { objects } = await checkRepository(files, [named]);

    expect(objects.map(({ name }) => name.split('-')[0]).sort()).toEqual(expected);
  });

  it('follows values that an outer chart hands on to an Application', () =>
    expectMarkedLines({
      'apps/Chart.yaml': chartFile('apps'),
      'apps/values.yaml': `apps:
- name: one
  helm:
    policy: Seldom ${MARK}
    note: first
- name: two
  helm:
    policy: Seldom ${MARK}
    note: second
`,
      'apps/templates/app.yaml': `{{- range .Values.apps }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: {{ .name }}
spec:
  project: default
  destination: {server: "https://kubernetes.default.svc", namespace: shop}
  source:
    repoURL: ${ORIGIN}
    path: chart
    helm:
      values: |
        {{- toYaml (dict "replicas" 2) | nindent 8 }}
        {{- with .helm }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
`,
      ...under('chart', chart()),
    }));

  const report = async (files, format) =>
    (await keelguard(['check', '.', '-o', format], { cwd: repository(files), env: { PATH } })).stdout;
  const CHAIN =
    'rendered from chart/templates/web.yaml, via Kustomization flux-system/apps > HelmRelease flux-system/shop';

  it.each([
    ['text', `|     policy: Rarely\n       |     ^\n  ${CHAIN}\n`],
    ['github', '::error file=apps/shop.yaml,line=10,col=5,'],
    ['junit', 'apps/shop.yaml:10:5: error'],
    ['sarif', CHAIN],
  ])('is in %s, with the template and the chain', async (format, expected) => {
    expect(await report(delivered, format)).toContain(expected);
  });

  it('leaves the fingerprints of SARIF as they are when a value moves to another file', async () => {
    const moved = {
      ...delivered,
      'apps/shop.yaml': delivered['apps/shop.yaml'].replace(/policy: .*/, 'unused: 1'),
      'apps/values.yaml': `policy: Rarely\n${delivered['apps/values.yaml']}`,
    };
    const [before, after] = await Promise.all(
      [delivered, moved].map(async (files) => JSON.parse(await report(files, 'sarif')).runs[0].results),
    );
    const prints = (results) => results.map(({ partialFingerprints }) => JSON.stringify(partialFingerprints)).sort();

    expect(after).not.toEqual(before);
    expect(prints(after)).toEqual(prints(before));
  });

  it.each([
    'user:hunter2@other.example/a.git',
    `hunter2${'x'.repeat(200)}@other.example/a.git`,
    'other.example/a?token=hunter2',
  ])('is not quoted if it has a URL with a credential, case %#', async (address) => {
    const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: other}
spec:
  project: default
  destination: {name: in-cluster}
  source:
    path: .
    repoURL: https://${address}
`;

    const text = await report({ 'app.yaml': application }, 'text');

    expect(text).toContain('app.yaml:9:5: warning input/not-rendered');
    expect(text).not.toContain('hunter2');
  });

  it('names the cluster if there are several, and all that get one fault', async () => {
    const cluster = (name, variable) => ({
      [`clusters/${name}/all.yaml`]:
        source +
        fluxKustomization('apps', `targetNamespace: default\npostBuild: {substitute: {COUNT: "${variable}"}}\n`),
    });
    const files = {
      ...cluster('east', -1),
      ...cluster('west', 1),
      'apps/web.yaml': deployment('web', { spec: `replicas: \${COUNT}\n`, web: 'imagePullPolicy: Seldom\n' }),
    };

    const text = await report(files, 'text');

    expect(text.match(/(?<=^ {2}via Kustomization flux-system\/apps, ).*/gm)).toEqual([
      'for cluster clusters/east',
      'for clusters clusters/east and clusters/west',
    ]);
  });

  it('is found through a template in flow style', async () => {
    await expectMarkedLines({
      'Chart.yaml': chartFile('flow'),
      'values.yaml': `image: web\nmemory: 512MB ${MARK}\n`,
      'templates/pod.yaml': `apiVersion: v1
kind: Pod
metadata: {name: "{{ .Release.Name }}", lables: {}} ${MARK}
spec: {containers: [{name: c, image: "{{ .Values.image }}:1", resources: {limits: {memory: {{ .Values.memory }} }}}]}
`,
    });
  });

  it('is quoted without the secrets that stand on it', async () => {
    const text = await report(
      {
        ...under('chart', chart()),
        'chart/values.yaml':
          'replicas: -1 # the password is hunter2-a\npolicy: Always\nenv: [{name: A, value: hunter2-b, valu: x}]\nresources: {}\n',
        'generated/kustomization.yaml': 'secretGenerator:\n- name: keys\n  literals:\n  - not valid=hunter2-c\n',
        'patched/kustomization.yaml': `resources: [keys.yaml]
patches:
- target: {name: keys}
  patch: |
    - {op: add, path: /data, value: {token: hunter2-d}}
`,
        'patched/keys.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: keys}\n',
      },
      'text',
    );

    expect(text.match(/^\S+:\d+(?=:\d+: error)/gm).sort()).toEqual([
      'chart/values.yaml:1',
      'chart/values.yaml:3',
      'generated/kustomization.yaml:4',
      'patched/kustomization.yaml:5',
    ]);
    expect(text).not.toContain('hunter2');
  });
});
