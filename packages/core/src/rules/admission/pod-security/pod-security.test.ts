import { describeCluster, programsForTests } from '@keelguard/testkit/vitest';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { CONTROLS, controlOf, podWith, TRAITS } from '../../../../test/pod-security.js';
import { holdsAsync } from '../../../../test/property.js';
import { askServer } from '../../../../test/server.js';
import { faultsOf, findingsOf } from '../../../../test/support.js';
import { parseKubernetesVersion } from '../../../release/version.js';

const RULE = 'admission/pod-security';

const namespace = (labels, name = 'shop') => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: {
    name,
    labels: Object.fromEntries(
      Object.entries(labels).map(([key, value]) => [`pod-security.kubernetes.io/${key}`, value]),
    ),
  },
});
const pod = (...traits) => podWith(traits, 'shop');
const deployment = ({ metadata, spec }) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', namespace: 'shop' },
  spec: {
    selector: { matchLabels: { app: 'web' } },
    template: { metadata: { labels: { app: 'web' }, annotations: metadata.annotations }, spec },
  },
});
const ownFindings = (manifests, options) => findingsOf(manifests, options).filter(({ rule }) => rule === RULE);
const told = (manifests, options) =>
  ownFindings(manifests, options).map(({ severity, field }) => `${severity} ${field}`);

const PRIVILEGED = 'spec.containers[0].securityContext.privileged';
const ROOT = 'spec.securityContext.runAsUser';

describe('the level that counts', () => {
  it.each([
    { behaviour: 'is none without a label or a setting', labels: {}, expected: [] },
    { behaviour: 'is not that of audit', labels: { audit: 'restricted' }, expected: [] },
    { behaviour: 'is that of enforce', labels: { enforce: 'baseline' }, expected: [`error ${PRIVILEGED}`] },
    { behaviour: 'gives warnings for warn', labels: { warn: 'baseline' }, expected: [`warning ${PRIVILEGED}`] },
    {
      behaviour: 'warns only of what is not refused',
      labels: { enforce: 'baseline', warn: 'restricted' },
      expected: [`error ${PRIVILEGED}`, `warning ${ROOT}`],
    },
    { behaviour: "is the config's without a label", labels: {}, level: 'baseline', expected: [`error ${PRIVILEGED}`] },
    { behaviour: "is the config's without a Namespace", level: 'baseline', expected: [`error ${PRIVILEGED}`] },
    {
      behaviour: "is the label's over the config's",
      labels: { enforce: 'privileged' },
      level: 'restricted',
      expected: [],
    },
    {
      behaviour: "is the config's in the label's version",
      labels: { 'enforce-version': 'v1.22' },
      level: 'restricted',
      expected: [`error ${PRIVILEGED}`],
    },
    {
      behaviour: 'is restricted for a bad enforce label',
      labels: { enforce: 'Baseline' },
      expected: [`error ${PRIVILEGED}`, `error ${ROOT}`],
    },
    { behaviour: 'is none for a bad warn label', labels: { warn: 'strict' }, expected: [] },
    {
      behaviour: 'is the newest for a bad version',
      labels: { enforce: 'restricted', 'enforce-version': '1.22' },
      expected: [`error ${PRIVILEGED}`, `error ${ROOT}`],
    },
  ])('$behaviour', ({ labels, level, expected }) => {
    const manifest = pod('root for the pod');
    manifest.spec.containers[0].securityContext.privileged = true;
    const options = { existing: labels && [namespace(labels)], config: level && { podSecurity: level } };

    expect(told(manifest, options)).toEqual(expected);
  });

  it("is the config's for the pods of a workload too", () => {
    expect(told(deployment(pod('hostPID')), { config: { podSecurity: 'baseline' } })).toEqual([
      'error spec.template.spec.hostPID',
    ]);
  });

  it("is in doubt where the config's meets kube-system", () => {
    expect(told(podWith(['hostPID'], 'kube-system'), { config: { podSecurity: 'baseline' } })).toEqual([
      'warning spec.hostPID',
    ]);
  });

  it("is in doubt where the config's meets a Namespace that may be for another cluster", () => {
    const files = [
      { file: 'cluster/shop.json', text: JSON.stringify(namespace({ enforce: 'privileged' })) },
      { file: 'tools/probe.json', text: JSON.stringify(pod('hostPID')) },
    ];

    expect(told(files, { config: { podSecurity: 'baseline', sets: ['cluster'] } })).toEqual(['warning spec.hostPID']);
  });

  it('is that of the input where a change tightens it', () => {
    const workload = deployment(pod('hostPID'));
    const existing = [namespace({ enforce: 'privileged' }), workload];

    expect(told([workload, namespace({ enforce: 'baseline' })], { existing })).toEqual([
      'error spec.template.spec.hostPID',
    ]);
  });
});

