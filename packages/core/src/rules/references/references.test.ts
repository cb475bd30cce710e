import { describeCluster } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../test/support.js';
import { ServerRules } from '../../engine/server-rules.js';
import { BOOTSTRAP_ROLES, isProvidedRole } from '../../object/provided.js';
import { toInput } from '../../workflows/library-input.js';
import { REFERENCE_RULES } from './index.js';
import { MAX_CANDIDATES } from './selected-pods.js';

const object = (apiVersion, kind, name, rest = {}) => ({
  apiVersion,
  kind,
  ...rest,
  metadata: { name, ...rest.metadata },
});
const core = (...parts) => object('v1', ...parts);
const elsewhere = (given, namespace = 'other') => ({ ...given, metadata: { ...given.metadata, namespace } });
const podSpec = (container = {}, spec = {}) => ({
  containers: [{ name: 'web', image: 'nginx', ...container }],
  ...spec,
});
const pod = (container, spec) => core('Pod', 'web', { spec: podSpec(container, spec) });
const withVolume = (source) => pod({}, { volumes: [{ name: 'data', ...source }] });
const withVariable = (valueFrom) => pod({ env: [{ name: 'A', valueFrom }] });
const workload = (labels, spec = podSpec(), [apiVersion, kind] = ['apps/v1', 'Deployment'], name = 'web') =>
  object(apiVersion, kind, name, { spec: { template: { metadata: { labels }, spec } } });
const service = (spec) => core('Service', 'web', { spec });
const ingress = (spec, metadata) => object('networking.k8s.io/v1', 'Ingress', 'web', { spec, metadata });
const route = (name, port) => ingress({ rules: [{ http: { paths: [{ backend: { service: { name, port } } }] } }] });
const rbac = (...parts) => object('rbac.authorization.k8s.io/v1', ...parts);
const ROLLOUT = ['argoproj.io/v1alpha1', 'Rollout'];

const referencesIn = (manifests, existing) =>
  findingsOf(manifests, { existing }).filter(({ rule }) => rule.startsWith('references/'));

/** A row is a behaviour, the object, the objects that exist, and the field of each finding. */
function describeRule(name, rows) {
  describe(`references/${name}`, () => {
    it.each(rows)('%s', (_, checked, existing, ...fields) => {
      expect(referencesIn(checked, existing).map(({ rule, field }) => `${rule} ${field}`)).toEqual(
        fields.map((field) => `references/${name} ${field}`),
      );
    });
  });
}

const settings = core('ConfigMap', 'app', { data: { mode: 'a' }, binaryData: { logo: '' } });
const mapKey = (name, key, optional) => withVariable({ configMapKeyRef: { name, key, optional } });
const FROM = 'spec.containers[0].env[0].valueFrom';
describeRule('config-map', [
  ['accepts a key that is there', mapKey('app', 'mode'), [settings]],
  ['accepts a ConfigMap later in the input', [mapKey('app', 'mode'), settings], []],
  ['reports the name, and not its key too', mapKey('ap', 'mode'), [settings], `${FROM}.configMapKeyRef.name`],
  ['reports a key', mapKey('app', 'made'), [settings], `${FROM}.configMapKeyRef.key`],
  [
    'reports a key that the input takes away',
    [mapKey('app', 'mode'), core('ConfigMap', 'app')],
    [settings],
    `${FROM}.configMapKeyRef.key`,
  ],
  ['reports one of another namespace', mapKey('app', 'mode'), [elsewhere(settings)], `${FROM}.configMapKeyRef.name`],
  ['accepts an optional name', mapKey('ap', 'mode', true), []],
  ['accepts an optional key', mapKey('app', 'made', true), [settings]],
  ['accepts a placeholder', mapKey('$(NAME)', 'mode'), []],
  ['accepts the root authority', mapKey('kube-root-ca.crt', 'ca.crt'), []],
  ["accepts Istio's authority", mapKey('istio-ca-root-cert', 'root-cert.pem'), []],
  ["accepts OpenShift's authority", mapKey('openshift-service-ca.crt', 'service-ca.crt'), []],
  ['knows the key of the root authority', mapKey('kube-root-ca.crt', 'ca.pem'), [], `${FROM}.configMapKeyRef.key`],
  [
    'reports a name once',
    pod({ envFrom: [{ configMapRef: { name: 'a' } }] }, { volumes: [{ name: 'a', configMap: { name: 'a' } }] }),
    [],
    'spec.containers[0].envFrom[0].configMapRef.name',
  ],
  [
    "reports a volume's item",
    withVolume({ configMap: { name: 'app', items: [{ key: 'logo' }, { key: 'b' }] } }),
    [settings],
    'spec.volumes[0].configMap.items[1].key',
  ],
  [
    'reports a projected one',
    withVolume({ projected: { sources: [{ configMap: { name: 'a' } }] } }),
    [],
    'spec.volumes[0].projected.sources[0].configMap.name',
  ],
  [
    'looks into init containers',
    pod({}, { initContainers: [{ envFrom: [{ configMapRef: { name: 'a' } }] }] }),
    [],
    'spec.initContainers[0].envFrom[0].configMapRef.name',
  ],
  [
    "accepts a cluster's trust bundle in any namespace",
    mapKey('roots', 'a'),
    [object('trust.cert-manager.io/v1alpha1', 'Bundle', 'roots', { spec: { target: { configMap: { key: 'a' } } } })],
  ],
]);

