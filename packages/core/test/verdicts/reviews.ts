const PODS = { resourceAttributes: { verb: 'get', resource: 'pods' } };
const URL = { nonResourceAttributes: {} };

const review = (kind, spec, metadata = {}) => ({
  apiVersion: `${kind === 'TokenReview' ? 'authentication' : 'authorization'}.k8s.io/v1`,
  kind,
  metadata,
  spec,
});
const withAttributes = (resourceAttributes) => review('SelfSubjectAccessReview', { resourceAttributes });
const requiring = (requirement) => ({ requirements: [{ key: 'a', operator: 'Exists', ...requirement }] });

export const rows = [
  {
    name: 'an access review',
    build: (spec) => review('SubjectAccessReview', spec),
    accepts: [
      { user: 'a', ...PODS },
      { groups: [''], ...URL },
    ],
    refuses: {
      'value spec': [{ user: 'a' }, { groups: [], ...PODS }],
      'value spec.nonResourceAttributes': [{ user: 'a', ...PODS, ...URL }],
    },
  },
  {
    name: "an access review's metadata",
    build: (metadata) => review('SelfSubjectAccessReview', PODS, metadata),
    accepts: [
      { name: '', labels: {}, finalizers: [], generation: 0 },
      {
        namespace: 'a',
        uid: 'a',
        selfLink: 'a',
        creationTimestamp: '2020-01-01T00:00:00Z',
        deletionGracePeriodSeconds: 1,
      },
    ],
    refuses: Object.fromEntries(
      Object.entries({
        name: 'a',
        generateName: 'a',
        labels: { a: 'b' },
        annotations: { a: 'b' },
        finalizers: ['a/b'],
        generation: 1,
        resourceVersion: '1',
        ownerReferences: [{ apiVersion: 'v1', kind: 'Pod', name: 'a', uid: 'a' }],
      }).map(([field, value]) => [`value metadata.${field}`, [{ [field]: value }]]),
    ),
  },
  {
    name: 'a review of one namespace',
    build: (spec) => review('LocalSubjectAccessReview', { user: 'a', ...spec }, { namespace: 'default' }),
    accepts: [{ resourceAttributes: { namespace: 'default' } }],
    refuses: {
      'value spec.resourceAttributes.namespace': [PODS, { resourceAttributes: { namespace: 'other' } }],
      'value spec.nonResourceAttributes': [URL],
    },
  },
  {
    name: 'selectors, while dropped',
    since: 31,
    until: 31,
    build: withAttributes,
    accepts: [{ fieldSelector: {}, labelSelector: {} }],
  },
  {
    name: 'a field selector',
    since: 32,
    build: (fieldSelector) => withAttributes({ fieldSelector }),
    accepts: [{ rawSelector: '!!' }, requiring({ key: 'a b', operator: 'Near', values: ['c d'] })],
    refuses: {
      'selector spec.resourceAttributes.fieldSelector': [{}],
      'selector spec.resourceAttributes.fieldSelector.rawSelector': [{ rawSelector: 'a=b', ...requiring() }],
      'selector spec.resourceAttributes.fieldSelector.requirements[0].key': [requiring({ key: '' })],
      'selector spec.resourceAttributes.fieldSelector.requirements[0].values': [
        requiring({ operator: 'In' }),
        requiring({ values: ['a'] }),
      ],
    },
  },
  {
    name: 'a label selector',
    since: 32,
    build: (requirement) => withAttributes({ labelSelector: requiring(requirement) }),
    accepts: [{ operator: 'Near' }],
    refuses: {
      'selector spec.resourceAttributes.labelSelector.requirements[0].key': [{ key: 'a b' }],
      'selector spec.resourceAttributes.labelSelector.requirements[0].values[0]': [
        { operator: 'NotIn', values: ['a b'] },
      ],
    },
  },
  {
    name: 'a rules review',
    build: (namespace) => review('SelfSubjectRulesReview', { namespace }, { name: 'A b' }),
    accepts: ['A b'],
    refuses: { 'value spec.namespace': [''] },
  },
  {
    name: 'a token review',
    build: (token) => review('TokenReview', { token }, { name: 'A b' }),
    accepts: ['a'],
    refuses: { 'value spec.token': [''] },
  },
];
