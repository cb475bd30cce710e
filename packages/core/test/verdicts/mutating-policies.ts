const manifest = (kind, spec, name = 'tuner') => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind,
  metadata: { name },
  spec,
});
const rule = (...operations) => ({
  operations,
  apiGroups: ['unserved.example.com'],
  apiVersions: ['v1'],
  resources: ['things'],
});
const applying = (expression) => ({ patchType: 'ApplyConfiguration', applyConfiguration: { expression } });
const patching = (expression) => ({ patchType: 'JSONPatch', jsonPatch: { expression } });
const policy = (fields, name) =>
  manifest(
    'MutatingAdmissionPolicy',
    {
      matchConstraints: { resourceRules: [rule('CREATE')] },
      mutations: [applying('Object{}')],
      reinvocationPolicy: 'Never',
      ...fields,
    },
    name,
  );
const binding = (fields, name) => manifest('MutatingAdmissionPolicyBinding', { policyName: 'tuner', ...fields }, name);
const at = (prefix, faults) =>
  Object.fromEntries(Object.entries(faults).map(([field, values]) => [`admission ${prefix}${field}`, values]));
const variable = (expression) => ({ variables: [{ name: 'a', expression }] });
const condition = (expression) => ({ matchConditions: [{ name: 'a', expression }] });
const paramKind = { apiVersion: 'v1', kind: 'ConfigMap' };
const REMOVAL = "JSONPatch{op: 'remove', path: '/a'}";

const STATIC = 'tuner.static.k8s.io';
const NAMED = {
  MutatingAdmissionPolicy: (name) => policy({}, name),
  MutatingAdmissionPolicyBinding: (name) => binding({}, name),
  MutatingWebhookConfiguration: (name) => manifest('MutatingWebhookConfiguration', undefined, name),
  ValidatingWebhookConfiguration: (name) => manifest('ValidatingWebhookConfiguration', undefined, name),
  ValidatingAdmissionPolicy: (name) =>
    manifest(
      'ValidatingAdmissionPolicy',
      { matchConstraints: { resourceRules: [rule('CREATE')] }, validations: [{ expression: 'true' }] },
      name,
    ),
  ValidatingAdmissionPolicyBinding: (name) =>
    manifest('ValidatingAdmissionPolicyBinding', { policyName: 'guard', validationActions: ['Deny'] }, name),
};
const staticName = { name: 'a static name', build: (kind) => NAMED[kind](STATIC) };
const refusedName = { ...staticName, refuses: { 'admission metadata.name': Object.keys(NAMED) } };

