const priorityClass = (fields, name = 'web') => ({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name },
  ...fields,
});

export const rows = [
  {
    name: 'a priority',
    build: priorityClass,
    accepts: [{ value: 1_000_000_000 }, { value: -2_000_000_000, preemptionPolicy: 'Never' }],
    refuses: {
      'scheduling value': [{ value: 1_000_000_001 }],
      'scheduling preemptionPolicy': [{ preemptionPolicy: '' }, { preemptionPolicy: 'never' }],
    },
  },
  {
    name: "a priority's defaults",
    build: priorityClass,
    accepts: [{}],
    fills: { value: 0, preemptionPolicy: 'PreemptLowerPriority' },
  },
  {
    name: "a class of Kubernetes' own",
    build: (fields) => priorityClass(fields, 'system-node-critical'),
    refuses: {
      'scheduling value': [{ value: 2_000_000_000 }],
      'scheduling globalDefault': [{ value: 2_000_001_000, globalDefault: true }],
    },
  },
  {
    name: 'an update of a priority',
    old: priorityClass({ value: 5 }, 'stored'),
    build: (fields) => priorityClass(fields, 'stored'),
    accepts: [{ value: 5, description: 'a', globalDefault: true, preemptionPolicy: 'PreemptLowerPriority' }],
    refuses: {
      'immutable value': [{ value: 6 }, {}],
      'immutable preemptionPolicy': [{ value: 5, preemptionPolicy: 'Never' }],
    },
  },
];
