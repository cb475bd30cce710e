import { boundPolicy, streamOf } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import { configMap, faultsOf, widget } from '../../test/support.js';
import { check } from '../check.js';
import { Source } from '../manifest/source.js';
import { UserError } from '../user-error.js';
import { EMPTY_CONFIG } from './config.js';
import { readPolicies, withClusterPolicies } from './policies.js';

const [policy, binding] = boundPolicy('limits', 'false');
const read = (text) => readPolicies([{ source: new Source('p.yaml', text), path: 'p.yaml', named: true }]);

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

  it('get a notice if one is a template, which is not read', () => {
    const source = new Source('t.yaml', `kind: ${policy.kind}\nmetadata:\n  name: {{ .Release.Name }}-a\n`);

    expect(readPolicies([{ source, path: 't.yaml', named: false }]).notices).toEqual([
      'policies: found no object in t.yaml',
    ]);
  });

  it('may hold a parameter of a custom kind without its CRD', () => {
    const spec = { paramKind: { apiVersion: 'example.com/v1', kind: 'Widget' } };
    const paramRef = { name: 'one', parameterNotFoundAction: 'Deny' };
    const policies = boundPolicy('named', 'object.metadata.name == params.spec', { spec, binding: { paramRef } });

    expect(faultsOf([configMap('a'), configMap('b')], { policies: [...policies, widget('a')] })).toEqual([
      'policy/named',
    ]);
  });

  it('get a notice for what has no effect', () => {
    expect(read(streamOf([policy, configMap('stray')])).notices).toEqual([
      'the policy limits has no binding, so it checks nothing',
      expect.stringMatching(/no policy has a use for ConfigMap .*stray/),
    ]);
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
