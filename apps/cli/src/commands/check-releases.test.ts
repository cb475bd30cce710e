import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as yaml from '@keelguard/core/manifest/yaml';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readCommands, readJunit, readSarif } from '../../test/ci-reports.js';
import { chartFile, configMap, PATH } from '../../test/renderers.js';
import { keelguard, manifest } from '../../test/support.js';

const FLOW_CONTROL = 'flowcontrol.apiserver.k8s.io/v1beta3';
const service = (name, spec = 'ports: [{port: 80}]') => manifest('Service', name, `spec: {${spec}}\n`);
const retired = manifest('PriorityLevelConfiguration', 'exempt', 'spec: {type: Exempt}\n', FLOW_CONTROL);
const distributed = service('near', 'ports: [{port: 80}], trafficDistribution: PreferClose');
const broken = service('broken', 'ports: [{port: 99999, targetPort: 80}]');
const scaler = manifest(
  'HorizontalPodAutoscaler',
  'idle',
  `spec:
  scaleTargetRef: {apiVersion: example.com/v1, kind: Worker, name: idle}
  minReplicas: 0
  maxReplicas: 2
  metrics: [{type: External, external: {metric: {name: queue}, target: {type: Value, value: 1}}}]
`,
  'autoscaling/v2',
);
const stream = (...manifests) => manifests.join('---\n');

async function check(versions, files, args = ['.']) {
  const cwd = typeof files === 'string' ? files : scratchFolder(files);
  const flags = versions ? ['--kubernetes-version', versions] : [];
  const env = { PATH: `${PATH}:${process.env.PATH}` };
  const { status, stdout, stderr } = await keelguard(['check', ...args, ...flags, '-o', 'json'], { cwd, env });
  const report = JSON.parse(stdout);
  const findings = report.objects.flatMap(({ name, findings }) => findings.map((finding) => ({ name, ...finding })));
  const found = findings.map(({ name, severity, rule, kubernetesVersions = [], old }) =>
    [name, severity, rule.replace('kubernetes/', ''), ...kubernetesVersions, ...(old ? ['old'] : [])].join(' '),
  );
  return { status, stderr, report, found, messages: findings.map(({ message }) => message) };
}

describe('the summary', () => {
  it.each([
    [[], 'Judged as Kubernetes 1.37.'],
    [['--kubernetes-version', 'v1.31.4-eks-2'], 'Judged as Kubernetes 1.31.'],
    [['--kubernetes-version', '1.37, 1.30,1.34,1.37'], 'Judged as Kubernetes 1.30, 1.34 and 1.37.'],
    [['--kubernetes-version', '1.37', '--kubernetes-version', '1.33'], 'Judged as Kubernetes 1.33 and 1.37.'],
    [['--kubernetes-version', '1.38'], 'Judged as Kubernetes 1.37 (for 1.38).'],
  ])('names the release for %j', async (args, sentence) => {
    const { stdout } = await keelguard(['check', ...args], { cwd: scratchFolder(), input: configMap('a') });

    expect(stdout).toBe(`1 object in 1 file: 1 valid, 0 invalid. 0 errors, 0 warnings. ${sentence}\n`);
  });
});