const secretKey = (key) => withVariable({ secretKeyRef: { name: 'db', key } });
const KEY = `${FROM}.secretKeyRef.key`;
const tls = (annotations) => ingress({ tls: [{ secretName: 'db' }, { hosts: ['a'] }] }, { annotations });
const sealed = object('bitnami.com/v1alpha1', 'SealedSecret', 'db', { spec: { encryptedData: { user: 'x' } } });
const external = (spec) =>
  object('external-secrets.io/v1', 'ExternalSecret', 'x', { spec: { target: { name: 'db' }, ...spec } });
describeRule('secret', [
  ['accepts a key of stringData', secretKey('user'), [core('Secret', 'db', { stringData: { user: 'a' } })]],
  ['reports a key', secretKey('token'), [core('Secret', 'db', { data: { user: 'YQ==' } })], KEY],
  [
    "accepts a token Secret's keys",
    secretKey('token'),
    [core('Secret', 'db', { type: 'kubernetes.io/service-account-token' })],
  ],
  [
    'accepts any key of one that a controller fills',
    secretKey('a'),
    [core('Secret', 'db', { metadata: { annotations: { 'replicator.v1.mittwald.de/replicate-from': 'a/b' } } })],
  ],
  ['takes no ConfigMap for a Secret', secretKey('a'), [core('ConfigMap', 'db')], `${FROM}.secretKeyRef.name`],
  ['reports a volume', withVolume({ secret: { secretName: 'db' } }), [], 'spec.volumes[0].secret.secretName'],
  ['accepts an optional volume', withVolume({ secret: { secretName: 'db', optional: true } }), []],
  [
    "reports a driver's",
    withVolume({ csi: { nodePublishSecretRef: { name: 'db' } } }),
    [],
    'spec.volumes[0].csi.nodePublishSecretRef.name',
  ],
  ['reports a pull secret', pod({}, { imagePullSecrets: [{ name: 'db' }] }), [], 'spec.imagePullSecrets[0].name'],
  [
    "reports an account's pull secret",
    core('ServiceAccount', 'a', { imagePullSecrets: [{ name: 'db' }] }),
    [],
    'imagePullSecrets[0].name',
  ],
  ["reports an Ingress's certificate", tls(), [], 'spec.tls[0].secretName'],
  ['accepts one that cert-manager issues for the Ingress itself', tls({ 'cert-manager.io/cluster-issuer': 'a' }), []],
  [
    "accepts a Certificate's",
    secretKey('tls.crt'),
    [object('cert-manager.io/v1', 'Certificate', 'x', { spec: { secretName: 'db' } })],
  ],
  ["accepts a SealedSecret's key", secretKey('user'), [sealed]],
  ['reports a key that a SealedSecret lacks', secretKey('name'), [sealed], KEY],
  ['reports a key that an ExternalSecret lacks', secretKey('name'), [external({ data: [{ secretKey: 'user' }] })], KEY],
  ['accepts any key of an ExternalSecret with dataFrom', secretKey('name'), [external({ dataFrom: [{}] })]],
]);

const runsAs = podSpec({}, { serviceAccountName: 'web' });
const template = { spec: runsAs };
const ACCOUNT = 'template.spec.serviceAccountName';
describeRule('service-account', [
  ['accepts one that exists', pod({}, runsAs), [core('ServiceAccount', 'web')]],
  ['accepts the default', pod({}, { serviceAccountName: 'default' }), []],
  ['reads the older field', pod({}, { serviceAccount: 'web' }), [], 'spec.serviceAccountName'],
  ...[
    ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'].map((kind) => ['apps/v1', kind]),
    ['batch/v1', 'Job'],
    ['v1', 'ReplicationController'],
    ROLLOUT,
  ].map((type) => [`looks into a ${type[1]}`, workload({}, runsAs, type), [], `spec.${ACCOUNT}`]),
  [
    'looks into a CronJob',
    object('batch/v1', 'CronJob', 'a', { spec: { jobTemplate: { spec: { template } } } }),
    [],
    `spec.jobTemplate.spec.${ACCOUNT}`,
  ],
  ['looks into a PodTemplate', core('PodTemplate', 'a', { template }), [], ACCOUNT],
]);

