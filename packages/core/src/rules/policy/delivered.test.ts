import { boundMutation, boundPolicy } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import { checkLaidOut, resultOfLaidOut } from '../../../test/laid-out.js';
import { configMap, crd, pod, widget } from '../../../test/support.js';

const settings = configMap('settings', { namespace: 'shop' });
const saying = (message, parts) => boundPolicy('p', { expression: 'false', message }, parts);
const toldOf = (files, options) =>
  checkLaidOut(files, options)
    .filter(({ rule }) => rule.startsWith('policy/'))
    .map(({ severity, message }) => `${severity}: ${message}`);
const beside = (...objects) => ({ 'apps/settings.yaml': [settings], 'policies/p.yaml': objects });
const [policy, binding] = saying('no');

describe('a validating policy of the input', () => {
  it('judges the other objects with no config, and is among the rules of the result', () => {
    expect(toldOf(beside(policy, binding))).toEqual(['error: no']);
    expect(resultOfLaidOut(beside(policy, binding)).rules).toContainEqual(
      expect.objectContaining({ id: 'policy/p', severity: 'error' }),
    );
  });

  it('warns only of the first ten objects for which it cannot be evaluated', () => {
    const many = Array.from({ length: 15 }, (_, index) => configMap(`a${index}`));
    const asking = boundPolicy('p', "request.userInfo.username == 'flux'");
    const told = toldOf({ 'all.yaml': [...many, ...asking] });

    expect(told).toHaveLength(10);
    expect(told[9]).toContain('5 more objects');
    expect(toldOf({ 'all.yaml': [...many, policy, binding] })).toHaveLength(15);
  });

  it('may have its binding among the objects that exist, or be there whole', () => {
    expect(toldOf(beside(policy), { existing: [binding] })).toEqual(['error: no']);
    expect(toldOf(beside(), { existing: [policy, binding] })).toEqual(['error: no']);
  });

  it('is the version of each cluster, or none', () => {
    const files = Object.fromEntries(['a', 'b', 'c'].map((set) => [`${set}/settings.yaml`, [settings]]));
    const warns = { binding: { validationActions: ['Warn'] } };
    const policies = { 'a/p.yaml': saying('of a'), 'b/p.yaml': saying('of b', warns) };

    expect(toldOf({ ...files, ...policies }, { config: { sets: ['*'] } })).toEqual(['error: of a', 'warning: of b']);
  });

  it.each([
    ['prod', 'dev', []],
    ['examples', 'deploy', []],
    ['prod', 'base', [expect.stringMatching(/^warning: no \(not certain: prod\/p.yaml may be for another cluster/)]],
  ])('in %s tells an object in %s: %j', (own, asker, expected) => {
    expect(toldOf({ [`${own}/p.yaml`]: [policy, binding], [`${asker}/a.yaml`]: [settings] })).toEqual(expected);
  });

  it.each([
    ['has no binding', [policy], {}],
    ['is only a binding', [binding], {}],
    ['has a name that is not valid', boundPolicy('No_Good', 'false'), {}],
    ['does not compile', boundPolicy('p', 'false +'), {}],
    ['has a field of another type', saying('no', { spec: { matchConstraints: 'all' } }), {}],
    ['has a binding that is not valid', saying('no', { binding: { validationActions: ['Block'] } }), {}],
    [
      'has a selector that is not valid',
      saying('no', { binding: { matchResources: { objectSelector: { matchExpressions: [{}] } } } }),
      {},
    ],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a placeholder of Flux
    ['has a placeholder', boundPolicy('p', "object.metadata.name == '${NAME}'"), {}],
    ['is not served', [policy, binding], { kubernetesVersions: ['1.29'] }],
    ['is not selected', [policy, binding], { selector: 'a' }],
  ])('is only a checked object if it %s', (_, objects, options) => {
    const files = { ...beside(...objects), 'apps/settings.yaml': [configMap('settings', { labels: { a: 'b' } })] };

    expect(toldOf(files, options)).toEqual([]);
  });

  it('puts the version that exists in doubt, if it has a placeholder', () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: a placeholder of Flux
    const files = beside(...boundPolicy('p', "object.metadata.name == '${NAME}'"));

    expect(toldOf(files, { existing: [policy, binding] })).toEqual([
      expect.stringMatching(/^warning: no .*filled in later/),
    ]);
  });

  it('tells in which releases it is served', () => {
    expect(toldOf(beside(policy, binding), { kubernetesVersions: ['1.29', '1.34'] })).toEqual([
      'error: no (only in Kubernetes 1.34)',
    ]);
  });

  it("gives way to the config's, and takes the place of the cluster's", () => {
    expect(toldOf(beside(policy, binding), { policies: [policy, binding] })).toEqual(['error: no']);
    expect(toldOf(beside(policy, binding), { policies: saying('own') })).toEqual(['error: own']);
    expect(toldOf(beside(policy, binding), { inCluster: saying('live') })).toEqual(['error: no']);
    expect(toldOf(beside(policy), { inCluster: saying('live') })).toEqual(['error: no']);
    expect(toldOf(beside(binding), { inCluster: saying('live').slice(0, 1) })).toEqual(['error: live']);
  });

  it.each([{}, { existing: [policy, binding] }, { inCluster: [policy, binding] }])(
    'no longer applies once the change removes it: %#',
    (options) => {
      expect(toldOf(beside(), { base: beside(policy, binding), ...options })).toEqual([]);
    },
  );

  it('has new findings only if the change brings it', () => {
    const isOld = (base) =>
      checkLaidOut(beside(policy, binding), { base, newOnly: true }).map(({ old }) => old === true);

    expect(isOld(beside(policy, binding))).toEqual([true]);
    expect(isOld(beside())).toEqual([false]);
  });

  it.each([
    [{ rules: { 'policy/p': 'warning' } }, ['warning: no']],
    [{ rules: { 'policy/p': 'ignore' } }, []],
    [{ exceptions: [{ rule: 'policy/p', match: { names: ['settings'] }, reason: 'old' }] }, []],
  ])('is graded by the config %j', (config, expected) => {
    expect(toldOf(beside(policy, binding), { config })).toEqual(expected);
    expect(resultOfLaidOut(beside(policy, binding), { config }).notices).toEqual([]);
  });

  it('gets a notice if the config names it, but the checked files lack it', () => {
    expect(resultOfLaidOut(beside(), { config: 'rules: { policy/p: warning }' }).notices).toEqual([
      expect.stringMatching(/^<config>:1:10: .* a bound policy "p"$/),
    ]);
  });
});

