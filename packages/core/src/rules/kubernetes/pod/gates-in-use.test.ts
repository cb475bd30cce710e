// Templates are stored while their gates are on, and updated after the server has gone back to its defaults.
import { describeCluster, programsForTests } from '@keelguard/testkit/vitest';
import { beforeAll, expect, it } from 'vitest';
import { container, template } from '../../../../test/pods.js';
import { askServer } from '../../../../test/server.js';
import { droppedIn, verdictOn } from '../../../../test/verdict-rows.js';
import { releaseOf } from '../../../release/release.js';

const of = (fields) => ({ containers: [container(fields)] });
const onExit = (action) => [{ action, exitCodes: { operator: 'In', values: [1] } }];

/** Each gate with a spec that uses it, the stored value, another that is valid, and one that is not. */
const USES = [
  [
    'ImageVolume',
    (mountPath) => ({
      ...of({ volumeMounts: [{ name: 'art', mountPath }] }),
      volumes: [{ name: 'art', image: { reference: 'art:1' } }],
    }),
    ['/a', '/b', ''],
  ],
  ['ContainerRestartRules', (restartPolicy) => of({ restartPolicy }), ['Never', 'OnFailure', 'Seldom']],
  [
    'RestartAllContainersOnContainerExits',
    (restartPolicy) => of({ restartPolicy, restartPolicyRules: onExit('RestartAllContainers') }),
    ['Never', 'OnFailure', 'Seldom'],
  ],
  ['HostnameOverride', (hostnameOverride) => ({ hostnameOverride }), ['a', 'b', '_']],
  [
    'ContainerStopSignals',
    (stopSignal) => ({ ...of({ lifecycle: { stopSignal } }), os: { name: 'linux' } }),
    ['SIGINT', 'SIGHUP', 'HUP'],
  ],
  [
    'InPlacePodVerticalScaling',
    (resourceName) => of({ resizePolicy: [{ resourceName, restartPolicy: 'NotRequired' }] }),
    ['cpu', 'memory', 'storage'],
  ],
  [
    'TaintTolerationComparisonOperators',
    (value) => ({ tolerations: [{ key: 'sla', operator: 'Gt', value }] }),
    ['1', '2', 'a'],
  ],
  [
    'UserNamespacesHostNetworkSupport',
    (hostname) => ({ hostUsers: false, hostNetwork: true, hostname }),
    ['a', 'b', '_'],
  ],
  ['RelaxedDNSSearchValidation', (domain) => ({ dnsConfig: { searches: [domain] } }), ['_a', '_b', 'A']],
];

const release = releaseOf((await programsForTests())?.version);
const uses = USES.filter(([gate]) => release.knows(gate) && !release.has(gate)).map(([gate, specOf, values]) => {
  const [stored, valid, invalid] = values.map((value) => ({
    ...template(specOf(value)),
    metadata: { name: gate.toLowerCase(), namespace: 'default' },
  }));
  return { gate, stored, valid, invalid };
});

const featureGates = Object.fromEntries(uses.map(({ gate }) => [gate, true]));
// The server does not start with the one and without the other.
if (featureGates.RestartAllContainersOnContainerExits) featureGates.NodeDeclaredFeatures = true;

await describeCluster(
  'a gate that is off, but in use',
  (cluster) => {
    const live = new Map();
    const over = (old) => ({ kubernetesVersion: release.version, existing: [old] });

    beforeAll(async () => {
      for (const { gate, stored } of uses)
        live.set(gate, (await askServer(cluster(), stored, { store: true, apply: true })).body);
      await cluster().restart({});
    }, 300_000);

    it.each(uses)('keeps what needs $gate, with no warning', async ({ gate, valid }) => {
      const { accepted, body } = await askServer(cluster(), valid, { apply: true });

      expect(accepted, body.message).toBe(true);
      expect(body.template.spec).toMatchObject(valid.template.spec);
      expect(verdictOn(valid, over(live.get(gate))).faults).toEqual([]);
      expect(droppedIn(valid, over(live.get(gate)))).toEqual([]);
    });

    it.each(uses)('validates what needs $gate', async ({ gate, invalid }) => {
      expect((await askServer(cluster(), invalid, { apply: true })).accepted).toBe(false);
      expect(verdictOn(invalid, over(live.get(gate))).severity).toBe('error');
    });

    it.each(uses)('does not take a manifest that needs $gate to have been stored as it is', ({ stored, valid }) => {
      const findings = [...verdictOn(valid, over(stored)).faults, ...droppedIn(valid, over(stored))];

      expect(findings).not.toEqual([]);
    });
  },
  { featureGates },
);