describe('a check against several releases', () => {
  it('has each object and each fault once, and tells where a finding holds unless that is everywhere', async () => {
    const old = manifest('Ingress', 'old', '', 'extensions/v1beta1');
    const files = { 'a.yaml': stream(retired, distributed, broken, old, configMap('fine')), 'notes.yaml': 'a: b' };

    const { status, found, report, messages } = await check('1.29,1.31,1.33', files);

    expect(found).toEqual([
      'exempt warning deprecated 1.29 1.31',
      'exempt error api-version 1.33',
      'near error unknown-field 1.29',
      'broken error ports 1.29 1.31 1.33',
      'old error api-version 1.29 1.31 1.33',
    ]);
    expect(messages.map((message) => /only in Kubernetes (.*)\)$/.exec(message)?.[1] ?? 'all')).toEqual([
      '1.29 and 1.31',
      '1.33',
      '1.29',
      'all',
      'all',
    ]);
    expect(status).toBe(1);
    expect(report.summary.kubernetesVersions).toEqual(['1.29', '1.31', '1.33']);
    expect(report.summary).toMatchObject({ files: 2, objects: 5, valid: 1, errors: 4, warnings: 1, skipped: 1 });
  });

  it('keeps apart two faults in one field', async () => {
    const requirement = (selector) => `{selector: "${selector}"}`;
    const config = `labels: {require: [${requirement('team')}, ${requirement('tier')}]}`;

    const { messages } = await check('1.33,1.34', { 'a.yaml': configMap('a'), 'keelguard.yaml': config }, ['a.yaml']);

    expect(messages).toEqual([expect.stringContaining('team'), expect.stringContaining('tier')]);
  });

  it('tells where a finding holds in every format', async () => {
    const run = async (format) =>
      (await keelguard(['check', '--kubernetes-version', '1.29,1.33', '-o', format], { input: distributed })).stdout;
    const where = expect.stringContaining('(only in Kubernetes 1.29)');

    expect(await run('text')).toEqual(where);
    expect(readSarif(await run('sarif')).results).toMatchObject([{ message: { text: where } }]);
    expect(readJunit(await run('junit')).cases[0].children).toMatchObject([{ message: where }]);
    expect(readCommands(await run('github'))).toMatchObject([{ message: where }]);
  });

  it.each(['[1.30, "1.33"]', '1.33,1.30'])('takes %s from the config, unless the flag is given', async (versions) => {
    const files = { 'a.yaml': retired, 'keelguard.yaml': `kubernetesVersion: ${versions}` };

    expect((await check(undefined, files)).report.summary.kubernetesVersions).toEqual(['1.30', '1.33']);
    expect(await check('1.31', files)).toMatchObject({
      status: 0,
      report: { summary: { kubernetesVersions: ['1.31'] } },
    });
  });

  it('parses each document once', async () => {
    const parser = vi.spyOn(yaml, 'parseYaml');
    onTestFinished(() => parser.mockRestore());

    await check('1.33,1.34,1.37', { 'a.yaml': stream(configMap('once-a'), configMap('once-b')) });

    expect(parser.mock.calls.flatMap(([text]) => /once-\w/.exec(text) ?? [])).toEqual(['once-a', 'once-b']);
  });

  it('excuses with --new-only what the base had in that release', async () => {
    const cwd = scratchFolder({ 'a.yaml': retired });
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
    const git = (...args) => execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@x', ...args], { cwd, env });
    git('init', '-q', '-b', 'main');
    git('add', '-A');
    git('commit', '-qm', 'base');
    writeFileSync(join(cwd, 'b.yaml'), distributed);

    const { found } = await check('1.29,1.33', cwd, ['.', '--base', 'main', '--new-only']);

    expect(found).toEqual([
      'exempt warning deprecated 1.29 old',
      'exempt error api-version 1.33 old',
      'near error unknown-field 1.29',
    ]);
  });

  it.runIf(PATH)('renders a chart for each, with its version and its APIs', async () => {
    const template = `${broken}
{{- if .Capabilities.APIVersions.Has "${FLOW_CONTROL}" }}
---
${retired}
{{- end }}
---
${service('by-version', 'ports: [{port: {{ if semverCompare ">=1.33-0" .Capabilities.KubeVersion.Version }}-1{{ else }}80{{ end }}, targetPort: 80}]')}`;
    const files = {
      'app/Chart.yaml': chartFile('app'),
      'app/templates/a.yaml': template,
      'site/kustomization.yaml': 'resources: [a.yaml]',
      'site/a.yaml': distributed,
    };

    const { found, report } = await check('1.29,1.33', files);

    expect(found.sort()).toEqual([
      'broken error ports 1.29 1.33',
      'by-version error ports 1.33',
      'exempt warning deprecated 1.29',
      'near error unknown-field 1.29',
    ]);
    expect(report.summary).toMatchObject({ files: 2, objects: 4 });
  });

  it.runIf(PATH)('pairs what a chart renders with a random name, another API version or another index', async () => {
    const isNew = 'semverCompare ">=1.33-0" .Capabilities.KubeVersion.Version';
    const ports = `{{ if ${isNew} }}{name: a, port: 80}, {{ end }}{name: b, port: 99999, targetPort: 80}`;
    const template = stream(
      broken.replace('broken', 'test-{{ randAlpha 8 | lower }}'),
      `{{ if ${isNew} }}\n${configMap('added')}{{ end }}\n`,
      service('shifted', `ports: [${ports}]`),
      scaler
        .replace('autoscaling/v2', `autoscaling/{{ if ${isNew} }}v2{{ else }}v1{{ end }}`)
        .replace(/ {2}metrics.*/, '')
        .replace('maxReplicas: 2', 'maxReplicas: -2')
        .replace('minReplicas: 0', 'minReplicas: 1'),
    );

    const { report } = await check('1.29,1.33', { 'Chart.yaml': chartFile('app'), 'templates/a.yaml': template });

    const versionsOf = ({ findings }) => [...new Set(findings.map((one) => one.kubernetesVersions.join(' ')))];
    expect(report.objects.map((object) => [object.name.slice(0, 4), ...versionsOf(object)])).toEqual([
      ['adde'],
      ['test', '1.29 1.33'],
      ['shif', '1.29 1.33'],
      ['idle', '1.29 1.33'],
    ]);
  });

  it.runIf(PATH)("counts a chart that is empty for one release, and goes by its CRD's scope in the other", async () => {
    const dial = (namespace) => manifest('Widget', 'a', `  namespace: ${namespace}\n`, 'example.com/v1');
    const definition = manifest(
      'CustomResourceDefinition',
      'widgets.example.com',
      `spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]`,
      'apiextensions.k8s.io/v1',
    );
    const files = {
      'app/Chart.yaml': chartFile('app'),
      'app/templates/a.yaml': `{{ if semverCompare ">=1.33-0" .Capabilities.KubeVersion.Version }}\n${definition}\n{{ end }}`,
      'a.yaml': stream(dial('one'), dial('two')),
    };

    const { found, report } = await check('1.29,1.33', files);

    expect(found).toContainEqual(expect.stringMatching(/input\/duplicate-object 1\.33$/));
    expect(report.skipped).toContainEqual({ file: 'app/Chart.yaml', reason: 'empty render' });
  });

  it.each(['1.34,', '1.34,1.28', '1.34 1.37', '1.340'])('refuses %j', async (versions) => {
    const { status, stderr } = await keelguard(['check', '--kubernetes-version', versions], { input: configMap('a') });

    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('is not supported') });
  });
});

