// Through the built program, since vitest would load a plugin's modules in its own way.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { boundPolicy, streamOf } from '@keelguard/testkit';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard, manifest, root } from '../test/support.js';

const built = (args, files, input = '') =>
  spawnSync(process.execPath, [join(root, 'dist/keelguard.js'), ...args], {
    cwd: scratchFolder({ 'keelguard.yaml': 'plugins: [team/rules.mjs]', ...files }),
    input,
    encoding: 'utf8',
  });
const install = (files) => built(['install', 'webhook', '--image', 'a'], files);
const site = (name, data = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const rule = (name, parts) =>
  `{ id: 'team/${name}', severity: 'error', checks: [{ group: '', kind: 'ConfigMap' }], ${parts} }`;
const SOUND = `export default [${rule('a', 'check: () => []')}];`;

function faultsOf(files, objects) {
  const { stdout, stderr } = built(['check', '-o', 'json'], files, streamOf(objects));
  expect(stderr).toBe('');
  return JSON.parse(stdout).objects.flatMap(({ name, findings }) =>
    findings.map(({ severity, rule, field }) => `${name}: ${severity} ${rule} ${field}`),
  );
}

/** What the ConfigMap that `install` prints holds. */
async function packed(files) {
  const { stdout: input, stderr } = install(files);
  expect(stderr).toBe('');
  const { stdout } = await keelguard(['label', '--remove', '-o', 'json'], { input });
  return JSON.parse(stdout).items.find(({ kind }) => kind === 'ConfigMap').data;
}

const TEAM = {
  'keelguard.yaml': `
kubernetesVersion: 1.30
policies: [policies]
plugins: [team/rules.mjs, other/rules.mjs]
rules: { team/parent: warning }
exceptions: [{ rule: policy/short, match: { names: [excepted] }, reason: old, expires: 2999-01-01 }]
`,
  'policies/deep/short.yaml': streamOf(boundPolicy('short', 'size(object.metadata.name) < 5')),
  'team/rules.mjs': `
import { isIP } from 'node:net';
import { defineRule, invalid } from 'keelguard';
import { hostOf } from '../shared/host of.mjs';
export default [
  defineRule(${rule('no-address', "check: (one) => (isIP(hostOf(one)) ? [invalid(['data', 'host'], 'no name')] : [])")}),
  defineRule(${rule('one-host', "claims: (one) => (hostOf(one) ? [{ key: hostOf(one), field: ['data', 'host'] }] : [])")}),
];`,
  'shared/host of.mjs': "export const hostOf = ({ data }) => data?.host ?? '';",
  'other/rules.mjs': "export default [(await import('./parent.mjs')).parent];",
  'other/parent.mjs': `
import { notFound } from 'keelguard';
const byName = { id: 'by-name', kinds: [{ group: '', kind: 'ConfigMap' }], entries: (_, { name }) => [[name, true]] };
export const parent = ${rule(
    'parent',
    `across: {
      reads: [byName],
      ask: ({ data }) => data?.parent,
      answer: (name, inventory) => (inventory.count(byName, name) === 0 ? [notFound(['data', 'parent'], 'none')] : []),
    }`,
  )};`,
};
const SITES = [
  site('a', { host: 'shop.example', parent: 'd' }),
  site('b', { host: 'shop.example' }),
  site('c', { host: '10.0.0.1' }),
  site('d', { parent: 'e' }),
  site('lengthy'),
  site('excepted'),
];
const FAULTS = [
  'a: error team/one-host data.host',
  'b: error team/one-host data.host',
  'c: error team/no-address data.host',
  'd: warning team/parent data.parent',
  'lengthy: error policy/short ',
];

describe('a plugin', () => {
  it("checks, claims and looks across objects, with its own imports, Node's and Keelguard's", () => {
    expect(faultsOf(TEAM, SITES)).toEqual(FAULTS);
  });

  it('has its rules listed', () => {
    const ids = JSON.parse(built(['rules', '-o', 'json'], TEAM).stdout).rules.map(({ id }) => id);

    expect(ids.slice(-4)).toEqual(['policy/short', 'team/no-address', 'team/one-host', 'team/parent']);
  });

  it('may import a package that is installed beside it', () => {
    const files = {
      'team/rules.mjs': "export { default } from 'house-rules';",
      'node_modules/house-rules/package.json': '{ "type": "module", "exports": "./index.js" }',
      'node_modules/house-rules/index.js': `import { invalid } from 'keelguard';
export default [${rule('never', "check: () => [invalid(['data'], 'no')]")}];`,
    };

    expect(faultsOf(files, [site('a')])).toEqual(['a: error team/never data']);
  });

  it.each([
    ['has a syntax error', '\n\nexport default [;', {}, /SyntaxError: .* \(team\/rules.mjs:3\)/],
    ['imports one', "import './b.mjs';", { 'team/b.mjs': '\nlet 1;' }, /SyntaxError: .* \(team\/b.mjs:2\)/],
    ['throws', "\nthrow new Error('boom');", {}, /Error: boom \(team\/rules.mjs:2\)/],
    ['imports a missing file', "import './absent.mjs';", {}, /Cannot find module '\S+absent.mjs'/],
    ['imports a missing package', "import 'absent';", {}, /Cannot find package 'absent'/],
    ['imports a path that is none', "import './a%2fb.mjs';", {}, /must not include encoded/],
    ['imports what Keelguard lacks', "import { nope } from 'keelguard';", {}, /'keelguard' .* named 'nope'/],
    ['waits for ever', `await new Promise(() => {});\n${SOUND}`, {}, /it awaits something that .* never can/],
    ['exports no array', 'export default {};', {}, /its default export must be an array of rules/],
    ['has a rule that does nothing', `export default [${rule('a', '')}];`, {}, /"team\/a" has none of check/],
    [
      "takes another plugin's id",
      SOUND,
      { 'keelguard.yaml': 'plugins: [first.mjs, team/rules.mjs]', 'first.mjs': SOUND },
      /"team\/a" has the id of another rule/,
    ],
  ])('ends the run with status 2 and its path if it %s', (_, text, others, why) => {
    const { status, stdout, stderr } = built(['check'], { 'team/rules.mjs': text, ...others }, manifest('Secret', 'a'));

    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^keelguard: team\/rules.mjs: the plugin was not loaded: .*\n$/);
    expect(stderr).toMatch(why);
  });
});

