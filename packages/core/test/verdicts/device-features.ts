// Binding conditions, lists as attributes, node resources, derived attributes, and the gates of older features.
import { alternative, at, claim, demand, exactly, several, slice, withDevice, withGate } from '../device-manifests.js';

const conditions = ([bindingConditions, bindingFailureConditions]) =>
  withDevice({ bindsToNode: true, bindingConditions, bindingFailureConditions });
const attribute = (a) => withDevice({ attributes: { a } });
const ints = (count) => ({ ints: Array(count).fill(1) });
const capacity = { cores: { value: '4' } };
const NUMA = 'derived/numa';
const deriving = (derivedAttributes, constraints = [{ matchAttribute: NUMA }]) =>
  claim({ requests: [{ name: 'a', exactly: { ...demand, derivedAttributes } }], constraints });
const DERIVED = 'spec.devices.requests[0].exactly.derivedAttributes';
const COSTLY = "device.attributes.all(a, device.attributes.all(b, device.attributes.all(c, a == 'a')))";

export const rows = [
  ...withGate('DRADeviceBindingConditions', 36, {
    name: 'binding conditions',
    build: conditions,
    accepts: [
      [[], []],
      [['a', 'b', 'c', 'example.com/Ready'], ['Failed']],
    ],
    refuses: at('spec.devices[0].binding', {
      Conditions: [
        [[], ['a']],
        [several(5, String), ['a']],
      ],
      'Conditions[1]': [
        [['a', 'a'], ['b']],
        [['a', ''], ['b']],
      ],
      FailureConditions: [
        [['a'], null],
        [['a'], several(5, String)],
      ],
      'FailureConditions[1]': [
        [['a'], ['b', 'a']],
        [['a'], ['b', 'b']],
        [['a'], ['b', '!']],
      ],
    }),
  }),
  {
    name: 'binding conditions while their gate is off',
    since: 34,
    until: 35,
    build: withDevice,
    drops: {
      'spec.devices[0].bindingConditions, spec.devices[0].bindsToNode': [
        { bindsToNode: true, bindingConditions: ['!'] },
      ],
    },
  },
  {
    name: 'alternatives while their gate is off',
    since: 34,
    until: 36,
    gates: { DRAPrioritizedList: false },
    build: (fields) => claim({ requests: [{ name: 'a', firstAvailable: [alternative('b')], ...fields }] }),
    drops: { 'spec.devices.requests[0].firstAvailable': [{ exactly: demand }] },
    refuses: at('spec.devices.requests', { '[0]': [{}] }),
  },
  {
    name: 'admin access while its gate is off',
    since: 34,
    until: 35,
    gates: { DRAAdminAccess: false },
    build: exactly,
    drops: { 'spec.devices.requests[0].exactly.adminAccess': [{ adminAccess: true }] },
  },
  {
    name: 'a list as an attribute',
    since: 36,
    gates: { DRAListTypeAttributes: true },
    build: attribute,
    accepts: [ints(48), { bools: [false] }, { strings: [''] }, { versions: ['1.0.0'] }],
    refuses: at('spec.devices[0].attributes', {
      '': [ints(49)],
      '[a].ints': [ints(0), { int: 1, ints: [1] }, { int: 1, ints: [] }],
      '[a].strings[0]': [{ strings: ['a'.repeat(65)] }],
      '[a].versions[0]': [{ versions: ['1'] }],
    }),
  },
  {
    name: 'many devices with lists',
    since: 36,
    gates: { DRAListTypeAttributes: true },
    build: (count) => slice({ devices: several(count, (name) => ({ name, attributes: { a: ints(1) } })) }),
    accepts: [64],
    refuses: at('spec.', { devices: [65] }),
  },
  {
    name: 'a list as an attribute while its gate is off',
    since: 36,
    build: attribute,
    drops: { 'spec.devices[0].attributes[a].ints': [{ int: 1, ints: [1] }] },
    refuses: at('spec.devices[0].attributes', { '[a]': [ints(1)] }),
  },
  {
    name: 'mappings to node resources',
    since: 36,
    until: 36,
    gates: { DRANodeAllocatableResources: true },
    build: (nodeAllocatableResourceMappings) => withDevice({ capacity, nodeAllocatableResourceMappings }),
    accepts: [{ cpu: {} }, { cpu: { capacityKey: 'cores' }, any: { allocationMultiplier: '1m' } }],
    fills: { 'spec.devices[0].nodeAllocatableResourceMappings.cpu.allocationMultiplier': '1' },
    refuses: at('spec.devices[0].nodeAllocatableResourceMappings', {
      '[a.com/b]': [{ 'a.com/b': {} }],
      '[cpu].allocationMultiplier': [{ cpu: { allocationMultiplier: '0' } }],
      '[cpu].capacityKey': [{ cpu: { capacityKey: '' } }, { cpu: { capacityKey: 'threads' } }],
    }),
  },
  {
    name: 'a node resource',
    since: 37,
    gates: { DRANodeAllocatableResources: true },
    build: ({ name = 'cpu', ...fields }) => withDevice({ capacity, nodeAllocatableResources: { [name]: fields } }),
    accepts: [
      { mapping: { capacityKey: 'cores', capacityMultiplier: '2' } },
      { name: 'hugepages-2Mi', mapping: { deviceMultiplier: '2Mi' }, overhead: { perPod: '0' } },
    ],
    refuses: at('spec.devices[0].nodeAllocatableResources', {
      '[pods]': [{ name: 'pods', overhead: { perPod: '1' } }],
      '[cpu]': [{}],
      '[cpu].mapping': [{ mapping: {} }],
      '[cpu].mapping.capacityKey': [{ mapping: { capacityKey: 'threads', capacityMultiplier: '1' } }],
      '[cpu].mapping.capacityMultiplier': [
        { mapping: { capacityKey: 'cores' } },
        { mapping: { deviceMultiplier: '1', capacityMultiplier: '1' } },
      ],
      '[cpu].mapping.deviceMultiplier': [
        { mapping: { deviceMultiplier: '0' } },
        { mapping: { capacityKey: 'cores', capacityMultiplier: '1', deviceMultiplier: '1' } },
      ],
      '[cpu].overhead': [{ overhead: {} }],
      '[cpu].overhead.perContainer': [{ overhead: { perContainer: '-1' } }],
    }),
  },
  {
    name: 'skipped operations',
    since: 37,
    gates: { DRAOptionalNodeOperations: true },
    build: (skipNodeOperations) => slice({ skipNodeOperations }),
    accepts: [
      ['*', 'NodePrepareResources'],
      ['NodeUnprepareResources'],
      ['NodePrepareResources', 'NodeUnprepareResources'],
    ],
    refuses: at('spec.skipNodeOperations', {
      '': [['NodePrepareResources']],
      '[1]': [
        ['*', '*'],
        ['*', 'All'],
      ],
    }),
  },
  {
    name: 'a derived attribute',
    since: 37,
    gates: { DRADerivedAttributes: true },
    build: (fields) => deriving([{ name: NUMA, expression: "device.attributes['a'].numa", ...fields }]),
    accepts: [{}, { expression: "semver('1.0.0')" }, { expression: 'size(device.driver)' }],
    refuses: at(`${DERIVED}[0].`, {
      name: [{ name: '' }, { name: 'numa' }, { name: 'derived/other' }],
      expression: ['', '1.5', 'device.capacity', 'device.name', '[[1]]'].map((expression) => ({ expression })),
    }),
  },
  {
    name: 'the constraint of a derived attribute',
    since: 37,
    gates: { DRADerivedAttributes: true },
    build: (requests) =>
      claim({
        requests: [
          {
            name: 'a',
            firstAvailable: [
              { ...alternative('b'), derivedAttributes: [{ name: NUMA, expression: '1' }] },
              alternative('c'),
            ],
          },
        ],
        constraints: [{ requests, distinctAttribute: NUMA }],
      }),
    accepts: [[], ['a'], ['a/b']],
    refuses: at('spec.devices.requests[0].firstAvailable[0].derivedAttributes[0].', { name: [['a/c']] }),
  },
  {
    name: 'the cost of derived attributes',
    since: 37,
    gates: { DRADerivedAttributes: true },
    build: (count) =>
      deriving(
        several(count, (id) => ({ name: `derived/${id}`, expression: COSTLY })),
        several(count, (id) => ({ matchAttribute: `derived/${id}` })),
      ),
    accepts: [2],
    refuses: { 'devices spec.devices': [10] },
  },
  {
    name: 'the alpha fields of claims and slices',
    since: 37,
    build: (object) => object,
    drops: {
      [DERIVED]: [deriving([{}])],
      'spec.skipNodeOperations': [slice({ skipNodeOperations: ['All'] })],
      'spec.devices[0].nodeAllocatableResources': [withDevice({ nodeAllocatableResources: { pods: {} } })],
    },
  },
];