describe('an error about what another release has', () => {
  const policy = (apiVersion, kind) => manifest(kind, 'a', '', `admissionregistration.k8s.io/${apiVersion}`);
  const pod = manifest('Pod', 'a', 'spec: {workloadRef: {}, containers: [{name: a, image: a}]}');

  it.each([
    ['1.29', distributed, 'Kubernetes 1.29 has no field "trafficDistribution"; it came in 1.30'],
    ['1.37', pod, 'Kubernetes 1.37 has no field "workloadRef"; it was last in 1.35'],
    ['1.33', retired, `at "${FLOW_CONTROL}"; it was last in 1.31; use "flowcontrol.apiserver.k8s.io/v1"`],
    ['1.34', policy('v1', 'MutatingAdmissionPolicy'), '; it is served from 1.36 on'],
    ['1.34', policy('v1beta1', 'MutatingAdmissionPolicy'), '; it is at "admissionregistration.k8s.io/v1" from 1.36 on'],
    ['1.34', policy('v1beta1', 'ValidatingAdmissionPolicy'), '; it was last in 1.33; use'],
  ])('names that release, in %s: %#', async (version, text, message) => {
    expect((await check(version, { 'a.yaml': text })).messages).toEqual([expect.stringContaining(message)]);
  });
});

describe('a release that is newer than any known', () => {
  const pod = (name, field) => manifest('Pod', name, `spec: {${field}: {}, containers: [{name: a, image: a}]}\n`);

  it('only warns of a field or kind that it may have brought, with one notice', async () => {
    const files = { 'a.yaml': stream(pod('novel', 'hibernation'), manifest('Hibernation', 'kind', '', 'apps/v1')) };

    const { status, found, stderr } = await check('1.38', files);

    expect(found).toEqual(['novel warning unknown-field', 'kind warning api-version']);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^[^\n]*does not know Kubernetes 1\.38[^\n]*rules of 1\.37[^\n]*\n$/);
    expect((await check('1.37', files)).found).toEqual(['novel error unknown-field', 'kind error api-version']);
  });

  it('still misses a required field beside a novel one, but lets that stand for a choice', async () => {
    const withContainer = (name, rest) => manifest('Pod', name, `spec: {containers: [{name: a, ${rest}}]}\n`);
    const files = {
      'a.yaml': stream(
        withContainer('bare', 'hibernation: true'),
        withContainer('vault', 'image: a, env: [{name: A, valueFrom: {hardwareToken: {}}}]'),
      ),
    };

    expect((await check('1.38', files)).found).toEqual([
      'bare warning unknown-field',
      'bare error containers',
      'vault warning unknown-field',
    ]);
  });

  it.each([
    ['a misspelt field', pod('a', 'nodeSelektor'), 'unknown-field'],
    ['a misplaced field', pod('a', 'livenessProbe'), 'unknown-field'],
    ['a field that was removed', pod('a', 'workloadRef'), 'unknown-field'],
    ['a misspelt kind', manifest('Deploymnt', 'a', '', 'apps/v1'), 'api-version'],
    ['a kind in the wrong group', manifest('Deployment', 'a', '', 'v1'), 'api-version'],
    ['a group that cannot exist', manifest('Hibernation', 'a', '', 'app/v1'), 'api-version'],
    ['a fault by the newest rules', service('a', 'ports: [{port: 99999, targetPort: 80}]'), 'ports'],
  ])('still refuses %s', async (_, text, rule) => {
    expect(await check('1.38', { 'a.yaml': text })).toMatchObject({ status: 1, found: [`a error ${rule}`] });
  });
});

