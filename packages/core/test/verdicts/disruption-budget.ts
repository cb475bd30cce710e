const budget = (spec, name = 'web') => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name },
  spec,
});

export const rows = [
  {
    name: 'a bound',
    build: (minAvailable) => budget({ minAvailable }),
    accepts: [0, 500, '0%', '100%', null],
    refuses: { 'disruption-budget spec.minAvailable': [-1, '101%', '1', '', '1.5%', '-1%'] },
  },
  {
    name: 'the other fields',
    build: budget,
    accepts: [undefined, { maxUnavailable: 1, selector: {} }, { unhealthyPodEvictionPolicy: 'AlwaysAllow' }],
    refuses: {
      'disruption-budget spec.maxUnavailable': [{ minAvailable: 0, maxUnavailable: 0 }],
      'disruption-budget spec.unhealthyPodEvictionPolicy': ['Always', ''].map((policy) => ({
        unhealthyPodEvictionPolicy: policy,
      })),
      'selector spec.selector.matchLabels': [{ selector: { matchLabels: { app: 'a b' } } }],
      'selector spec.selector.matchExpressions[0].values[0]': [
        { selector: { matchExpressions: [{ key: 'app', operator: 'In', values: ['a b'] }] } },
      ],
    },
  },
  {
    name: 'an update',
    old: budget({ minAvailable: 1, selector: { matchLabels: { app: 'a' } } }, 'stored'),
    build: (spec) => budget(spec, 'stored'),
    accepts: [{ maxUnavailable: 1, selector: { matchLabels: { app: 'b' } } }],
  },
];