describe('the parameters of a policy of the input', () => {
  const expression = { expression: 'false', messageExpression: 'string(params.metadata.name)' };
  const taking = (paramKind, paramRef) =>
    boundPolicy('p', expression, {
      on: { resourceNames: ['settings'] },
      spec: { paramKind },
      binding: { paramRef: { parameterNotFoundAction: 'Deny', ...paramRef } },
    });
  const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };
  const WIDGET = { apiVersion: 'example.com/v1', kind: 'Widget' };
  const limits = configMap('limits', { namespace: 'shop', labels: { for: 'p' } });

  it.each([
    ['by name', taking(CONFIG_MAP, { name: 'limits' }), [limits], 'limits'],
    ['by a selector', taking(CONFIG_MAP, { selector: { matchLabels: { for: 'p' } } }), [limits], 'limits'],
    ['with no CRD', taking(WIDGET, { name: 'one' }), [widget({})], 'one'],
    [
      'of a kind with no namespace',
      taking(WIDGET, { name: 'one' }),
      [widget({}), crd({ type: 'object' }, { scope: 'Cluster' })],
      'one',
    ],
  ])('are found %s, in a later file or among what exists', (_, policies, parameters, name) => {
    expect(toldOf({ ...beside(...policies), 'z.yaml': parameters })).toEqual([`error: ${name}`]);
    if (name === 'limits') expect(toldOf(beside(...policies), { existing: parameters })).toEqual([`error: ${name}`]);
  });

  it('are not taken from another cluster, and one that is missing is no error', () => {
    const files = {
      'dev/all.yaml': [settings, ...taking(CONFIG_MAP, { name: 'limits' })],
      'prod/limits.yaml': [limits],
    };

    expect(toldOf(files)).toEqual([expect.stringMatching(/^warning: .*ConfigMap named "limits" .* is not at hand/)]);
  });
});

