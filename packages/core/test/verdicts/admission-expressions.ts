const manifest = (kind, fields) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind,
  metadata: { name: 'guard' },
  ...fields,
});
const webhook = (expression) =>
  manifest('MutatingWebhookConfiguration', {
    webhooks: [
      {
        name: 'pods.example.com',
        clientConfig: { service: { name: 'guard', namespace: 'default' } },
        sideEffects: 'None',
        admissionReviewVersions: ['v1'],
        matchConditions: [{ name: 'a', expression }],
      },
    ],
  });
const rule = { operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] };
const policy = (fields) =>
  manifest('ValidatingAdmissionPolicy', {
    spec: { matchConstraints: { resourceRules: [rule] }, validations: [{ expression: 'true' }], ...fields },
  });
const paramKind = { apiVersion: 'v1', kind: 'ConfigMap' };
const variables = (...expressions) => expressions.map((expression, index) => ({ name: `v${index}`, expression }));
const CONDITION = 'admission webhooks[0].matchConditions[0].expression';

const cameIn = (minor, expression) => [
  { name: `${expression} too soon`, until: minor - 1, build: webhook, refuses: { [CONDITION]: [expression] } },
  { name: expression, since: minor, build: webhook, accepts: [expression] },
];

const policyRows = [
  {
    name: 'a variable as it is used',
    build: ([definition, expression]) => policy({ variables: variables(definition), validations: [{ expression }] }),
    accepts: [
      ['1 > 0', 'variables.v0'],
      ['object.spec', 'variables.v0.replicas > 1'],
      ['request', 'variables.v0.anything == 1'],
      ['[request]', 'variables.v0[0].anything == 1'],
      ['object.?spec', 'variables.v0 == 1'],
    ],
    refuses: {
      'admission spec.validations[0].expression': [
        ['object.ready', 'variables.v0'],
        ['1', "variables.v0 == 'a'"],
        ["{'a': [1]}", "variables.v0.a[0] == 'a'"],
        ['1', 'variables.v1 == 1'],
      ],
      'admission spec.variables[0].expression': [
        ['1 +', 'variables.v0 == 1'],
        ['variables.v0', 'true'],
      ],
    },
  },
  {
    name: 'what each place of a policy sees',
    build: policy,
    accepts: [
      { variables: variables('1', 'variables.v0 + 1') },
      { paramKind, variables: variables('params.a'), matchConditions: [{ name: 'a', expression: 'has(params.a)' }] },
      {
        paramKind,
        variables: variables("'a'"),
        validations: [{ expression: 'params.a == 1', messageExpression: 'variables.v0 + params.a' }],
      },
    ],
    refuses: {
      'admission spec.variables[0].expression': [{ variables: variables('variables.v1', '1') }],
      'admission spec.matchConditions[0].expression': [
        { variables: variables('true'), matchConditions: [{ name: 'a', expression: 'variables.v0' }] },
      ],
      'admission spec.validations[0].expression': ['params == null', 'variables == null', '\u00a0true'].map(
        (expression) => ({ validations: [{ expression }] }),
      ),
      'admission spec.validations[0].messageExpression': [
        'object.metadata.name',
        'null',
        "authorizer.path('/').check('get').reason()",
      ].map((messageExpression) => ({ validations: [{ expression: 'true', messageExpression }] })),
    },
  },
  {
    name: "an audit annotation's value",
    build: (valueExpression) => policy({ auditAnnotations: [{ key: 'a', valueExpression }] }),
    accepts: ['null', 'string(object.a)', "authorizer.path('/').check('get').reason()"],
    refuses: { 'admission spec.auditAnnotations[0].valueExpression': ['1', 'object.a', "true ? 'a' : null"] },
  },
];

export const rows = [
  {
    name: 'a match condition',
    build: webhook,
    accepts: [
      '\u00a0true',
      'object.a.all(x, object.b.all(y, object.c.all(z, x + y == z))) && oldObject == null',
      "request.namespace != 'a' && !('b' in request.userInfo.groups) && request.userInfo.extra.a[0] == 'c'",
      "request.dryRun || request.options.a || request.requestKind.kind == request.resource.resource + 's'",
      "namespaceObject.metadata.UID == 'a' || namespaceObject.status.conditions.exists(c, c.type == 'A')",
      "authorizer.group('').resource('pods').check('get').allowed()",
      "authorizer.requestResource.subresource('scale').check('get').allowed()",
    ],
    refuses: {
      [CONDITION]: [
        'object.a ==',
        'object.ready',
        "'true'",
        'self.a == 1',
        'params.a == 1',
        "request.uid == 'a'",
        'request.name == 1',
        "namespaceObject.metadata.uid == 'a'",
        'object.a.isEmpty()',
        "object.a.matches('(')",
        'cel.bind(a, true, a)',
      ],
    },
  },
  ...cameIn(31, "isIP('::1')"),
  ...cameIn(32, "authorizer.requestResource.labelSelector('a=b').check('list').allowed()"),
  ...policyRows.map((row) => ({ since: 30, ...row })),
];
