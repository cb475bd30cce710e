import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { adjustableClock, describeCluster, scratchFolder, scratchProxy } from '@keelguard/testkit/vitest';
import { describe, expect, it, onTestFinished } from 'vitest';
import { INTERRUPTING_PLUGIN, startKeelguard } from '../../test/process.js';
import { encrypted, sopsSecret } from '../../test/sops.js';
import { keelguard, manifest } from '../../test/support.js';

const configMap = (name, rest) => manifest('ConfigMap', name, rest);

describe('keelguard sync cannot do its job', () => {
  it.each([
    [['a.yaml'], '--source'],
    [['--source', 'shop'], 'paths'],
    [['gone', '--source', 'shop'], 'gone: no such file'],
    [['a.yaml', '--source', 'shop'], 'no kubeconfig'],
    [['a.yaml', '--source', 'shop', '--max-deletions', '-1'], '--max-deletions: '],
    [['a.yaml', '--source', 'shop', '-n', 'Shop'], '--namespace: '],
  ])('with %j', async (args, message) => {
    const cwd = scratchFolder({ 'a.yaml': configMap('a') });

    expect(await keelguard(['sync', ...args], { cwd })).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

await describeCluster('keelguard sync', (cluster) => {
  let count = 0;
  async function site() {
    const namespace = `site-${++count}`;
    await cluster().api.create('/api/v1/namespaces', { metadata: { name: namespace } });
    const env = { KUBECONFIG: cluster().kubeconfigWith({ namespace }) };
    const sync = (files, args = ['.'], options = {}) =>
      keelguard(['sync', '--source', 'shop', ...args], { cwd: scratchFolder(files), env, ...options });
    return { namespace, sync };
  }

  it('applies the values of variables, and keeps a hidden object by its filled name', async () => {
    const { namespace, sync } = await site();
    const files = { 'a.yaml': configMap(`a-$\{ENV}`, `data: { port: "$\{PORT}", own: "$\{HOME}" }\n`) };
    const flags = ['.', '--var', 'ENV=prod', '--var', 'PORT=80'];
    await sync(files, flags);
    const hidden = await sync({ ...files, 'b.yaml': configMap('b'), 'keelguard.yaml': 'ignorePaths: [a.yaml]' }, flags);

    expect(hidden.stdout).toMatch(/kept +ConfigMap \S+a-prod/);
    const stored = await cluster().api.get(`/api/v1/namespaces/${namespace}/configmaps/a-prod`);
    expect(stored.data).toEqual({ port: '80', own: `$\{HOME}` });
  });

  it.each([
    ['its values', sopsSecret('a', `stringData: { key: "${encrypted()}" }\n`)],
    ['even its name', sopsSecret(`"${encrypted()}"`, '')],
  ])('refuses an object that has %s encrypted, and writes nothing', async (_, text) => {
    const { namespace, sync } = await site();

    expect(await sync({ 'a.yaml': text, 'b.yaml': configMap('b') })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('a.yaml:1: this is encrypted with SOPS'),
    });
    expect((await cluster().api.get(`/api/v1/namespaces/${namespace}/configmaps`)).items).toEqual([]);
  });

  it("prints what it did, in the context's namespace", async () => {
    const { namespace, sync } = await site();
    await sync({ 'a.yaml': configMap('a'), 'b.yaml': configMap('b') });

    expect(await sync({ 'a.yaml': configMap('a'), 'c.yaml': configMap('c') })).toEqual({
      status: 0,
      stderr: '',
      stdout: `unchanged  ConfigMap ${namespace}/a\ncreated    ConfigMap ${namespace}/c\ndeleted    ConfigMap ${namespace}/b\nSource shop: 1 created, 1 unchanged, 1 deleted.\n`,
    });
  });

  it('prints JSON, with findings and warnings on stderr', async () => {
    const { namespace, sync } = await site();
    const files = { 'a.yaml': configMap('a', 'data: {k: a, k: b}'), 'values.yaml': 'replicas: 2', 'z.yaml': '' };

    const { status, stdout, stderr } = await sync(files, ['.', '-o', 'json', '--dry-run']);

    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      source: 'shop',
      dryRun: true,
      objects: [{ apiVersion: 'v1', kind: 'ConfigMap', namespace, name: 'a', action: 'created' }],
    });
    expect(stderr).toMatch(
      /no manifest: values.yaml:1 and z.yaml \(empty\)\n.*a.yaml:5:\d+: warning input\/duplicate-key/s,
    );
  });

  it.each([
    ['an error', { 'b.yaml': configMap('b', 'dta: {}') }, /b.yaml:5:1: error kubernetes\/unknown-field/],
    ['a broken manifest', { 'b.yaml': configMap('b', 'data: {') }, /b.yaml:5:/],
    ['a file cut off before its apiVersion', { 'b.json': '{"data": {"a": "' }, /b.json:1: this does not parse/],
    ['a template', { 'b.yaml': configMap('"{{ name }}"') }, /b.yaml:1:1: .*template/],
    ['mere text', { 'b.yaml': 'version 1\noid sha256:00' }, /b.yaml:1: .*may have been one/],
    ['a manifest that lost its type', { 'b.yaml': 'metadata: {name: b}' }, /b.yaml:1: .*may have been one/],
    ['a bare list of manifests', { 'b.yaml': '- {kind: Pod, metadata: {name: b}}' }, /b.yaml:1: .*may have been one/],
    ['an object in two folders', { 'prod/a.yaml': configMap('a') }, /declared twice; the first is at a.yaml:1/],
    ['an empty pipe', {}, /<stdin> brought no objects/, ['.', '-']],
  ])('refuses %s', async (_, files, message, paths = ['.']) => {
    const { namespace, sync } = await site();

    expect(await sync({ 'a.yaml': configMap('a'), ...files }, paths)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
    });
    expect(await cluster().api.get(`/api/v1/namespaces/${namespace}/configmaps`)).toMatchObject({ items: [] });
  });

  it.each([[['.']], [['-']]])('deletes everything for the empty input %j only with --allow-empty', async (paths) => {
    const { sync } = await site();
    await sync({ 'a.yaml': configMap('a') });

    expect(await sync({}, paths)).toMatchObject({ status: 1, stderr: expect.stringContaining('--allow-empty') });
    expect(await sync({}, [...paths, '--allow-empty'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('1 deleted'),
    });
  });

  it('keeps what ignorePaths hides, be it named, in a folder or in a chart', async () => {
    const { sync } = await site();
    const files = {
      'a.yaml': configMap('a'),
      'b.yaml': configMap('b'),
      'old/c.yaml': configMap('c'),
      'old/chart/templates/d.yaml': configMap('d'),
    };
    await sync(files);

    const hiding = {
      ...files,
      'old/chart/Chart.yaml': 'name: a',
      'keelguard.yaml': 'ignorePaths: [b.yaml, old/c.yaml, old/chart/**]',
    };
    const { status, stdout, stderr } = await sync(hiding, ['b.yaml', '.']);

    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toMatch(/1 unchanged, 3 kept/);
  });

  it('applies a hidden file that a link shows', async () => {
    const { sync } = await site();
    const cwd = scratchFolder({ 'available/a.yaml': configMap('a'), 'keelguard.yaml': 'ignorePaths: [available]' });
    symlinkSync('available/a.yaml', join(cwd, 'enabled.yaml'));

    expect((await sync({}, ['.'], { cwd })).stdout).toContain('1 created');
  });

  it.each(['base', 'v1.2'])('refuses the link %s, which may have been to a folder', async (name) => {
    const cwd = scratchFolder({ 'a.yaml': configMap('a') });
    symlinkSync('gone', join(cwd, name));

    expect(await (await site()).sync({}, ['.'], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`${name}: it cannot be read`),
    });
  });

  it.each(['proxy', 'plugin'])('dies of a SIGTERM while a %s hangs, and leaves it no connection', async (what) => {
    const silent = createServer((socket) => {
      socket.on('error', () => {}).resume();
      child.kill('SIGTERM');
    });
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void silent.close());
    const { port } = silent.address();
    const exec = { command: process.execPath, args: ['-e', `net.connect(${port}, '127.0.0.1')`] };
    const parts = what === 'proxy' ? { cluster: { 'proxy-url': `http://127.0.0.1:${port}` } } : { user: { exec } };

    const { child, result } = startKeelguard(
      ['sync', '-', '--source', 'shop'],
      cluster().kubeconfigWith(parts),
      configMap('a'),
    );

    expect(await result).toMatchObject({ stdout: '', stderr: '' });
    expect(child.signalCode).toBe('SIGTERM');
    await expect.poll(promisify(silent.getConnections.bind(silent))).toBe(0);
  });

  it('shows progress on a terminal, and wipes it', async () => {
    const { stderr } = await (await site()).sync({ 'a.yaml': configMap('a') }, ['.'], { terminal: true });

    expect(stderr.split('\r\x1b[K')).toEqual(['', 'planning', 'applying 1 of 1', '']);
  });

  it.each(['text', 'json'])("shows no Secret's value, nor a control character, with -o %s", async (format) => {
    const { sync } = await site();
    const inputs = [
      'data:\n  a: hunter2!',
      'stringData:\n  a: "hunter2',
      'stringData:\n  a: hunter2\n  a: hunter2\ntype: kubernetes.io/dockerconfigjson',
      'stringData:\n  .dockerconfigjson: hunter2\ntype: kubernetes.io/dockerconfigjson',
    ].map((rest) => ({
      'a.yaml': `${manifest('Secret', 'a', rest)}\n---\n${manifest('Role', '"a\\e[2J"', '', 'rbac.authorization.k8s.io/v1')}`,
    }));
    const config = 'rules: {kubernetes/*: ignore}';

    for (const files of [...inputs, ...inputs.map((input) => ({ ...input, 'keelguard.yaml': config }))]) {
      const { status, stdout, stderr } = await sync(files, ['.', '-o', format]);

      expect(status).toBe(1);
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/hunter2|aHVudGVy|\p{Cc}/u);
    }
  });

  it.each([
    ['a bad source', ['--source', 'Shop'], {}, /source's name "Shop"/],
    ['a bad application', ['--app', 'a:b'], {}, /"a:b" holds ":"/],
    ['a context that is not there', ['--context', 'prod'], {}, /no context "prod"/],
    ['credentials that the server refuses', [], { user: { token: 'wrong' } }, /401/],
  ])('exits 2 for %s', async (_, flags, parts, message) => {
    const args = ['.', '--kubeconfig', cluster().kubeconfigWith(parts), ...flags];

    expect(await (await site()).sync({ 'a.yaml': configMap('a') }, args)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  it('exits 2 when the server cannot be reached', async () => {
    const proxy = await scratchProxy(cluster(), () => 'cut');
    const args = ['.', '--kubeconfig', cluster().kubeconfigWith({ cluster: { server: proxy.url } })];

    expect(await (await site()).sync({ 'a.yaml': configMap('a') }, args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`no answer from ${proxy.url}`),
    });
  });

  it('dies of a SIGINT at once while it checks, when there is no Lease to free', async () => {
    const { namespace } = await site();
    const config = `${scratchFolder(INTERRUPTING_PLUGIN)}/keelguard.yaml`;
    const args = ['sync', '-', '--source', 'shop', '--config', config];
    const { child, result } = startKeelguard(args, cluster().kubeconfigWith({ namespace }), configMap('a'));
    onTestFinished(() => child.kill('SIGKILL'));

    expect(await result).toMatchObject({ stdout: '', stderr: '' });
    expect(child.signalCode).toBe('SIGINT');
  });

  it.each([
    ['SIGINT', 1, false],
    ['SIGKILL', null, true],
  ])('after a %s, ends in %j, and the next run waits: %j', async (signal, status, waits) => {
    const { namespace } = await site();
    const proxy = await scratchProxy(cluster(), ({ method, path }) =>
      method === 'PATCH' && path.endsWith('/a') ? new Promise(() => child.kill(signal)) : undefined,
    );
    const kubeconfig = cluster().kubeconfigWith({ namespace, cluster: { server: proxy.url } });
    const { child, result } = startKeelguard(['sync', '-', '--source', 'shop'], kubeconfig, configMap('a'));

    expect(await result).toMatchObject({ status });
    const { spec } = await cluster().api.get(
      `/apis/coordination.k8s.io/v1/namespaces/${namespace}/leases/keelguard-shop`,
    );
    const clock = adjustableClock();
    const hurrying = await scratchProxy(cluster(), ({ method, path }) => {
      if (method === 'GET' && path.includes('/leases/')) clock.skip(spec.leaseDurationSeconds * 1000);
    });
    const env = { KUBECONFIG: cluster().kubeconfigWith({ namespace, cluster: { server: hurrying.url } }) };
    const next = await keelguard(['sync', '-', '--source', 'shop'], { input: configMap('a'), env });

    expect(spec.leaseDurationSeconds).toBeLessThan(15);
    expect([next.status, next.stderr.includes('waiting for another sync')]).toEqual([0, waits]);
  });
});
