import { as, below, pod, template } from '../pods.js';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const TERMS = `spec.affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms`;
const POD_TERM = `spec.affinity.podAntiAffinity.${REQUIRED}[0].`;
const SPREAD = 'spec.topologySpreadConstraints[0].';

const onNodes = (nodeSelectorTerms) => pod({ affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms } } } });
const byLabel = ([key, operator, ...values]) => onNodes([{ matchExpressions: [{ key, operator, values }] }]);
const apart = (term) => ({
  affinity: { podAntiAffinity: { [REQUIRED]: [{ topologyKey: 'zone', labelSelector: {}, ...term }] } },
});
const constraint = (fields) => ({
  maxSkew: 1,
  topologyKey: 'zone',
  whenUnsatisfiable: 'DoNotSchedule',
  labelSelector: {},
  ...fields,
});
const spread = (fields) => ({ topologySpreadConstraints: [constraint(fields)] });
const labels = { app: 'web' };
const selectsApp = { labelSelector: { matchLabels: labels }, matchLabelKeys: ['app'] };

export const rows = [
  {
    name: 'a toleration',
    build: (toleration) => pod({ tolerations: [toleration] }),
    accepts: [
      { operator: 'Exists' },
      { key: 'a' },
      { key: 'a', value: 'b', effect: 'NoExecute', tolerationSeconds: -1 },
    ],
    refuses: below('scheduling spec.tolerations[0].', {
      key: as('key', 'a b'),
      operator: [{}, { key: 'a', operator: 'In' }, { operator: 'Exists', value: 'a' }],
      value: [{ key: 'a', value: 'a b' }],
      effect: [
        { key: 'a', effect: 'Never' },
        { key: 'a', tolerationSeconds: 0 },
      ],
    }),
  },
  { name: 'terms for nodes', build: onNodes, accepts: [[{}]], refuses: { [`scheduling ${TERMS}`]: [[], null] } },
  {
    name: "a requirement on a node's label",
    build: byLabel,
    accepts: [
      ['a', 'In', 'b', ''],
      ['a', 'DoesNotExist'],
      ['a', 'Gt', 'b'],
    ],
    refuses: below(`scheduling ${TERMS}[0].matchExpressions[0].`, {
      key: [['', 'Exists']],
      operator: [['a', 'Equals', 'b']],
      values: [
        ['a', 'NotIn'],
        ['a', 'Exists', 'b'],
        ['a', 'Lt', '1', '2'],
      ],
    }),
    warns: { [`deprecated ${TERMS}[0].matchExpressions[0].key`]: [['beta.kubernetes.io/os', 'Exists']] },
  },
  { name: 'a value that no label has, taken', until: 32, build: byLabel, accepts: [['a', 'Gt', '-1']] },
  {
    name: 'a value that no label has',
    since: 33,
    build: byLabel,
    refuses: { [`scheduling ${TERMS}[0].matchExpressions[0].values[0]`]: [['a', 'Gt', '-1']] },
  },
  {
    name: "a requirement on a node's field",
    build: (fields) => onNodes([{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['a'], ...fields }] }]),
    accepts: [{}],
    refuses: below(`scheduling ${TERMS}[0].matchFields[0].`, {
      key: as('key', 'name'),
      operator: as('operator', 'Gt'),
      values: as('values', ['a', 'b']),
      'values[0]': as('values', ['A']),
    }),
  },
  {
    name: 'a weight',
    build: (weight) => pod({ affinity: { nodeAffinity: { [PREFERRED]: [{ weight }] } } }),
    accepts: [1, 100],
    refuses: { [`scheduling spec.affinity.nodeAffinity.${PREFERRED}[0].weight`]: [0, 101, null] },
  },
  {
    name: 'a preferred value that no label has',
    since: 33,
    build: (value) =>
      pod({
        affinity: {
          nodeAffinity: {
            [PREFERRED]: [
              { weight: 1, preference: { matchExpressions: [{ key: 'a', operator: 'In', values: [value] }] } },
            ],
          },
        },
      }),
    warns: { [`dubious spec.affinity.nodeAffinity.${PREFERRED}[0].preference.matchExpressions[0].values[0]`]: ['a b'] },
  },
  {
    name: 'a term for pods',
    build: (term) => pod(apart(term)),
    accepts: [{ namespaces: ['a'], namespaceSelector: {} }, selectsApp],
    refuses: {
      ...below(`scheduling ${POD_TERM}`, {
        topologyKey: as('topologyKey', '', 'a b'),
        'namespaces[0]': as('namespaces', ['a.b']),
      }),
      [`selector ${POD_TERM}namespaceSelector.matchLabels`]: as('namespaceSelector', { matchLabels: { a: '-' } }),
    },
    warns: { [`dubious ${POD_TERM}labelSelector`]: as('labelSelector', null) },
  },
  {
    name: "a term's label keys",
    since: 31,
    build: (term) => pod(apart(term), { labels }),
    accepts: [{ mismatchLabelKeys: ['app'] }],
    refuses: below(`scheduling ${POD_TERM}`, {
      matchLabelKeys: [{ matchLabelKeys: ['a'], labelSelector: null }],
      'matchLabelKeys[0]': [selectsApp, { matchLabelKeys: ['a'], mismatchLabelKeys: ['a'] }],
      'mismatchLabelKeys[0]': as('mismatchLabelKeys', ['']),
    }),
    fills: { [`${POD_TERM}labelSelector.matchExpressions`]: [{ key: 'app', operator: 'NotIn', values: ['web'] }] },
  },
  {
    name: "a term's label keys, dropped",
    until: 30,
    build: (term) => pod(apart(term)),
    accepts: as('matchLabelKeys', ['']),
  },
  {
    name: 'a spread constraint',
    build: (fields) => pod(spread(fields), { labels }),
    accepts: [{ topologyKey: 'a b', minDomains: 1, nodeTaintsPolicy: 'Honor', matchLabelKeys: ['app'] }],
    refuses: below(`scheduling ${SPREAD}`, {
      maxSkew: as('maxSkew', 0, null),
      topologyKey: as('topologyKey', ''),
      whenUnsatisfiable: as('whenUnsatisfiable', '', 'Never'),
      minDomains: [{ minDomains: 0 }, { minDomains: 1, whenUnsatisfiable: 'ScheduleAnyway' }],
      nodeAffinityPolicy: as('nodeAffinityPolicy', ''),
      matchLabelKeys: [{ matchLabelKeys: ['a'], labelSelector: null }],
      'matchLabelKeys[0]': [selectsApp],
    }),
    warns: { [`dubious ${SPREAD}labelSelector`]: as('labelSelector', null) },
  },
  {
    name: "a template's spread key in its selector, refused",
    until: 33,
    build: template,
    refuses: { [`scheduling template.${SPREAD}matchLabelKeys[0]`]: [spread(selectsApp)] },
  },
  { name: "a template's spread key in its selector", since: 34, build: template, accepts: [spread(selectsApp)] },
  {
    name: 'other settings',
    build: template,
    accepts: [
      { topologySpreadConstraints: [constraint(), constraint({ whenUnsatisfiable: 'ScheduleAnyway' })] },
      {
        nodeName: 'a',
        schedulingGates: [{ name: 'a' }],
        priorityClassName: 'system-x',
        priority: 2e9,
        schedulerName: 'A B',
      },
    ],
    refuses: below('scheduling template.spec.', {
      'topologySpreadConstraints[1]': as('topologySpreadConstraints', [constraint(), constraint()]),
      nodeName: as('nodeName', 'A'),
      nodeSelector: as('nodeSelector', { a: 'b c' }),
      'schedulingGates[0].name': as('schedulingGates', [{}]),
      'schedulingGates[1].name': as('schedulingGates', as('name', 'a', 'a')),
      priorityClassName: as('priorityClassName', 'A'),
      preemptionPolicy: as('preemptionPolicy', ''),
      runtimeClassName: as('runtimeClassName', ''),
    }),
    warns: {
      'deprecated template.spec.nodeSelector[beta.kubernetes.io/arch]': as('nodeSelector', {
        'beta.kubernetes.io/arch': 'arm64',
      }),
    },
  },
  {
    name: 'a label that was deprecated later',
    since: 31,
    build: (key) => pod({ nodeSelector: { [key]: '' } }),
    warns: { 'deprecated spec.nodeSelector[node-role.kubernetes.io/master]': ['node-role.kubernetes.io/master'] },
  },
  {
    name: 'what no cluster admits',
    build: pod,
    accepts: [{ priority: 0 }, { priorityClassName: 'system-node-critical', priority: 2_000_001_000 }],
    refuses: below('scheduling spec.', {
      nodeName: [{ nodeName: 'a', schedulingGates: [{ name: 'a' }] }],
      overhead: as('overhead', { cpu: 1 }),
      priorityClassName: as('priorityClassName', 'system-critical'),
      priority: [{ priority: 1e9 + 1 }, { priorityClassName: 'system-node-critical', priority: 0 }],
      preemptionPolicy: [{ priorityClassName: 'system-node-critical', preemptionPolicy: 'Never' }],
    }),
  },
];
