const priorityClass = (fields, name = 'web') => ({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name },
  ...fields,
});

const runtimeClass = (fields, name = 'web') => ({
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  metadata: { name },
  handler: 'runsc',
  ...fields,
});
const withOverhead = (podFixed) => ({ overhead: { podFixed } });
const tolerating = (...tolerations) => ({ scheduling: { tolerations } });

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
  {
    name: 'a runtime',
    build: runtimeClass,
    accepts: [
      { overhead: {}, scheduling: {} },
      withOverhead({ cpu: '250m', 'hugepages-2Mi': '4Mi' }),
      tolerating({ key: 'a' }, { key: 'a', operator: 'Equal' }),
    ],
    refuses: {
      'scheduling handler': [{ handler: '' }, { handler: 'run.sc' }],
      'resources overhead.podFixed[cpu]': [withOverhead({ cpu: -1 })],
      'resources overhead.podFixed[pods]': [withOverhead({ pods: 1 })],
      'resources overhead.podFixed': [withOverhead({ 'hugepages-2Mi': '4Mi' })],
      'scheduling scheduling.nodeSelector': [{ scheduling: { nodeSelector: { a: 'b c' } } }],
      'scheduling scheduling.tolerations[0].operator': [tolerating({})],
      'scheduling scheduling.tolerations[1]': [
        tolerating(...[1, 2].map((tolerationSeconds) => ({ key: 'a', effect: 'NoExecute', tolerationSeconds }))),
      ],
    },
    warns: {
      'deprecated scheduling.nodeSelector[beta.kubernetes.io/os]': [
        { scheduling: { nodeSelector: { 'beta.kubernetes.io/os': 'linux' } } },
      ],
    },
  },
  {
    name: 'an update of a runtime',
    old: runtimeClass({}, 'stored'),
    build: (fields) => runtimeClass(fields, 'stored'),
    accepts: [withOverhead({ cpu: 1 })],
    refuses: { 'immutable handler': [{ handler: 'kata' }] },
  },
];
