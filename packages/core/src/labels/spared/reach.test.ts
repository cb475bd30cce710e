import { applyPatch } from 'rfc6902';
import { describe, expect, it } from 'vitest';
import { findingsOf, objectsSeen, testRule } from '../../../test/support.js';
import { parseConfig } from '../../config/parse.js';
import { judge } from '../../engine/judge.js';
import { ServerRules } from '../../engine/server-rules.js';
import { Source } from '../../manifest/source.js';
import { identityOf } from '../../object/identity.js';
import { matchesKind } from '../../object/rule.js';
import { mutate } from '../../workflows/admission/mutate.js';
import { DEFAULT_KEY, LEGACY_KEY } from '../instance/mark.js';

/** From `APIVERSION KIND [NAMESPACE/]NAME`. */
function object(text, metadata = {}) {
  const [apiVersion, kind, path] = text.split(' ');
  const [name, namespace] = path.split('/').reverse();
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }), ...metadata } };
}
const label = (key, value) => ({ labels: { [key]: value } });
const annotation = (key, value = 'a') => ({ annotations: { [key]: value } });
const owner = (controller) => ({ ownerReferences: [{ apiVersion: 'v1', kind: 'A', name: 'a', uid: '1', controller }] });
const managed = (manager, field) => ({
  managedFields: [{ manager, operation: 'Update', fieldsType: 'FieldsV1', fieldsV1: { 'f:spec': { [field]: {} } } }],
});
const RBAC = 'rbac.authorization.k8s.io/v1';
const INSTALLED = label('app.kubernetes.io/name', 'keelguard');
const MANAGED = label('app.kubernetes.io/managed-by', 'keelguard');
const SLICE_MANAGER = 'endpointslice.kubernetes.io/managed-by';

const SPARED = [
  ['v1 Pod shop/web-1', owner(true)],
  ['apps/v1 ReplicaSet shop/web', owner(true)],
  ['example.com/v1 Widget shop/a', owner(true)],
  ['v1 Node a'],
  ['v1 Event shop/a'],
  ['events.k8s.io/v1 Event shop/a'],
  ['apps/v1 ControllerRevision shop/a'],
  ['authentication.k8s.io/v1 TokenReview a'],
  ['authorization.k8s.io/v1 SubjectAccessReview a'],
  ['certificates.k8s.io/v1 CertificateSigningRequest a'],
  ['certificates.k8s.io/v1alpha1 PodCertificateRequest shop/a'],
  ['coordination.k8s.io/v1 Lease shop/a'],
  ['networking.k8s.io/v1 IPAddress 10.0.0.1'],
  ['resource.k8s.io/v1 ResourceSlice a'],
  ['storage.k8s.io/v1 CSINode a'],
  ['storage.k8s.io/v1 CSIStorageCapacity shop/a'],
  ['storage.k8s.io/v1 VolumeAttachment a'],
  ['cilium.io/v2 CiliumNode a', owner(false)],
  ['crd.projectcalico.org/v1 IPAMBlock a'],
  ['wgpolicyk8s.io/v1alpha2 PolicyReport shop/a'],
  ['v1 Namespace kube-node-lease'],
  ['v1 Service default/kubernetes'],
  ['v1 Endpoints default/kubernetes'],
  ['discovery.k8s.io/v1 EndpointSlice default/kubernetes'],
  ['networking.k8s.io/v1 ServiceCIDR kubernetes'],
  [`${RBAC} ClusterRole view`, label('kubernetes.io/bootstrapping', 'rbac-defaults')],
  [`${RBAC} ClusterRoleBinding kubeadm:get-nodes`],
  ['scheduling.k8s.io/v1 PriorityClass system-node-critical'],
  ['flowcontrol.apiserver.k8s.io/v1 FlowSchema probes', annotation('apf.kubernetes.io/autoupdate-spec', 'false')],
  ['apiregistration.k8s.io/v1 APIService v1.apps', label('kube-aggregator.kubernetes.io/automanaged', 'true')],
  ['v1 ConfigMap kube-system/extension-apiserver-authentication'],
  ['v1 ConfigMap kube-public/cluster-info'],
  ['v1 ConfigMap shop/istio-ca-root-cert'],
  ['v1 ServiceAccount kube-system/job-controller'],
  ['apps/v1 DaemonSet kube-system/kube-proxy'],
  ['v1 Endpoints shop/web', label('endpoints.kubernetes.io/managed-by', 'endpoint-controller')],
  ['v1 Endpoints shop/web', annotation('endpoints.kubernetes.io/last-change-trigger-time')],
  ['v1 Endpoints shop/web', managed('kube-controller-manager', 'f:any')],
  ['discovery.k8s.io/v1 EndpointSlice shop/a', label(SLICE_MANAGER, 'endpointslice-controller.k8s.io')],
  ['v1 PersistentVolumeClaim shop/data-db-0', managed('kube-controller-manager', 'f:accessModes')],
  ['v1 PersistentVolumeClaim shop/data-db-0', managed('k3s', 'f:accessModes')],
  ['v1 PersistentVolume pvc-1', annotation('pv.kubernetes.io/provisioned-by')],
  ['v1 Pod shop/static-a', annotation('kubernetes.io/config.mirror')],
  ['snapshot.storage.k8s.io/v1 VolumeSnapshotContent snapcontent-0b1c2d3e-0000-4000-8000-0123456789ab'],
  ['certificates.k8s.io/v1beta1 ClusterTrustBundle kubernetes.io:kube-apiserver-serving:1'],
  ['v1 Namespace guard', INSTALLED],
  [`${RBAC} ClusterRole keelguard-controller`, INSTALLED],
  ['apiextensions.k8s.io/v1 CustomResourceDefinition syncsources.keelguard.dev'],
  ['v1 Secret guard/keelguard-webhook-tls', MANAGED],
];

