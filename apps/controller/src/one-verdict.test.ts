import { spawnSync } from 'node:child_process';
import { boundMutation, streamOf } from '@keelguard/testkit';
import { builtProgram, defineReports, deployment, reportsIn } from '@keelguard/testkit/controller';
import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { defineKind, defineOverrides, Installation, override } from '@keelguard/testkit/webhook';
import { expect, it, onTestFinished } from 'vitest';
import { scratchInstallation } from '../test/support.js';

const CONFIG = `
policies: [rules/policies]
plugins: [rules/hosts.js]
rules: { fleet/duplicate-selector: warning }
labels:
  require:
    - { match: { kinds: [Deployment, ClusterRole], names: [shop-*] }, selector: "team,tier in (web,db)" }
    - { match: { names: [any-*, keelguard-any-*] }, selector: team }
    - { match: { kinds: [Pod, Node], names: [named-*] }, selector: team }
exceptions:
  - { rule: labels/required, match: { names: [shop-excepted] }, reason: legacy }
  - { rule: labels/required, match: { names: [shop-expired] }, reason: legacy, expires: "2020-01-01" }
`;
const policy = (name, validationActions, expression) => `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: ${name} }
spec:
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules: [{ apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments] }]
  validations: [{ expression: "${expression}" }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: ${name} }
spec:
  policyName: ${name}
  validationActions: [${validationActions}]
  paramRef: { name: limits, namespace: platform, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { stage: live } } }
`;
const FILES = {
  'rules/policies/replicas.yaml': policy('replicas', 'Deny', 'object.spec.replicas <= int(params.data.replicas)'),
  'rules/policies/names.yaml': policy('names', 'Warn', 'size(request.name) <= int(params.data.name)'),
  'rules/policies/sizes.yaml': streamOf(
    boundMutation('sizes', 'Object{spec: Object.spec{replicas: int(object.metadata.labels.size)}}', {
      on: { apiGroups: ['apps'], resources: ['deployments'] },
      binding: { matchResources: { objectSelector: { matchExpressions: [{ key: 'size', operator: 'Exists' }] } } },
    }),
  ),
  'rules/policies/limits.yaml':
    '{ apiVersion: v1, kind: ConfigMap, metadata: { name: limits, namespace: platform }, data: { replicas: "3", name: "14" } }',
  'rules/package.json': '{ "type": "module" }',
  'rules/lib/host-of.js': 'export const hostOf = (object) => object.data?.host?.toLowerCase();',
  'rules/hosts.js': `
import { defineRule } from 'keelguard';
import { hostOf } from './lib/host-of.js';
export default [defineRule({
  id: 'team/one-host',
  severity: 'error',
  checks: [{ group: '', kind: 'ConfigMap' }],
  claims: (object) => (hostOf(object) ? [{ key: hostOf(object), field: ['data', 'host'] }] : []),
})];`,
};
const inShop = (object) => ({ ...object, metadata: { ...object.metadata, namespace: 'shop' } });
const badPatch = override('shop', 'bad-patch', ['api']);
badPatch.spec.policy.overrideRules[0].jsonPatchOverrides[0].path = '/status/replicas';
const older = override('shop', 'older', ['cache']);
older.spec.resourceSelectors[0].version = 'v1beta2';
const large = deployment('large');
large.spec.replicas = 4;
const site = (name, host) => inShop({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { host } });
const plain = (kind, name, metadata = {}, rest = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, ...metadata },
  ...rest,
});
const POD_SPEC = { spec: { containers: [{ name: 'web', image: 'web' }] } };
// The collector leaves an object whose owner's kind it does not know.
const OWNED = {
  ownerReferences: [{ apiVersion: 'example.com/v1', kind: 'Owner', name: 'a', uid: '1', controller: true }],
};
const VOLUME = { spec: { capacity: { storage: '1Gi' }, accessModes: ['ReadWriteOnce'], hostPath: { path: '/a' } } };
const OBJECTS = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', labels: { stage: 'live' } } },
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'lab' } },
  inShop(large),
  { ...large, metadata: { name: 'large-in-lab', namespace: 'lab' } },
  site('site-a', 'shop.example'),
  site('site-b', 'SHOP.example'),
  site('site-c', 'blog.example'),
  inShop(deployment('shop-fine', { labels: { team: 'a', tier: 'web' } })),
  inShop(deployment('shop-wrong-tier', { labels: { team: 'a', tier: 'edge' } })),
  ...['shop-bare', 'shop-excepted', 'shop-expired'].map((name) => inShop(deployment(name))),
  { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'shop-role' } },
  override('shop', 'alone', ['worker']),
  override('shop', 'twice', ['db', 'db']),
  badPatch,
  ...['rival-a', 'rival-b'].map((name) => override('shop', name, ['web'])),
  older,
  override('shop', 'newer', ['cache']),
  inShop({
    apiVersion: 'machine.sapcloud.io/v1alpha1',
    kind: 'MachineDeployment',
    metadata: { name: 'pool' },
    spec: { replicas: -1 },
  }),
  ...['any', 'named'].flatMap((prefix) => [
    inShop(plain('Pod', `${prefix}-bare-pod`, {}, POD_SPEC)),
    inShop(plain('Pod', `${prefix}-owned-pod`, OWNED, POD_SPEC)),
    plain('Node', `${prefix}-node`),
  ]),
  inShop(deployment('named-web', { replicas: 0 })),
  plain('PersistentVolume', 'any-static', {}, VOLUME),
  plain('PersistentVolume', 'any-dynamic', { annotations: { 'pv.kubernetes.io/provisioned-by': 'csi' } }, VOLUME),
  inShop(plain('ConfigMap', 'keelguard-any-own', { labels: { 'app.kubernetes.io/name': 'keelguard' } })),
  inShop(plain('ConfigMap', 'keelguard-any-other')),
];
const listOf = (items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
/** As written, the first has too many replicas and the second does not. The mutating policy turns that round. */
const RESIZED = [
  inShop(deployment('shrunk', { replicas: 9, labels: { size: '2' } })),
  inShop(deployment('grown', { replicas: 1, labels: { size: '9' } })),
];
const ALL = [...OBJECTS, ...RESIZED];

/** The sorted findings of each object that has any. */
const verdictOf = (pairs) =>
  Object.fromEntries(pairs.filter(([, lines]) => lines.length > 0).map(([name, lines]) => [name, lines.toSorted()]));

function fromCheck() {
  const cwd = scratchFolder({ ...FILES, 'keelguard.yaml': CONFIG });
  const args = [builtProgram('keelguard'), 'check', '-o', 'json', '-'];
  const { objects } = JSON.parse(
    spawnSync(process.execPath, args, { cwd, input: listOf(ALL), encoding: 'utf8' }).stdout,
  );
  const linesOf = ({ findings }) =>
    findings
      .filter(({ rule }) => rule !== 'kubernetes/unknown-kind')
      .map(({ severity, rule, field }) => `${severity === 'error' ? 'fail' : 'warn'} ${rule} ${field}`);
  return verdictOf(objects.map((object) => [object.name, linesOf(object)]));
}

await describeCluster(
  'check, the webhook and the audit',
  (cluster) => {
    /** Admission comes before the server notices that the name is taken. */
    async function fromWebhook(object) {
      const { stderr } = await cluster().kubectl(['create', '--dry-run=server', '-f', '-'], JSON.stringify(object));
      const linesOf = (line) =>
        [...line.matchAll(/\[(\w+\/[\w-]+)\] (?:(\S+): )?/g)].map(
          ([, rule, field = '']) => `${line.startsWith('Warning') ? 'warn' : 'fail'} ${rule} ${field}`,
        );
      return [object.metadata.name, stderr.split('\n').flatMap(linesOf)];
    }

    it('give the same rules and fields for the same objects and config', async () => {
      const plane = cluster();
      await Promise.all([
        defineReports(plane),
        defineOverrides(plane),
        defineKind(plane, 'machine.sapcloud.io', 'MachineDeployment', ['v1alpha1']),
      ]);
      expect(await plane.kubectl(['create', '-f', '-'], listOf(OBJECTS))).toMatchObject({ status: 0 });
      const controller = await scratchInstallation(plane, CONFIG, FILES);
      const webhook = await Installation.create(plane, CONFIG, [], FILES);
      onTestFinished(() => webhook.remove());
      await Promise.all([controller.lead(), webhook.start()]);

      const expected = fromCheck();

      expect(Object.keys(expected)).toEqual([
        'large',
        'site-a',
        'site-b',
        'shop-wrong-tier',
        'shop-bare',
        'shop-expired',
        'shop-role',
        'twice',
        'bad-patch',
        'rival-a',
        'rival-b',
        'older',
        'newer',
        'pool',
        'any-bare-pod',
        'named-bare-pod',
        'named-owned-pod',
        'named-node',
        'named-web',
        'any-static',
        'keelguard-any-other',
        'grown',
      ]);
      expect(expected).toMatchObject({
        large: ['fail policy/replicas '],
        grown: ['fail policy/replicas '],
        'shop-wrong-tier': ['fail labels/required metadata.labels', 'warn policy/names '],
        'named-web': ['warn labels/pod-template spec.template.metadata.labels'],
        'site-b': ['fail team/one-host data.host'],
        newer: ['warn fleet/same-resource spec.resourceSelectors[0]'],
      });
      await expect.poll(async () => verdictOf(await Promise.all(ALL.map(fromWebhook)))).toEqual(expected);
      // Only an object that the webhook has mutated is like the one that was checked. It lets one that it refuses be stored
      // while the Namespace is outside the binding.
      const stage = (value) => plane.api.patch('/api/v1/namespaces/shop', { metadata: { labels: { stage: value } } });
      await stage('paused');
      await expect.poll(() => fromWebhook(RESIZED[1])).toEqual(['grown', []]);
      expect(await plane.kubectl(['create', '-f', '-'], listOf(RESIZED))).toMatchObject({ status: 0 });
      await stage('live');
      await expect
        .poll(async () =>
          verdictOf(
            Object.entries(
              Object.assign(
                {},
                ...(await Promise.all(['shop', 'lab', undefined].map((name) => reportsIn(plane, name)))),
              ),
            ),
          ),
        )
        .toEqual(expected);
    });
  },
  { controllers: true },
);