describe('a mutating policy of the input', () => {
  const labelling = (value, spec = {}, bindingSpec = {}) => [
    {
      ...policy,
      kind: 'MutatingAdmissionPolicy',
      spec: {
        matchConstraints: {
          resourceRules: [
            { ...policy.spec.matchConstraints.resourceRules[0], resources: ['configmaps', 'namespaces'] },
          ],
        },
        reinvocationPolicy: 'Never',
        mutations: [
          {
            patchType: 'ApplyConfiguration',
            applyConfiguration: { expression: `Object{metadata: Object.metadata{labels: {'team': ${value}}}}` },
          },
        ],
        ...spec,
      },
    },
    { ...binding, kind: 'MutatingAdmissionPolicyBinding', spec: { policyName: 'p', ...bindingSpec } },
  ];
  const changedTo = (team) => expect.stringMatching(`^error: ${team}`);
  const teamOf = (subject) =>
    boundPolicy(
      'p',
      { expression: 'false', messageExpression: `string(${subject}.metadata.?labels.team.orValue('none'))` },
      {
        on: { resourceNames: ['settings'] },
      },
    );

  it('changes the objects of its own cluster before a validating policy of its name sees them', () => {
    const files = { 'dev/all.yaml': [settings], 'prod/all.yaml': [settings, ...labelling("'blue'")] };

    expect(toldOf(files, { policies: teamOf('object') })).toEqual(['error: none', changedTo('blue')]);
  });

  it('has its parameter before the object is judged', () => {
    const paramRef = { name: 'team', parameterNotFoundAction: 'Deny' };
    const mutating = labelling(
      'params.data.name',
      { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' } },
      { paramRef },
    );
    const team = configMap('team', { namespace: 'shop' }, { data: { name: 'red' } });

    expect(toldOf({ ...beside(...mutating, ...teamOf('object')), 'z.yaml': [team] })).toEqual([changedTo('red')]);
  });

  it('changes the Namespace that other objects are judged by', () => {
    const shop = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } };

    expect(toldOf(beside(shop, ...labelling("'blue'"), ...teamOf('namespaceObject')))).toEqual([changedTo('blue')]);
  });
});

describe('a policy of the input, on what is not created under it', () => {
  const onCreate = { on: { operations: ['CREATE'] } };
  const stored = configMap('settings', { uid: 'a', resourceVersion: '1' }, { data: { a: '1' } });

  it('takes an object from a cluster as an update', () => {
    const told = (policies) => toldOf({ 'all.yaml': [stored, ...policies] });
    const removing = boundMutation('p', "[JSONPatch{op: 'remove', path: '/data/b'}]", onCreate);

    expect(told([...saying('no', onCreate), ...removing])).toEqual([]);
    expect(told(saying('no'))).toEqual(['error: no']);
    expect(told(boundPolicy('p', 'object.data == oldObject.data'))).toEqual([]);
  });

  it('only warns of a CRD, unless the policy exists already', () => {
    const policies = saying('no', { on: { apiGroups: ['apiextensions.k8s.io'], resources: ['*'] } });
    const files = { 'all.yaml': [crd({ type: 'object' }), ...policies] };

    expect(toldOf(files)).toEqual([expect.stringMatching(/^warning: no .*CRDs are applied before policies/)]);
    expect(toldOf(files, { existing: policies })).toEqual(['error: no']);
  });
});

describe('a policy of the input that reads a Secret', () => {
  const secret = (metadata) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'key', namespace: 'shop', ...metadata },
    data: { a: 'aHVudGVy' },
  });
  const BY_SECRET = {
    spec: { paramKind: { apiVersion: 'v1', kind: 'Secret' } },
    binding: { paramRef: { name: 'key', parameterNotFoundAction: 'Deny' } },
  };
  const ON_SECRETS = { on: { resources: ['secrets'] } };
  const NOT_SHOWN = expect.stringMatching(/^warning: .* reads a Secret's value/);
  const inPieces = (source) => `Object{metadata: Object.metadata{finalizers: ${source}.split('')}}`;
  const quoting = boundPolicy(
    'quote',
    {
      expression: '!has(object.metadata.finalizers) && !has(object.metadata.labels)',
      messageExpression:
        "object.metadata.?labels.a.orValue('').lowerAscii() + object.metadata.?finalizers.orValue([]).join(' ')",
    },
    { on: { resources: ['configmaps', 'secrets'] } },
  );

  it.each([
    ['a parameter', boundMutation('p', inPieces('params.data.a'), BY_SECRET)],
    ['the object', boundMutation('p', inPieces('object.data.a'), ON_SECRETS)],
    [
      'the object, by a patch',
      boundMutation('p', "[JSONPatch{op: 'copy', from: '/data', path: '/metadata/labels'}]", ON_SECRETS),
    ],
  ])('cannot copy the value of %s to where another quotes it', (_, mutating) => {
    expect(toldOf(beside(secret(), ...mutating, ...quoting))).toEqual([NOT_SHOWN]);
  });

  it.each([
    ['a parameter', 'params', BY_SECRET, []],
    ['the old version', 'oldObject', ON_SECRETS, [secret()]],
    ['what an update keeps', 'object', ON_SECRETS, [{ ...secret(), data: {} }]],
  ])('cannot test a stored value as %s', (_, holder, parts, objects) => {
    const guessing = boundPolicy('p', `!${holder}.data.a.startsWith('aH')`, parts);

    expect(toldOf(beside(...guessing, ...objects), { existing: [secret({ uid: 'a' })] })).toEqual([NOT_SHOWN]);
  });
});

