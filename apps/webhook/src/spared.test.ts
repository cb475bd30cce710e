import { spawnSync } from 'node:child_process';
import { deployment } from '@keelguard/testkit/controller';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { builtProgram, defineKind, Installation } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { resourcesOf, site, webhookOf } from '../test/support.js';

const EVERY_KIND = 'labels: { require: [{ selector: team }], stamp: [{ app: shop }] }';
const STAMP = 'app.kubernetes.io/instance';
const TEAM = { team: 'a' };
const RBAC = 'rbac.authorization.k8s.io/v1';

const object = (apiVersion, kind, name, rest = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
});
const list = (items) => ({ apiVersion: 'v1', kind: 'List', items });
const containers = [{ name: 'web', image: 'web' }];
const claimSpec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const volumeSpec = { capacity: { storage: '1Gi' }, accessModes: ['ReadWriteOnce'], hostPath: { path: '/data' } };
// The collector leaves an object whose owner's kind it does not know.
const ownerReferences = [{ apiVersion: 'example.com/v1', kind: 'Owner', name: 'a', uid: '1', controller: true }];
const ownedPod = object('v1', 'Pod', 'owned', { spec: { containers } }, { ownerReferences });

const THE_CLUSTERS = [
  object('v1', 'Node', 'joining'),
  object('storage.k8s.io/v1', 'CSINode', 'joining', { spec: { drivers: [] } }),
  object('storage.k8s.io/v1', 'CSIStorageCapacity', 'free', { storageClassName: 'fast' }),
  object('storage.k8s.io/v1', 'VolumeAttachment', 'attached', {
    spec: { attacher: 'csi', nodeName: 'joining', source: { persistentVolumeName: 'pvc-1' } },
  }),
  object('coordination.k8s.io/v1', 'Lease', 'joining'),
  ownedPod,
  object(
    'v1',
    'Pod',
    'mirror',
    { spec: { containers, nodeName: 'joining' } },
    { annotations: { 'kubernetes.io/config.mirror': '1' } },
  ),
  object(
    'v1',
    'PersistentVolume',
    'pvc-1',
    { spec: volumeSpec },
    { annotations: { 'pv.kubernetes.io/provisioned-by': 'csi' } },
  ),
  object(RBAC, 'ClusterRole', 'kubeadm:get-nodes'),
  object(
    'storage.k8s.io/v1',
    'StorageClass',
    'standard',
    { provisioner: 'csi' },
    { labels: { 'addonmanager.kubernetes.io/mode': 'EnsureExists' } },
  ),
  object(RBAC, 'Role', 'keelguard-impersonate-deployer'),
  object(RBAC, 'ClusterRole', 'keelguard-controller-widgets.example.com'),
  object(RBAC, 'ClusterRole', 'keelguard-new', {}, { labels: { 'app.kubernetes.io/name': 'keelguard' } }),
  object('v1', 'ConfigMap', 'keelguard-shop', {}, { labels: { 'applyset.kubernetes.io/id': 'applyset-x-v1' } }),
];
const BY_HAND = [
  object('v1', 'Pod', 'bare', { spec: { containers } }),
  object(
    'v1',
    'Pod',
    'related',
    { spec: { containers } },
    { ownerReferences: [{ ...ownerReferences[0], controller: false }] },
  ),
  object('v1', 'PersistentVolumeClaim', 'data-db-1', { spec: claimSpec }),
  object('v1', 'PersistentVolume', 'static', { spec: volumeSpec }),
  object('v1', 'Endpoints', 'database'),
  object('v1', 'Service', 'kubernetes', { spec: { ports: [{ port: 80 }] } }),
  object('v1', 'Namespace', 'shop'),
  object(RBAC, 'ClusterRole', 'keelguard-mine'),
];

/** Only they have the label: not their templates, nor their selectors. */
function workloads() {
  const { selector, template } = deployment('db').spec;
  const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claimSpec }];
  const labelled = (apiVersion, kind, name, spec) => object(apiVersion, kind, name, { spec }, { labels: TEAM });
  return [
    deployment('web', { replicas: 1, labels: TEAM }),
    labelled('apps/v1', 'StatefulSet', 'db', { serviceName: 'db', selector, template, volumeClaimTemplates }),
    labelled('batch/v1', 'Job', 'once', { template: { spec: { containers, restartPolicy: 'Never' } } }),
    labelled('v1', 'Service', 'web', { selector: { app: 'web' }, ports: [{ port: 80 }] }),
    object(
      'v1',
      'Service',
      'operated',
      { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } },
      { ownerReferences },
    ),
  ];
}