const claiming = (claimName) => withVolume({ persistentVolumeClaim: { claimName } });
const CLAIM = 'spec.volumes[0].persistentVolumeClaim.claimName';
const database = object('apps/v1', 'StatefulSet', 'db', {
  spec: { template: { spec: claiming('none').spec }, volumeClaimTemplates: [{ metadata: { name: 'data' } }] },
});
describeRule('volume-claim', [
  ['accepts one that exists', claiming('a'), [core('PersistentVolumeClaim', 'a')]],
  ['reports a missing one', claiming('a'), [], CLAIM],
  ['accepts a volume that a claim template replaces', database, []],
  ['accepts a claim that a StatefulSet makes', claiming('data-db-0'), [database]],
  ['reports it without its ordinal', claiming('data-db'), [database], CLAIM],
]);

const web = service({ ports: [{ name: 'http', port: 80, targetPort: 8080 }] });
const BACKEND = 'spec.rules[0].http.paths[0].backend.service';
const gatewayApi = (kind, name, spec) => object('gateway.networking.k8s.io/v1', kind, name, { spec });
const sending = (backend, kind = 'HTTPRoute', parent = { kind: 'ListenerSet', name: 'a' }) =>
  gatewayApi(kind, 'web', { parentRefs: [parent], rules: [{ backendRefs: [{ name: 'web', port: 80, ...backend }] }] });
const granting = (to = {}, from = {}) =>
  elsewhere(
    gatewayApi('ReferenceGrant', 'open', {
      from: [{ group: 'gateway.networking.k8s.io', kind: 'HTTPRoute', namespace: 'default', ...from }],
      to: [{ group: '', kind: 'Service', ...to }],
    }),
  );
const abroad = sending({ namespace: 'other' });
const mirror = { type: 'RequestMirror', requestMirror: { backendRef: { name: 'copy', port: 80 } } };
const SENT = 'spec.rules[0].backendRefs[0]';
describeRule('route-backend', [
  ['accepts a port of the Service', sending(), [web]],
  ...['HTTPRoute', 'GRPCRoute', 'TLSRoute', 'TCPRoute', 'UDPRoute'].map((kind) => [
    `reports the Service of a ${kind}`,
    sending({ name: 'webb' }, kind),
    [web],
    `${SENT}.name`,
  ]),
  ['reports a target port given for the port', sending({ port: 8080 }), [web], `${SENT}.port`],
  ['reports a mirror', sending({ filters: [mirror] }), [web], `${SENT}.filters[0].requestMirror.backendRef.name`],
  ['passes over another kind', sending({ group: 'multicluster.x-k8s.io', kind: 'ServiceImport' }), []],
  ['needs no grant for its own namespace', sending({ namespace: 'default' }), [web]],
  ['needs a grant for another', abroad, [elsewhere(web)], `${SENT}.namespace`],
  ['accepts a grant of every Service', abroad, [elsewhere(web), granting()]],
  ['accepts a grant by name', abroad, [elsewhere(web), granting({ name: 'web' })]],
  ['reports a grant of another Service', abroad, [elsewhere(web), granting({ name: 'db' })], `${SENT}.namespace`],
  ['reports a grant of Secrets', abroad, [elsewhere(web), granting({ kind: 'Secret' })], `${SENT}.namespace`],
  [
    'reports a grant to another kind',
    abroad,
    [elsewhere(web), granting({}, { kind: 'TCPRoute' })],
    `${SENT}.namespace`,
  ],
  [
    'reports a grant in the wrong namespace',
    abroad,
    [elsewhere(web), elsewhere(granting(), 'default')],
    `${SENT}.namespace`,
  ],
  [
    'needs no grant in a mesh',
    sending({ namespace: 'other' }, 'HTTPRoute', { group: '', kind: 'Service', name: 'web' }),
    [elsewhere(web)],
  ],
]);

