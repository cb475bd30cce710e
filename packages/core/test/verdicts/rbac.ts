const GROUP = 'rbac.authorization.k8s.io';
const PODS = { verbs: ['get'], apiGroups: [''], resources: ['pods'] };
const URLS = { verbs: ['get'], nonResourceURLs: ['/healthz'] };
const VIEW = { kind: 'ClusterRole', name: 'view' };
const ACCOUNT = { kind: 'ServiceAccount', name: 'web' };

const manifest = (kind, fields, name = 'web') => ({ apiVersion: `${GROUP}/v1`, kind, metadata: { name }, ...fields });

export const rows = [
  {
    name: "a Role's rule",
    build: (rule) => manifest('Role', { rules: [rule] }),
    accepts: [PODS, { verbs: [''], apiGroups: ['A b'], resources: [''], nonResourceURLs: [] }],
    refuses: {
      'rbac rules[0].verbs': [{ ...PODS, verbs: [] }],
      'rbac rules[0].apiGroups': [{ ...PODS, apiGroups: null }],
      'rbac rules[0].resources': [{ ...PODS, resources: [] }],
      'rbac rules[0].nonResourceURLs': [URLS],
    },
  },
  {
    name: 'a ClusterRole',
    build: (fields) => manifest('ClusterRole', fields),
    accepts: [{}, { rules: [PODS, { ...URLS, apiGroups: [] }] }, { aggregationRule: { clusterRoleSelectors: [{}] } }],
    refuses: {
      'rbac rules[0].verbs': [{ rules: [{ ...URLS, verbs: null }] }],
      'rbac rules[0].nonResourceURLs': ['apiGroups', 'resources', 'resourceNames'].map((field) => ({
        rules: [{ ...URLS, [field]: [''] }],
      })),
      'rbac aggregationRule.clusterRoleSelectors': [{ aggregationRule: {} }],
      'selector aggregationRule.clusterRoleSelectors[0].matchLabels': [
        { aggregationRule: { clusterRoleSelectors: [{ matchLabels: { a: 'b c' } }] } },
      ],
    },
  },
  {
    name: "a binding's role",
    build: (roleRef) => manifest('RoleBinding', { roleRef, subjects: [{ kind: 'User', name: 'a' }] }),
    accepts: [VIEW, { apiGroup: '', kind: 'Role', name: 'A:b' }],
    refuses: {
      'rbac roleRef.apiGroup': [{ ...VIEW, apiGroup: `${GROUP}/v1` }],
      'rbac roleRef.kind': [{ name: 'view' }, { ...VIEW, kind: 'role' }],
      'rbac roleRef.name': [{ kind: 'Role' }, { ...VIEW, name: 'a/b' }],
    },
    fills: { 'roleRef.apiGroup': GROUP, 'subjects[0].apiGroup': GROUP },
  },
  {
    name: "a binding's subject",
    build: (subject) => manifest('RoleBinding', { roleRef: VIEW, subjects: [subject] }),
    accepts: [
      ACCOUNT,
      { ...ACCOUNT, apiGroup: '', namespace: 'A b' },
      { kind: 'Group', name: 'A b/c', namespace: 'a' },
    ],
    refuses: {
      'rbac subjects[0].kind': [{ name: 'a' }, { kind: 'user', name: 'a' }],
      'rbac subjects[0].name': [{ kind: 'User' }, { ...ACCOUNT, name: 'system:serviceaccount:a:b' }],
      'rbac subjects[0].apiGroup': [
        { ...ACCOUNT, apiGroup: GROUP },
        { kind: 'Group', name: 'a', apiGroup: 'v1' },
      ],
    },
  },
  {
    name: 'a ClusterRoleBinding',
    build: (fields) => manifest('ClusterRoleBinding', { roleRef: VIEW, ...fields }),
    accepts: [{}, { subjects: [{ ...ACCOUNT, namespace: 'a' }] }],
    refuses: {
      'rbac roleRef.kind': [{ roleRef: { ...VIEW, kind: 'Role' } }],
      'rbac subjects[0].namespace': [{ subjects: [ACCOUNT] }],
    },
  },
  ...['RoleBinding', 'ClusterRoleBinding'].map((kind) => ({
    name: `an update of a ${kind}`,
    old: manifest(kind, { roleRef: VIEW }, 'stored'),
    build: (fields) => manifest(kind, fields, 'stored'),
    accepts: [{ roleRef: { ...VIEW, apiGroup: GROUP }, subjects: [{ kind: 'User', name: 'nobody' }] }],
    refuses: { 'immutable roleRef.name': [{ roleRef: { ...VIEW, name: 'edit' } }] },
  })),
];