describe('a policy on what the cluster generates', () => {
  const job = {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: 'web' },
    spec: { template: { spec: pod({}, { restartPolicy: 'Never' }).spec } },
  };

  it.each([
    ["object.metadata.name.startsWith('web-')", []],
    ["object.metadata.name.startsWith('shop-')", ['error']],
    ["request.name.startsWith('shop-')", ['error']],
    ["object.metadata.name.startsWith('web-a')", ['warning']],
    ["object.metadata.name.matches('^web')", []],
    ['size(object.metadata.name) < 6', ['warning']],
    ["object.spec.volumes.exists(v, v.name == 'cache')", ['warning']],
  ])('says of %s on the pods of a Job: %j', (expression, expected) => {
    const told = toldOf({ 'all.yaml': [job, ...boundPolicy('p', expression, { on: { resources: ['pods'] } })] });

    expect(told.map((one) => one.split(':')[0])).toEqual(expected);
  });
});

it('only warns of what a mutating webhook at hand may add', () => {
  const rules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['configmaps'] }];
  const webhook = {
    name: 'a.b.example',
    rules,
    clientConfig: { url: 'https://a.example' },
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  };
  const mutator = {
    apiVersion: policy.apiVersion,
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: 'a' },
    webhooks: [webhook],
  };

  expect(toldOf(beside(policy, binding, mutator))).toEqual([expect.stringMatching(/^warning: no .*"a.b.example"/)]);
});

describe("a mutating policy of the input and the cluster's gate", () => {
  const owning = boundMutation('own', "Object{metadata: Object.metadata{labels: {'team': 'shop'}}}");
  const at = (version, objects = owning) =>
    objects.map((one) => ({ ...one, apiVersion: `admissionregistration.k8s.io/${version}` }));
  const findingsOf = (objects, kubernetesVersion, isOn) => {
    const featureGates = isOn === undefined ? {} : { MutatingAdmissionPolicy: isOn };
    const config = {
      kubernetesVersion,
      featureGates,
      labels: { require: [{ match: { kinds: ['ConfigMap'] }, selector: 'team' }] },
    };
    return checkLaidOut(beside(...objects), { config });
  };
  const notRun = ['labels/required'];
  const unserved = [...notRun, 'kubernetes/api-version', 'kubernetes/api-version'];

  it.each([
    ['v1alpha1', '1.31', true, unserved],
    ['v1alpha1', '1.32', true, []],
    ['v1beta1', '1.33', true, unserved],
    ['v1beta1', '1.34', true, []],
    ['v1beta1', '1.34', undefined, unserved],
    ['v1beta1', '1.37', undefined, unserved],
    ['v1', '1.37', undefined, []],
    ['v1', '1.37', false, notRun],
  ])('at %s in %s with the gate %s gives %j', (version, release, isOn, expected) => {
    expect(findingsOf(at(version), release, isOn).map(({ rule }) => rule)).toEqual(expected);
  });

  it('names the gate only where the release has the API', () => {
    expect(findingsOf(at('v1beta1'), '1.34').at(-1).message).toContain('"MutatingAdmissionPolicy: true"');
    expect(findingsOf(at('v1beta1'), '1.33').at(-1).message).not.toContain('featureGates');
  });

  it('holds a prerelease to the rules of v1', () => {
    const broken = at('v1beta1', boundMutation('own', 'Object{'));

    expect(findingsOf(broken, '1.34', true).map(({ rule }) => rule)).toEqual([...notRun, 'kubernetes/admission']);
  });
});
