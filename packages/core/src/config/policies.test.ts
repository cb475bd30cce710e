import { boundPolicy, streamOf } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import { configMap, faultsOf, widget } from '../../test/support.js';
import { Ruleset } from '../engine/ruleset.js';
import { Source } from '../manifest/source.js';
import { UserError } from '../object/user-error.js';
import { check } from '../workflows/check/check-text.js';
import { addedRuleInfos, EMPTY_CONFIG } from './config.js';
import { readPolicies, withClusterPolicies } from './policies.js';

const [policy, binding] = boundPolicy('limits', 'false');
const read = (text) => readPolicies([{ source: new Source('p.yaml', text), path: 'p.yaml', named: true }]);
const inFolder = (texts) =>
  Object.entries(texts).map(([path, text]) => ({ source: new Source(path, text), path, named: false }));
const TEMPLATE = `apiVersion: ${policy.apiVersion}\nkind: ${policy.kind}\nmetadata:\n  name: {{ .Release.Name }}-a\n`;

describe("the policies' files", () => {
  it.each([
    ['CEL that does not parse', boundPolicy('a', '1 +'), /^p.yaml:2:\d+: spec.validations\[0\].expression: /],
    ['CEL that is no bool', boundPolicy('a', '1'), /^p.yaml:2:\d+: spec.validations\[0\].expression: .*bool/],
    ['an unknown field', boundPolicy('a', 'true', { spec: { validation: [] } }), /^p.yaml:2:\d+: .*"validation"/],
    [
      'an unknown action',
      boundPolicy('a', 'true', { binding: { validationActions: ['Block'] } }),
      /^p.yaml:4:\d+: spec.validationActions\[0\]: /,
    ],
    [
      'a binding of no policy',
      boundPolicy('limits', 'true', { binding: { policyName: 'limit' } }),
      /^p.yaml:4:\d+: spec.policyName: the files hold no policy "limit"; did you mean "limits"/,
    ],
    ['one name twice', [policy, binding, policy], /^p.yaml:6:\d+: metadata.name: .* is defined twice/],
    ['no name', [{ ...policy, metadata: { generateName: 'a-' } }], /^p.yaml:2:\d+: metadata.name: .* has no name/],
    [
      'a webhook configuration',
      [{ ...policy, kind: 'MutatingWebhookConfiguration', spec: undefined }],
      /^p.yaml:2:\d+: kind: .* and no MutatingWebhookConfiguration/,
    ],
    ['a misspelt kind', [{ ...policy, kind: 'ValidatingAdmisionPolicy' }], /^p.yaml:2:\d+: kind: /],
    [
      'a misspelt group',
      [policy, { ...binding, apiVersion: 'admissionregistration.k8s.com/v1' }],
      /^p.yaml:4:\d+: apiVersion: .* admissionregistration.k8s.io\/v1$/,
    ],
  ])('are refused for %s, with its place', (_, objects, expected) => {
    expect(() => read(streamOf(objects))).toThrow(UserError);
    expect(() => read(streamOf(objects))).toThrow(expected);
  });

  it('are refused for broken YAML, with its line', () => {
    expect(() => read('kind: a\nmetadata: {name: [}\n')).toThrow(/^p.yaml:2:/);
  });

  it.each([
    ['is empty', '', /^b.yaml: .*holds no object/],
    ['has only comments', '# to do\n---\n', /^b.yaml: .*holds no object/],
    ['is an empty list', '{"apiVersion": "v1", "kind": "List", "items": []}', /^b.yaml: .*holds no object/],
    ['is a failed download', '404: Not Found', /^b.yaml: .* is no manifest; restore it, move it away/],
    ['is a page', '<html>\n<p>a: b: c</p>', /^b.yaml:\d+:\d+: cannot read the policies/],
    ['is a template', TEMPLATE, /^b.yaml:4:\d+: cannot read the policies: .*template/],
    ['ends in a template', `${streamOf(boundPolicy('b', 'true'))}---\n${TEMPLATE}`, /^b.yaml:9:\d+: .*template/],
    ['has no binding', streamOf(boundPolicy('b', 'true').slice(0, 1)), /^b.yaml:2:\d+: .*"b" has no binding/],
    ...[
      ['kyverno.io/v1', 'ClusterPolicy'],
      ['constraints.gatekeeper.sh/v1beta1', 'K8sRequiredLabels'],
      ['policy/v1beta1', 'PodSecurityPolicy'],
    ].map(([apiVersion, kind]) => [
      `holds a ${kind}`,
      streamOf([...boundPolicy('b', 'true'), { apiVersion, kind, metadata: { name: 'c' } }]),
      new RegExp(`^b.yaml:6:\\d+: kind: .* and no ${kind}`),
    ]),
  ])('are refused if one, found in a folder beside a sound one, %s', (_, text, expected) => {
    const files = inFolder({ 'a.yaml': streamOf([policy, binding]), 'b.yaml': text });

    expect(() => readPolicies(files)).toThrow(UserError);
    expect(() => readPolicies(files)).toThrow(expected);
  });

  it('are refused if they hold no policy at all', () => {
    expect(() => read(streamOf([configMap('a')]))).toThrow(
      'found no ValidatingAdmissionPolicy or MutatingAdmissionPolicy in p.yaml',
    );
  });

  it('may keep a binding apart from its policy, and lie beside a kustomization', () => {
    const files = {
      'a.yaml': streamOf([policy]),
      'b.yaml': streamOf([binding]),
      'kustomization.yaml': 'resources: []',
    };

    expect(readPolicies(inFolder(files))).toMatchObject({ addedRules: [{ id: 'policy/limits' }] });
  });

  it('may hold a parameter of a custom kind without its CRD', () => {
    const spec = { paramKind: { apiVersion: 'example.com/v1', kind: 'Widget' } };
    const paramRef = { name: 'one', parameterNotFoundAction: 'Deny' };
    const policies = boundPolicy('named', 'object.metadata.name == params.spec', { spec, binding: { paramRef } });

    expect(faultsOf([configMap('a'), configMap('b')], { policies: [...policies, widget('a')] })).toEqual([
      'policy/named',
    ]);
  });

  it('get a notice for a built-in object that no policy reads', () => {
    expect(read(streamOf([policy, binding, configMap('stray')])).notices).toEqual([
      expect.stringMatching(/no policy has a use for ConfigMap .*stray/),
    ]);
  });
});

