// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, HOME, kustomization, namesOf, release, store } from '../../test/flux.js';
import { checkRepository, ORIGIN } from '../../test/gitops.js';
import { chartFile, PATH } from '../../test/renderers.js';
import { encrypted } from '../../test/sops.js';

const deployment = (name, { selector = 'selector: { matchLabels: { app: web } }', pod = '', memory = '1Mi' } = {}) => `
apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name} }
spec:
  ${selector}
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: web, image: web, resources: { limits: { memory: ${memory} } } }]
      ${pod}
---`;

const COMPUTING = `apiVersion: v1
kind: Service
metadata:
  name: web-{{ .Values.host | lower | trunc 4 }}
  labels:
    host: {{ .Values.host | replace "_" "-" | quote }}
    {{ .Values.host | kebabcase }}: here
spec:
  ports:
    - name: a
      port: {{ .Values.port | int }}
    - name: b
      port: {{ sub .Values.port 1 }}
    - name: c
      port: 70000
`;
const PORT = 'error kubernetes/ports spec.ports[2].port';
const chart = (template) => ({ 'chart/Chart.yaml': chartFile('web'), 'chart/templates/all.yaml': template });
const web = (rest) => release('web', `chart: { spec: { chart: ./chart, sourceRef: ${HOME} } }\n${rest}`);
const withVariables = (template, values) =>
  checkRepository({
    ...BOOTSTRAP,
    ...chart(template),
    'cluster/apps.yaml': kustomization(
      'apps',
      'apps',
      'postBuild: { substituteFrom: [{ kind: Secret, name: terraform, optional: true }] }',
    ),
    'apps/web.yaml': web(`values: ${values}`),
  });
const summaryOf = ({ objects }) =>
  objects
    .flatMap(({ name, findings }) => findings.map(({ severity, rule }) => `${name} ${severity} ${rule}`))
    .filter((line) => !line.endsWith('unknown-kind'))
    .sort();
const withoutPlaces = ({ found }) => found.map((line) => line.replace(/ \S+$/, ''));

describe.skipIf(!PATH)('a chart whose values are not all known', () => {
  it('has no error in what a function makes of a variable, and keeps the one beside it', async () => {
    const result = await withVariables(COMPUTING, '{ host: "${THE_HOST}", port: "${PORT}" }');

    expect(result.found).toEqual([`${PORT} chart/templates/all.yaml:15`]);
  });

  it('has none in what a function makes of a Secret', async () => {
    const result = await checkRepository({
      ...BOOTSTRAP,
      ...chart(COMPUTING),
      'cluster/secret.yaml': store('Secret', 'values', 'values.yaml: "host: hunter"\nport: "80"', 'stringData'),
      'cluster/web.yaml': web(
        'valuesFrom: [{ kind: Secret, name: values }, { kind: Secret, name: values, valuesKey: port, targetPath: port }]',
      ),
    });

    expect(withoutPlaces(result)).toEqual([PORT]);
  });

  it('has none under Argo CD either', async () => {
    const result = await checkRepository({
      ...chart(COMPUTING),
      'chart/secrets.yaml': `host: ${encrypted()}\nport: ${encrypted()}\nsops:\n  mac: ${encrypted()}\n`,
      'app.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: web, namespace: argocd }
spec:
  project: default
  destination: { name: in-cluster, namespace: default }
  source: { repoURL: "${ORIGIN}", path: chart, helm: { valueFiles: ["secrets://secrets.yaml"] } }`,
    });

    expect(withoutPlaces(result)).toEqual([PORT]);
  });

  it('keeps the words around what a function makes', async () => {
    const named = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n---\n`;
    const names = ['a-{{ trunc 3 .Values.name }}', '{{ lower .Values.name }}-b', 'c-{{ trunc 3 .Values.name }}-c'];
    const result = await withVariables(names.map(named).join(''), '{ name: "${NAME}" }');

    expect(namesOf(result, 'ConfigMap').map((name) => name.replace(/\$\{\w+\}/, '*'))).toEqual(['*-b', 'a-*', 'c-*-c']);
  });

  it('only warns of what a test of an unknown value decides', async () => {
    const selectorIf = (test) => `{{ if ${test} }}selector: { matchLabels: { app: web } }{{ end }}`;
    const template = [
      '{{- define "tier" }}{{ .Values.tier }}{{ end }}{{ $env := .Values.env }}',
      deployment('direct', { selector: selectorIf('eq .Values.env "prod"') }),
      deployment('faulty', { memory: '1GB', pod: '{{ if eq .Values.env "prod" }}hostname: a{{ end }}' }),
      deployment('variable', { selector: selectorIf('eq $env "dev"') }),
      deployment('helper', { selector: selectorIf('eq (include "tier" .) "gold"') }),
      deployment('number', { selector: selectorIf('gt (int .Values.count) 1') }),
      deployment('known', { selector: selectorIf('eq .Values.known "prod"') }),
      deployment('switch', {
        pod: 'volumes: [{ name: a, emptyDir: {}{{ if .Values.keeps }}, hostPath: { path: /a }{{ end }} }]',
      }),
    ].join('\n');
    const result = await withVariables(
      template,
      '{ env: "${ENV}", tier: "${TIER}", count: "${COUNT}", keeps: "${KEEPS}", known: test }',
    );

    expect(summaryOf(result)).toEqual([
      'direct warning kubernetes/selector',
      'faulty error kubernetes/format',
      'helper warning kubernetes/selector',
      'known error kubernetes/selector',
      'number warning kubernetes/selector',
      'switch warning kubernetes/volumes',
      'variable warning kubernetes/selector',
    ]);
  });
});
