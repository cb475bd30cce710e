import { boundPolicy, streamOf } from '@keelguard/testkit';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { keelguard } from '../../test/support.js';

const install = (args = [], files = {}) =>
  keelguard(['install', 'webhook', '--image', 'keelguard:1', ...args], { cwd: scratchFolder(files) });
const kindsIn = (text) => text.match(/(?<=^kind: ).*/gm);
const ON_EVERY_KIND = {
  'all.yaml': streamOf(boundPolicy('all', 'true', { on: { apiGroups: ['*'], resources: ['*'] } })),
  'all.mjs': `const kinds = [{ group: '*', kind: '*' }];
const across = { reads: [{ id: 'all', kinds, entries: () => [] }], ask() {}, answer: () => [] };
export default [{ id: 'team/all', severity: 'error', checks: kinds, claims: () => [], across }];`,
};

describe('keelguard install', () => {
  it('prints objects that pass check, and webhook configurations with no rules', async () => {
    const { status, stdout } = await install();

    expect(status).toBe(0);
    expect((await keelguard(['check', '-', '--fail-on', 'warning'], { input: stdout })).stdout).toMatch(
      /14 valid.* 0 warnings/,
    );
    expect(stdout.slice(stdout.indexOf('kind: ValidatingWebhookConfiguration'))).not.toMatch(
      /rules|caBundle|failurePolicy/,
    );
  });

  it('prints both servers unless one is named, and with --crds-only just the CRDs', async () => {
    const both = (await keelguard(['install', '--image', 'keelguard:1', '--allow-git-protocols', 'file'])).stdout;
    const controller = (await keelguard(['install', 'controller', '--image', 'keelguard:1'])).stdout;
    const crds = (await keelguard(['install', 'controller', '--crds-only'])).stdout;

    expect((await keelguard(['check', '-'], { input: both })).stdout).toMatch(/25 valid.* 0 warnings/);
    expect(both).toContain('--allow-git-protocols=https,file');
    expect(controller).not.toMatch(/keelguard-webhook|secrets|'\*'|"\*"/);
    expect(kindsIn(crds)).toEqual(['CustomResourceDefinition', 'CustomResourceDefinition']);
    expect(controller).toContain(crds);
  });

  it.each([[[]], [['-n', 'guard']]])(
    'prints, with %j, objects that a requirement on every kind spares',
    async (args) => {
      const cwd = scratchFolder({ 'keelguard.yaml': 'labels: { require: [{ selector: team }] }' });
      const { stdout } = await keelguard(['install', '--image', 'keelguard:1', ...args], { cwd });

      expect(await keelguard(['check', '-', '--fail-on', 'warning'], { cwd, input: stdout })).toMatchObject({
        status: 0,
        stdout: expect.stringContaining(`${kindsIn(stdout).length} valid`),
      });
    },
  );

  it('warns of a setting for a policy that the config lacks', async () => {
    const { stderr } = await install([], { 'keelguard.yaml': 'rules: { policy/typo: warning }' });

    expect(stderr).toContain('policies have no "typo"');
  });

  it.each([
    [['controller'], 'give --image'],
    [['controller', '--image', 'a', '--warn-only'], '--warn-only is for the webhook'],
    [['webhook', '--crds-only'], '--crds-only is for the controller'],
    [['--image', 'a', '--allow-git-protocols', 'ssh'], '--allow-git-protocols: "ssh" is none of'],
  ])('refuses install %j', async (args, message) => {
    expect(await keelguard(['install', ...args])).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  it('grants the controller nothing for rules that are off, and the webhook only what the default ones need', async () => {
    const cwd = scratchFolder({ 'keelguard.yaml': 'rules: { fleet/*: ignore }' });
    const rightsOf = async (server, options) =>
      (await keelguard(['install', server, '--image', 'a'], options)).stdout.match(/^rules:.*?^---/gms).join();

    expect(await rightsOf('controller')).toContain('resourceoverrides');
    expect(await rightsOf('controller', { cwd })).not.toContain('resourceoverrides');
    expect(await rightsOf('webhook', { cwd })).toBe(await rightsOf('webhook'));
  });

  it.each([
    ['a match with no kinds', 'labels: { require: [{ selector: team }] }'],
    ['the core group', 'labels: { require: [{ match: { kinds: ["*.core"] }, selector: team }] }'],
    ['a policy on every resource', 'policies: [all.yaml]'],
    ['a plugin that claims and reads every kind', 'plugins: [all.mjs]'],
  ])('grants built-in kinds by name for %s, and no Secret', async (_, config) => {
    const cwd = scratchFolder({ 'keelguard.yaml': config, ...ON_EVERY_KIND });

    const { stdout } = await keelguard(['install', '--image', 'keelguard:1'], { cwd });

    const roles = stdout
      .split('\n---\n')
      .filter((document) => /^kind: ClusterRole$/m.test(document))
      .join('\n');
    expect(roles).toMatch(/- configmaps.*keelguard.dev\/aggregate-to-controller: "true"/s);
    expect(roles).not.toMatch(/\*|secrets|impersonate/);
  });

  it.each([
    ['Secret', /- secrets/],
    ['"*.example.com"', /- example.com\s+resources:\s+- "\*"/],
  ])('grants the kinds [%s], which the config names', async (kinds, granted) => {
    const config = `labels: { require: [{ match: { kinds: [${kinds}] }, selector: team }] }`;
    const cwd = scratchFolder({ 'keelguard.yaml': config });

    const { stdout } = await keelguard(['install', 'controller', '--image', 'keelguard:1'], { cwd });

    expect(stdout).toMatch(granted);
  });

  it('leaves out a Namespace that the cluster came with', async () => {
    expect(kindsIn((await install(['-n', 'guard'])).stdout)).toContain('Namespace');
    expect(kindsIn((await install(['-n', 'kube-system'])).stdout)).not.toContain('Namespace');
  });

  it('passes the flags of a roll-out on', async () => {
    expect((await install(['--warn-only', '--failure-policy', 'Ignore'])).stdout).toMatch(
      /--failure-policy=Ignore"\s+- "--warn-only/,
    );
  });

  it.each([
    [['--image', 'a b'], {}, '--image: "a b" is not an image'],
    [['-n', 'Shop'], {}, '--namespace: the namespace "Shop"'],
    [['--config', 'absent.yaml'], {}, 'absent.yaml: no config was loaded'],
    [[], { 'keelguard.yaml': 'rulez: {}' }, 'keelguard.yaml:1:1'],
    [[], { 'keelguard.yaml': `# ${'x'.repeat(2 ** 20)}` }, 'larger than the 1 MiB'],
  ])('refuses %j and prints nothing', async (args, files, message) => {
    expect(await install(args, files)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

await describeCluster('the output of install', (cluster) => {
  const apply = (input) => cluster().kubectl(['apply', '--validate=strict', '--openapi-patch=false', '-f', '-'], input);

  it('is accepted, and meets the restricted Pod Security Standard', async () => {
    const labels = { 'pod-security.kubernetes.io/warn': 'restricted' };
    await cluster().api.create('/api/v1/namespaces', { metadata: { name: 'strict', labels } });

    const { status, stderr } = await apply((await install(['controller', '-n', 'strict'])).stdout);

    expect(status).toBe(0);
    expect(stderr).not.toContain('PodSecurity');
  });

  it.each([
    'sets: [a]\n\n# "é" \\ 😀\n---\n',
    '  # indented\nsets: [a]\n',
    'sets: [a]\r\n# \t tab\r\n',
    'sets: [a]\n   \n# blanks above  \n\n\n',
    'sets: [a]\n   \n# no line end',
    'sets: [a]\n   \n \n# blank lines above\n',
  ])('holds the config %j to the letter', async (config) => {
    expect(await apply((await install([], { 'keelguard.yaml': config })).stdout)).toMatchObject({ status: 0 });

    const { data } = await cluster().api.get('/api/v1/namespaces/keelguard-system/configmaps/keelguard-webhook-config');

    expect(data['keelguard.yaml']).toBe(config);
  });
});