describe('a finding', () => {
  it('names the value to set, the level and what follows', () => {
    const labels = { enforce: 'baseline', 'enforce-version': 'v1.30' };

    expect(ownFindings([namespace(labels), deployment(pod('hostPID'))])).toMatchObject([
      { message: expect.stringMatching(/^set it to false, since .*"shop" enforces .* baseline of v1\.30; .*no pods/) },
    ]);
  });

  it('does not say of a warning that it keeps pods away', () => {
    expect(ownFindings([namespace({ warn: 'baseline' }), deployment(pod('hostPID'))])).toMatchObject([
      {
        message: expect.stringMatching(
          /warns of pods below the Pod Security level baseline \(for the Deployment.s pods\)$/,
        ),
      },
    ]);
  });

  it.each(['1.30', '1.37'])('is where an AppArmor profile was written, in %s', (kubernetesVersion) => {
    const fieldsOf = (trait) =>
      told([namespace({ enforce: 'baseline' }), deployment(pod(trait))], { kubernetesVersion });

    expect(fieldsOf('AppArmor annotation unconfined')).toEqual([
      'error spec.template.metadata.annotations[container.apparmor.security.beta.kubernetes.io/app]',
    ]);
    expect(fieldsOf('AppArmor Unconfined for the pod')).toEqual([
      'error spec.template.spec.securityContext.appArmorProfile.type',
    ]);
  });

  it('warns of a misspelt label', () => {
    expect(findingsOf(namespace({ enfroce: 'restricted' }))).toMatchObject([
      { rule: RULE, severity: 'warning', message: expect.stringContaining('did you mean "enforce"') },
    ]);
  });
});

it('lets an update keep the bad labels of a Namespace, but only all of them', () => {
  const stored = { enforce: 'strict', warn: 'strict' };
  const faultsAfter = (labels) => faultsOf(namespace(labels), { existing: [namespace(stored)] });

  expect(faultsAfter({ ...stored, audit: 'baseline' })).toEqual([]);
  expect(faultsAfter({ ...stored, warn: 'baseline' })).toEqual([
    'kubernetes/security metadata.labels[pod-security.kubernetes.io/enforce]',
  ]);
});

