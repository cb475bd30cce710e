import { boundMutation, boundPolicy, streamOf } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { PATH } from '../../test/renderers.js';
import { keelguard } from '../../test/support.js';

const EXPECT = 'keelguard.dev/expect';
const NO_DEBUG = boundPolicy('no-debug', { expression: '!has(object.data.debug)', message: 'debug is on' });
const DEBUG = { data: { debug: 'on' } };
const HOSTS = `export default [{
  id: 'team/one-host',
  severity: 'error',
  checks: [{ group: '', kind: 'ConfigMap' }],
  check: ({ data }) => (data?.crash ? data.crash.no.such : []),
  claims: ({ data }) => (data?.host ? [{ key: data.host, field: ['data', 'host'] }] : []),
}];`;

const object = (kind, name, expected?, { metadata = {}, ...rest } = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, ...(expected === undefined ? {} : { annotations: { [EXPECT]: expected } }), ...metadata },
  ...rest,
});
const map = (name, expected?, rest = {}) => object('ConfigMap', name, expected, { data: { a: 'b' }, ...rest });
const project = (files, { policies = NO_DEBUG, config = '' } = {}) =>
  scratchFolder({
    'keelguard.yaml': `policies: [policies]\n${config}`,
    'policies/all.yaml': streamOf(policies),
    ...Object.fromEntries(Object.entries(files).map(([name, one]) => [name, Array.isArray(one) ? streamOf(one) : one])),
  });

async function results(cwd, args = ['tests']) {
  const { status, stdout, stderr } = await keelguard(['test', '-o', 'json', ...args], { cwd, env: { PATH } });
  const report = JSON.parse(stdout || '{}');
  return { status, stderr, ...report, failed: report.tests?.filter(({ passed }) => !passed) };
}

