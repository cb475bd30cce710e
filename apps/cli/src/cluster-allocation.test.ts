import { createAccount } from '@keelguard/testkit';
import { describeCluster, scratchFolder, scratchProxy } from '@keelguard/testkit/vitest';
import { beforeAll, expect, it } from 'vitest';
import { keelguard, manifest } from '../test/support.js';

const service = (name, nodePort = null) =>
  manifest('Service', name, `spec: {type: NodePort, ports: [{port: 80, nodePort: ${nodePort}}]}`);
const claim = (name) =>
  manifest(
    'PersistentVolumeClaim',
    name,
    `spec: {storageClassName: ${name}, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`,
  );
const pod = (fields) => manifest('Pod', 'web', `spec: {${fields}, containers: [{name: web, image: web}]}`);

await describeCluster('what the whole cluster shares', (cluster) => {
  async function run(args, manifests, user = {}) {
    const proxy = await scratchProxy(cluster());
    const env = {
      KUBECONFIG: cluster().kubeconfigWith({ namespace: 'shop', cluster: { server: proxy.url }, ...user }),
    };
    const result = await keelguard(args, { cwd: scratchFolder(), env, input: manifests.join('\n---\n') });
    return { ...result, listed: (plural) => proxy.requests.some(({ path }) => path.endsWith(`/${plural}`)) };
  }
  async function check(manifests, user) {
    const result = await run(['check', '--cluster', '-o', 'json'], manifests, user);
    const faults = JSON.parse(result.stdout).objects.flatMap(({ name, findings }) =>
      findings.map(({ severity, rule }) => `${name} ${severity} ${rule}`),
    );
    return { ...result, faults };
  }

  beforeAll(async () => {
    const { api } = cluster();
    await api.create('/api/v1/namespaces', { metadata: { name: 'shop' } });
    await api.create('/api/v1/namespaces/default/services', {
      metadata: { name: 'taken' },
      spec: { type: 'NodePort', ports: [{ port: 80, nodePort: 30080 }] },
    });
    await api.create('/apis/storage.k8s.io/v1/storageclasses', {
      metadata: { name: 'fast' },
      provisioner: 'example.com/disk',
    });
    await api.create('/api/v1/persistentvolumes', {
      metadata: { name: 'disk' },
      spec: {
        storageClassName: 'manual',
        accessModes: ['ReadWriteOnce'],
        capacity: { storage: '1Gi' },
        hostPath: { path: '/disk' },
      },
    });
  });

  it('finds a node port that another namespace has, and lists Services only for a fixed one', async () => {
    expect((await check([service('web', 30080)])).faults).toEqual(['web error admission/allocation']);
    expect((await check([service('web')])).listed('services')).toBe(false);
  });

  it('syncs a Service again that has its port already', async () => {
    const sync = async () => (await run(['sync', '-', '--source', 'shop'], [service('own', 30081)])).status;

    expect([await sync(), await sync()]).toEqual([0, 0]);
  });

  it('only tells an account that it may not list Services', async () => {
    const { token } = await createAccount(cluster(), 'shop', 'narrow', [{ verbs: ['get'], resources: ['services'] }]);
    const { status, stderr, faults } = await check([service('web', 30080)], { user: { token } });

    expect({ status, faults }).toEqual({ status: 0, faults: [] });
    expect(stderr).toContain('services, which the account may not read');
  });

  it('finds a missing StorageClass, and lists volumes only then', async () => {
    expect((await check(['fast', 'manual', 'fsat'].map(claim))).faults).toEqual([
      'fsat warning references/storage-class',
    ]);
    expect((await check([claim('fast')])).listed('persistentvolumes')).toBe(false);
  });

  it('finds the missing classes of a pod, and a priority that no class gives', async () => {
    expect((await check([pod('priorityClassName: high, runtimeClassName: kata')])).faults).toEqual([
      'web warning references/priority-class',
      'web warning references/runtime-class',
    ]);
    expect((await check([pod('priority: 7')])).faults).toEqual(['web error admission/pod']);
  });
});