describe('releases', () => {
  const gate = (name) => ({ UserNamespacesSupport: true, ProcMountType: true, [name]: true });
  const relaxed = gate('UserNamespacesPodSecurityStandards');

  it.each(
    [
      ['restricted', 'latest', ['user namespace', 'root for the pod'], '1.34', '1.35'],
      ['restricted', 'v1.99', ['user namespace', 'no runAsNonRoot'], '1.34', '1.35'],
      ['baseline', 'latest', ['unmasked proc'], '1.34', '1.35'],
      ['baseline', 'latest', ['sysctl net.ipv4.tcp_notsent_lowat'], '1.36', '1.37'],
      ['baseline', 'v1.37', ['sysctl net.ipv4.tcp_slow_start_after_idle'], '1.36', '1.37'],
      ['baseline', 'latest', ['livenessProbe httpGet host'], '1.34', '1.33'],
      ['restricted', 'v1.25', ['image volume'], '1.32', '1.33', gate('ImageVolume')],
      ['restricted', 'v1.25', ['user namespace', 'root for the pod'], '1.35', '1.34', relaxed],
      ['restricted', 'latest', ['unmasked proc'], '1.37', '1.31', relaxed],
    ].map(([enforce, version, traits, refuses, accepts, featureGates]) => ({
      enforce,
      version,
      traits,
      refuses,
      accepts,
      featureGates,
    })),
  )(
    '$enforce of $version: $refuses refuses $traits, and $accepts does not',
    ({ enforce, version, traits, refuses, accepts, featureGates }) => {
      const manifests = [namespace({ enforce, 'enforce-version': version }), pod(...traits)];
      const countIn = (kubernetesVersion) => told(manifests, { kubernetesVersion, config: { featureGates } }).length;

      expect([countIn(refuses), countIn(accepts)]).toEqual([1, 0]);
    },
  );
});

const VERSIONS = [
  'latest',
  'v1.99',
  ...[0, 7, 8, 18, 19, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34].map((minor) => `v1.${minor}`),
];
const serverVersion = (await programsForTests())?.version;