const edge = gatewayApi('Gateway', 'edge', {
  listeners: [
    { name: 'http', port: 80 },
    { name: 'https', port: 443 },
  ],
});
const attached = (parent) => gatewayApi('HTTPRoute', 'web', { parentRefs: [{ name: 'edge', ...parent }] });
describeRule('route-parent', [
  ['accepts a listener by name and port', attached({ sectionName: 'https', port: 443 }), [edge]],
  ['accepts a Gateway of another namespace', attached({ namespace: 'other' }), [elsewhere(edge)]],
  ['looks in its own namespace', attached(), [elsewhere(edge)], 'spec.parentRefs[0].name'],
  ["reports a listener's name", attached({ sectionName: 'web' }), [edge], 'spec.parentRefs[0].sectionName'],
  ['reports a port', attached({ port: 8443 }), [edge], 'spec.parentRefs[0].port'],
  ["reports another listener's port", attached({ sectionName: 'http', port: 443 }), [edge], 'spec.parentRefs[0].port'],
  ["passes over another group's Gateway", attached({ group: 'networking.istio.io' }), []],
  ['passes over the Service of a mesh', attached({ group: '', kind: 'Service' }), []],
]);

it.each([
  ['references/*', false],
  ['references/route-*', true],
  ['references/route-parent', true],
])('with %s, a server touches Gateway API: %s', (pattern, touches) => {
  const { needs } = new ServerRules(toInput([], { config: { rules: { [pattern]: 'warning' } } }).config);

  expect([...needs.checked, ...needs.read].some(({ group }) => group === 'gateway.networking.k8s.io')).toBe(touches);
});

describeRule('ingress-backend', [
  ['accepts a port by number and by name', [route('web', { number: 80 }), route('web', { name: 'http' })], [web]],
  ['reports the Service', route('webb', { number: 80 }), [web], `${BACKEND}.name`],
  ['reports a target port given for the port', route('web', { number: 8080 }), [web], `${BACKEND}.port.number`],
  ["reports a port's name", route('web', { name: 'https' }), [web], `${BACKEND}.port.name`],
  [
    'reports the default backend',
    ingress({ defaultBackend: { service: { name: 'a' } } }),
    [],
    'spec.defaultBackend.service.name',
  ],
  ['accepts any port of an ExternalName', route('web', { number: 1 }), [service({ type: 'ExternalName' })]],
  ["accepts the API server's Service", route('kubernetes', { number: 443 }), []],
  ["accepts an AWS load balancer's action", route('redirect', { name: 'use-annotation' }), []],
]);

const selecting = (selector, rest) => service({ selector, ...rest });
const crowd = (count) =>
  Array.from({ length: count }, (_, at) => [
    workload({ a: '1' }, undefined, undefined, `a-${at}`),
    workload({ b: '1' }, undefined, undefined, `b-${at}`),
  ]).flat();
const history = {
  ...workload({ a: '1' }, undefined, ['apps/v1', 'ReplicaSet']),
  metadata: { name: 'old', ownerReferences: [{ controller: true }] },
};
describeRule('service-selector', [
  ["accepts a part of a template's labels", selecting({ a: '1' }), [workload({ a: '1', b: '2' })]],
  ['accepts a Pod', selecting({ a: '1' }), [core('Pod', 'a', { metadata: { labels: { a: '1' } } })]],
  ["accepts a Rollout's pods", selecting({ a: '1' }), [workload({ a: '1' }, undefined, ROLLOUT)]],
  ['reports another value', selecting({ a: '2' }), [workload({ a: '1' })], 'spec.selector'],
  [
    'reports labels that no one workload has all of',
    selecting({ a: '1', b: '1' }),
    crowd(MAX_CANDIDATES),
    'spec.selector',
  ],
  ['gives up where every label is too common', selecting({ a: '1', b: '1' }), crowd(MAX_CANDIDATES + 1)],
  ['reports pods of another namespace', selecting({ a: '1' }), [elsewhere(workload({ a: '1' }))], 'spec.selector'],
  ["does not count a Deployment's history", selecting({ a: '1' }), [history], 'spec.selector'],
  ['accepts no selector', service({}), []],
  ['accepts an ExternalName', selecting({ a: '1' }, { type: 'ExternalName' }), []],
  [
    'passes over a label that a controller adds',
    selecting({ a: '1', 'statefulset.kubernetes.io/pod-name': 'web-0' }),
    [workload({ a: '1' })],
  ],
  [
    "accepts an operator's pods",
    selecting({ prometheus: 'main', b: '1' }),
    [object('monitoring.coreos.com/v1', 'Prometheus', 'main')],
  ],
  [
    "accepts a Ray cluster's pods",
    selecting({ 'ray.io/cluster': 'main' }),
    [object('ray.io/v1', 'RayCluster', 'main')],
  ],
  ['accepts the control plane', elsewhere(selecting({ component: 'kube-scheduler' }), 'kube-system'), []],
]);