const BY_HAND = [
  ['v1 Pod shop/web'],
  ['v1 Pod shop/web', owner(false)],
  ['apps/v1 ReplicaSet shop/web'],
  ['longhorn.io/v1beta2 Node shop/a'],
  ['v1 Namespace kube-shop'],
  ['v1 Namespace keelguard-shop'],
  ['v1 Service shop/kubernetes'],
  ['v1 Endpoints shop/database'],
  ['discovery.k8s.io/v1 EndpointSlice shop/a', label(SLICE_MANAGER, 'staff')],
  ['networking.k8s.io/v1 ServiceCIDR more'],
  [`${RBAC} ClusterRole system:mine`],
  [`${RBAC} ClusterRole keelguard-mine`],
  [`${RBAC} ClusterRole mine`, INSTALLED],
  ['v1 ConfigMap shop/a', label('kubernetes.io/bootstrapping', 'rbac-defaults')],
  ['scheduling.k8s.io/v1 PriorityClass high'],
  ['flowcontrol.apiserver.k8s.io/v1 FlowSchema mine'],
  ['apiregistration.k8s.io/v1 APIService v1beta1.metrics.k8s.io'],
  ['v1 ServiceAccount kube-system/ingress-controller'],
  ['apps/v1 Deployment shop/coredns'],
  ['v1 PersistentVolumeClaim shop/data-db-0', managed('kubectl-create', 'f:accessModes')],
  ['v1 PersistentVolumeClaim shop/bound', managed('kube-controller-manager', 'f:volumeName')],
  ['v1 PersistentVolume pvc-1'],
  ['storage.k8s.io/v1 CSIDriver a'],
  ['resource.k8s.io/v1 ResourceClaim shop/a'],
  ['snapshot.storage.k8s.io/v1 VolumeSnapshotContent snapcontent-imported'],
  ['certificates.k8s.io/v1beta1 ClusterTrustBundle example.com:a:1'],
  ['keelguard.dev/v1alpha1 SyncSource keelguard-system/keelguard-shop', INSTALLED],
  ['keelguard.dev/v1alpha1 CanaryWatch shop/web'],
];

const UNLABELLABLE = [
  ['v1 ConfigMap shop/kube-root-ca.crt'],
  ['v1 ServiceAccount shop/default'],
  ['v1 ConfigMap shop/keelguard-shop', label('applyset.kubernetes.io/id', 'applyset-x-v1')],
  ['wgpolicyk8s.io/v1alpha2 PolicyReport shop/a', MANAGED],
];

const serverRules = (labels, addedRules = []) =>
  new ServerRules(parseConfig(new Source('keelguard.yaml', JSON.stringify({ labels })), { addedRules, notices: [] }));

/** By `check`, and by the rules as both servers run them. */
function isRefused(one, kinds, old) {
  const labels = { require: [{ match: { kinds }, selector: 'team' }] };
  const [inCheck, inServer] = [
    findingsOf(one, { config: { labels }, existing: old }),
    judge(serverRules(labels), { from: 'server', object: one, id: identityOf(one), old }).findings,
  ].map((findings) => findings.some(({ rule }) => rule === 'labels/required'));
  expect(inServer).toBe(inCheck);
  return inCheck;
}

/** By the webhook, which `check` must agree with. */
function stamped(one, labels) {
  const terms = { rules: serverRules(labels), now: new Date(), warnOnly: false };
  const patched = structuredClone(one);
  applyPatch(patched, mutate({ id: identityOf(one), object: one, dryRun: false }, terms).patch ?? []);
  const [{ metadata }] = objectsSeen(one, { config: { labels } });
  expect(metadata.labels?.[DEFAULT_KEY]).toBe(patched.metadata.labels?.[DEFAULT_KEY]);
  expect(metadata.annotations ?? {}).toEqual(patched.metadata.annotations ?? {});
  return patched;
}
const stamping = (kinds, mark = {}) => ({ stamp: [{ app: 'shop', match: { kinds }, ...mark }] });

