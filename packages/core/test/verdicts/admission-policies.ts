const manifest = (kind, spec) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind,
  metadata: { name: 'guard' },
  spec,
});
const rule = { operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] };
const policy = (fields) =>
  manifest('ValidatingAdmissionPolicy', {
    matchConstraints: { resourceRules: [rule] },
    validations: [{ expression: 'true' }],
    ...fields,
  });
const binding = (fields) =>
  manifest('ValidatingAdmissionPolicyBinding', { policyName: 'guard', validationActions: ['Deny'], ...fields });
const audits = (count) => Array.from({ length: count }, (_, index) => ({ key: `k${index}`, valueExpression: "'a'" }));
const quoted = (length) => `'${'a'.repeat(length - 2)}'`;
const at = (prefix, faults) =>
  Object.fromEntries(Object.entries(faults).map(([field, values]) => [`admission ${prefix}${field}`, values]));

export const rows = [
  {
    name: 'a policy',
    build: policy,
    accepts: [{}, { validations: [], auditAnnotations: audits(20) }],
    fills: {
      'spec.failurePolicy': 'Fail',
      'spec.matchConstraints': {
        matchPolicy: 'Equivalent',
        namespaceSelector: {},
        objectSelector: {},
        resourceRules: [{ ...rule, scope: '*' }],
      },
    },
    refuses: at('spec.', {
      failurePolicy: [{ failurePolicy: 'Deny' }],
      matchConstraints: [{ matchConstraints: null }],
      'matchConstraints.resourceRules': [{ matchConstraints: { excludeResourceRules: [rule] } }],
      'matchConstraints.resourceRules[0].operations': [
        { matchConstraints: { resourceRules: [{ ...rule, operations: [] }] } },
      ],
      'matchConditions[0].name': [{ matchConditions: [{ expression: 'true' }] }],
      validations: [{ validations: [] }],
      auditAnnotations: [{ auditAnnotations: audits(21) }],
      'auditAnnotations[1].key': [{ auditAnnotations: [...audits(1), ...audits(1)] }],
    }),
  },
  {
    name: 'the kind of the parameters',
    build: (fields) => policy({ paramKind: { apiVersion: 'v1', kind: 'ConfigMap', ...fields } }),
    accepts: [{}, { apiVersion: '/v1' }, { apiVersion: 'example.com/v1alpha1', kind: 'my-Kind' }],
    refuses: at('spec.paramKind.', {
      apiVersion: ['', '/', 'a/', 'a/b/c', 'A/v1', 'a/1', 'example.com'].map((apiVersion) => ({ apiVersion })),
      kind: [{ kind: '' }, { kind: 'Config Map' }, { kind: '1Map' }],
    }),
  },
  {
    name: 'a variable',
    build: (fields) => policy({ variables: [{ name: 'a', expression: '1', ...fields }] }),
    accepts: [{ name: '_Name1' }, { name: 'object' }],
    refuses: at('spec.variables[0].', {
      name: ['', ' ', '1a', 'a-b', 'namespace', 'true'].map((name) => ({ name })),
      expression: [{ expression: '' }, { expression: '\t' }],
    }),
  },
  {
    name: 'a validation',
    build: (fields) => policy({ validations: [{ expression: 'true', ...fields }] }),
    accepts: [
      { message: '\nno\n', reason: 'RequestEntityTooLarge' },
      { expression: 'true ||\nfalse', message: '' },
    ],
    refuses: at('spec.validations[0].', {
      expression: [{ expression: '' }, { expression: ' ' }],
      message: [{ message: ' ' }, { message: '\u0085' }, { message: 'a\nb' }, { message: 'a\rb' }],
      messageExpression: [{ messageExpression: ' ' }],
      reason: [{ reason: '' }, { reason: 'Unauthorized' }],
    }),
  },
  {
    name: 'an audit annotation',
    build: (fields) => policy({ auditAnnotations: [{ ...audits(1)[0], ...fields }] }),
    accepts: [{ key: 'A_b.c' }, { valueExpression: ` ${quoted(5120)} ` }],
    refuses: at('spec.auditAnnotations[0].', {
      key: ['', 'a/b', '-a', 'a'.repeat(64)].map((key) => ({ key })),
      valueExpression: ['', ' ', quoted(5121)].map((valueExpression) => ({ valueExpression })),
    }),
  },
  {
    name: 'a binding',
    build: binding,
    accepts: [{}, { validationActions: ['Warn', 'Audit'] }, { matchResources: {} }],
    refuses: at('spec.', {
      policyName: [{ policyName: '' }, { policyName: 'Guard' }],
      validationActions: [{ validationActions: [] }, { validationActions: ['Deny', 'Warn'] }],
      'validationActions[1]': [{ validationActions: ['Deny', 'Deny'] }, { validationActions: ['Deny', 'Log'] }],
    }),
  },
  {
    name: "a binding's resources",
    build: (matchResources) => binding({ matchResources }),
    accepts: [{ matchPolicy: 'Exact', resourceRules: [{ ...rule, resourceNames: ['', 'Any Name'] }] }],
    refuses: {
      ...at('spec.matchResources.', {
        matchPolicy: [{ matchPolicy: '' }],
        'excludeResourceRules[0].resourceNames[1]': ['a', '..', 'a/b'].map((name) => ({
          excludeResourceRules: [{ ...rule, resourceNames: ['a', name] }],
        })),
      }),
      'selector spec.matchResources.objectSelector.matchLabels': [{ objectSelector: { matchLabels: { a: '-' } } }],
    },
  },
  {
    name: "a binding's parameters",
    build: (fields) => binding({ paramRef: { parameterNotFoundAction: 'Deny', ...fields } }),
    accepts: [
      { name: 'Any Name', namespace: 'Any/Namespace' },
      { selector: {}, parameterNotFoundAction: 'Allow' },
    ],
    refuses: {
      ...at('spec.paramRef', {
        '': [{}],
        '.name': [{ name: 'a%' }],
        '.selector': [{ name: 'a', selector: {} }],
        '.parameterNotFoundAction': [null, 'Warn'].map((action) => ({ name: 'a', parameterNotFoundAction: action })),
      }),
      'selector spec.paramRef.selector.matchLabels': [{ selector: { matchLabels: { a: '-' } } }],
    },
  },
].map((row) => ({ since: 30, ...row }));
