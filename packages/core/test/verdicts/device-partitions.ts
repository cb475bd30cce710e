import { at, several, slice, term, withDevice, withGate } from '../device-manifests.js';

const counters = (count) => Object.fromEntries(several(count, (name) => [name, { value: '1' }]));
const set = (name, count = 1) => ({ name, counters: counters(count) });
const use = (counterSet, count = 1) => ({ counterSet, counters: counters(count) });
const sharing = (sharedCounters) => slice({ sharedCounters });
const consuming = (consumesCounters) => withDevice({ consumesCounters });
const perDevice = (fields) =>
  slice({ nodeName: null, perDeviceNodeSelection: true, devices: [{ name: 'a', ...fields }] });
const TYPE = 'gpu.example.com/profile';

const partitionable = [
  {
    name: 'counter sets',
    build: sharing,
    accepts: [[], [set('a', 32)], several(8, set), [{ name: 'a', counters: { a: { value: '-1' }, b: {} } }]],
    refuses: at('spec.sharedCounters', {
      '[0].name': [[set('')], [set('a.b')]],
      '[1].name': [[set('a'), set('a')]],
      '[0].counters': [[set('a', 0)]],
      '[0].counters[A]': [[{ name: 'a', counters: { A: { value: '1' } } }]],
    }),
  },
  {
    name: 'many counters',
    until: 34,
    build: sharing,
    accepts: [several(32, set)],
    refuses: at('spec.', { sharedCounters: [[set('a', 32), set('b')]] }),
  },
  {
    name: 'many counters',
    since: 35,
    build: sharing,
    accepts: [[set('a', 32), set('b', 32)]],
    refuses: at('spec.sharedCounters', { '': [several(9, set)], '[0].counters': [[set('a', 33)]] }),
  },
  {
    name: 'the counters of the same slice',
    until: 34,
    build: (consumesCounters) =>
      slice({ sharedCounters: ['a', 'b', 'c'].map((name) => set(name)), devices: [{ name: 'a', consumesCounters }] }),
    accepts: [['a', 'b', 'c'].map((name) => use(name))],
    refuses: at('spec.devices[0].consumesCounters[0].', { counterSet: [[use('d')]], 'counters[n1]': [[use('a', 2)]] }),
  },
  {
    name: 'the counters of another slice',
    since: 35,
    build: consuming,
    accepts: [[use('a', 32), use('b', 32)]],
    refuses: at('spec.devices[0].consumesCounters', {
      '': [several(3, use)],
      '[0].counterSet': [[use('')], [use('A')]],
      '[1].counterSet': [[use('a'), use('a')]],
      '[0].counters': [[use('a', 0)], [use('a', 33)]],
    }),
  },
  {
    name: 'counters beside devices',
    since: 35,
    build: slice,
    accepts: [{ devices: several(64, (name) => ({ name, consumesCounters: [use('a')] })) }],
    refuses: at('spec.', {
      sharedCounters: [
        { sharedCounters: [set('a')], devices: [{ name: 'a' }] },
        { sharedCounters: [], devices: [] },
      ],
      devices: [{ devices: several(65, (name) => ({ name, consumesCounters: [use('a')] })) }],
    }),
  },
  {
    name: 'nodes by device',
    build: perDevice,
    accepts: [{ nodeName: 'a' }, { allNodes: true }, { nodeSelector: { nodeSelectorTerms: [term('a'), term('b')] } }],
    refuses: at('spec.devices[0]', {
      '': [{}],
      '.nodeName': [{ nodeName: '' }, { nodeName: 'A' }],
      '.allNodes': [{ allNodes: false }, { nodeName: 'a', allNodes: true }],
      '.nodeSelector.nodeSelectorTerms': [{ nodeSelector: {} }],
    }),
  },
  {
    name: 'nodes by slice',
    build: slice,
    refuses: at('spec.', {
      perDeviceNodeSelection: [{ perDeviceNodeSelection: true }, { perDeviceNodeSelection: false }],
      'devices[0].allNodes': [{ devices: [{ name: 'a', allNodes: false }] }],
      'devices[0].nodeName': [{ devices: [{ name: 'a', nodeName: '' }] }],
    }),
  },
];

export const rows = [
  ...partitionable.flatMap((row) => withGate('DRAPartitionableDevices', 36, row)),
  {
    name: 'partitions while their gate is off',
    since: 34,
    until: 35,
    build: slice,
    drops: {
      'spec.perDeviceNodeSelection, spec.sharedCounters': [{ perDeviceNodeSelection: false, sharedCounters: [{}] }],
      'spec.devices[0].consumesCounters, spec.devices[0].nodeName': [
        { devices: [{ name: 'a', consumesCounters: [{}], nodeName: '' }] },
      ],
    },
    refuses: { 'devices spec': [{ nodeName: null, perDeviceNodeSelection: true }] },
  },
  {
    name: 'compatibility groups',
    since: 37,
    gates: { DRADeviceCompatibilityGroups: true },
    build: (compatibilityGroups) => consuming([{ ...use('a'), compatibilityGroups }]),
    accepts: [[], ['mig', 'vgpu']],
    refuses: at('spec.devices[0].consumesCounters[0].compatibilityGroups', {
      '': [['a', 'b', 'c']],
      '[1]': [
        ['a', 'a'],
        ['a', 'B'],
      ],
    }),
  },
  {
    name: 'the type of a partition',
    since: 37,
    gates: { DRAPartitionableDevicesType: true },
    build: ({ name = TYPE, ...fields }) =>
      slice({
        partitionTypeAttribute: name,
        devices: [{ name: 'a', consumesCounters: [use('a')], ...fields }, { name: 'b' }],
      }),
    accepts: [{ attributes: { profile: { string: '' } } }, { attributes: { [TYPE]: { string: 'half' } } }],
    refuses: at('spec.', {
      partitionTypeAttribute: [{ name: '' }, { name: 'profile' }, { name: 'GPU/profile' }, { consumesCounters: [] }],
      [`devices[0].attributes[${TYPE}]`]: [{}, { attributes: { profile: { int: 1 } } }],
    }),
  },
  {
    name: 'the alpha fields of partitions',
    since: 37,
    build: slice,
    drops: {
      'spec.partitionTypeAttribute': [{ partitionTypeAttribute: '!' }],
      'spec.devices[0].consumesCounters[0].compatibilityGroups': [
        { devices: [{ name: 'a', consumesCounters: [{ ...use('a'), compatibilityGroups: ['!'] }] }] },
      ],
    },
  },
];
