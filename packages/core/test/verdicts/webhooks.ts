// A stored configuration has no rules, so that the server never calls it.
const configuration = (webhooks, { kind = 'Validating', name = 'guard' } = {}) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: `${kind}WebhookConfiguration`,
  metadata: { name },
  webhooks,
});
const service = { name: 'guard', namespace: 'default' };
const hook = (fields) => ({
  name: 'pods.example.com',
  clientConfig: { service },
  sideEffects: 'None',
  admissionReviewVersions: ['v1'],
  ...fields,
});
const withHook = (fields) => configuration([hook(fields)]);
const rule = { operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] };
const withRule = (fields) => withHook({ rules: [{ ...rule, ...fields }] });
const reviewing = (resources) => withRule({ apiGroups: ['authentication.k8s.io'], resources });
const conditions = (count) => Array.from({ length: count }, (_, index) => ({ name: `c${index}`, expression: 'true' }));
const withHost = (host) => withHook({ clientConfig: { url: `https://${host}/` } });
const URL_FAULT = 'admission webhooks[0].clientConfig.url';
const NO_ADDRESSES = ['[hook]', '[10.0.0.1]', '[::1%25]', 'hook['];
const at = (prefix, faults) =>
  Object.fromEntries(Object.entries(faults).map(([field, values]) => [`admission ${prefix}${field}`, values]));