describe('keelguard test', () => {
  it.each([
    ['the finding that it expects', 'policy/no-debug', DEBUG, true],
    ['no finding and no annotation', undefined, {}, true],
    ['no finding and an empty annotation', '', {}, true],
    ['no finding and an annotation with no value', null, {}, true],
    ['no finding where it expects none', 'none', {}, true],
    ['a finding where it expects none', 'none', DEBUG, false],
    ['an error and a warning, with a comma', 'policy/no-debug,labels/required', DEBUG, true, 'lax'],
    ['an error and a warning, on lines', 'labels/required\n  policy/no-debug\n', DEBUG, true, 'lax'],
    ['a warning that it does not expect', 'policy/no-debug', DEBUG, false, 'lax'],
    ['a finding and no annotation', undefined, DEBUG, false],
    ['no finding where it expects one', 'policy/no-debug', {}, false],
    ['a slip in the fixture itself', 'policy/no-debug', { ...DEBUG, dta: {} }, false],
  ])('judges an object with %s', async (_, expected, rest, passed, name = 'web') => {
    const config =
      'rules: { labels/required: warning }\nlabels: { require: [{ match: { names: [lax] }, selector: team }] }';

    const run = await results(project({ 'tests/a.yaml': [map(name, expected, rest)] }, { config }));

    expect(run).toMatchObject({ status: passed ? 0 : 1, tests: [{ passed, problems: [] }] });
  });

  it('prints what was expected and found, and the rules that no test trips', async () => {
    const policies = [...NO_DEBUG, ...boundPolicy('idle', 'true'), ...boundPolicy('off', 'true')];
    const config = `plugins: [./hosts.mjs]\nrules: { policy/off: ignore }
labels: { require: [{ match: { names: [bare] }, selector: team }, { match: { names: [other] }, selector: tier }] }`;
    const tests = `apiVersion: v1
kind: ConfigMap
metadata: { name: web }
data: { debug: "on" }
---
${JSON.stringify(map('bare', 'labels/required'))}`;
    const cwd = project({ 'tests/a.yaml': tests, 'hosts.mjs': HOSTS }, { policies, config });

    expect(await keelguard(['test', 'tests'], { cwd })).toEqual({
      status: 1,
      stderr: '',
      stdout: `pass tests/a.yaml:6 ConfigMap bare: found labels/required, as expected

FAIL tests/a.yaml:1 ConfigMap web: expected nothing; found policy/no-debug
  tests/a.yaml:4:9: error policy/no-debug: debug is on

No test trips these rules:
  policy/idle
  team/one-host
  labels/required (tier)

2 tests: 1 passed, 1 failed.
`,
    });
  });

  it('lists a mutating policy only if no test is of its kinds', async () => {
    const mutation = (name, resource) => boundMutation(name, 'Object{}', { on: { resources: [resource] } });
    const policies = [...mutation('maps', 'configmaps'), ...mutation('pods', 'pods')];

    expect(await results(project({ 'tests/a.yaml': [map('a', '')] }, { policies }))).toMatchObject({
      untripped: [{ rule: 'policy/pods' }],
    });
  });

  it('writes JUnit, with a failure for each test that fails', async () => {
    const policies = [...NO_DEBUG, ...boundPolicy('idle', 'true')];
    const cwd = project({ 'tests/a.yaml': [map('a', 'policy/no-debug', DEBUG), map('b', '<b>')] }, { policies });

    const { status, stdout } = await keelguard(['test', 'tests', '-o', 'junit'], { cwd });

    expect(status).toBe(1);
    expect(stdout).toContain('<testsuites name="keelguard" tests="2" failures="1" errors="0" skipped="0">');
    expect(stdout).toMatch(/name="ConfigMap b in tests\/a.yaml".*\n<failure .*"expected &lt;b&gt;; found nothing"/);
    expect(stdout).toContain('<system-out>no test trips policy/idle</system-out>\n</testsuite>');
  });

  it.each([
    ['a misspelt rule', [map('a', 'policy/no-debgu', DEBUG)], 'did you mean "policy/no-debug"?'],
    ['a rule without its family', [map('a', 'no-debug', DEBUG)], 'did you mean "policy/no-debug"?'],
    ['a list for a string', [map('a', [])], 'must be a string'],
    ['a misspelt annotation', [map('a', undefined, { metadata: { annotations: { [`${EXPECT}s`]: 'x' } } })], EXPECT],
    ['a label for the annotation', [map('a', undefined, { metadata: { labels: { [EXPECT]: 'x' } } })], 'only in'],
    ['a plugin that throws', [map('a', 'team/one-host', { data: { crash: 'x' } })], 'threw', './hosts.mjs'],
    ['a file that is no YAML', `apiVersion: v1\nkind: [`, 'could not be read'],
    ['a test that has lost its type', `metadata:\n  annotations:\n    ${EXPECT}: ""`, 'could not be read'],
    ['an excepted object', [map('spared', 'policy/no-debug', DEBUG)], 'excepts this object from policy/no-debug'],
  ])('never passes %s', async (_, content, problem, plugin = '') => {
    const config = `plugins: [${plugin}]\nrules: { input/syntax: ignore }
exceptions: [{ rule: policy/*, match: { names: [spared] }, reason: old }]`;

    const run = await results(project({ 'tests/a.yaml': content, 'hosts.mjs': HOSTS }, { config }));

    expect(run).toMatchObject({ status: 1, tests: [{ passed: false, problems: [expect.stringContaining(problem)] }] });
  });

  it.skipIf(!PATH)('tests what a chart renders, and fails for one that does not', async () => {
    const chart = (name, template) => ({
      [`tests/${name}/Chart.yaml`]: `{ apiVersion: v2, name: ${name}, version: 1.0.0 }`,
      [`tests/${name}/templates/a.yaml`]: template,
    });
    const cwd = project({ ...chart('bad', '{{ fail "no" }}'), ...chart('good', [map('a', 'policy/no-debug', DEBUG)]) });

    expect(await results(cwd)).toMatchObject({
      status: 1,
      summary: { passed: 1 },
      failed: [{ problems: ['nothing was tested, since it could not be rendered'] }],
    });
  });

  it.each([
    ['a folder with no manifest', 'tests'],
    ["the config's policies", 'policies'],
    ['other policies', 'more'],
  ])('finds no test in %s', async (_, path) => {
    const cwd = project({ 'tests/notes.yaml': 'a: b', 'more/idle.yaml': boundPolicy('idle', 'true') });

    expect(await results(cwd, [path])).toMatchObject({ status: 2, stderr: expect.stringContaining('found no test') });
  });

  it('makes a cluster of each file, whatever the sets and ignorePaths of the config', async () => {
    const host = { data: { host: 'shop' } };
    const files = {
      'hosts.mjs': HOSTS,
      'tests/pair.yaml': [map('a', 'team/one-host', host), map('b', 'team/one-host', host)],
      'tests/alone.yaml': [map('a', '', host)],
      'tests/again.yaml': [map('c', '', host)],
    };
    const cwd = project(files, { config: 'plugins: [./hosts.mjs]\nignorePaths: [tests]\nsets: ["*"]' });

    expect(await results(cwd)).toMatchObject({ status: 0, summary: { passed: 4 } });
  });

  it("lets a test rest on an object in another test's file", async () => {
    const host = { data: { host: 'shop' } };
    const labels = { 'pod-security.kubernetes.io/enforce': 'baseline' };
    const spec = { hostPID: true, containers: [{ name: 'a', image: 'a' }] };
    const pod = object('Pod', 'a', 'admission/pod-security', { metadata: { namespace: 'shop' }, spec });
    const files = {
      'hosts.mjs': HOSTS,
      'tests/first.yaml': [
        object('Namespace', 'shop', undefined, { metadata: { labels } }),
        map('a', 'team/one-host', host),
      ],
      'tests/second.yaml': [map('b', 'team/one-host', host), pod, map('c', 'team/one-host', { data: { host: 'own' } })],
    };
    const config = 'plugins: [./hosts.mjs]';

    expect(await results(project(files, { config }))).toMatchObject({
      failed: [{ name: 'c' }],
      untripped: [{ rule: 'policy/no-debug' }],
    });
    const exempt = { ...files, 'tests/second.yaml': [object('Namespace', 'shop'), map('b', '', host), pod] };
    expect(await results(project(exempt, { config }))).toMatchObject({ failed: [{ kind: 'Pod' }] });
  });

  it("shares files of Namespaces and parameters, but a test's own and the nearer come first", async () => {
    const policies = boundPolicy(
      'closed',
      { expression: "params.data.open == 'yes'", message: 'it is closed' },
      {
        on: { resources: ['serviceaccounts'] },
        spec: { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' } },
        binding: {
          paramRef: { name: 'door', namespace: 'default', parameterNotFoundAction: 'Allow' },
          matchResources: { namespaceSelector: { matchLabels: { stage: 'live' } } },
        },
      },
    );
    const namespace = (stage) => object('Namespace', 'shop', undefined, { metadata: { labels: { stage } } });
    const door = (open) => map('door', undefined, { data: { open } });
    const account = (expected) => object('ServiceAccount', 'a', expected, { metadata: { namespace: 'shop' } });
    const files = {
      'tests/set-up.yaml': [namespace('live'), door('no')],
      'tests/shared.yaml': [account('policy/closed')],
      'tests/own-namespace.yaml': [namespace('lab'), account('')],
      'tests/own-parameter.yaml': [door('yes'), account('')],
      'tests/lab/set-up.yaml': [namespace('lab')],
      'tests/lab/near.yaml': [account('')],
    };

    expect(await results(project(files, { policies }))).toMatchObject({ status: 0, failed: [], untripped: [] });
  });

  it('shares the files of what a workload names', async () => {
    const spec = { containers: [{ name: 'a', image: 'a', envFrom: [{ secretRef: { name: 'keys' } }] }] };
    const pod = { 'tests/pod.yaml': [object('Pod', 'a', '', { spec })] };

    expect(await results(project(pod))).toMatchObject({ failed: [{ found: ['references/secret'] }] });
    expect(await results(project({ ...pod, 'tests/keys.yaml': [object('Secret', 'keys')] }))).toMatchObject({
      status: 0,
    });
  });

  it('tests policies that are in no config', async () => {
    const cwd = scratchFolder({
      'policies/all.yaml': streamOf([...NO_DEBUG, ...boundPolicy('idle', 'true')]),
      'tests/a.yaml': streamOf([map('a', 'policy/no-debug', DEBUG)]),
    });

    expect(await results(cwd, ['.'])).toMatchObject({
      status: 0,
      summary: { tests: 1 },
      untripped: [{ rule: 'policy/idle' }],
    });
  });

  it('lets a test have its own binding for a shared policy, and fails for a policy that is broken', async () => {
    const [policy, binding] = NO_DEBUG;
    const cwd = scratchFolder({
      'policies.yaml': streamOf([policy, ...boundPolicy('broken', 'object.', { on: { resources: ['pods'] } })]),
      'bound.yaml': streamOf([binding, map('a', 'policy/no-debug', DEBUG)]),
      'unbound.yaml': streamOf([map('a', '', DEBUG)]),
    });

    expect(await results(cwd, ['.'])).toMatchObject({ status: 1, failed: [{ name: 'broken' }] });
  });

  it('keeps tests that lie among the policies out of the config', async () => {
    const shop = object('Namespace', 'shop');
    const cwd = project({
      'policies/a.yaml': [shop, map('a', 'policy/no-debug', DEBUG)],
      'policies/b.yaml': [shop, map('a', '')],
    });

    expect(await results(cwd, ['policies'])).toMatchObject({ status: 0, stderr: '', summary: { tests: 4 } });
    expect((await keelguard(['install', 'webhook', '--image', 'a'], { cwd })).stdout).toMatch(/^(?!.*shop).*no-debug/s);
  });

  it('tests an update against --existing', async () => {
    const policies = boundPolicy('frozen', 'object.data == oldObject.data', { on: { operations: ['UPDATE'] } });
    const files = {
      'old/a.yaml': [map('a')],
      'tests/changed.yaml': [map('a', 'policy/frozen', DEBUG), map('new', '', DEBUG)],
      'tests/same.yaml': [map('a')],
    };
    const cwd = project(files, { policies, config: 'sets: ["*"]' });

    expect(await results(cwd, ['tests', '--existing', 'old'])).toMatchObject({ status: 0, summary: { passed: 3 } });
  });

  it('hides its annotation from the rules', async () => {
    const policies = boundPolicy('plain', '!has(object.metadata.annotations)');
    const noted = map('b', undefined, { metadata: { annotations: { [EXPECT]: 'policy/plain', note: 'x' } } });

    expect(await results(project({ 'tests/a.yaml': [map('a', ''), noted] }, { policies }))).toMatchObject({
      status: 0,
    });
  });

  it('takes an object of Flux for a manifest, and does not follow it', async () => {
    const spec = { interval: '1m', prune: true, path: './none', sourceRef: { kind: 'GitRepository', name: 'none' } };
    const flux = { ...object('Kustomization', 'a', '', { spec }), apiVersion: 'kustomize.toolkit.fluxcd.io/v1' };

    expect(await results(project({ 'tests/a.yaml': [flux], '.git/HEAD': '' }))).toMatchObject({ status: 0 });
  });

  it("shows no Secret's value", async () => {
    const plugin = `export default [{ id: 'team/echo', severity: 'error', checks: [{ group: '', kind: 'Secret' }],
      check: ({ data }) => [{ type: 'FieldValueInvalid', field: [], message: 'it holds ' + atob(data.key) }] }];`;
    const secret = object('Secret', 'a', '', { stringData: { key: 'hunter2-hunter2' } });
    const cwd = project({ 'tests/a.yaml': [secret], 'echo.mjs': plugin }, { config: 'plugins: [./echo.mjs]' });

    const { stdout } = await keelguard(['test', 'tests'], { cwd });

    expect(stdout).toContain('it holds');
    expect(stdout).not.toContain('hunter2');
  });
});