describe('requirements and stamps', () => {
  it.each(SPARED)('spare %s with %j, unless its kind is named', (text, metadata) => {
    const one = object(text, metadata);
    const wildcards = [undefined, ['*'], [`*.${identityOf(one).group || 'core'}`, 'Other']];

    expect(wildcards.map((kinds) => isRefused(one, kinds))).toEqual([false, false, false]);
    expect(stamped(one, stamping(undefined))).toEqual(one);
    expect(isRefused(one, ['*', one.kind])).toBe(true);
  });

  it.each(BY_HAND)('hold for %s with %j', (text, metadata) => {
    const one = object(text, metadata);

    expect(isRefused(one, undefined)).toBe(true);
    expect(stamped(one, stamping(undefined)).metadata.labels[DEFAULT_KEY]).toBe('shop');
  });

  it.each(UNLABELLABLE)('spare %s with %j, even if its kind is named', (text, metadata) => {
    const one = object(text, metadata);

    expect(isRefused(one, [one.kind])).toBe(false);
    expect(stamped(one, stamping([one.kind]))).toEqual(one);
  });

  it('let an update take the owner away', () => {
    const orphan = object('v1 ConfigMap shop/a');

    expect(isRefused(orphan, undefined, object('v1 ConfigMap shop/a', owner(true)))).toBe(false);
    expect(isRefused(orphan, undefined, object('v1 ConfigMap shop/a', label('team', 'a')))).toBe(true);
  });
});

describe('a stamp on an owned object', () => {
  const pod = (labels) => object('v1 Pod shop/web-1', { ...owner(true), ...(labels && { labels }) });

  it('sets only the label, if it names the kind', () => {
    expect(stamped(pod(), stamping(['Pod']))).toEqual(pod({ [DEFAULT_KEY]: 'shop' }));
  });

  it('keeps a label that the controller may select by', () => {
    expect(stamped(pod({ [DEFAULT_KEY]: 'own' }), stamping(['Pod']))).toEqual(pod({ [DEFAULT_KEY]: 'own' }));
  });

  it('keeps the pod template, by which a Deployment knows its ReplicaSet', () => {
    const spec = { template: { metadata: { labels: { app: 'web' } } } };
    const set = { ...object('apps/v1 ReplicaSet shop/web', owner(true)), spec };

    const result = stamped(set, stamping(['ReplicaSet'], { key: LEGACY_KEY }));

    expect([result.metadata.labels, result.spec]).toEqual([{ [LEGACY_KEY]: 'shop' }, spec]);
  });

  it.each([
    { kinds: undefined, selector: DEFAULT_KEY, expected: 'shop' },
    { kinds: ['*.core'], selector: `team,${DEFAULT_KEY}=shop`, expected: 'shop' },
    { kinds: ['*.apps'], selector: DEFAULT_KEY, expected: undefined },
    { kinds: undefined, selector: 'team', expected: undefined },
  ])('for $kinds gives $expected where Pods must meet $selector', ({ kinds, selector, expected }) => {
    const labels = { ...stamping(kinds), require: [{ match: { kinds: ['Pod'] }, selector }] };

    expect(stamped(pod(), labels).metadata.labels?.[DEFAULT_KEY]).toBe(expected);
  });
});

describe("a server's rule of a policy or a plugin", () => {
  it.each([
    [{ group: '*', kind: '*' }, false],
    [{ group: 'storage.k8s.io', kind: '*' }, true],
    [{ group: '*', kind: 'CSINode' }, true],
    [{ group: '*', kind: '*', plural: 'csinodes' }, true],
  ])('for %j covers CSINodes: %s', (match, expected) => {
    const { checked } = serverRules({}, [testRule({ id: 'test/all', checks: [match], check: () => [] })]).needs;

    expect(matchesKind(checked, { group: 'storage.k8s.io', kind: 'CSINode', plural: 'csinodes' })).toBe(expected);
  });

  it.each([
    ['approval', true],
    ['*', false],
  ])('for the subresource %s of every kind covers signing requests: %s', (subresource, expected) => {
    const alsoOn = [{ kinds: [{ group: '*', kind: '*' }], operations: ['UPDATE'], subresource }];
    const { needs } = serverRules({}, [testRule({ id: 'test/all', checks: [], alsoOn, check: () => [] })]);

    const request = { group: 'certificates.k8s.io', kind: 'CertificateSigningRequest' };
    expect(matchesKind(needs.alsoOn[0].kinds, request)).toBe(expected);
  });
});