describe('featureGates', () => {
  const withGates = (gates) => ({ 'a.yaml': scaler, 'keelguard.yaml': `featureGates: {${gates}}` });

  it('switches a gate on and off', async () => {
    expect((await check('1.34,1.37', withGates(''))).found).toEqual(['idle error autoscaling 1.34']);
    expect((await check('1.34,1.37', withGates('HPAScaleToZero: true'))).found).toEqual([]);
    expect((await check('1.34,1.37', withGates('HPAScaleToZero: false'))).found).toEqual([
      'idle error autoscaling 1.34 1.37',
    ]);
  });

  it('tells of a setting that a release cannot have', async () => {
    const { report } = await check('1.29,1.34,1.37', withGates('ImageVolume: false, EnvFiles: true'));

    expect(report.notices).toEqual([
      'featureGates: EnvFiles has no effect in Kubernetes 1.29, which has no such gate',
      'featureGates: ImageVolume has no effect in Kubernetes 1.37, where it is always on',
    ]);
  });

  it('refuses an unknown name, with the place and a suggestion', async () => {
    const { status, stderr } = await keelguard(['check', '.'], {
      cwd: scratchFolder(withGates('HPAScaleToZer: true')),
    });

    expect(status).toBe(2);
    expect(stderr).toMatch(
      /keelguard\.yaml:1:\d+: .*unknown feature gate "HPAScaleToZer"; did you mean "HPAScaleToZero"/,
    );
  });
});