describe('mutating policies in the files', () => {
  const mutatingIn = (version) => {
    const apiVersion = `admissionregistration.k8s.io/${version}`;
    const mutations = [
      { patchType: 'JSONPatch', jsonPatch: { expression: "[JSONPatch{op: 'remove', path: '/data'}]" } },
    ];
    const { matchConstraints } = policy.spec;
    return [
      {
        ...policy,
        apiVersion,
        kind: 'MutatingAdmissionPolicy',
        spec: { matchConstraints, mutations, reinvocationPolicy: 'Never' },
      },
      { ...binding, apiVersion, kind: 'MutatingAdmissionPolicyBinding', spec: { policyName: 'limits' } },
    ];
  };
  const [mutating, itsBinding] = mutatingIn('v1');

  it.each(['v1alpha1', 'v1beta1', 'v1'])('may be of %s, and share a name with a validating one', (version) => {
    const policies = read(streamOf([policy, binding, ...mutatingIn(version)]));

    expect(policies).toMatchObject({
      addedRules: [{ id: 'policy/limits' }],
      mutatingPolicies: [{ id: 'policy/limits' }],
    });
    expect(policies.objects).toHaveLength(4);
    expect(addedRuleInfos(policies)).toMatchObject([{ description: expect.stringMatching(/Validating.*Mutating/) }]);
  });

  it.each([
    [
      'no binding of its own kind',
      [mutating, policy, binding],
      /^p.yaml:2:\d+: .* add a MutatingAdmissionPolicyBinding$/,
    ],
    [
      'a binding of a validating one',
      [policy, binding, itsBinding],
      /^p.yaml:6:\d+: .* is a ValidatingAdmissionPolicy, which/,
    ],
    [
      'no mutation',
      [{ ...mutating, spec: { ...mutating.spec, mutations: [] } }, itsBinding],
      /^p.yaml:2:\d+: spec.mutations/,
    ],
  ])('are refused for %s', (_, objects, expected) => {
    expect(() => read(streamOf(objects))).toThrow(expected);
  });

  it.each([
    ['error', 1],
    ['ignore', 0],
  ])('at the level %s run %i', (level, count) => {
    const config = {
      ...EMPTY_CONFIG,
      ...read(streamOf([mutating, itsBinding])),
      rules: new Map([['policy/limits', level]]),
    };

    expect(new Ruleset({ config }).mutatingPolicies).toHaveLength(count);
  });
});

describe('a config with policies', () => {
  const policies = [policy, binding];

  it.each([
    [{}, ['policy/limits']],
    [{ rules: { 'policy/limits': 'ignore' } }, []],
    [{ exceptions: [{ rule: 'policy/*', match: { names: ['a'] }, reason: 'old' }] }, []],
  ])('grades them as other rules: %j', (config, expected) => {
    expect(faultsOf(configMap('a'), { policies, config })).toEqual(expected);
  });

  it.each([
    [
      'rules: { policy/limit: warning }',
      /<config>:1:10: .*unknown rule "policy\/limit"; did you mean "policy\/limits"/,
    ],
    ['policies: [a]', /<config>:1:12: .*pass them in the "policies" option/],
    ['plugins: [a.mjs]', /<config>:1:11: .*pass their rules in the "rules" option/],
  ])('is refused by the library for %s', (config, expected) => {
    expect(() => check(configMap('a'), { policies, config })).toThrow(expected);
  });

  it("puts its own in the place of a cluster's of the same name", () => {
    const own = read(streamOf(boundPolicy('limits', 'false', { binding: { validationActions: ['Warn'] } })));

    const { addedRules } = withClusterPolicies({ ...EMPTY_CONFIG, ...own }, [...policies, ...boundPolicy('b', 'true')]);

    expect(addedRules).toMatchObject([
      { id: 'policy/limits', severity: 'warning' },
      { id: 'policy/b', severity: 'error' },
    ]);
  });
});
