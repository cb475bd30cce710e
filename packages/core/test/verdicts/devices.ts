import {
  alternative,
  at,
  claim,
  demand,
  exactly,
  manifest,
  matchAttribute,
  opaque,
  pool,
  request,
  selector,
  several,
  slice,
  template,
  term,
  withDevice,
} from '../device-manifests.js';

const constrained = (fields) => claim({ constraints: [{ matchAttribute, ...fields }] });
const prefixed = (generateName) => ({ ...manifest('DeviceClass', {}), metadata: { name: 'gpu', generateName } });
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
    accepts: [{}, { count: 0, allocationMode: '' }],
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
    name: 'a constraint',
    build: constrained,
    accepts: [{ requests: ['a', 'b', 'b/c'] }, { matchAttribute: 'example.com/_A1' }, { matchAttribute: '//' }],
    refuses: at('spec.devices.constraints[0].', {
      matchAttribute: [null, '', 'model', '/a', 'a/', 'a/b-c', `a/${'b'.repeat(33)}`].map((name) => ({
        matchAttribute: name,
      })),
      'requests[1]': ['a', 'c', 'a/c', 'b/c/d', ''].map((name) => ({ requests: ['a', name] })),
    }),
  },
  {
    name: 'a constraint that only the generated rules refuse',
    until: 36,
    build: constrained,
    accepts: [{ matchAttribute: 'Example.com/a' }, { distinctAttribute: '!' }],
  },
  {
    name: 'a constraint that only the generated rules refuse',
    since: 37,
    build: constrained,
    accepts: [{ distinctAttribute: matchAttribute }],
    refuses: at('spec.devices.constraints[0].', {
      matchAttribute: [{ matchAttribute: 'Example.com/a' }],
      distinctAttribute: [{ distinctAttribute: '!' }, { matchAttribute: null, distinctAttribute: 'Example.com/a' }],
    }),
  },
  {
    name: 'a constraint without the generated rules',
    since: 36,
    gates: { DeclarativeValidationBeta: false },
    build: (name) => claim({ requests: [request('a')], constraints: [{ matchAttribute: name }] }),
    accepts: ['Example.com/a'],
  },
  {
    name: "the prefix of a class's name",
    until: 34,
    build: prefixed,
    refuses: { 'name metadata.generateName': ['GPU_'] },
  },
  {
    name: "the prefix of a class's name",
    since: 35,
    build: prefixed,
    accepts: ['GPU_'],
    refuses: { 'name metadata.generateName': ['a/'] },
  },
  { name: 'a driver with capitals', until: 34, build: slice, accepts: [{ driver: 'GPU' }] },
  { name: 'a driver with capitals', since: 35, build: slice, warns: { 'dubious spec.driver': [{ driver: 'GPU' }] } },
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
    build: (fields) => manifest('DeviceClass', { config: [opaque(fields)] }),
    accepts: [{ driver: 'GPU' }, { parameters: { a: 'a'.repeat(10232) } }],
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
      selecting(term('a')),
    ],
    refuses: at('spec', {
      '': [{ nodeName: null }],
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
