// Breaks a sync at its Nth request. `npm test` samples N, and `npm run faults` tries every one.
import { startProxy } from '@keelguard/testkit';
import { describeCluster } from '@keelguard/testkit/vitest';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { startKeelguard } from '../../test/process.js';
import { keelguard } from '../../test/support.js';

const TRIES_ALL = process.env.KEELGUARD_FAULTS === 'all';
const SEED = 20_261;
const SAMPLES = 4;
const AT_ONCE = 8;
const RBAC = 'rbac.authorization.k8s.io';

const refusal = (status) => ({ status, body: { kind: 'Status', message: 'injected' } });
const FAULTS = {
  'refuses it': ({ number }, n) => (number === n ? refusal(403) : undefined),
  'answers it with a 404 of its own': ({ number }, n) => (number === n ? refusal(404) : undefined),
  'cuts its answer': ({ number }, n) => (number === n ? 'cut-answer' : undefined),
  'fails it and its retries': ({ method, path }, n, requests) =>
    method === requests[n - 1]?.method && path === requests[n - 1]?.path ? refusal(500) : undefined,
  'cuts it and all after it': ({ number }, n) => (number >= n ? 'cut' : undefined),
  'lets it through after a SIGKILL': ({ number }, n, _, child) => void (number === n && child.kill('SIGKILL')),
};

let scenes = 0;

/** A source that adds, changes and drops objects, kinds and namespaces, among objects that are not its to delete. */
async function setScene(plane) {
  const home = `scene-${++scenes}`;
  const [left, shared, added] = ['left', 'shared', 'added'].map((name) => `${home}-${name}`);
  const group = `${home}.example.com`;
  const item = (apiVersion, kind, plural, name, namespace, rest = {}) => ({
    manifest: { apiVersion, kind, ...rest, metadata: { name, namespace, ...rest.metadata } },
    path: `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${plural}/${name}`,
  });
  const configMap = (name, namespace = home, rest = {}) => item('v1', 'ConfigMap', 'configmaps', name, namespace, rest);
  const namespace = (name) => item('v1', 'Namespace', 'namespaces', name);
  const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }];
  const spec = { group, scope: 'Cluster', names: { kind: 'Widget', plural: 'widgets' }, versions };

  const dropped = [
    configMap('dropped'),
    configMap('dropped', left),
    item(`${RBAC}/v1`, 'Role', 'roles', 'dropped', home),
  ];
  const kept = [
    namespace(shared),
    configMap('opted-out', home, { metadata: { annotations: { 'keelguard.dev/prune': 'disabled' } } }),
  ];
  const foreign = [configMap('nobodys'), configMap('copy'), configMap('theirs', shared)];
  const staying = [configMap('same'), configMap('changed', home, { data: { n: '2' } })];
  const declared = [
    ...staying,
    namespace(added),
    item('v1', 'Secret', 'secrets', 'added', added),
    item(
      'apiextensions.k8s.io/v1',
      'CustomResourceDefinition',
      'customresourcedefinitions',
      `widgets.${group}`,
      undefined,
      { spec },
    ),
    item(`${group}/v1`, 'Widget', 'widgets', 'added'),
  ];

  const args = (source = 'shop') => ['sync', '-', '--source', source, '-n', home, '--delete-stateful'];
  const textOf = (items) => items.map(({ manifest }) => JSON.stringify(manifest)).join('\n');
  const sync = async (items, source) => {
    const result = await keelguard(args(source), { input: textOf(items), env: { KUBECONFIG: plane.kubeconfig } });
    expect(result, result.stdout + result.stderr).toMatchObject({ status: 0 });
  };
  const read = async ({ path }) => {
    const { status, body } = await plane.api.request('GET', path);
    return status === 404 ? undefined : JSON.parse(body);
  };
  const readAll = (items) => Promise.all(items.map(read));

  for (const name of [home, left]) await plane.api.create('/api/v1/namespaces', { metadata: { name } });
  await sync([configMap('same'), configMap('changed'), ...dropped, ...kept]);
  await sync([configMap('theirs', shared)], 'other');
  const { labels, annotations } = (await read(dropped[0])).metadata;
  await plane.api.create(`/api/v1/namespaces/${home}/configmaps`, { metadata: { name: 'nobodys' } });
  await plane.api.create(`/api/v1/namespaces/${home}/configmaps`, { metadata: { name: 'copy', labels, annotations } });
  const safeUids = async () =>
    (await readAll([...staying, ...kept, ...foreign])).map(
      (live) => live?.metadata.deletionTimestamp ?? live?.metadata.uid,
    );
  const uidsBefore = await safeUids();
  const recorded = async () => {
    const record = (await read(configMap('keelguard-shop'))).metadata.annotations;
    return ['contains-group-kinds', 'additional-namespaces'].map((key) =>
      record[`applyset.kubernetes.io/${key}`].split(','),
    );
  };

  return {
    start: (kubeconfig) => startKeelguard(args(), kubeconfig, textOf(declared)),
    syncAgain: () => sync(declared),
    async expectNothingLost() {
      expect(await safeUids()).toEqual(uidsBefore);
      const [kinds, namespaces] = await recorded();
      for (const { apiVersion, kind, metadata } of (await readAll([...declared, ...dropped, ...kept])).filter(
        Boolean,
      )) {
        expect(kinds).toContain(apiVersion === 'v1' ? kind : `${kind}.${apiVersion.split('/')[0]}`);
        expect([undefined, home, ...namespaces]).toContain(metadata.namespace);
      }
    },
    async expectConverged() {
      expect(await readAll(declared)).toMatchObject(
        JSON.parse(JSON.stringify(declared.map(({ manifest }) => manifest))),
      );
      expect(await readAll(dropped)).toEqual(dropped.map(() => undefined));
      const kinds = [
        'ConfigMap',
        'CustomResourceDefinition.apiextensions.k8s.io',
        'Namespace',
        'Secret',
        `Widget.${group}`,
      ];
      expect(await recorded()).toEqual([kinds, [added]]);
    },
  };
}

