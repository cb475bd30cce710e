// The habits of the charts that people really install.
import { describe, expect, it } from 'vitest';
import { namesOf, service } from '../../test/flux.js';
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
  ])('may need the cluster to render %j', async (template, finding) => {
    const { check } = await installed({ 'templates/secret.yaml': template });

    expect(faultsIn(await check(...FETCH))).toEqual([expect.stringContaining(finding)]);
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
