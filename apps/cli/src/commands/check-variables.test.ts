// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { encrypted, SOPS_KEY, sopsSecret } from '../../test/sops.js';
import { keelguard, manifest } from '../../test/support.js';

async function findings(files, ...args) {
  const { stdout } = await keelguard(['check', '.', '-o', 'json', ...args], { cwd: scratchFolder(files) });
  return JSON.parse(stdout).objects.flatMap((object) => object.findings);
}

const service = (port, name = 'web') =>
  manifest('Service', name, `spec:\n  type: NodePort\n  ports:\n    - port: ${port}\n`);

describe('variables', () => {
  it('take the type of their value, and the flag wins over the config', async () => {
    const files = { 'a.yaml': service('${PORT}', '${APP}'), 'keelguard.yaml': 'vars: { PORT: 80, APP: Bad }' };

    expect(await findings(files, '--var', 'APP=web')).toEqual([]);
    expect(await findings(files)).toMatchObject([{ field: 'metadata.name' }]);
  });

  it('leave a finding at its line and column in the file', async () => {
    const line = 'data: { a: "${LONG}", "bad key": "${LONG}" }';
    const files = { 'a.yaml': `# \${LONG}\n${manifest('ConfigMap', 'a', line)}` };

    expect(await findings(files, '--var', `LONG=${'x'.repeat(600)}`)).toMatchObject([
      { line: 6, column: line.indexOf('"bad') + 1 },
    ]);
  });

  it.each([
    ['a number', service('${PORT}'), 'the placeholder ${PORT};'],
    ['a name', service(80, '${APP:=web}'), 'the placeholder ${APP};'],
    ['a key', manifest('ConfigMap', 'a', 'data:\n  ${KEY}: a\n'), 'the placeholder ${KEY};'],
    ["a Secret's value", manifest('Secret', 'a', 'data:\n  a: ${TOKEN}\n'), 'holds a placeholder;'],
  ])('are named as the cause in %s', async (_, text, hint) => {
    expect(await findings({ 'a.yaml': text })).toMatchObject([{ message: expect.stringContaining(hint) }]);
  });

  it("are not filled in an object with Flux's opt-out", async () => {
    const optedOut = manifest(
      'ConfigMap',
      '${APP}',
      '  labels: { kustomize.toolkit.fluxcd.io/substitute: disabled }\n',
    );

    expect(await findings({ 'a.yaml': `${service(80, '${APP}')}---\n${optedOut}` }, '--var', 'APP=a')).toMatchObject([
      { field: 'metadata.name', line: 13 },
    ]);
  });

  it.each([
    [['--var', 'A'], '', '--var: expected NAME=VALUE'],
    [['--var', 'a-b=1'], '', '"a-b" cannot name a variable'],
    [['--var', 'A=1\nkind: Secret'], '', 'the value of A has more than one line'],
    [[], 'vars:\n  A: [1]', 'keelguard.yaml:2:3: vars[A]: expected a string'],
  ])('are refused with %j and the config %j', async (args, config, message) => {
    const cwd = scratchFolder({ 'a.yaml': service(80), 'keelguard.yaml': config });

    expect(await keelguard(['check', '.', ...args], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('an object that SOPS has encrypted', () => {
  const value = encrypted();

  it.each([
    ['data', `data:\n  a: ${value}\n`, []],
    ['a registry login', `type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: ${value}\n`, []],
    ['a type', `type: ${value}\nimmutable: ${encrypted('bool')}\n`, []],
    ['a key pair', `type: kubernetes.io/tls\ndata:\n  tls.crt: ${value}\n  tls.key: ${value}\n`, []],
    ['a bad key', `data:\n  a b: ${value}\n`, ['data[a b]']],
    ['a missing key', `type: kubernetes.io/tls\ndata:\n  tls.crt: ${value}\n`, ['data[tls.key]']],
    ['an unknown field', `date: ${value}\n`, ['date']],
    ['a plain value that is bad', `data:\n  a: ${value}\n  b: "*"\n`, ['data[b]']],
  ])('is checked with %s', async (_, rest, fields) => {
    expect((await findings({ 'a.yaml': sopsSecret('a', rest) })).map(({ field }) => field)).toEqual(fields);
  });

  it('has its plain values checked beside encrypted ones of any type', async () => {
    const ports = `${encrypted('int')}\n      protocol: ${value}\n      targetPort: 70000`;

    expect(await findings({ 'a.yaml': service(ports) + SOPS_KEY })).toMatchObject([
      { field: 'spec.ports[0].targetPort' },
    ]);
  });

  it('is skipped if even its kind is encrypted', async () => {
    const cwd = scratchFolder({ 'a.yaml': manifest(value, value, SOPS_KEY, value) });

    expect(await keelguard(['check', 'a.yaml'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('encrypted: 1'),
    });
  });

  it('is not one that merely has a key named sops', async () => {
    expect(await findings({ 'a.yaml': manifest('Secret', 'a', 'sops: {}\n') })).toMatchObject([{ field: 'sops' }]);
  });

  it('is left as it is by label', async () => {
    const input = sopsSecret('a', `data:\n  a: ${value}\n`);

    expect(await keelguard(['label', '-', '--app', 'shop'], { input })).toMatchObject({
      stdout: input,
      stderr: expect.stringContaining('SOPS would refuse'),
    });
  });
});