async function tryFault(plane, fault, n) {
  const scene = await setScene(plane);
  const proxy = await startProxy(plane, (request) => fault(request, n, proxy.requests, run.child));
  const run = scene.start(plane.kubeconfigWith({ cluster: { server: proxy.url } }));
  const { status, stdout, stderr } = await run.result;
  await proxy.stop();
  try {
    expect(stderr).not.toContain('internal error');
    await scene.expectNothingLost();
    if (status === 0) await scene.expectConverged();
    await scene.syncAgain();
    await scene.expectNothingLost();
    await scene.expectConverged();
  } catch (cause) {
    const { method, path } = proxy.requests[n - 1] ?? {};
    throw new Error(`request ${n}, ${method} ${path}, ended in status ${status}:\n${stdout}${stderr}`, { cause });
  }
  return proxy.requests;
}

await describeCluster('a sync loses nothing, and the next one converges,', (cluster) => {
  let reads = [];
  let writes = [];
  beforeAll(async () => {
    const requests = await tryFault(cluster(), () => undefined, 0);
    const numbersOf = (isRead) =>
      requests.filter(({ method }) => (method === 'GET') === isRead).map(({ number }) => number);
    [reads, writes] = [numbersOf(true), numbersOf(false)];
    expect(writes.length).toBeGreaterThan(10);
  });

  it.each(Object.keys(FAULTS).map((name, index) => [name, index]))(
    'when a proxy at the Nth request %s',
    { timeout: 1_800_000 },
    async (name, index) => {
      // Most requests are reads, but most that can go wrong lies between the writes.
      const sample = (numbers, size) =>
        fc.sample(fc.subarray(numbers, { minLength: size, maxLength: size }), { seed: SEED + index, numRuns: 1 })[0];
      const queue = TRIES_ALL ? [...reads, ...writes] : [...sample(reads, SAMPLES / 2), ...sample(writes, SAMPLES)];
      if (TRIES_ALL) console.log(`${name}: ${queue.length} requests`);

      const work = async () => {
        for (let n = queue.shift(); n; n = queue.shift()) await tryFault(cluster(), FAULTS[name], n);
      };
      await Promise.all(Array.from({ length: AT_ONCE }, work));
    },
  );
});
