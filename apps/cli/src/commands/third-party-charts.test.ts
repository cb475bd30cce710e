// The habits of the charts that people really install.
import { Repository } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { controller, kustomization, namesOf, service, source } from '../../test/flux.js';
import { ORIGIN, plant } from '../../test/gitops.js';
import { serveCharts } from '../../test/remote.js';
import {
  application,
  CHARTS,
  checker,
  FETCH,
  FLUX,
  faultsIn,
  fromRepository,
  shopChart,
  WIDGET,
  WIDGET_CRD,
} from '../../test/remote-gitops.js';
import { PATH } from '../../test/renderers.js';

const TEMPLATES = 'charts.example/shop@1.0.0/templates';

/** The values start on line 12. */
async function installed(files, values = '{}') {
  const charts = await serveCharts([shopChart('1.0.0', files)]);
  const rest = `values:\n${values.replace(/^/gm, '  ')}`;
  return checker({ ...FLUX, 'cluster/shop.yaml': fromRepository('shop', { rest }) }, { [CHARTS]: charts.url });
}

const pod = (name, rest = '') =>
  `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\nspec:\n  containers:\n    - name: a\n      image: a:1\n${rest}\n`;

describe.skipIf(!PATH)("a third party's chart", () => {
  it.each([
    ['{{ randAlphaNum 8 | lower }}', 'xxxxxxxx', 0],
    ['{{ now | date "2006-01-02-15-04-05" }}', 'x'.repeat(19), 0],
    ['{{ now | unixEpoch }}', 'x'.repeat(10), 0],
    ['{{ randAlpha 8 | upper }}', 'XXXXXXXX', 1],
  ])('gives the same report each time, with a name of %s', async (suffix, shown, errors) => {
    const { check } = await installed({ 'templates/pod.yaml': pod(`migrate-${suffix}`) });
    const first = await check(...FETCH);

    expect([namesOf(first, 'Pod'), faultsIn(first).length]).toEqual([[`migrate-${shown}`], errors]);
    expect((await check('.')).stdout).toBe(first.stdout);
  });

  it('sees the versions of today, where it would fall back to one that is gone', async () => {
    const route = `{{- $version := "v1alpha2" }}
{{- if .Capabilities.APIVersions.Has (printf "gateway.networking.k8s.io/v1/%s" "HTTPRoute") }}{{ $version = "v1" }}{{ end }}
apiVersion: gateway.networking.k8s.io/{{ $version }}
kind: HTTPRoute
metadata: { name: web }
spec: {}
`;
    const report = await (await installed({ 'templates/route.yaml': route })).check(...FETCH);

    expect(report.objects.filter(({ kind }) => kind === 'HTTPRoute')).toMatchObject([
      { apiVersion: 'gateway.networking.k8s.io/v1', findings: [] },
    ]);
  });

  const LOOKUP = '{{- $old := lookup "v1" "Secret" "default" "shop" }}\n';
  it.each([
    [`${LOOKUP}# {{ $old.data.password }}`, 'warning input/not-rendered'],
    [`${LOOKUP}{{ if not $old }}{{ fail "Create the Secret first" }}{{ end }}`, 'warning input/not-rendered'],
    [`${LOOKUP}# {{ .Values.no.such }}`, 'error input/render-failed'],
    [`{{ required "Give a host" .Values.host }}\n${LOOKUP}`, 'error input/render-failed'],
    [`${LOOKUP}# {{ required "Give a host" .Values.host }}`, 'error input/render-failed'],
    [
      `${LOOKUP}{{ if $old }}{{ end }}{{ if not .Values.host }}{{ fail "Give a host" }}{{ end }}`,
      'error input/render-failed',
    ],
    [
      `${LOOKUP}{{ $key := "" }}{{ with $old }}{{ $key = .data.key }}{{ end }}# {{ required "No key" $key }}`,
      'warning input/not-rendered',
    ],
    [
      `${LOOKUP}{{ if $old }}{{ else }}# {{ required "Give a key" .Values.key }}{{ end }}`,
      'warning input/not-rendered',
    ],
    [
      `${LOOKUP}{{ $_ := set .Values "old" $old }}# {{ required "No key" .Values.old.data }}`,
      'warning input/not-rendered',
    ],
    [
      `{{ define "key" }}${LOOKUP}{{- with $old }}a{{ end }}{{ end }}# {{ include "key" . | required "No key" }}`,
      'warning input/not-rendered',
    ],
  ])('may need the cluster to render %j', async (template, finding) => {
    const { check } = await installed({ 'templates/secret.yaml': template });

    expect(faultsIn(await check(...FETCH))).toEqual([expect.stringContaining(finding)]);
  });

  it.each([
    ['# {{ required "Give a host" .Values.web.host }}', 14],
    ['{{ if ne .Values.web.mode "a" }}{{ fail "No such mode" }}{{ end }}', 15],
    ['{{ define "a" }}{{ required "Give a host" .Values.web.host }}{{ end }}# {{ include "a" . }}', 14],
    ['# {{ .Values.web.mode.name }}', 15],
    ['# {{ required "Give a port" .Values.web.port }}', 5],
  ])('fails at the value that %j refuses', async (template, line) => {
    const { check } = await installed({ 'templates/a.yaml': template }, 'memory: 1Gi\nweb:\n  host: ""\n  mode: b');

    expect(faultsIn(await check(...FETCH))).toEqual([`error input/render-failed spec.chart cluster/shop.yaml:${line}`]);
  });

  it('cannot look anything up under Argo CD', async () => {
    const charts = await serveCharts([
      shopChart('1.0.0', { 'templates/a.yaml': `${LOOKUP}# {{ $old.data.password }}` }),
    ]);
    const files = { 'shop.yaml': application('shop', `repoURL: ${CHARTS}\nchart: shop\ntargetRevision: 1.0.0`) };
    const report = await checker(files, { [CHARTS]: charts.url }).check(...FETCH);

    expect(faultsIn(report)).toEqual([expect.stringContaining('error input/render-failed')]);
  });

  const role = (verb) =>
    `apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: { name: a }\nrules: [{ apiGroups: [""], resources: [secrets], verbs: [${verb}] }]\n`;
  it.each([
    ['create', '{}', []],
    ['get', '{}', [`${TEMPLATES}/pod.yaml`]],
    ['create', 'secret: mine', ['cluster/shop.yaml:12']],
  ])('makes its own Secret later, if it may %s one and has the values %j', async (verb, values, places) => {
    const { check } = await installed(
      {
        'values.yaml': 'secret: certs\n',
        'templates/role.yaml': role(verb),
        'templates/pod.yaml': pod(
          'a',
          '  volumes:\n    - name: a\n      secret:\n        secretName: {{ .Values.secret }}',
        ),
      },
      values,
    );

    expect(faultsIn(await check(...FETCH))).toEqual(
      places.map((place) => `warning references/secret spec.volumes[0].secret.secretName ${place}`),
    );
  });

  it('needs a Secret that the values name, even by a way that cannot be traced', async () => {
    const volumes = '  volumes: [{ name: a, secret: {{ tpl .Values.secret . }} }]';
    const files = { 'templates/role.yaml': role('create'), 'templates/pod.yaml': pod('a', volumes) };
    const { check } = await installed(files, 'secret: "{ secretName: mine }"');

    expect(faultsIn(await check(...FETCH))).toEqual([expect.stringContaining('warning references/secret')]);
  });

  it.each([
    ['{}', []],
    ['spread: "PreferClose"', ['warning kubernetes/deprecated spec.trafficDistribution cluster/shop.yaml:12']],
  ])('is warned of only for what the values %j do', async (values, expected) => {
    const web = `${service('web')}  trafficDistribution: {{ .Values.spread }}\n`;
    const { check } = await installed({ 'values.yaml': 'spread: PreferClose\n', 'templates/web.yaml': web }, values);

    expect(faultsIn(await check(...FETCH))).toEqual(expected);
  });

  it("has a warning for its own unknown field, and an error for the user's", async () => {
    const rest = '      stray: 1\n      resources: {{- toYaml .Values.resources | nindent 8 }}';
    const { check } = await installed({ 'templates/pod.yaml': pod('a', rest) }, 'resources:\n  limts: { cpu: 1 }');

    expect(faultsIn(await check(...FETCH))).toEqual([
      'error kubernetes/unknown-field spec.containers[0].resources.limts cluster/shop.yaml:13',
      `warning kubernetes/unknown-field spec.containers[0].stray ${TEMPLATES}/pod.yaml`,
    ]);
  });

  const underFlux = (rest, deployment = '') => ({
    ...FLUX,
    'cluster/shop.yaml': fromRepository('shop', { rest }) + deployment,
  });
  const underArgo = (options) => ({
    'shop.yaml': `${application('shop', `repoURL: ${CHARTS}\nchart: shop\ntargetRevision: 1.0.0`)}  syncPolicy: { syncOptions: [${options}] }\n`,
  });
  it.each([
    ['Flux 2.8', underFlux('', controller('helm', '1.5.0')), 'error'],
    ['Flux 2.7', underFlux('', controller('helm', '1.4.5')), 'warning'],
    [
      "Helm 3's defaults",
      underFlux('', controller('helm', '1.5.0', '--feature-gates=UseHelm3Defaults=true')),
      'warning',
    ],
    [
      'a release that opts out',
      underFlux('install: { serverSideApply: false }', controller('helm', '1.5.0')),
      'warning',
    ],
    ['a release that opts in', underFlux('upgrade: { serverSideApply: enabled }'), 'error'],
    ['Argo CD', underArgo(''), 'warning'],
    ['server-side Argo CD', underArgo('ServerSideApply=true'), 'error'],
  ])('has its own unknown field weighed under %s', async (_, files, severity) => {
    const charts = await serveCharts([shopChart('1.0.0', { 'templates/pod.yaml': pod('a', '      stray: 1') })]);
    const { found } = await checker(files, { [CHARTS]: charts.url }).check(...FETCH);

    expect(found.filter((line) => line.includes('stray'))).toEqual([
      `${severity} kubernetes/unknown-field spec.containers[0].stray ${TEMPLATES}/pod.yaml`,
    ]);
  });

  it("has an error for an unknown field of the user's own CRD", async () => {
    const crd = WIDGET_CRD.replace('scope:', 'scop: a\n  scope:').replace(/^/gm, '  ');
    const { check } = await installed({ 'templates/more.yaml': '{{ toYaml .Values.more }}' }, `more:\n${crd}`);

    expect(faultsIn(await check(...FETCH))).toEqual(['error kubernetes/unknown-field spec.scop cluster/shop.yaml:18']);
  });

  it.each([
    ['Flux', underFlux(''), ['fixed']],
    ['Argo CD', underArgo(''), ['fixed', 'revision-1']],
  ])('updates no Job that an upgrade under %s names anew', async (_, files, updated) => {
    const names = [
      'fixed',
      'revision-{{ .Release.Revision }}',
      'a-{{ randAlpha 5 | lower }}',
      'b-{{ now | unixEpoch }}',
    ];
    const job = (name) =>
      `apiVersion: batch/v1\nkind: Job\nmetadata:\n  name: ${name}\nspec:\n  template:\n    spec: { restartPolicy: Never, containers: [{ name: a, image: "a:{{ .Chart.Version }}" }] }\n`;
    const templates = { 'templates/pod.yaml': names.map(job).join('---\n') };
    const charts = await serveCharts([shopChart('1.0.0', templates), shopChart('2.0.0', templates)]);
    const cwd = scratchFolder();
    new Repository(cwd).commit(files);
    const [file = ''] = Object.keys(files).slice(-1);
    plant(cwd, file, /1\.x|1\.0\.0/.exec(files[file])[0], '2.0.0');
    const { objects } = await checker({}, { [CHARTS]: charts.url }, { cwd }).check('--base', 'HEAD', ...FETCH);

    const refused = objects.filter(({ findings }) => findings.some(({ rule }) => rule === 'kubernetes/immutable'));
    expect(refused.map(({ name }) => name)).toEqual(updated);
  });

  it("judges no other cluster's objects by its CRDs", async () => {
    const charts = await serveCharts([shopChart('1.0.0', { 'crds/widget.yaml': WIDGET_CRD })]);
    const other = source('GitRepository', 'flux-system', `url: ${ORIGIN}`) + kustomization('flux-system', './other');
    const files = {
      ...underFlux(''),
      'cluster/widget.yaml': WIDGET,
      'other/flux-system/sync.yaml': other,
      'other/widget.yaml': WIDGET,
      'spare/widget.yaml': WIDGET,
    };

    expect(faultsIn(await checker(files, { [CHARTS]: charts.url }).check(...FETCH))).toEqual([
      'error kubernetes/cel spec cluster/widget.yaml:4',
      'error kubernetes/cel spec spare/widget.yaml:4',
    ]);
  });

  it("has the release's line in a group of warnings", async () => {
    const pods = Array.from({ length: 11 }, (_, index) => pod(`a${index}`, '      stray: 1'));
    const { print } = await installed({ 'templates/pod.yaml': pods.join('---\n') });

    expect(await print(...FETCH)).toContain(', from cluster/shop.yaml:3 (and 10 more like it)');
  });

  it('leads to an item that is added to a list of its own', async () => {
    const env = `      env: {{ concat (list (dict "name" "A" "value" "1")) .Values.env | toJson }}`;
    const { check } = await installed(
      { 'templates/pod.yaml': pod('a', env) },
      'replicas: 1\nenv:\n  - name: B\n    value: 1',
    );

    expect(faultsIn(await check(...FETCH))).toEqual([
      'error kubernetes/type spec.containers[0].env[1].value cluster/shop.yaml:15',
    ]);
  });

  it('leads to a value that a library gives another name', async () => {
    const rest = `{{- $own := mustMergeOverwrite (dict) .Values.java }}
      resources:
        limits: {{ dict "memory" $own.memoryLimits | toJson }}
        requests: {{ dict "memory" $own.memoryRequests | toJson }}`;
    const values = 'java:\n  devmemoryLimits: 512MB\n  memoryLimits: 512MB\n  memoryRequests: 512MB';
    const { check } = await installed({ 'templates/pod.yaml': pod('a', rest) }, values);

    expect(faultsIn(await check(...FETCH))).toEqual([
      'error kubernetes/format spec.containers[0].resources.limits[memory] cluster/shop.yaml:14',
      'error kubernetes/format spec.containers[0].resources.requests[memory] cluster/shop.yaml:15',
    ]);
  });

  it('leads to each of several equal values, through a library that builds its objects as data', async () => {
    const template = `{{- $all := list }}
{{- range $name, $one := .Values.containers }}{{ $all = append $all (merge (dict "name" $name "image" "a:1") $one) }}{{ end }}
{{ dict "apiVersion" "v1" "kind" "Pod" "metadata" (dict "name" "a") "spec" (dict "containers" $all) | toYaml }}`;
    const resources = '    resources:\n      limits: { memory: 512MB }\n      requests: { memory: 512MB }';
    const { check } = await installed(
      { 'templates/pod.yaml': template },
      `containers:\n  app:\n${resources}\n  proxy:\n${resources}`,
    );
    const at = (index, map, line) =>
      `error kubernetes/format spec.containers[${index}].resources.${map}[memory] cluster/shop.yaml:${line}`;

    expect(faultsIn(await check(...FETCH))).toEqual([
      at(0, 'limits', 15),
      at(0, 'requests', 16),
      at(1, 'limits', 19),
      at(1, 'requests', 20),
    ]);
  });
});