await describeCluster(
  'a requirement and a stamp on every kind',
  (cluster) => {
    let installation = null;
    let replica = null;
    let place = null;
    const itemsOf = async (args, where = place) =>
      JSON.parse((await where.kubectl(`get ${args} -o json`)).stdout).items;
    const namesOf = async (args, where = place) => (await itemsOf(args, where)).map(({ metadata }) => metadata.name);
    const tryAll = (objects) => place.kubectl('create --dry-run=server -o name -f -', list(objects));
    const linesOf = (text) => text.split('\n').filter(Boolean);
    const keelguard = (args, input) =>
      spawnSync(process.execPath, [builtProgram('keelguard'), ...args], {
        cwd: scratchFolder({ 'keelguard.yaml': EVERY_KIND }),
        input,
        encoding: 'utf8',
      }).stdout;

    beforeAll(async () => {
      place = await site(cluster());
      await defineKind(cluster(), 'example.com', 'Widget');
      installation = await Installation.create(cluster(), EVERY_KIND);
      replica = await installation.start();
    });
    afterAll(() => installation?.remove());

    it('give workloads and Services their dependants', async () => {
      expect(await place.kubectl('create -f -', list(workloads()))).toMatchObject({ status: 0, stderr: '' });

      await expect
        .poll(async () =>
          (await itemsOf('rs,pods,pvc,controllerrevisions,endpoints,endpointslices')).map(({ kind }) => kind).join(' '),
        )
        .toBe(
          'ReplicaSet Pod Pod Pod PersistentVolumeClaim ControllerRevision Endpoints Endpoints EndpointSlice EndpointSlice',
        );
      expect(await namesOf(`rs,pods,pvc -l ${STAMP}`)).toEqual([]);
      expect(await namesOf(`deployments,statefulsets -l ${STAMP}`)).toEqual(['web', 'db']);
    });

    it('let install be applied again, and the controller be added', async () => {
      // The Service and its port are the test's stand-in for a network.
      const printed = keelguard(['install', '--image', 'a']).replace(/^apiVersion: v1\nkind: Service\n.*?^---\n/ms, '');
      const { matchConditions } = await webhookOf(cluster());

      for (const mode of ['--server-side=false', '--server-side']) {
        const applied = await cluster().kubectl(['apply', mode, '-f', '-'], printed);
        expect(applied).toMatchObject({ status: 0, stderr: '' });
        expect((await webhookOf(cluster())).matchConditions).toEqual(expect.arrayContaining(matchConditions));
      }
    });

    it('find nothing, in check, among all that the cluster now holds', async () => {
      const resources = await cluster().kubectl(['api-resources', '--verbs=watch', '-o', 'name']);
      const get = ['get', linesOf(resources.stdout).join(), '-A', '-o', 'json', '--show-managed-fields'];
      const { items } = JSON.parse((await cluster().kubectl(get)).stdout);
      // This controller manager runs as the administrator. Another makes the accounts that are bound for it.
      const accounts = items
        .filter(({ metadata }) => metadata.name.startsWith('system:controller:'))
        .flatMap(({ subjects = [] }) => subjects)
        .map(({ kind, name, namespace }) => object('v1', kind, name, {}, { namespace }));

      const { objects } = JSON.parse(
        keelguard(['check', '-o', 'json', '-'], JSON.stringify(list([...items, ...accounts, BY_HAND[0]]))),
      );

      const refused = objects.filter(({ findings }) => findings.some(({ rule }) => rule === 'labels/required'));
      expect(accounts.length).toBeGreaterThan(30);
      expect(refused.map(({ name }) => name)).toEqual(['widgets.example.com', 'bare']);
    });

    it("admit the cluster's objects, and refuse those that are written by hand", async () => {
      const { stdout, stderr } = await tryAll([...THE_CLUSTERS, ...BY_HAND]);

      expect(linesOf(stdout)).toHaveLength(THE_CLUSTERS.length);
      expect(stderr.match(/\[labels\/required\]/g)).toHaveLength(BY_HAND.length);
    });

    it.each([null, [{ ...ownerReferences[0], controller: null }]].map((owners) => [owners]))(
      'judge a custom resource that is applied with the owners %j',
      async (owners) => {
        const apply = (labels) =>
          place.kubectl(
            'apply --server-side --dry-run=server -f -',
            object('example.com/v1', 'Widget', 'gear', {}, { labels, ownerReferences: owners }),
          );

        await expect.poll(async () => (await apply({})).stderr).toContain('[labels/required]');
        expect(await apply(TEAM)).toMatchObject({ status: 0, stderr: '' });
      },
    );

    it('let a deletion orphan what is owned', async () => {
      expect(await place.kubectl('delete job once --cascade=orphan --timeout=30s')).toMatchObject({ status: 0 });

      const [{ metadata }] = await itemsOf('pods -l job-name=once');
      expect(metadata).not.toHaveProperty('ownerReferences');
    });

    describe('with the webhook down', () => {
      beforeAll(() => replica.stop());

      it('let a node join, and only what is written by hand waits', async () => {
        const created = await place.kubectl('create -f -', list(THE_CLUSTERS));
        const { stderr } = await tryAll(BY_HAND);

        expect(created).toMatchObject({ status: 0 });
        expect(stderr.match(/failed calling webhook/g)).toHaveLength(BY_HAND.length);
        for (const type of ['validating', 'mutating']) {
          const resources = await resourcesOf(cluster(), type);
          expect(resources).toContain('pods');
          expect(resources.filter((name) => /nodes|signing|ipaddr|resourceslices|revisions/.test(name))).toEqual([]);
        }
      });

      it('let controllers replace Pods, claims and Endpoints, and furnish a namespace', async () => {
        const made = 'pods/db-0 pvc/data-db-0 endpoints/web serviceaccount/default configmap/kube-root-ca.crt';
        const uids = async () => (await itemsOf(`${made} --ignore-not-found`)).map(({ metadata }) => metadata.uid);
        const before = await uids();

        await place.kubectl(`delete --wait=false ${made.split(' ').reverse().join(' ')}`);

        await expect.poll(async () => (await uids()).filter((uid) => !before.includes(uid))).toHaveLength(5);
      });

      it("let the cluster's parts update a user's object, but not its labels", async () => {
        const as = '--as=system:kube-controller-manager --as-group=system:masters';

        expect(await place.kubectl(`${as} annotate service web a=b`)).toMatchObject({ status: 0 });
        for (const change of [`${as} label service web team-`, 'annotate service web c=d'])
          expect((await place.kubectl(change)).stderr).toContain('failed calling webhook');
      });
    });

    it('hold for the kinds that are named, and a stamp gives owned Pods the label that they need', async () => {
      const config = `labels:
  require: [{ selector: team }, { match: { kinds: [Pod, Node] }, selector: ${STAMP}=shop }]
  stamp: [{ app: shop, match: { namespaces: [site-*] } }]`;
      await installation.editConfig(config);
      await installation.start();
      const named = await site(cluster());
      const foreign = { ...ownedPod, metadata: { ...ownedPod.metadata, labels: { [STAMP]: 'other' } } };

      await named.kubectl('create -f -', deployment('web', { replicas: 1, labels: TEAM }));

      await expect.poll(() => namesOf(`pods -l ${STAMP}=shop`, named)).toHaveLength(1);
      const { stderr } = await named.kubectl('create -f -', list([object('v1', 'Node', 'other'), foreign]));
      expect(stderr.match(/\[labels\/required\]/g)).toHaveLength(2);
    });

    it('leave nodes alone under a plugin on every kind too, which sees what is owned', async () => {
      await Promise.all(installation.replicas.map((one) => one.stop()));
      const plugin = `export default [{ id: 'team/none', severity: 'error', checks: [{ group: '*', kind: '*' }],
        check: () => [{ type: 'FieldValueForbidden', field: [], message: 'no' }] }];`;
      await installation.editConfig(`plugins: [./none.mjs]\n${EVERY_KIND}`, { 'none.mjs': plugin });
      const last = await installation.start();

      expect((await tryAll([ownedPod])).stderr).toContain('[team/none]');
      await last.stop();
      expect(
        await tryAll([object('v1', 'Node', 'last'), { ...THE_CLUSTERS[1], metadata: { name: 'last' } }]),
      ).toMatchObject({ status: 0 });
    });
  },
  { controllers: true },
);
