import { describeCluster, scratchFolder } from '@keelguard/testkit/vitest';
import { beforeAll, expect, it } from 'vitest';
import { POLICY_CASES, SURROUNDINGS } from '../../test/policy-cases.js';
import { keelguard } from '../../test/support.js';

const apiVersion = 'admissionregistration.k8s.io/v1';
const listOf = (items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

/** All the policies are installed at once, so a label keeps each to its own objects. */
const CASES = Object.entries(POLICY_CASES).map(([behaviour, written], index) => {
  const { policy, bindings = [{}], says = '', ...byVerdict } = written;
  const name = `case-${index}`;
  const labels = { case: name };
  const matchConstraints = { ...policy.matchConstraints, objectSelector: { matchLabels: labels } };
  const policies = [
    { apiVersion, kind: 'ValidatingAdmissionPolicy', metadata: { name }, spec: { ...policy, matchConstraints } },
    ...bindings.map((binding, number) => ({
      apiVersion,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata: { name: `${name}-${number}` },
      spec: { policyName: name, validationActions: ['Deny'], ...binding },
    })),
  ];
  const named = ({ metadata, ...rest }, number) => ({
    ...rest,
    metadata: {
      name: metadata.generateName ? undefined : `${name}-${number}`,
      ...metadata,
      labels: { ...metadata.labels, ...labels },
    },
  });
  const attempts = Object.entries(byVerdict)
    .flatMap(([verdict, objects]) => objects.map((object) => ({ verdict, object })))
    .map(({ verdict, object: { old, ...object } }, number) => ({
      verdict,
      object: named(object, number),
      old: old && named(old, number),
    }));
  return { behaviour, name, says, policies, attempts };
});
const OLD_VERSIONS = CASES.flatMap(({ attempts }) => attempts.flatMap(({ old }) => old ?? []));

await describeCluster('policies in check and in the API server', (cluster) => {
  beforeAll(async () => {
    for (const objects of [SURROUNDINGS, OLD_VERSIONS, CASES.flatMap(({ policies }) => policies)])
      expect(await cluster().kubectl(['apply', '--server-side', '-f', '-'], listOf(objects))).toMatchObject({
        status: 0,
      });
  });

  async function fromServer({ object, old }, { name, says }) {
    const { kind, metadata } = object;
    const root = object.apiVersion === 'v1' ? '/api/v1' : `/apis/${object.apiVersion}`;
    const path = `${root}${metadata.namespace ? `/namespaces/${metadata.namespace}` : ''}/${kind.toLowerCase()}s`;
    const { status, body, warnings } = await (old
      ? cluster().api.request(
          'PATCH',
          `${path}/${metadata.name}?dryRun=All&fieldManager=kubectl`,
          object,
          'application/apply-patch+yaml',
        )
      : cluster().api.request('POST', `${path}?dryRun=All`, object));
    const isOurs = (text) => text.includes(`ValidatingAdmissionPolicy '${name}'`) && text.includes(says);
    if (status >= 300) return isOurs(body) ? 'denied' : body;
    return warnings.some(isOurs) ? 'warned' : 'allowed';
  }

  async function fromCheck({ attempts, name, says }, args, options) {
    const input = listOf(attempts.map(({ object }) => object));
    const { stdout, stderr } = await keelguard(['check', '-o', 'json', ...args], { input, ...options });
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout).objects.map(({ findings: all }) => {
      const findings = all.filter(({ rule }) => !rule.startsWith('references/'));
      if (findings.some(({ rule, message }) => rule !== `policy/${name}` || !message.includes(says))) return findings;
      if (findings.some(({ severity }) => severity === 'error')) return 'denied';
      return findings.length > 0 ? 'warned' : 'allowed';
    });
  }

  it.each(CASES)('agree on $behaviour', async (one) => {
    const expected = (audited) => one.attempts.map(({ verdict }) => (verdict === 'audited' ? audited : verdict));
    const cwd = scratchFolder({
      'keelguard.yaml': 'policies: [policies.json]',
      'policies.json': listOf(one.policies),
      'existing.json': listOf([...SURROUNDINGS, ...OLD_VERSIONS]),
    });
    const live = { cwd: scratchFolder(), env: { KUBECONFIG: cluster().kubeconfigWith({}) } };

    await expect
      .poll(() => Promise.all(one.attempts.map((attempt) => fromServer(attempt, one))))
      .toEqual(expected('allowed'));
    // A config may not hold a policy that has no binding.
    if (one.policies.length > 1)
      expect(await fromCheck(one, ['--existing', 'existing.json'], { cwd })).toEqual(expected('warned'));
    expect(await fromCheck(one, ['--cluster'], live)).toEqual(expected('warned'));
  });
});
