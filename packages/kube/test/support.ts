import { createAccount } from '@keelguard/testkit';
import { scratchProxy } from '@keelguard/testkit/vitest';
import { expect } from 'vitest';
import { connect, sync } from '../src/library.js';

export const PART_OF = 'applyset.kubernetes.io/part-of';
export const TRACKING_ID = 'keelguard.dev/tracking-id';
export const NOT_PRUNED = { 'keelguard.dev/prune': 'disabled' };

/** The options of a sync in which an invalid object gets as far as the server. */
export const UNCHECKED = { config: { rules: { 'kubernetes/*': 'ignore' } } };

/** The options of a sync that declares none of the members. */
export const ANEW = { maxDeletions: 5 };

let count = 0;

export const clientOf = (plane, parts = {}, options = {}) =>
  connect({ kubeconfig: plane.kubeconfigWith(parts), env: {}, ...options });

const isWrite = ({ method, query }) => method !== 'GET' && !query.has('dryRun');

export const failure = (status, message = 'injected') => ({
  status,
  body: { kind: 'Status', message, ...(status === 403 && { reason: 'Forbidden' }) },
});

/** `ACTION KIND/NAME` of every object. */
export const actionsOf = ({ objects }) => objects.map(({ action, kind, name }) => `${action} ${kind}/${name}`);

export const leftoversOf = ({ objects }) =>
  objects.filter(({ action }) => !['created', 'configured', 'unchanged'].includes(action));

export const kept = (reason) => ({ action: 'kept', reason: expect.stringMatching(reason) });

/** A namespace of one test's own, with ways to sync into it and to look at it without our client. */
export async function site(plane, { create = true } = {}) {
  const namespace = `site-${++count}`;
  if (create) await plane.api.create('/api/v1/namespaces', { metadata: { name: namespace } });
  const path = (plural, name = '', root = 'api/v1') =>
    `/${root}/namespaces/${namespace}/${plural}/${name}`.replace(/\/$/, '');
  const find = async (address) => {
    const { status, body } = await plane.api.request('GET', address);
    return status === 404 ? undefined : JSON.parse(body);
  };
  const syncAs =
    (parts) =>
    (manifests, options = {}) =>
      sync(clientOf(plane, { namespace, ...parts }), manifests, { source: 'shop', ...options });
  const self = {
    namespace,
    group: `${namespace}.example.com`,
    path,
    find,
    get: (...address) => find(path(...address)),
    sync: syncAs({}),
    /** For the steps that set a test up. */
    async given(manifests, options = {}) {
      expect(await self.sync(manifests, options)).toMatchObject({ status: 'synced' });
    },
    async names(plural, root = 'api/v1') {
      const { items } = await find(path(plural, '', root));
      return items.map(({ metadata }) => metadata.name).filter((name) => !name.startsWith('keelguard-'));
    },
    async recorded(what = 'contains-group-kinds') {
      return (await self.get('configmaps', 'keelguard-shop'))?.metadata.annotations[`applyset.kubernetes.io/${what}`];
    },
    /** What makes an object the child of this one. */
    async ownedBy(...address) {
      const { apiVersion, kind, metadata } = await self.get(...address);
      return { ownerReferences: [{ apiVersion, kind, name: metadata.name, uid: metadata.uid }] };
    },
    async kubectl(args, manifest) {
      const result = await plane.kubectl(['-n', namespace, ...args.split(' ')], JSON.stringify(manifest));
      expect(result, result.stderr).toMatchObject({ status: 0 });
    },
    async proxied(intercept, parts = {}) {
      const proxy = await scratchProxy(plane, intercept);
      return {
        proxy,
        sync: syncAs({ cluster: { server: proxy.url }, ...parts }),
        writes: () => proxy.requests.filter(isWrite),
      };
    },
    /** Does something just before the first such request goes through. */
    before(method, ending, act) {
      let acted = null;
      return self.proxied(async (request) => {
        if (request.method !== method || !request.path.endsWith(ending)) return;
        acted ??= act();
        await acted;
      });
    },
    /** The sync of an account with rights on these resources of this namespace, besides those for the record. */
    async limitedTo(resources, ...grants) {
      const own = {
        verbs: ['get', 'list', 'create', 'update', 'patch', 'delete'],
        resources: ['configmaps', 'leases', ...resources],
      };
      const { token } = await createAccount(plane, namespace, `account-${++count}`, [own, ...grants]);
      return syncAs({ user: { token } });
    },
  };
  return self;
}
