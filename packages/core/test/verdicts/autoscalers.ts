const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
const autoscaler = (version) => (spec) => ({
  apiVersion: `autoscaling/${version}`,
  kind: 'HorizontalPodAutoscaler',
  metadata: { name: 'web' },
  spec: { scaleTargetRef, maxReplicas: 3, ...spec },
});
const v2 = autoscaler('v2');
const cpu = (target) => ({ type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', ...target } } });
const measuring = (type, target, rest = {}) => ({
  type,
  [type.toLowerCase()]: { metric: { name: 'load' }, target: { type: 'Value', ...target }, ...rest },
});
const ofContainer = (name, container) => ({
  type: 'ContainerResource',
  containerResource: { name, container, target: { type: 'Utilization', averageUtilization: 1 } },
});
const aiming = (target) => v2({ scaleTargetRef: { ...scaleTargetRef, ...target } });
const tolerating = (tolerance) => v2({ behavior: { scaleUp: { tolerance } } });
const QUEUE = measuring('External', { value: 1 });
const METRIC = 'autoscaling spec.metrics[0]';

export const rows = [
  ...['v1', 'v2'].map((version) => ({
    name: `the bounds and target of ${version}`,
    build: autoscaler(version),
    accepts: [{}, { maxReplicas: 1 }],
    fills: { 'spec.minReplicas': 1 },
    refuses: {
      'autoscaling spec.minReplicas': [{ minReplicas: -1 }],
      'autoscaling spec.maxReplicas': [{ maxReplicas: null }, { maxReplicas: 0 }, { minReplicas: 4 }],
      'autoscaling spec.scaleTargetRef.name': ['', 'a/b'].map((name) => ({
        scaleTargetRef: { ...scaleTargetRef, name },
      })),
    },
  })),
  {
    name: 'a CPU target',
    build: (targetCPUUtilizationPercentage) => autoscaler('v1')({ targetCPUUtilizationPercentage }),
    accepts: [1, 500],
    refuses: { 'autoscaling spec.targetCPUUtilizationPercentage': [0] },
  },
  {
    name: "any target's apiVersion",
    until: 33,
    build: aiming,
    accepts: [{ apiVersion: undefined }, { apiVersion: 'a/b/c' }],
  },
  {
    name: "a target's apiVersion",
    since: 34,
    build: aiming,
    accepts: [{ apiVersion: 'v1', kind: 'ReplicationController' }],
    refuses: {
      'autoscaling spec.scaleTargetRef.apiVersion': [undefined, 'v1', 'a/b/c'].map((apiVersion) => ({ apiVersion })),
    },
  },
  {
    name: 'a metric',
    build: (metric) => v2({ metrics: [metric] }),
    accepts: [
      cpu({ averageValue: '1m' }),
      ofContainer('memory', 'web'),
      measuring('Pods', { averageValue: 1 }),
      measuring('Object', { value: 1, averageValue: 1 }, { describedObject: { kind: 'Service', name: 'web' } }),
      measuring('External', { value: 1 }),
    ],
    refuses: {
      [`${METRIC}.type`]: [{ ...cpu({ averageUtilization: 1 }), type: 'resource' }],
      [`${METRIC}.pods`]: [
        { type: 'Pods' },
        { ...measuring('Pods', { averageValue: 1 }), ...cpu({ averageUtilization: 1 }) },
      ],
      [`${METRIC}.resource.target`]: [cpu({})],
      [`${METRIC}.resource.target.type`]: [cpu({ type: 'Percent', averageUtilization: 1 })],
      [`${METRIC}.resource.target.averageValue`]: [
        cpu({ averageValue: 0 }),
        cpu({ averageValue: 1, averageUtilization: 1 }),
      ],
      [`${METRIC}.containerResource.name`]: [ofContainer('gpu', 'web')],
      [`${METRIC}.containerResource.container`]: [ofContainer('cpu', 'Web')],
      [`${METRIC}.pods.target.averageValue`]: [measuring('Pods', { value: 1 })],
      [`${METRIC}.external.target.value`]: [measuring('External', { value: 1, averageValue: 1 })],
    },
  },
  {
    name: 'a behaviour',
    build: (scaleDown) => v2({ behavior: { scaleDown } }),
    accepts: [undefined, { stabilizationWindowSeconds: 3600, selectPolicy: 'Disabled' }],
    fills: { 'spec.behavior.scaleUp.policies[0].value': 4, 'spec.metrics[0].resource.target.averageUtilization': 80 },
    refuses: {
      'autoscaling spec.behavior.scaleDown.stabilizationWindowSeconds': [{ stabilizationWindowSeconds: 3601 }],
      'autoscaling spec.behavior.scaleDown.policies': [{ policies: [] }],
      'autoscaling spec.behavior.scaleDown.policies[0].periodSeconds': [0, 1801].map((periodSeconds) => ({
        policies: [{ type: 'Pods', value: 1, periodSeconds }],
      })),
    },
  },
  {
    name: 'a tolerance, while dropped',
    since: 33,
    until: 34,
    build: tolerating,
    drops: { 'spec.behavior.scaleUp.tolerance': [-1] },
  },
  {
    name: 'a tolerance',
    since: 33,
    gates: { HPAConfigurableTolerance: true },
    build: tolerating,
    accepts: [0, '50m', 2],
    refuses: { 'autoscaling spec.behavior.scaleUp.tolerance': ['-1m'] },
  },
  {
    name: 'no replica, while refused',
    until: 36,
    build: (metrics) => v2({ minReplicas: 0, metrics }),
    refuses: { 'autoscaling spec.minReplicas': [[QUEUE]] },
  },
  {
    name: 'no replica',
    gates: { HPAScaleToZero: true },
    build: (spec) => v2({ minReplicas: 0, ...spec }),
    accepts: [
      { metrics: [cpu({ averageUtilization: 1 }), QUEUE] },
      { metrics: [measuring('Object', { value: 1 }, { describedObject: { kind: 'Service', name: 'web' } })] },
    ],
    refuses: {
      'autoscaling spec.metrics': [{}, { metrics: [measuring('Pods', { averageValue: 1 })] }],
      'autoscaling spec.minReplicas': [{ minReplicas: -1, metrics: [QUEUE] }],
      'autoscaling spec.maxReplicas': [{ maxReplicas: 0, metrics: [QUEUE] }],
    },
  },
  {
    name: 'no replica in v1',
    gates: { HPAScaleToZero: true },
    build: (metrics) => ({
      ...autoscaler('v1')({ minReplicas: 0 }),
      metadata: {
        name: 'web',
        annotations: metrics && { 'autoscaling.alpha.kubernetes.io/metrics': JSON.stringify(metrics) },
      },
    }),
    accepts: [[{ type: 'External', external: { metricName: 'load', targetValue: 1 } }]],
    refuses: { 'autoscaling spec.metrics': [undefined, []] },
  },
  ...[
    { until: 36, refuses: { 'metadata metadata.generation': [-1] } },
    { since: 37, accepts: [-1] },
  ].map((row) => ({
    name: `a generation that the server ${row.since ? 'sets' : 'keeps'}`,
    build: (generation) => ({ ...v2({}), metadata: { name: 'web', generation } }),
    ...row,
  })),
];