const targeting = (targetPort, protocol) => selecting({ a: '1' }, { ports: [{ port: 80, targetPort, protocol }] });
const ports = [{ name: 'http', containerPort: 8080 }];
const serving = workload({ a: '1' }, podSpec({ ports }));
const withInit = (restartPolicy) => workload({ a: '1' }, podSpec({}, { initContainers: [{ restartPolicy, ports }] }));
const TARGET_PORT = 'spec.ports[0].targetPort';
describeRule('target-port', [
  [
    'accepts a name that one of the workloads has',
    targeting('http'),
    [workload({ a: '1' }, undefined, ROLLOUT), serving],
  ],
  ['accepts any number', targeting(9), [serving]],
  ['reports another name', targeting('web'), [serving], TARGET_PORT],
  ['reports another protocol', targeting('http', 'UDP'), [serving], TARGET_PORT],
  ["accepts a sidecar's port", targeting('http'), [withInit('Always')]],
  ["reports an init container's port", targeting('http'), [withInit()], TARGET_PORT],
]);

const scaling = (apiVersion, kind, name = 'web') =>
  object('autoscaling/v2', 'HorizontalPodAutoscaler', 'a', { spec: { scaleTargetRef: { apiVersion, kind, name } } });
describeRule('scale-target', [
  ['accepts a Deployment', scaling('apps/v1', 'Deployment'), [serving]],
  ['reports another kind', scaling('apps/v1', 'StatefulSet'), [serving], 'spec.scaleTargetRef.name'],
  ['reports a missing Rollout', scaling(...ROLLOUT), [serving], 'spec.scaleTargetRef.name'],
  ['reports a kind that has no scale', scaling('apps/v1', 'DaemonSet'), [], 'spec.scaleTargetRef.kind'],
  ['accepts a kind that it does not know', scaling('example.com/v1', 'Widget'), []],
]);

const binding = (kind, name, bindingKind = 'RoleBinding') => rbac(bindingKind, 'a', { roleRef: { kind, name } });
const reader = binding('Role', 'extension-apiserver-authentication-reader');
describeRule('role', [
  [
    'accepts both kinds',
    [binding('Role', 'a'), binding('ClusterRole', 'b')],
    [rbac('Role', 'a'), rbac('ClusterRole', 'b')],
  ],
  ['takes no ClusterRole for a Role', binding('Role', 'a'), [rbac('ClusterRole', 'a')], 'roleRef.name'],
  ['accepts a bootstrap ClusterRole', binding('ClusterRole', 'view'), []],
  ['reports a slip in one', binding('ClusterRole', 'system:auth-delegater', 'ClusterRoleBinding'), [], 'roleRef.name'],
  ['accepts a bootstrap Role in its namespace', elsewhere(reader, 'kube-system'), []],
  ['reports it in another', reader, [], 'roleRef.name'],
]);

describe('references', () => {
  it('suggest the key that was meant', () => {
    expect(referencesIn(mapKey('app', 'made'), [settings])).toMatchObject([
      { severity: 'warning', message: 'ConfigMap "app" has no key "made"; did you mean "mode"?' },
    ]);
  });

  it("keep no Secret's values, and only one rule reads Secrets", () => {
    const readers = REFERENCE_RULES.flatMap(({ id, across }) =>
      across.reads.filter(({ kinds }) => kinds.some(({ kind }) => kind === 'Secret')).map((index) => ({ id, index })),
    );
    const secret = core('Secret', 'db', { data: { a: 'c2VjcmV0' }, stringData: { b: 'secret' } });

    expect(readers.map(({ id, index }) => [id, index.entries(secret, { namespace: 'shop', name: 'db' })])).toEqual([
      ['references/secret', [['shop/db', ['a', 'b']]]],
    ]);
  });
});

await describeCluster('the roles that every cluster provides', (cluster) => {
  it('are those of a new API server', async () => {
    const lists = ['roles', 'clusterroles'].map((plural) =>
      cluster().api.get(`/apis/rbac.authorization.k8s.io/v1/${plural}`),
    );
    const served = (await Promise.all(lists)).flatMap(({ items }) =>
      items.map(({ metadata }) => [metadata.namespace ?? '', metadata.name]),
    );
    const assumed = [...BOOTSTRAP_ROLES].flatMap(([namespace, names]) => names.map((name) => [namespace, name]));

    expect(served.filter(([namespace, name]) => !isProvidedRole(namespace, name))).toEqual([]);
    expect(served).toEqual(expect.arrayContaining(assumed));
  });
});
