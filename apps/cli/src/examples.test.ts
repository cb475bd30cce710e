import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { streamOf } from '@keelguard/testkit';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { beforeAll, describe, expect, it } from 'vitest';
import { keelguard, root } from '../test/support.js';

const POLICIES = join(root, 'examples/policies');
const NAMESPACES = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'edge', labels: { exposure: 'public' } } },
];
const object = (apiVersion, kind, spec, namespace = 'shop') => ({
  apiVersion,
  kind,
  metadata: { name: 'web', namespace },
  spec,
});
const template = (image, more = {}) => ({
  metadata: { labels: { app: 'web' } },
  spec: { containers: [{ name: 'web', image }], ...more },
});
const deployment = (image, replicas = 1, more = {}) =>
  object('apps/v1', 'Deployment', {
    replicas,
    selector: { matchLabels: { app: 'web' } },
    template: template(image, more),
  });
const cronJob = (image) =>
  object('batch/v1', 'CronJob', {
    schedule: '@daily',
    jobTemplate: { spec: { template: template(image, { restartPolicy: 'Never' }) } },
  });
const service = (spec, namespace?) => object('v1', 'Service', { ports: [{ port: 80 }], ...spec }, namespace);
const loose = (image) => ['pinned-images', `give a version or a digest for ${image}`];
const EXPOSED = ['internal-services', 'use an Ingress, or label the namespace exposure=public'];

await describeCluster('examples/policies, in check and in the API server', (cluster) => {
  beforeAll(async () => {
    const applied = await cluster().kubectl(['apply', '-f', '-', '-f', POLICIES], streamOf(NAMESPACES));
    expect(applied).toMatchObject({ status: 0, stderr: '' });
  });

  // Each policy refuses first, which shows that the server has loaded it.
  it.each([
    ['the tag latest', deployment('web:latest'), [loose('web:latest')]],
    ["a registry's port and no tag", cronJob('images.example:5000/web'), [loose('images.example:5000/web')]],
    ['an init container', deployment('web:1', 1, { initContainers: [{ name: 'a', image: 'a' }] }), [loose('a')]],
    ['21 replicas', deployment('web:1', 21), [['replica-limit', 'at most 20 replicas are allowed']]],
    ['a load balancer', service({ type: 'LoadBalancer' }), [EXPOSED]],
    ['an external address', service({ externalIPs: ['192.0.2.1'] }), [EXPOSED]],
    ['a version and 20 replicas', deployment('web:1', 20), []],
    ['a digest', cronJob(`web@sha256:${'a'.repeat(64)}`), []],
    ['a plain Service', service({}), []],
    ['a load balancer in a public namespace', service({ type: 'LoadBalancer' }, 'edge'), []],
  ])('judge %s', async (_, manifest, expected) => {
    const input = JSON.stringify(manifest);
    const cwd = scratchFolder({
      'keelguard.yaml': JSON.stringify({ policies: [POLICIES] }),
      'namespaces.yaml': streamOf(NAMESPACES),
    });
    const fromServer = async () => {
      const { stderr } = await cluster().kubectl(['create', '--dry-run=server', '-f', '-'], input);
      return [...stderr.matchAll(/Policy '(\S+)' with binding '\S+'[a-z ]*: (.*)/g)].map((found) => found.slice(1));
    };

    const { stdout } = await keelguard(['check', '--existing', 'namespaces.yaml', '-o', 'json'], { cwd, input });

    const { findings } = JSON.parse(stdout).objects[0];
    expect(findings.filter(({ rule }) => rule !== 'kubernetes/deprecated')).toMatchObject(
      expected.map(([name, message]) => ({ rule: `policy/${name}`, message })),
    );
    await expect.poll(fromServer).toEqual(expected);
  });
});

it.each([[[]], [['--config', 'examples/keelguard.yaml']]])(
  'examples/policies pass their tests with %j, the mutating one too',
  async (args) => {
    const { status, stdout } = await keelguard(['test', 'examples/policies', ...args]);

    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: expect.stringContaining('Deployment preview: found nothing'),
    });
  },
);

describe('examples/plugin', () => {
  const node = (args, input = '') => spawnSync(process.execPath, args, { cwd: root, input, encoding: 'utf8' });

  it('passes its own tests', () => {
    expect(node(['--test', '--test-reporter=tap', 'examples/plugin/rules.test.mjs'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('# pass 4'),
    });
  });

  it('has manifests that test every rule of its config', () => {
    const args = ['test', 'examples/policies', 'examples/plugin', '--config', 'examples/plugin/keelguard.yaml'];

    const { status, stdout, stderr } = node(['dist/keelguard.js', ...args, '-o', 'json']);

    expect({ status, stderr, ...JSON.parse(stdout) }).toMatchObject({ status: 0, stderr: '', untripped: [] });
  });

  it('is loaded by its config', () => {
    const ingress = object('networking.k8s.io/v1', 'Ingress', { rules: [{ host: 'shop.example.org' }] });

    expect(
      node(['dist/keelguard.js', 'check', '--config', 'examples/plugin/keelguard.yaml'], JSON.stringify(ingress)),
    ).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('shop.example.org is not under example.com'),
      stderr: '',
    });
  });

  it('has a smaller sibling in the docs, which works as written', () => {
    const [, plugin] = /```js\n(.*?)```/s.exec(readFileSync(join(root, 'docs/policies.md'), 'utf8'));
    const folder = scratchFolder({ 'keelguard.yaml': 'plugins: [./rules.mjs]', 'rules.mjs': plugin });
    const unowned = deployment('web:1');
    const owned = { ...unowned, metadata: { name: 'owned', labels: { owner: 'shop' } } };

    const { stdout } = node(
      ['dist/keelguard.js', 'check', '-o', 'json', '--config', join(folder, 'keelguard.yaml')],
      streamOf([unowned, owned]),
    );

    expect(JSON.parse(stdout).objects).toMatchObject([{ findings: [{ rule: 'team/owner' }] }, { findings: [] }]);
  });
});