await describeCluster('the real server', (cluster) => {
  const enforcing = ['baseline', 'restricted'].flatMap((enforce) =>
    VERSIONS.map((version) => ({ enforce, 'enforce-version': version })),
  );
  const warning = [
    { warn: 'restricted' },
    { warn: 'baseline', 'warn-version': 'v1.18' },
    { enforce: 'baseline', warn: 'restricted', 'enforce-version': 'v1.0' },
    { enforce: 'restricted', 'enforce-version': 'v1.7', 'warn-version': 'latest' },
    { enforce: 'restricted', 'enforce-version': 'v1.7', warn: 'restricted' },
    { 'warn-version': 'latest', audit: 'restricted' },
  ];
  const namespaces = [...enforcing, ...warning].map((labels, index) => namespace(labels, `level-${index}`));
  const options = () => ({ kubernetesVersion: parseKubernetesVersion(serverVersion) });
  const podsIn = (name) => `/api/v1/namespaces/${name}/pods`;
  const controlsIn = (text) => Object.keys(CONTROLS).filter((name) => CONTROLS[name].reason.test(text));

  beforeAll(async () => {
    for (const one of namespaces) await cluster().api.create('/api/v1/namespaces', one);
  });

  /** Gives the names of the controls that the server held against the pod. */
  async function compare(traits, home) {
    const manifest = podWith(traits, home.metadata.name);
    const { status, body, warnings } = await cluster().api.request(
      'POST',
      `${podsIn(home.metadata.name)}?dryRun=All`,
      manifest,
    );
    // The server validates before it admits.
    if (status === 422) return undefined;
    const findings = ownFindings([home, manifest], options());
    const controlsAt = (level) =>
      Object.keys(CONTROLS).filter((name) =>
        findings.some(({ severity, field }) => severity === level && controlOf(field) === name),
      );
    const title = `${traits.join(' + ')} in ${JSON.stringify(home.metadata.labels)}`;
    const refused = status === 201 ? [] : controlsIn(JSON.parse(body).message);

    expect(status, title).toBe(findings.some(({ severity }) => severity === 'error') ? 403 : 201);
    expect(controlsAt('error'), title).toEqual(refused);
    if (status === 201)
      expect(controlsAt('warning'), title).toEqual(
        controlsIn(warnings.filter((one) => one.includes('PodSecurity')).join()),
      );
    return refused;
  }

  it('warns of a PodTemplate where the server does', async () => {
    const { spec } = pod('hostPID');
    for (const home of namespaces) {
      const { name } = home.metadata;
      const metadata = { name: 'web', namespace: name };
      const manifest = { apiVersion: 'v1', kind: 'PodTemplate', metadata, template: { spec } };
      const path = `/api/v1/namespaces/${name}/podtemplates?dryRun=All`;
      const { status, warnings } = await cluster().api.request('POST', path, manifest);

      expect(status).toBe(201);
      expect(told([home, manifest], options()), name).toEqual(
        warnings.join().includes('hostPID') ? ['warning template.spec.hostPID'] : [],
      );
    }
  });

  it('agrees on each trait alone, at the oldest and the newest version', async () => {
    const ends = namespaces.filter(({ metadata }) =>
      /^(latest|v1\.0)$/.test(metadata.labels['pod-security.kubernetes.io/enforce-version']),
    );
    const seen = new Set();
    for (const trait of Object.keys(TRAITS))
      for (const controls of await Promise.all(ends.map((home) => compare([trait], home))))
        for (const control of controls ?? []) seen.add(control);

    // An older release lacks the fields or the control for two of them.
    expect(seen.size).toBeGreaterThanOrEqual(Object.keys(CONTROLS).length - 2);
  });

  it('agrees on generated pods, at each version that changed a control', async () => {
    const traits = fc.uniqueArray(fc.constantFrom(...Object.keys(TRAITS)), { maxLength: 5 });
    const answers = [];
    const agrees = async (one) =>
      void answers.push(...(await Promise.all(namespaces.map((home) => compare(one, home)))));
    await holdsAsync(fc.asyncProperty(traits, agrees), 15);

    expect(answers.filter(Boolean).length).toBeGreaterThan(answers.length / 2);
  });

  it('agrees on where each revision begins', async () => {
    const revised = Object.keys(TRAITS).filter((name) =>
      /^(sysctl|no |windows$|seccomp|root for the pod|SELinux type container_engine_t|preStop)/.test(name),
    );
    const restricting = namespaces.filter(
      ({ metadata }) => metadata.labels['pod-security.kubernetes.io/enforce'] === 'restricted',
    );
    for (const trait of revised) await Promise.all(restricting.map((home) => compare([trait], home)));
  });

  it('judges a stored Pod only when its image changes', async () => {
    const { api } = cluster();
    await api.create('/api/v1/namespaces', namespace({}));
    const stored = await api.create(podsIn('shop'), pod('hostPID'));
    const tightened = await api.patch('/api/v1/namespaces/shop', namespace({ enforce: 'baseline' }));
    const statusOf = async (manifest) =>
      (
        await api.request(
          'PATCH',
          `${podsIn('shop')}/web?dryRun=All`,
          manifest,
          'application/strategic-merge-patch+json',
        )
      ).status;
    const [relabelled, upgraded] = [pod('hostPID'), pod('hostPID')];
    relabelled.metadata.labels = { tier: 'web' };
    upgraded.spec.containers[0].image = 'app:2';
    const existing = [tightened, stored];

    await expect.poll(() => statusOf(upgraded)).toBe(403);
    expect(await statusOf(relabelled)).toBe(200);
    expect(told(upgraded, { ...options(), existing })).toEqual(['error spec.hostPID']);
    expect(told(relabelled, { ...options(), existing })).toEqual([]);
  });

  it.each([
    [{ enforce: 'Restricted' }, false],
    [{ enforce: '' }, false],
    [{ 'audit-version': '1.30' }, false],
    [{ 'warn-version': 'v1.030' }, false],
    [{ 'enforce-version': 'v1.99' }, true],
    [{ enforced: 'restricted' }, true],
  ])('agrees on the labels %j', async (labels, isValid) => {
    const manifest = namespace(labels, 'labelled');

    expect((await askServer(cluster(), manifest)).accepted).toBe(isValid);
    expect(findingsOf(manifest, options()).some(({ severity }) => severity === 'error')).toBe(!isValid);
  });
});
