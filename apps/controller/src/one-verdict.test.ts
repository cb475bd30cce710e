import { spawnSync } from 'node:child_process';
import { builtProgram, defineReports, deployment, reportsIn } from '@keelguard/testkit/controller';
import { describeCluster, eventually } from '@keelguard/testkit/vitest';
import { defineKind, defineOverrides, Installation, override } from '@keelguard/testkit/webhook';
import { expect, it, onTestFinished } from 'vitest';
import { scratchInstallation } from '../test/support.js';

const CONFIG = `
rules: { fleet/duplicate-selector: warning }
labels:
  require:
    - { match: { kinds: [Deployment, ClusterRole], names: [shop-*] }, selector: "team,tier in (web,db)" }
exceptions:
  - { rule: labels/required, match: { names: [shop-excepted] }, reason: legacy }
  - { rule: labels/required, match: { names: [shop-expired] }, reason: legacy, expires: "2020-01-01" }
`;
const inShop = (object) => ({ ...object, metadata: { ...object.metadata, namespace: 'shop' } });
const badPatch = override('shop', 'bad-patch', ['api']);
badPatch.spec.policy.overrideRules[0].jsonPatchOverrides[0].path = '/status/replicas';
const OBJECTS = [
  inShop(deployment('shop-fine', { labels: { team: 'a', tier: 'web' } })),
  inShop(deployment('shop-wrong-tier', { labels: { team: 'a', tier: 'edge' } })),
  ...['shop-bare', 'shop-excepted', 'shop-expired'].map((name) => inShop(deployment(name))),
  { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'shop-role' } },
  override('shop', 'alone', ['worker']),
  override('shop', 'twice', ['db', 'db']),
  badPatch,
  ...['rival-a', 'rival-b'].map((name) => override('shop', name, ['web'])),
  inShop({
    apiVersion: 'machine.sapcloud.io/v1alpha1',
    kind: 'MachineDeployment',
    metadata: { name: 'pool' },
    spec: { replicas: -1 },
  }),
];
const LIST = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: OBJECTS });

/** The sorted findings of each object that has any. */
const verdictOf = (pairs) =>
  Object.fromEntries(pairs.filter(([, lines]) => lines.length > 0).map(([name, lines]) => [name, lines.toSorted()]));

function fromCheck(cwd) {
  const args = [builtProgram('keelguard'), 'check', '-o', 'json', '-'];
  const { objects } = JSON.parse(spawnSync(process.execPath, args, { cwd, input: LIST, encoding: 'utf8' }).stdout);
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
        [...line.matchAll(/\[(\w+\/[\w-]+)\] ([^:]+)/g)].map(
          ([, rule, field]) => `${line.startsWith('Warning') ? 'warn' : 'fail'} ${rule} ${field}`,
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
      await plane.api.create('/api/v1/namespaces', { metadata: { name: 'shop' } });
      expect(await plane.kubectl(['create', '-f', '-'], LIST)).toMatchObject({ status: 0 });
      const controller = await scratchInstallation(plane, CONFIG);
      const webhook = await Installation.create(plane, CONFIG);
      onTestFinished(() => webhook.remove());
      await Promise.all([controller.lead(), webhook.start()]);

      const expected = fromCheck(controller.folder);

      expect(Object.keys(expected)).toEqual([
        'shop-wrong-tier',
        'shop-bare',
        'shop-expired',
        'shop-role',
        'twice',
        'bad-patch',
        'rival-a',
        'rival-b',
        'pool',
      ]);
      await eventually(async () => verdictOf(await Promise.all(OBJECTS.map(fromWebhook)))).toEqual(expected);
      await eventually(async () =>
        verdictOf(Object.entries({ ...(await reportsIn(plane, 'shop')), ...(await reportsIn(plane)) })),
      ).toEqual(expected);
    });
  },
  { controllers: true },
);