export const rows = [
  {
    name: 'defaults',
    build: (kind) => configuration([hook({ rules: [rule] })], { kind }),
    accepts: ['Validating', 'Mutating'],
    fills: {
      'webhooks[0].failurePolicy': 'Fail',
      'webhooks[0].matchPolicy': 'Equivalent',
      'webhooks[0].timeoutSeconds': 10,
      'webhooks[0].namespaceSelector': {},
      'webhooks[0].objectSelector': {},
      'webhooks[0].rules[0].scope': '*',
      'webhooks[0].clientConfig.service.port': 443,
    },
  },
  {
    name: 'reinvocation',
    build: (reinvocationPolicy) => configuration([hook({ reinvocationPolicy })], { kind: 'Mutating' }),
    accepts: [undefined, 'Never'],
    fills: { 'webhooks[0].reinvocationPolicy': 'Never' },
    refuses: { 'admission webhooks[0].reinvocationPolicy': ['', 'Always'] },
  },
  {
    name: 'the list',
    build: configuration,
    accepts: [undefined, [hook(), hook({ name: 'a.b.c' })]],
    refuses: { 'admission webhooks[1].name': [[hook(), hook()]] },
  },
  {
    name: 'settings',
    build: withHook,
    accepts: [
      { failurePolicy: 'Ignore', matchPolicy: 'Exact', sideEffects: 'NoneOnDryRun', timeoutSeconds: 30 },
      { admissionReviewVersions: ['v9', 'v1beta1'], timeoutSeconds: 1 },
      { matchConditions: conditions(64) },
    ],
    refuses: {
      ...at('webhooks[0].', {
        name: [{ name: '' }, { name: 'example.com' }, { name: 'Pods.example.com' }],
        failurePolicy: [{ failurePolicy: '' }],
        matchPolicy: [{ matchPolicy: 'exact' }],
        sideEffects: [{ sideEffects: null }, { sideEffects: 'Some' }],
        timeoutSeconds: [{ timeoutSeconds: 0 }, { timeoutSeconds: 31 }],
        admissionReviewVersions: [{ admissionReviewVersions: [] }, { admissionReviewVersions: ['v2'] }],
        'admissionReviewVersions[1]': [
          { admissionReviewVersions: ['v1', 'v1'] },
          { admissionReviewVersions: ['v1', '1'] },
        ],
        matchConditions: [{ matchConditions: conditions(65) }],
        'matchConditions[0].name': ['', 'a b'].map((name) => ({ matchConditions: [{ name, expression: 'true' }] })),
        'matchConditions[0].expression': ['', ' \n'].map((expression) => ({
          matchConditions: [{ name: 'a', expression }],
        })),
        'matchConditions[1].name': [{ matchConditions: [...conditions(1), ...conditions(1)] }],
      }),
      'selector webhooks[0].objectSelector.matchLabels': [{ objectSelector: { matchLabels: { a: 'b c' } } }],
      'selector webhooks[0].namespaceSelector.matchExpressions[0].values[0]': [
        { namespaceSelector: { matchExpressions: [{ key: 'a', operator: 'In', values: ['b c'] }] } },
      ],
    },
  },
  {
    name: 'a URL',
    build: (url) => withHook({ clientConfig: { url } }),
    accepts: [
      'https://hook.example.com',
      'HTTPS://Hook_1:99999/a b/%41',
      'https://hook:/?',
      'https://hook#',
      'https://:443',
      'https://bücher.example/%c3',
      'https://%c3%bc.example',
      'https://<hook>',
      'https://[::1]:8443/',
      'https://[fe80::1%25en%200]',
    ],
    refuses: {
      'admission webhooks[0].clientConfig.url': [
        '',
        'http://hook',
        'hook.example.com',
        ' https://hook',
        'https:hook',
        'https:///path',
        'https://@hook',
        'https://me:secret@hook',
        'https://hook?a',
        'https://hook??',
        'https://hook/#a',
        'https://hook/\n',
        'https://hook/%zz',
        'https://hook:port',
        'https://my hook',
        'https://{host}/',
        'https://hook\\path',
        'https://%41',
        'https://[::1',
        'https://[::1]8443',
        'https://[fe80::1%en0]',
        'https://[fe80::1%25%2f]',
      ],
    },
  },
  {
    name: 'brackets in a URL, before 1.34',
    until: 33,
    build: withHost,
    accepts: NO_ADDRESSES,
    refuses: { [URL_FAULT]: ['hook[::1]'] },
  },
  {
    name: 'brackets in a URL',
    since: 34,
    build: withHost,
    accepts: ['[::ffff:10.0.0.1]'],
    refuses: { [URL_FAULT]: NO_ADDRESSES },
  },
  { name: 'a name before brackets', since: 34, until: 34, build: withHost, accepts: ['hook[::1]'] },
  { name: 'a name before brackets', since: 35, build: withHost, refuses: { [URL_FAULT]: ['hook[::1]', '[[::1]'] } },
  { name: 'colons in a host', until: 35, build: withHost, accepts: ['a:b:1', '::1'] },
  { name: 'colons in a host', since: 36, build: withHost, refuses: { [URL_FAULT]: ['a:b:1', '::1', 'a:1:'] } },
  {
    name: 'URL or service',
    build: (clientConfig) => withHook({ clientConfig }),
    refuses: at('webhooks[0].clientConfig', {
      '': [undefined, { caBundle: 'YQ==' }],
      '.service': [{ service, url: 'https://hook' }],
    }),
  },
  {
    name: 'a service',
    build: (fields) => withHook({ clientConfig: { service: { ...service, ...fields } } }),
    accepts: [{ name: 'Any Name', port: 65535 }, ...['', '/', '/a.b/c-d/'].map((path) => ({ path }))],
    refuses: at('webhooks[0].clientConfig.service.', {
      name: [{ name: '' }],
      namespace: [{ namespace: '' }],
      port: [{ port: 0 }, { port: 65536 }],
      path: ['check', '//', '/a//b', '/a//', '/Check', '/a_b', '/a?b'].map((path) => ({ path })),
    }),
  },
  {
    name: 'a rule',
    build: withRule,
    accepts: [
      { operations: ['*'], apiGroups: ['*'], apiVersions: ['*'], scope: 'Cluster' },
      { operations: ['CONNECT', 'DELETE', 'UPDATE', 'UPDATE'], apiGroups: ['', 'Any Group'], scope: 'Namespaced' },
    ],
    refuses: at('webhooks[0].rules[0].', {
      operations: [{ operations: [] }, { operations: ['*', 'CREATE'] }],
      'operations[0]': [{ operations: ['PATCH'] }],
      apiGroups: [{ apiGroups: null }, { apiGroups: ['*', '*'] }],
      apiVersions: [{ apiVersions: [] }, { apiVersions: ['v1', '*'] }],
      'apiVersions[0]': [{ apiVersions: [''] }],
      scope: [{ scope: '' }, { scope: 'Namespace' }],
    }),
  },
  {
    name: "a rule's resources",
    build: (resources) => withRule({ resources }),
    accepts: [['*/*'], ['*', 'pods/log'], ['pods', '*'], ['*', '*'], ['pods/log', 'pods/*', '*/log'], ['a/b', 'a/b']],
    refuses: at('webhooks[0].rules[0].resources', {
      '': [[], ['pods', '*/*'], ['*', 'pods'], ['*', 'pods', 'pods/log']],
      '[1]': [
        ['*', ''],
        ['pods/*', 'pods/log'],
        ['*/log', 'pods/log'],
        ['pods/*', 'pods/*'],
      ],
    }),
  },
  { name: 'a rule for reviews', until: 36, build: reviewing, accepts: [['tokenreviews']] },
  {
    name: 'a rule for reviews',
    since: 37,
    build: reviewing,
    accepts: [['*'], ['tokenreviews', '*'], ['subjectaccessreviews']],
    warns: { 'dubious webhooks[0].rules[0]': [['tokenreviews'], ['pods', 'selfsubjectreviews']] },
  },
  {
    name: 'an update',
    old: configuration([hook({ matchConditions: conditions(1) })], { name: 'stored' }),
    build: (fields) => configuration([hook(fields)], { name: 'stored' }),
    accepts: [{ name: 'other.example.com' }, { matchConditions: conditions(1), timeoutSeconds: 5 }],
    refuses: at('webhooks[0].', {
      sideEffects: [{ sideEffects: 'Unknown' }],
      admissionReviewVersions: [{ admissionReviewVersions: ['v2'] }],
      'matchConditions[0].expression': [{ matchConditions: [{ name: 'c0', expression: ' ' }] }],
    }),
  },
];
