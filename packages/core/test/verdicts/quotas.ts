const of = (kind, spec, name = 'limits') => ({ apiVersion: 'v1', kind, metadata: { name }, spec });
const quota = (spec) => of('ResourceQuota', spec);
const selecting = (...matchExpressions) => ({ scopeSelector: { matchExpressions } });
const exists = (scopeName) => ({ scopeName, operator: 'Exists' });
const limit = (item) => of('LimitRange', { limits: [{ type: 'Container', ...item }] });
const cpu = (bounds) =>
  limit(Object.fromEntries(Object.entries(bounds).map(([bound, amount]) => [bound, { cpu: amount }])));
const EXPRESSION = 'quota spec.scopeSelector.matchExpressions';

export const rows = [
  {
    name: "a quota's resources",
    build: (hard) => quota({ hard }),
    accepts: [
      { pods: 0, 'requests.hugepages-2Mi': 1, 'count/jobs.batch': 1, 'requests.example.com/gpu': 0.5 },
      { pods: 0.9999 },
    ],
    refuses: Object.fromEntries(
      Object.entries({ storage: 1, 'limits.hugepages-2Mi': 1, 'a/b/c': 1, cpu: -1, pods: 1.5, 'count/pods': 0.5 }).map(
        ([name, amount]) => [`quota spec.hard[${name}]`, [{ [name]: amount }]],
      ),
    ),
  },
  {
    name: "a quota's scopes",
    build: quota,
    accepts: [
      { scopes: ['BestEffort', 'Terminating'], hard: { pods: 1, 'count/secrets': 1 } },
      { scopes: ['BestEffort'], ...selecting(exists('NotBestEffort')) },
      {
        hard: { 'limits.cpu': 1 },
        ...selecting({ scopeName: 'PriorityClass', operator: 'NotIn', values: ['any text'] }),
      },
    ],
    refuses: {
      'quota spec.scopes[0]': [
        { scopes: ['Running'] },
        { scopes: ['BestEffort'], hard: { cpu: 1 } },
        { scopes: ['PriorityClass'], hard: { 'hugepages-2Mi': 1 } },
      ],
      'quota spec.scopes[1]': [{ scopes: ['NotTerminating', 'Terminating'] }],
      [`${EXPRESSION}[0]`]: [{ hard: { secrets: 1 }, ...selecting(exists('Terminating')) }],
      [`${EXPRESSION}[1]`]: [selecting(exists('BestEffort'), exists('NotBestEffort'))],
      [`${EXPRESSION}[0].scopeName`]: [selecting(exists(''))],
      [`${EXPRESSION}[0].operator`]: [
        selecting({ scopeName: 'BestEffort', operator: 'DoesNotExist' }),
        selecting({ scopeName: 'PriorityClass', operator: 'Is' }),
      ],
      [`${EXPRESSION}[0].values`]: [
        selecting({ scopeName: 'PriorityClass', operator: 'In' }),
        selecting({ ...exists('PriorityClass'), values: ['a'] }),
      ],
    },
  },
  {
    name: 'the scope of attributes',
    since: 33,
    build: (hard) => quota({ hard, scopes: ['VolumeAttributesClass'] }),
    accepts: [{ 'requests.storage': 1, persistentvolumeclaims: 1 }],
    refuses: { 'quota spec.scopes[0]': [{ pods: 1 }] },
  },
  {
    name: 'that scope before its time',
    until: 32,
    build: quota,
    refuses: { 'quota spec.scopes[0]': [{ scopes: ['VolumeAttributesClass'] }] },
  },
  {
    name: 'an update of a quota',
    // With nothing in `hard`, it holds back no object of another test.
    old: of('ResourceQuota', { scopes: ['BestEffort', 'Terminating'] }, 'stored'),
    build: (spec) => of('ResourceQuota', spec, 'stored'),
    accepts: [
      { scopes: ['Terminating', 'BestEffort', 'BestEffort'], hard: { pods: 1 }, ...selecting(exists('PriorityClass')) },
    ],
    refuses: { 'immutable spec.scopes': [{ scopes: ['BestEffort'] }] },
  },
  {
    name: 'the order of bounds',
    build: cpu,
    accepts: [
      { min: 1, defaultRequest: 1, default: '1000m', max: 1 },
      { min: -1 },
      { min: 1, max: 3, maxLimitRequestRatio: 3 },
      { min: 0, max: 0, maxLimitRequestRatio: 9 },
    ],
    refuses: {
      'quota spec.limits[0].min[cpu]': [{ min: 2, max: 1 }],
      'quota spec.limits[0].default[cpu]': [
        { default: 2, max: 1 },
        { min: 2, default: 1 },
      ],
      'quota spec.limits[0].defaultRequest[cpu]': [
        { defaultRequest: 2, max: 1 },
        { defaultRequest: 2, default: 1 },
        { min: 2, defaultRequest: 1 },
      ],
      'quota spec.limits[0].maxLimitRequestRatio[cpu]': [
        { maxLimitRequestRatio: 0.9 },
        { min: 1, max: 3, maxLimitRequestRatio: 3.001 },
      ],
    },
  },
  {
    name: "a container's defaults",
    build: limit,
    accepts: [{ max: { cpu: 2 }, min: { cpu: 1, memory: '1Mi' } }],
    fills: { 'spec.limits[0].default': { cpu: '2' }, 'spec.limits[0].defaultRequest': { cpu: '2', memory: '1Mi' } },
  },
  {
    name: 'the type and resources of a limit',
    build: limit,
    accepts: [
      { type: 'example.com/Disk', max: { pods: 1 } },
      { type: 'PersistentVolumeClaim', min: { storage: 1 } },
      { type: 'Pod', max: { cpu: 1 }, default: {} },
    ],
    refuses: {
      'quota spec.limits[0].type': [{ type: '' }, { type: 'Node' }, { type: 'a/b/c' }],
      'quota spec.limits[0]': [{ type: 'PersistentVolumeClaim', default: { storage: 1 } }],
      'quota spec.limits[0].default, quota spec.limits[0].defaultRequest': [
        { type: 'Pod', default: { cpu: 1 }, defaultRequest: { cpu: 1 } },
      ],
      'quota spec.limits[0].max[storage]': [{ max: { storage: 1 } }],
      'quota spec.limits[0].defaultRequest[example.com/gpu]': [
        { max: { 'example.com/gpu': 2 }, defaultRequest: { 'example.com/gpu': 1 } },
      ],
    },
  },
  {
    name: 'several limits',
    build: (types) => of('LimitRange', { limits: types.map((type) => ({ type })) }),
    accepts: [[], ['Pod', 'Container']],
    refuses: { 'quota spec.limits[1].type': [['Pod', 'Pod']] },
  },
  {
    name: 'requests above limits, with no warning yet',
    until: 34,
    build: (hard) => quota({ hard }),
    accepts: [{ cpu: 2, 'limits.cpu': 1 }],
  },
  {
    name: 'requests above limits',
    since: 35,
    build: (hard) => quota({ hard }),
    accepts: [
      { 'requests.cpu': '1000m', cpu: 2, 'limits.cpu': 1 },
      { 'ephemeral-storage': 2, 'limits.ephemeral-storage': 1 },
    ],
    warns: {
      'dubious spec.hard[cpu]': [{ cpu: 2, 'limits.cpu': 1 }],
      'dubious spec.hard[requests.memory]': [{ 'requests.memory': '1Gi', 'limits.memory': '1G' }],
      'dubious spec.hard[requests.ephemeral-storage]': [
        { 'requests.ephemeral-storage': 2, 'limits.ephemeral-storage': 1 },
      ],
    },
  },
];
