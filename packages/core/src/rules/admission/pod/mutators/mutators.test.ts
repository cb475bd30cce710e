import { describe, expect, it } from 'vitest';
import { gradesOf, messagesOf, policyOn, workloadOf } from '../../../../../test/made.js';
import { pod } from '../../../../../test/support.js';

const baseline = { 'pod-security.kubernetes.io/enforce': 'baseline' };
const namespace = (labels = {}) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name: 'shop', labels: { ...baseline, ...labels } },
});
const deployment = workloadOf('Deployment', { pod: { hostPID: true } });
const barePod = { ...pod({}, { hostPID: true }), metadata: { name: 'web', namespace: 'shop', labels: { app: 'web' } } };
const onPods = { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] };

const webhook = (terms = {}, rule = {}) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'MutatingWebhookConfiguration',
  metadata: { name: 'injector' },
  webhooks: [
    {
      name: 'inject.example.com',
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      clientConfig: { service: { namespace: 'mesh', name: 'injector' } },
      rules: [{ ...onPods, ...rule }],
      ...terms,
    },
  ],
});
const custom = (apiVersion, kind, spec, namespace) => ({ apiVersion, kind, metadata: { name: 'm', namespace }, spec });
const kyverno = (rule, kind = 'ClusterPolicy', namespace = undefined) => {
  const usual = { name: 'r', match: { any: [{ resources: { kinds: ['Pod'] } }] }, mutate: { patchesJson6902: '[]' } };
  return custom('kyverno.io/v1', kind, { rules: [{ ...usual, ...rule }] }, namespace);
};
const assign = (match) =>
  custom('mutations.gatekeeper.sh/v1', 'Assign', {
    applyTo: [{ groups: [''], versions: ['v1'], kinds: ['Pod'] }],
    match,
  });
const condition = (expression) => ({ matchConditions: [{ name: 'c', expression }] });
const inNamespace = (name) => ({ namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } } });
const severitiesOf = (...objects) =>
  gradesOf(objects)
    .filter((grade) => grade.includes(' admission/'))
    .map((grade) => grade.split(' ')[0]);

describe('a mutator at hand', () => {
  it.each([
    ['a webhook on pods', webhook(), 'warning'],
    ['one with no rules', webhook({ rules: undefined }), 'error'],
    ['one on updates', webhook({}, { operations: ['UPDATE'] }), 'error'],
    ['one on another kind', webhook({}, { resources: ['services'] }), 'error'],
    ['one on a subresource', webhook({}, { resources: ['pods/binding'] }), 'error'],
    ['one on cluster-scoped objects', webhook({}, { resources: ['*'], scope: 'Cluster' }), 'error'],
    ["one for the Namespace's label", webhook({ namespaceSelector: { matchLabels: { mesh: 'on' } } }), 'warning'],
    ['one for another label', webhook({ namespaceSelector: { matchLabels: { mesh: 'off' } } }), 'error'],
    ['one for the Namespace by name', webhook(inNamespace('shop')), 'warning'],
    ['one for another Namespace', webhook(inNamespace('lab')), 'error'],
    ["one for the pod's label", webhook({ objectSelector: { matchLabels: { app: 'web' } } }), 'warning'],
    ['one for other pods', webhook({ objectSelector: { matchLabels: { app: 'db' } } }), 'error'],
    ['one whose condition holds', webhook(condition('object.spec.hostPID == true')), 'warning'],
    ['one whose condition does not', webhook(condition('!object.spec.hostPID')), 'error'],
    ['one whose condition cannot be told', webhook(condition("object.metadata.uid == ''")), 'warning'],
    ["Kyverno's mutation", kyverno(), 'warning'],
    ["Kyverno's validation", kyverno({ mutate: undefined, validate: { deny: {} } }), 'error'],
    ["Kyverno's mutation of other objects", kyverno({ mutate: { targets: [] } }), 'error'],
    ["Kyverno's for another kind", kyverno({ match: { resources: { kinds: ['v1/Service'] } } }), 'error'],
    ["Kyverno's with an exclusion", kyverno({ exclude: { any: [{ resources: { namespaces: ['sh*'] } }] } }), 'error'],
    ["Kyverno's in the namespace", kyverno({}, 'Policy', 'shop'), 'warning'],
    ["Kyverno's in another", kyverno({}, 'Policy', 'lab'), 'error'],
    [
      "Kyverno's in CEL",
      custom('policies.kyverno.io/v1alpha1', 'MutatingPolicy', { matchConstraints: { resourceRules: [onPods] } }),
      'warning',
    ],
    ["Gatekeeper's", assign({ namespaces: ['shop'] }), 'warning'],
    ["Gatekeeper's with an exclusion", assign({ excludedNamespaces: ['shop'] }), 'error'],
  ])('%s', (_, mutator, severity) => {
    expect(severitiesOf(namespace({ mesh: 'on' }), deployment, barePod, mutator)).toEqual([severity, severity]);
  });

  it('is named, also from the inventory', () => {
    expect(messagesOf([namespace(), deployment], { existing: webhook() })).toEqual([
      expect.stringContaining(
        '(not certain: the webhook "inject.example.com" of the MutatingWebhookConfiguration "injector" may change the Pod first)',
      ),
    ]);
  });

  it('may change the workload itself', () => {
    const onDeployments = webhook({}, { apiGroups: ['apps'], resources: ['deployments'] });

    expect(severitiesOf(namespace(), deployment, barePod, onDeployments)).toEqual(['warning', 'error']);
  });

  it("may match if its Namespace is not at hand, and then casts doubt on a policy's finding", () => {
    const mutator = webhook({ namespaceSelector: { matchLabels: { mesh: 'on' } } });

    expect(gradesOf([deployment, mutator], { policies: policyOn(['pods'], 'false') })).toEqual([
      'warning policy/p spec.template',
    ]);
  });

  it('may cure what a delivered policy refuses, also in an object with no namespace to select', () => {
    const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'reader' } };
    const objects = [role, ...policyOn(['clusterroles'], 'false')];
    const mutator = webhook(inNamespace('lab'), { apiGroups: ['*'], resources: ['clusterroles'] });

    expect(gradesOf(objects)).toEqual(['error policy/p']);
    expect(gradesOf([...objects, mutator])).toEqual(['warning policy/p']);
  });

  it('casts no doubt on what is not about a pod', () => {
    const service = (name) => ({
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name },
      spec: { type: 'NodePort', ports: [{ port: 80, nodePort: 30080 }] },
    });
    const severities = severitiesOf(service('a'), service('b'), webhook({}, { resources: ['*'] }));

    expect(new Set(severities)).toEqual(new Set(['error']));
  });
});
