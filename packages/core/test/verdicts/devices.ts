const manifest = (kind, spec, name = 'gpu') => ({ apiVersion: 'resource.k8s.io/v1', kind, metadata: { name }, spec });
const several = (count, make) => Array.from({ length: count }, (_, index) => make(`n${index}`));
const at = (prefix, faults) =>
  Object.fromEntries(Object.entries(faults).map(([field, values]) => [`devices ${prefix}${field}`, values]));

const demand = { deviceClassName: 'gpu' };
const request = (name) => ({ name, exactly: demand });
const alternative = (name) => ({ name, ...demand });
const requests = [request('a'), { name: 'b', firstAvailable: [alternative('c')] }];
const claim = (fields, name) => manifest('ResourceClaim', { devices: { requests, ...fields } }, name);
const exactly = (fields) => claim({ requests: [{ name: 'a', exactly: { ...demand, ...fields } }] });
const template = (fields, name) => manifest('ResourceClaimTemplate', { spec: claim().spec, ...fields }, name);
const selector = (expression) => ({ cel: { expression } });
const opaque = (fields) => ({ opaque: { driver: 'gpu.example.com', parameters: {}, ...fields } });
const matchAttribute = 'gpu.example.com/model';

const pool = { name: 'a', resourceSliceCount: 1 };
const slice = (fields, name) =>
  manifest('ResourceSlice', { driver: 'gpu.example.com', pool, nodeName: 'a', ...fields }, name);
const withDevice = (fields) => slice({ devices: [{ name: 'a', ...fields }] });
const term = (value) => ({ matchExpressions: [{ key: 'zone', operator: 'In', values: [value] }] });
const selecting = (...nodeSelectorTerms) => ({ nodeName: null, nodeSelector: { nodeSelectorTerms } });
const attributes = (count) => Object.fromEntries(several(count, (name) => [name, { int: 0 }]));

