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
const METRIC = 'autoscaling spec.metrics[0]';

export const rows = [
  ...['v1', 'v2'].map((version) => ({
    name: `the bounds and target of ${version}`,
    build: autoscaler(version),
    accepts: [{}, { maxReplicas: 1 }],
    fills: { 'spec.minReplicas': 1 },
    refuses: {
      'autoscaling spec.minReplicas': [{ minReplicas: 0 }],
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
];
