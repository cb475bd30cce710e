import { at, claim, exactly, manifest, matchAttribute, slice, withDevice, withGate } from '../device-manifests.js';

const shared = (requestPolicy, value = '10') => ({
  allowMultipleAllocations: true,
  capacity: { a: { value, requestPolicy } },
});
const policy = (requestPolicy) => withDevice(shared(requestPolicy));
const range = ({ preset = '2', total, ...validRange }) =>
  withDevice(shared({ default: preset, validRange: { min: '2', ...validRange } }, total));
const values = (validValues) => policy({ default: '1', validValues });
const distinctBy = (distinctAttribute) => claim({ constraints: [{ distinctAttribute }] });
const stored = (fields) => slice({ devices: [{ name: 'a', ...shared({ default: '1' }), ...fields }] }, 'consumable');
const extended = (extendedResourceName) => manifest('DeviceClass', { extendedResourceName });
const fractions = { DRAFractionalCapacityRange: true };
const POLICY = 'spec.devices[0].capacity[a].requestPolicy';
const COUNTS = Array.from({ length: 11 }, (_, index) => `${index}`);

const consumable = [
  {
    name: 'a policy',
    build: policy,
    accepts: [{}, { default: '99', validValues: [] }],
    refuses: at(`${POLICY}.`, {
      default: [{ validValues: ['1'] }, { validRange: { min: '1' } }],
      validRange: [{ default: '1', validValues: ['1'], validRange: { min: '1' } }],
    }),
  },
  {
    name: 'a policy of a device that is not shared',
    build: (allowMultipleAllocations) => withDevice({ ...shared({}), allowMultipleAllocations }),
    refuses: at(POLICY, { '': [null, false] }),
  },
  {
    name: 'valid values',
    build: values,
    accepts: [['-1', '1000m', '10'], COUNTS.slice(1)],
    refuses: at(`${POLICY}.validValues`, {
      '': [['2'], COUNTS],
      '[1]': [
        ['2', '1'],
        ['1', '1'],
        ['1', '11'],
      ],
    }),
  },
  {
    name: 'a valid range',
    build: range,
    accepts: [{}, { min: '-1' }, { preset: '11' }, { preset: '6', max: '10', step: '4' }, { step: '8' }],
    refuses: at(`${POLICY}.validRange.`, {
      min: [{ min: null }, { min: '11', preset: '11' }, { min: '3' }],
      max: [{ max: '11' }, { max: '1' }, { preset: '5', max: '4' }],
      step: [{ step: '9' }, { preset: '3', step: '2' }, { max: '9', step: '2' }],
    }),
  },
  {
    name: 'values with fractions',
    build: values,
    refuses: at(`${POLICY}.validValues`, { '[1]': [['500m', '1']] }),
  },
  { name: 'values with fractions', since: 37, gates: fractions, build: values, accepts: [['500m', '1']] },
  {
    name: 'a range in whole units',
    until: 36,
    build: range,
    accepts: [{ step: '-1' }, { min: '-2', step: '2' }, { preset: '2500m', step: '300m' }, { min: '1u' }],
    refuses: at(`${POLICY}.validRange.`, { step: [{ preset: '5', step: '1500m' }] }),
  },
  {
    name: 'a range in thousandths',
    since: 37,
    gates: fractions,
    build: range,
    accepts: [
      { preset: '5', step: '1500m' },
      { min: '-500m', step: '500m' },
      { max: '100E', total: '100E' },
    ],
    refuses: at(`${POLICY}.validRange`, {
      '': [
        { min: '1u' },
        { min: '1m', max: '1E', total: '1E' },
        { min: '-2', step: '2' },
        { step: '100E', total: '200E' },
      ],
      '.step': [{ step: '-1' }, { step: '0' }, { preset: '2500m', step: '300m' }],
    }),
  },
  {
    name: 'an update that ends the sharing',
    until: 36,
    old: stored(),
    build: stored,
    accepts: [{}],
    refuses: at(POLICY, { '': [{ allowMultipleAllocations: false }] }),
  },
  {
    name: 'an update that ends the sharing',
    since: 37,
    old: stored(),
    build: stored,
    accepts: [{ allowMultipleAllocations: false }],
    refuses: at(POLICY, { '': [{ ...shared({ default: '2' }), allowMultipleAllocations: false }] }),
  },
  { name: "a request's capacity", build: exactly, accepts: [{ capacity: { requests: { '!': '-1' } } }] },
];

const distinct = {
  name: 'a distinct attribute',
  build: distinctBy,
  accepts: [matchAttribute],
  refuses: at('spec.devices.constraints[0].', { distinctAttribute: ['model', ''] }),
};

export const rows = [
  ...consumable.flatMap((row) => withGate('DRAConsumableCapacity', 36, row)),
  { ...distinct, since: 34, until: 34 },
  ...withGate('DRAConsumableCapacity', 36, { ...distinct, since: 35 }),
  {
    name: 'a distinct attribute while its gate is off',
    since: 35,
    until: 35,
    build: distinctBy,
    refuses: at('spec.devices.constraints[0].', { matchAttribute: [matchAttribute] }),
  },
  {
    name: 'consumable capacity while its gate is off',
    since: 34,
    until: 35,
    build: (object) => object,
    drops: {
      [`spec.devices[0].allowMultipleAllocations, ${POLICY}`]: [values(['2'])],
      'spec.devices.requests[0].exactly.capacity': [exactly({ capacity: { requests: { a: '1' } } })],
    },
  },
  {
    name: 'fractions while their gate is off',
    since: 37,
    build: range,
    accepts: [{ preset: '2500m', step: '300m' }, { min: '1u' }],
    refuses: at(`${POLICY}.validRange`, {
      '': [{ min: '-2', step: '2' }],
      '.step': [{ step: '-1' }, { preset: '5', step: '1500m' }],
    }),
  },
  ...withGate('DRAExtendedResource', 36, {
    name: 'an extended resource',
    build: extended,
    accepts: ['example.com/gpu'],
    refuses: at('spec.', {
      extendedResourceName: ['', 'gpu', 'kubernetes.io/gpu', 'a.kubernetes.io/gpu', 'requests.a.com/gpu', 'a.com/b c'],
    }),
  }),
  {
    name: 'an extended resource while its gate is off',
    since: 34,
    until: 35,
    build: extended,
    drops: { 'spec.extendedResourceName': ['!'] },
  },
];