export const rows = [
  {
    name: "a claim's defaults",
    build: (fields) =>
      claim({
        requests: [
          { name: 'a', exactly: { ...demand, ...fields } },
          { name: 'b', firstAvailable: [{ ...alternative('c'), ...fields }] },
        ],
      }),
    accepts: [{}, { count: 0, allocationMode: '' }, { capacity: { requests: { '!': '-1' } } }],
    fills: {
      'spec.devices.requests[0].exactly': { ...demand, allocationMode: 'ExactCount', count: 1 },
      'spec.devices.requests[1].firstAvailable[0]': { ...alternative('c'), allocationMode: 'ExactCount', count: 1 },
    },
  },
  {
    name: 'requests',
    build: (list) => claim({ requests: list }),
    accepts: [[], several(32, request), [{ name: 'a', firstAvailable: several(8, alternative) }]],
    refuses: at('spec.devices.requests', {
      '': [several(33, request)],
      '[0]': [[{ name: 'a', firstAvailable: [] }]],
      '[0].name': [[request('')], [request('a.b')]],
      '[1].name': [[request('a'), request('a')]],
      '[0].firstAvailable': [
        [{ ...request('a'), firstAvailable: [alternative('b')] }],
        [{ name: 'a', firstAvailable: several(9, alternative) }],
      ],
      '[0].firstAvailable[1].name': ['b', 'B'].map((name) => [
        { name: 'a', firstAvailable: ['b', name].map(alternative) },
      ]),
      '[0].firstAvailable[0].deviceClassName': [[{ name: 'a', firstAvailable: [{ name: 'b' }] }]],
    }),
  },
  {
    name: 'a request',
    build: exactly,
    accepts: [{ allocationMode: 'All', count: 0 }, { count: 1000 }, { selectors: several(32, () => selector('true')) }],
    refuses: at('spec.devices.requests[0].exactly.', {
      deviceClassName: [{ deviceClassName: '' }, { deviceClassName: 'GPU' }],
      allocationMode: [{ allocationMode: 'Some' }],
      count: [{ count: -1 }, { allocationMode: 'All', count: 1 }],
      selectors: [{ selectors: several(33, () => selector('true')) }],
      'selectors[0].cel': [{ selectors: [{}] }],
      'selectors[0].cel.expression': ['', 'true'.padEnd(10241)].map((text) => ({ selectors: [selector(text)] })),
    }),
  },
  {
    name: 'a toleration',
    build: (toleration) => exactly({ tolerations: [toleration] }),
    accepts: [{ value: 'a' }, { operator: 'Exists', key: 'a/b', effect: 'NoExecute', tolerationSeconds: -1 }],
    refuses: at('spec.devices.requests[0].exactly.tolerations[0].', {
      operator: [{ operator: 'In' }],
      key: [{ operator: 'Exists', key: '-' }],
      value: [
        { operator: 'Exists', value: 'a' },
        { operator: 'Equal', value: 'a b' },
      ],
      effect: [{ operator: 'Exists', effect: 'PreferNoSchedule' }],
    }),
  },
  {
    name: 'a constraint',
    build: (fields) => claim({ constraints: [{ matchAttribute, ...fields }] }),
    accepts: [
      { requests: ['a', 'b', 'b/c'] },
      { matchAttribute: 'Example.com/_A1' },
      { matchAttribute: '//' },
      { distinctAttribute: '!' },
      { matchAttribute: null, distinctAttribute: matchAttribute },
    ],
    refuses: at('spec.devices.constraints[0].', {
      matchAttribute: [null, '', 'model', '/a', 'a/', 'a/b-c', `a/${'b'.repeat(33)}`].map((name) => ({
        matchAttribute: name,
      })),
      distinctAttribute: [{ matchAttribute: null, distinctAttribute: 'model' }],
      'requests[1]': ['a', 'c', 'a/c', 'b/c/d', ''].map((name) => ({ requests: ['a', name] })),
    }),
  },
  {
    name: "a claim's lists",
    build: claim,
    accepts: [{ constraints: several(32, () => ({ matchAttribute })), config: several(32, () => opaque()) }],
    refuses: at('spec.devices.', {
      constraints: [{ constraints: several(33, () => ({ matchAttribute })) }],
      config: [{ config: several(33, () => opaque()) }],
      'config[0].opaque': [{ config: [{}] }],
      'config[0].requests[0]': [{ config: [{ ...opaque(), requests: ['z'] }] }],
    }),
  },
  {
    name: "a driver's configuration",
    build: (fields) => manifest('DeviceClass', { config: [opaque(fields)], extendedResourceName: '!' }),
    accepts: [{ driver: 'GPU' }, { parameters: { a: 'a'.repeat(10232) } }],
    fills: { 'spec.extendedResourceName': undefined },
    refuses: at('spec.config[0].opaque.', {
      driver: ['', 'a_b', 'a'.repeat(64)].map((driver) => ({ driver })),
      parameters: [null, '', 0, [], { a: 'a'.repeat(10233) }].map((parameters) => ({ parameters })),
    }),
  },
  {
    name: 'a template',
    build: template,
    accepts: [{ spec: null }, { metadata: { labels: { a: 'b' }, annotations: { a: '!' }, creationTimestamp: null } }],
    refuses: at('spec.', {
      'metadata.labels': [{ metadata: { labels: { a: '!' } } }],
      'metadata.annotations': [{ metadata: { annotations: { '!': 'a' } } }],
      'metadata.name': [{ metadata: { name: 'a' } }],
      'metadata.finalizers': [{ metadata: { finalizers: [] } }],
      'spec.devices.requests[0].name': [{ spec: { devices: { requests: [request('A')] } } }],
    }),
  },
  {
    name: 'an update of a claim',
    old: claim({ requests: [request('a')] }, 'stored'),
    build: (fields) => claim({ requests: [{ name: 'a', exactly: { ...demand, ...fields } }] }, 'stored'),
    accepts: [{ count: 1, selectors: [] }],
    refuses: {
      'immutable spec.devices.requests[0].exactly.count': [{ count: 2 }],
      'immutable spec.devices.requests[0].exactly.deviceClassName': [{ deviceClassName: 'nic' }],
    },
  },
  {
    name: "an update of a claim's parameters",
    old: claim({ config: [opaque({ parameters: { limits: { mode: 'soft' } } })] }, 'configured'),
    build: (mode) => claim({ config: [opaque({ parameters: { limits: { mode } } })] }, 'configured'),
    accepts: ['soft'],
    refuses: { 'immutable spec.devices.config[0].opaque.parameters.limits.mode': ['hard'] },
  },
  {
    name: 'an update of a template',
    old: template({}, 'stored'),
    build: (fields) => template(fields, 'stored'),
    accepts: [{}],
    refuses: { 'immutable spec.metadata.labels': [{ metadata: { labels: { a: 'b' } } }] },
  },
  {
    name: 'a slice',
    build: slice,
    accepts: [
      { pool: { ...pool, name: 'a.b/c', generation: 0 }, devices: several(128, (name) => ({ name })) },
      { nodeName: null, allNodes: true },
      { perDeviceNodeSelection: false, sharedCounters: [{}] },
      selecting(term('a')),
    ],
    refuses: at('spec', {
      '': [{ nodeName: null }, { nodeName: null, perDeviceNodeSelection: true }],
      '.driver': [{ driver: '' }],
      '.pool.name': ['', 'a//b', 'A', `${'a/'.repeat(126)}bc`].map((name) => ({ pool: { ...pool, name } })),
      '.pool.generation': [{ pool: { ...pool, generation: -1 } }],
      '.pool.resourceSliceCount': [{ pool: { name: 'a' } }, { pool: { ...pool, resourceSliceCount: 0 } }],
      '.nodeName': [{ nodeName: 'A' }, { nodeName: '', allNodes: true }],
      '.allNodes': [{ allNodes: true }, { allNodes: false }],
      '.nodeSelector.nodeSelectorTerms': [selecting(), selecting(term('a'), term('b'))],
      '.nodeSelector.nodeSelectorTerms[0].matchExpressions[0].values[0]': [selecting(term('a b'))],
      '.devices': [{ devices: several(129, (name) => ({ name })) }],
      '.devices[1].name': ['a', '', 'a.b'].map((name) => ({ devices: [{ name: 'a' }, { name }] })),
    }),
  },
  {
    name: 'a device',
    build: withDevice,
    accepts: [{ attributes: attributes(31), capacity: { 'a.b/memory': { value: '-1' } } }, { capacity: { a: {} } }],
    refuses: at('spec.devices[0]', {
      '': [{ attributes: attributes(32), capacity: { memory: { value: '1' } } }],
      '.attributes[a-b]': [{ attributes: { 'a-b': { int: 1 } } }],
      '.capacity[1a]': [{ capacity: { '1a': { value: '1' } } }],
    }),
  },
  {
    name: "a device's alpha fields",
    build: (fields) => withDevice({ capacity: { a: { requestPolicy: {} } }, ...fields }),
    accepts: [
      { taints: [{}], consumesCounters: [{}], nodeName: '', nodeSelector: {}, allNodes: false },
      { bindsToNode: true, bindingConditions: ['!'], bindingFailureConditions: ['!'], allowMultipleAllocations: true },
    ],
    fills: { 'spec.devices[0]': { name: 'a', capacity: { a: { value: '0' } } } },
  },
  {
    name: 'an attribute',
    build: (attribute) => withDevice({ attributes: { a: attribute } }),
    accepts: [{ bool: false }, { string: '' }, { string: 'a'.repeat(64) }, { version: '1.0.0-0.01A+001.b' }],
    refuses: at('spec.devices[0].attributes[a]', {
      '': [{}],
      '.bool': [{ int: 0, bool: false }],
      '.string': [{ string: 'é'.repeat(33) }],
      '.version': ['', '1.0', 'v1.0.0', '01.0.0', '1.0.0-01', '1.0.0-'.padEnd(65, 'a')].map((version) => ({ version })),
    }),
  },
  {
    name: 'an update of a slice',
    old: slice({}, 'stored'),
    build: (fields) => slice(fields, 'stored'),
    accepts: [{ pool: { ...pool, generation: 2 }, devices: [{ name: 'a' }] }],
    refuses: {
      'immutable spec.driver': [{ driver: 'other' }],
      'immutable spec.pool.name': [{ pool: { ...pool, name: 'b' } }],
      'immutable spec.nodeName': [{ nodeName: 'b' }, { nodeName: undefined, allNodes: true }],
    },
  },
].map((row) => ({ since: 34, ...row }));