export const rows = [
  {
    name: 'a policy',
    build: policy,
    accepts: [
      {},
      { reinvocationPolicy: 'IfNeeded' },
      {
        matchConstraints: {
          resourceRules: [rule('*'), rule('UPDATE', 'CONNECT')],
          excludeResourceRules: [rule('DELETE')],
        },
      },
    ],
    fills: { 'spec.failurePolicy': 'Fail', 'spec.matchConstraints.matchPolicy': 'Equivalent' },
    refuses: at('spec.', {
      failurePolicy: [{ failurePolicy: '' }, { failurePolicy: 'Deny' }],
      reinvocationPolicy: [{ reinvocationPolicy: null }, { reinvocationPolicy: 'Always' }],
      'paramKind.kind': [{ paramKind: { apiVersion: 'v1' } }],
      matchConstraints: [{ matchConstraints: null }],
      'matchConstraints.resourceRules': [{ matchConstraints: {} }],
      'matchConstraints.resourceRules[0].operations[1]': [
        { matchConstraints: { resourceRules: [rule('CREATE', 'DELETE')] } },
      ],
      'variables[0].name': [{ variables: [{ name: 'a-b', expression: '1' }] }],
      mutations: [{ mutations: [] }],
    }),
  },
  {
    name: 'a mutation',
    build: (mutation) => policy({ mutations: [mutation] }),
    refuses: at('spec.mutations[0].', {
      patchType: [{}, { ...applying('('), patchType: 'Merge' }],
      applyConfiguration: [
        { patchType: 'ApplyConfiguration' },
        { ...patching(`[${REMOVAL}]`), applyConfiguration: {} },
      ],
      jsonPatch: [{ patchType: 'JSONPatch' }, { ...applying('Object{}'), jsonPatch: {} }],
    }),
  },
  {
    name: 'an apply configuration',
    build: (expression) => policy({ ...variable("{'a': 'b'}"), mutations: [applying(expression)] }),
    accepts: [
      '\u0085.Object{a: 1, a: null,}\n',
      "Object{metadata: Object.metadata{namespace: 'a', labels: variables.a}}",
      'Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name})}}',
      'Object{spec: Object.no.such.path{?a: object.?b, ?c: object.c}}',
      "has(object.a) ? Object{a: jsonpatch.escapeKey('a/b')} : Object{}",
      'Object{a: Object{b: 1}.b, c: has(Object.a{}.b), d: Object{} == null}',
      '[Object{}][0]',
      'object.?a.optMap(a, Object{a: a}).orValue(Object{})',
      `Object{a: [${REMOVAL}], b: authorizer.path('/').check('get').allowed(), c: [2, 1].sort()}`,
    ],
    refuses: at('spec.mutations[0].applyConfiguration.', {
      expression: [
        '',
        ' ',
        'object',
        'null',
        'dyn(Object{})',
        "{'a': 1}",
        'Object.spec{}',
        '[Object{}]',
        'Object',
        'Objects{}',
        'Pod{}',
        "Object{'a': 1}",
        'Object{a.b: 1}',
        'Object{in: 1}',
        'Object{a: Object.spec}',
        'Object{?a: 1}',
        "Object{a: {'b': 1, 'c': 'd'}}",
        'Object{a: [Object.a{}, Object.b{}]}',
        'Object{a: params.a}',
        'Object{a: variables.b}',
        'true ? Object{} : Object.spec{}',
        'true ? Object{} : object',
      ],
    }),
  },
  {
    name: 'a JSON patch',
    build: (expression) => policy({ paramKind, mutations: [patching(expression)] }),
    accepts: [
      `[${REMOVAL}, JSONPatch{}]`,
      "[JSONPatch{op: 'add', path: '/a/' + jsonpatch.escapeKey(params.key), value: Object.a{b: [1]}}]",
      "[JSONPatch{op: 'no such', from: object.a, ?path: object.?b, value: null}]",
      `has(object.a) ? [${REMOVAL}] : []`,
      `object.items.map(item, ${REMOVAL}) + [${REMOVAL}]`,
      `[JSONPatch{op: ${REMOVAL}.op, value: variables}]`,
      '[JSONPatch{unknown: object.a, value: has(JSONPatch{}.unknown)}]',
    ],
    refuses: at('spec.mutations[0].jsonPatch.', {
      expression: [
        '[]',
        REMOVAL,
        'object.patches',
        `[dyn(${REMOVAL})]`,
        '[Object{}]',
        "[{'op': 'remove', 'path': '/a'}]",
        '[JSONPatch{op: 1}]',
        '[JSONPatch{path: null}]',
        "[JSONPatch{operation: 'add'}]",
        '[JSONPatch{unknown: null}]',
        '[JSONPatch{?unknown: optional.none()}]',
        '[JSONPatch{value: JSONPatch{}.unknown}]',
        '[JSONPatch.a{}]',
        '[JSONPatch{path: jsonpatch.escapeKey(1)}]',
        "[JSONPatch{path: jsonpatch.escape('a')}]",
        `[${REMOVAL}, object.a]`,
      ],
    }),
  },
  {
    name: 'what conditions and variables can see',
    build: policy,
    accepts: [{ paramKind, ...condition('params.a == 1'), ...variable('params.a') }, variable('variables')],
    refuses: at('spec.', {
      'matchConditions[0].expression': [
        condition('params.a == 1'),
        condition('Object{} == object'),
        { ...variable('true'), ...condition('variables.a') },
      ],
      'variables[0].expression': [variable('Object{}'), variable(`[${REMOVAL}]`), variable("jsonpatch.escapeKey('a')")],
    }),
  },
  {
    name: 'an update of a policy',
    old: policy({}, 'stored'),
    build: (fields) => policy(fields, 'stored'),
    accepts: [{ mutations: [patching(`[${REMOVAL}]`)], failurePolicy: 'Ignore' }],
    refuses: at('spec.mutations[0].', { 'jsonPatch.expression': [{ mutations: [patching('Object{}')] }] }),
  },
  {
    name: 'a binding',
    build: binding,
    accepts: [
      {},
      { paramRef: { name: 'a', parameterNotFoundAction: 'Deny' } },
      { matchResources: { resourceRules: [rule('*')], excludeResourceRules: [rule('DELETE')] } },
    ],
    refuses: at('spec.', {
      policyName: [{ policyName: '' }, { policyName: 'Tuner' }],
      'paramRef.parameterNotFoundAction': [{ paramRef: { name: 'a' } }],
      'matchResources.resourceRules[0].operations[0]': [{ matchResources: { resourceRules: [rule('DELETE')] } }],
    }),
  },
  { ...staticName, since: 30, until: 35, accepts: ['ValidatingWebhookConfiguration', 'ValidatingAdmissionPolicy'] },
  { ...staticName, until: 36, warns: { 'dubious metadata.name': Object.keys(NAMED) } },
  { ...refusedName, until: 36, gates: { ManifestBasedAdmissionControlConfig: true } },
  { ...refusedName, since: 37 },
  {
    name: 'a name like a static one',
    build: NAMED.MutatingAdmissionPolicy,
    accepts: ['static.k8s.io', 'a-static.k8s.io'],
  },
].map((row) => ({ since: 36, ...row }));
