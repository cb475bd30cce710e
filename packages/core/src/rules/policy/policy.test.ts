// What only Keelguard does with a policy. The CLI's tests compare its verdicts with the API server's.

import { boundPolicy } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import { configMap, crd, findingsOf, pod, widget } from '../../../test/support.js';
import { judge } from '../../engine/judge.js';
import { ServerRules } from '../../engine/server-rules.js';
import { identityOf } from '../../object/identity.js';
import { matchesKind } from '../../object/rule.js';
import { toInput } from '../../workflows/library-input.js';

const toldOf = (object, policies, options = {}) =>
  findingsOf(object, { policies, ...options }).map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`);
const MAY = "authorizer.group('').resource('pods').check('create').allowed()";
const IS_ADMIN = "request.userInfo.username == 'admin'";
const IN_LIVE = { binding: { matchResources: { namespaceSelector: { matchLabels: { stage: 'live' } } } } };
const namespace = (stage) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', labels: { stage } } });
const settings = configMap('settings', { namespace: 'shop' });

describe('a policy that needs what a file does not tell', () => {
  const service = (spec) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'a' },
    spec: { ports: [{ port: 80 }], ...spec },
  });
  const template = { spec: pod({}, { restartPolicy: 'Never' }).spec };
  const job = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'a' }, spec: { template } };

  it.each([
    ['object.spec.ports[0].nodePort >= 30000', service({ type: 'NodePort' }), ['warning']],
    ['object.spec.ports[0].nodePort >= 30000', service({}), ['error']],
    [
      'object.spec.healthCheckNodePort > 0',
      service({ type: 'LoadBalancer', externalTrafficPolicy: 'Local' }),
      ['warning'],
    ],
    ['size(object.spec.ipFamilies) > 0', service({ clusterIP: 'None' }), ['warning']],
    ["object.spec.template.metadata.labels['job-name'] == 'a'", job, []],
    ['object.spec.selector.matchLabels.all(k, k in object.spec.template.metadata.labels)', job, []],
    ["'team' in object.spec.template.metadata.labels", job, ['error']],
  ])('knows what the server fills in for %s', (expression, object, expected) => {
    const on = { apiGroups: ['*'], resources: ['services', 'jobs'] };

    expect(
      findingsOf(object, { policies: boundPolicy('p', expression, { on }) }).map(({ severity }) => severity),
    ).toEqual(expected);
  });

  it.each([
    ['the authorizer', MAY, {}, 'validations[0] was not evaluated, since it asks the authorizer'],
    ['the user', IS_ADMIN, {}, 'validations[0] was not evaluated, since it reads the user'],
    ['the user, under failurePolicy Ignore', IS_ADMIN, { spec: { failurePolicy: 'Ignore' } }, 'it reads the user'],
    [
      'the user in a variable',
      'variables.isAdmin',
      { spec: { variables: [{ name: 'isAdmin', expression: IS_ADMIN }] } },
      'it reads the user',
    ],
    [
      'the user in a match condition',
      'false',
      { spec: { matchConditions: [{ name: 'others', expression: `!(${IS_ADMIN})` }] } },
      '(not certain: matchConditions[0] was not evaluated, since it reads the user',
    ],
    ['a uid', "object.metadata.uid == ''", {}, 'it reads uid, which the server fills in'],
    ['the Namespace', "namespaceObject.metadata.labels.stage == 'lab'", {}, 'the Namespace shop is not at hand'],
    ["the Namespace's labels", 'false', IN_LIVE, 'the Namespace shop is not at hand, so its labels may exempt'],
  ])('warns of %s, even if the config makes the rule an error', (_, expression, parts, why) => {
    const config = { rules: { 'policy/p': 'error' } };

    expect(findingsOf(settings, { policies: boundPolicy('p', expression, parts), config })).toMatchObject([
      { severity: 'warning', rule: 'policy/p', message: expect.stringContaining(why) },
    ]);
  });

  it.each([
    ['true whoever asks', `${MAY} || ${IS_ADMIN} || object.kind == 'ConfigMap'`, {}, []],
    ['false whoever asks', `${MAY} && object.kind == 'Pod'`, {}, ['error']],
    ['true in any Namespace', 'true', IN_LIVE, []],
    ["false by its Namespace's name", "namespaceObject.metadata.name != 'shop'", {}, ['error']],
    ["true by its Namespace's name", "namespaceObject.metadata.name == 'shop'", {}, []],
    [
      'false by the label of that name',
      "namespaceObject.metadata.labels['kubernetes.io/metadata.name'] == 'a'",
      {},
      ['error'],
    ],
    ['open for another label', "'stage' in namespaceObject.metadata.labels", {}, ['warning']],
    ['open for the count of labels', 'size(namespaceObject.metadata.labels) > 1', {}, ['warning']],
    ['true whatever the labels', 'namespaceObject.metadata.labels.all(key, key == "a") || true', {}, []],
  ])('decides what is %s', (_, expression, parts, expected) => {
    const findings = findingsOf(settings, { policies: boundPolicy('p', expression, parts) });

    expect(findings.map(({ severity }) => severity)).toEqual(expected);
  });

  it.each([
    ['live', ['error policy/p: this does not hold: false']],
    ['lab', []],
  ])('takes a Namespace labelled %s from the input, the inventory or its own files', (stage, expected) => {
    const policies = boundPolicy('p', 'false', IN_LIVE);

    expect(toldOf([settings, namespace(stage)], policies)).toEqual(expected);
    expect(toldOf(settings, policies, { existing: namespace(stage) })).toEqual(expected);
    expect(toldOf(settings, [...policies, namespace(stage)])).toEqual(expected);
  });

  it.each([
    [{ strategy: 'None' }, /^error policy\/p: this does not hold: false$/],
    [{ strategy: 'Webhook' }, /^warning .*the policy is for v2, to which only the server can convert/],
  ])('judges another version of a kind with the conversion %j', (conversion, expected) => {
    const crds = crd({ type: 'object' });
    crds.spec.versions.push({ ...crds.spec.versions[0], name: 'v2', storage: false });
    const webhook = { clientConfig: { url: 'https://convert.example' }, conversionReviewVersions: ['v1'] };
    crds.spec.conversion = conversion.strategy === 'None' ? conversion : { ...conversion, webhook };
    const on = { apiGroups: ['example.com'], apiVersions: ['v2'], resources: ['widgets'] };

    expect(toldOf(widget({}), boundPolicy('p', 'false', { on }), { crds })).toEqual([expect.stringMatching(expected)]);
  });
});

describe('a policy in a server', () => {
  const rulesOn = (on) => new ServerRules(toInput([], { policies: boundPolicy('p', 'false', { on }) }).config);

  it.each([
    [['*'], ['ConfigMap']],
    [['secrets'], ['Secret']],
  ])('with the resources %j covers %j', (resources, expected) => {
    const { checked } = rulesOn({ apiGroups: ['*'], resources }).needs;
    const types = [
      { group: '', kind: 'ConfigMap', plural: 'configmaps' },
      { group: '', kind: 'Secret', plural: 'secrets' },
      { group: '', kind: 'Event', plural: 'events' },
      { group: 'coordination.k8s.io', kind: 'Lease', plural: 'leases' },
    ];

    expect(types.filter((type) => matchesKind(checked, type)).map(({ kind }) => kind)).toEqual(expected);
  });

  it.each([
    ['CREATE', 1],
    ['UPDATE', 0],
    ['DELETE', 0],
  ])('for %s finds %i faults in a stored object', (operation, expected) => {
    const rules = rulesOn({ operations: [operation] });

    const { questions } = judge(rules, { from: 'server', object: settings, id: identityOf(settings) });

    expect(questions.flatMap(({ rule, question }) => rule.across.answer(question))).toHaveLength(expected);
  });
});

describe("a Secret's values", () => {
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'login', namespace: 'shop', annotations: { applied: '{"pin":"swordfish"}' } },
    stringData: { pin: 'swordfish\n' },
  };
  const on = { resources: ['secrets'] };
  const saying = (messageExpression) => ({ expression: 'false', message: 'plain', messageExpression });

  it.each([
    "'it is ' + object.data.pin",
    'object.data.pin.substring(0, 6)',
    'object.data.pin.upperAscii()',
    'variables.pin',
    "object.data.map(key, object.data[key]).join(',')",
    "'%s'.format([object.data])",
    "'%s'.format([object])",
    'string(object.metadata.annotations.applied)',
    'oldObject.data.pin.substring(1)',
  ])('stay out of the message %s', (expression) => {
    const spec = { variables: [{ name: 'pin', expression: 'object.data.pin.substring(2)' }] };

    expect(toldOf(secret, boundPolicy('p', saying(expression), { on, spec }), { existing: secret })).toEqual([
      'error policy/p: plain',
    ]);
  });

  it('stay out of the message when the Secret is a parameter', () => {
    const spec = { paramKind: { apiVersion: 'v1', kind: 'Secret' } };
    const binding = { paramRef: { name: 'login', parameterNotFoundAction: 'Deny' } };

    expect(
      toldOf(settings, boundPolicy('p', saying('string(params.data.pin)'), { spec, binding }), { existing: secret }),
    ).toEqual(['error policy/p: plain']);
  });

  it.each([
    ['a validation', "{'a': true}[object.data.pin]", {}],
    ['a match condition', 'true', { matchConditions: [{ name: 'a', expression: "{'a': true}[object.data.pin]" }] }],
    ['an annotation', 'true', { auditAnnotations: [{ key: 'a', valueExpression: "{'a': 'b'}[object.data.pin]" }] }],
  ])('stay out of the reason why %s fails', (_, expression, spec) => {
    const [told] = toldOf(secret, boundPolicy('p', expression, { on, spec }));

    expect(told).toMatch(/^error policy\/p: .* fails, since a Secret's value does not fit it/);
  });

  it('do not keep its name, its keys or a harmless reason from being told', () => {
    const named = saying("object.metadata.name + ' has ' + object.data.map(key, key).join(',')");

    expect(toldOf(secret, boundPolicy('p', named, { on }))).toEqual(['error policy/p: login has pin']);
    expect(toldOf(secret, boundPolicy('p', "object.data.user == ''", { on }))).toEqual([
      expect.stringMatching(/fails, since .*"user"/),
    ]);
  });
});