describe('a config that names policies or plugins', () => {
  const policies = { 'p.yaml': streamOf(boundPolicy('short', 'true')) };

  it.each([
    ['plugins: [absent.mjs]', {}, 'keelguard.yaml:1:11: plugins: there is no file or folder "absent.mjs"'],
    ['plugins: [team]', { 'team/a.mjs': '' }, 'team: the plugin cannot be read'],
    ['policies: [absent]', {}, 'keelguard.yaml:1:12: policies: there is no file or folder "absent"'],
    ['policies: [team]', { 'team/a.txt': '' }, 'keelguard.yaml:1:12: policies: "team" holds no YAML or JSON file'],
    ['policies: [p.yaml, team]', { ...policies, 'team/a.txt': '' }, '1:20: policies: "team" holds no YAML or JSON'],
    ['policies: [p.yaml, team]', { ...policies, 'team/a.yaml': '' }, 'team/a.yaml: this file of policies holds no'],
    ['policies: [team]', { 'team/p.yaml': policies['p.yaml'], 'team/a/Chart.yaml': '' }, 'team/a: a Helm chart is not'],
  ])('is refused by check and label alike: %j', async (config, files, why) => {
    const cwd = scratchFolder({ ...files, 'keelguard.yaml': config });

    for (const args of [['check'], ['label', '--app', 'shop']])
      expect(await keelguard(args, { cwd, input: manifest('Secret', 'a') })).toEqual({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(why),
      });
  });

  it.each([
    ['shorts', 2, 'did you mean "policy/short"'],
    ['long', 0, 'a bound policy "long"'],
  ])('makes check speak up if it grades the policy %s, which is not there', async (name, status, why) => {
    const cwd = scratchFolder({
      ...policies,
      'keelguard.yaml': `policies: [p.yaml]\nrules: { policy/${name}: warning }`,
    });

    expect(await keelguard(['check'], { cwd, input: manifest('Secret', 'a') })).toMatchObject({
      status,
      stderr: expect.stringContaining(why),
    });
  });

  it('is taken by label if it grades a policy that is there', async () => {
    const cwd = scratchFolder({
      ...policies,
      'keelguard.yaml': 'policies: [p.yaml]\nrules: { policy/short: warning }',
    });

    expect(await keelguard(['label', '--app', 'shop'], { cwd, input: manifest('Secret', 'a') })).toMatchObject({
      status: 0,
      stderr: '',
    });
  });
});

describe('install --config', () => {
  it('packs a flat folder that gives the same verdicts', async () => {
    const data = await packed(TEAM);

    expect(Object.keys(data).filter((name) => !/^[\w.-]+$/.test(name))).toEqual([]);
    expect(data['keelguard.yaml']).toContain('kubernetesVersion: "1.30"');
    expect(faultsOf(data, SITES)).toEqual(FAULTS);
  });

  const plugin = (head) => ({ 'team/rules.mjs': `${head}\n${SOUND}` });
  const paramKind = { apiVersion: 'v1', kind: 'Secret' };

  it.each([
    [
      'a package',
      { ...plugin("import 'pad';"), 'node_modules/pad/index.js': '' },
      'team/rules.mjs imports "pad", which the servers do not have',
    ],
    ['a computed import', plugin('const later = (name) => import(name);'), 'imports a name that it computes'],
    ['a missing file that is imported late', plugin("const later = () => import('./b.mjs');"), 'imports "./b.mjs"'],
    ['CommonJS', { ...plugin("import './b.cjs';"), 'team/b.cjs': 'exports.a = 1;' }, 'team/b.cjs is no ES module'],
    ['over 1 MiB', plugin(`// ${'é'.repeat(2 ** 19)}`), 'with its policies and plugins, is larger than the 1 MiB'],
    [
      'a Secret',
      {
        'keelguard.yaml': 'policies: [p.yaml]',
        'p.yaml': streamOf([
          ...boundPolicy('a', 'true', { spec: { paramKind } }),
          { ...paramKind, metadata: { name: 'a' } },
        ]),
      },
      'hold a Secret, which has no place in a ConfigMap',
    ],
  ])('refuses %s, and prints nothing', (_, files, why) => {
    expect(install(files)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(why) });
  });
});

it('ends although a plugin leaves a timer running', () => {
  const files = { 'team/rules.mjs': `setTimeout(() => process.exit(7), 20_000);\n${SOUND}` };

  expect(built(['check'], files, manifest('ConfigMap', 'a')).status).toBe(0);
});
