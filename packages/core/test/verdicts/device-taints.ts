import { at, exactly, manifest, several, slice, withDevice, withGate } from '../device-manifests.js';

const taint = (fields) => ({ key: 'example.com/broken', effect: 'NoSchedule', ...fields });
const withEffect = (effect) => withDevice({ taints: [taint({ effect })] });
const tainted = (count) => withDevice({ taints: several(count, () => taint()) });
const crowded = (count) => slice({ devices: several(count, (name) => ({ name, taints: [taint()] })) });
const rule = (fields, name) => manifest('DeviceTaintRule', { taint: taint(), ...fields }, name);
const TOLERATIONS = 'spec.devices.requests[0].exactly.tolerations';

const toleration = {
  name: 'a toleration',
  build: (fields) => exactly({ tolerations: [fields] }),
  accepts: [{ value: 'a' }, { operator: 'Exists', key: 'a/b', effect: 'NoExecute', tolerationSeconds: -1 }],
  refuses: at(`${TOLERATIONS}[0].`, {
    operator: [{ operator: 'In' }],
    key: [{ operator: 'Exists', key: '-' }],
    value: [
      { operator: 'Exists', value: 'a' },
      { operator: 'Equal', value: 'a b' },
    ],
    effect: [{ operator: 'Exists', effect: 'PreferNoSchedule' }],
  }),
};

const BAD_TAINTS = {
  key: [{ key: '' }, { key: 'a b' }],
  value: [{ value: 'a b' }],
  effect: [{ effect: '' }, { effect: 'PreferNoSchedule' }],
};

export const rows = [
  { ...toleration, since: 34, until: 34 },
  ...withGate('DRADeviceTaints', 36, { ...toleration, since: 35 }),
  {
    name: 'a toleration while its gate is off',
    since: 35,
    until: 35,
    build: toleration.build,
    drops: { [TOLERATIONS]: [{ operator: 'In' }] },
  },
  {
    name: 'taints while their gate is off',
    since: 34,
    until: 35,
    build: withDevice,
    drops: { 'spec.devices[0].taints': [{ taints: [{}] }] },
  },
  ...[
    {
      name: 'a taint',
      build: (fields) => withDevice({ taints: [taint(fields)] }),
      accepts: [{}, { value: 'a', effect: 'NoExecute', timeAdded: '2026-01-01T00:00:00Z' }],
      refuses: at('spec.devices[0].taints[0].', BAD_TAINTS),
    },
    {
      name: 'the effect None',
      until: 34,
      build: withEffect,
      refuses: at('spec.devices[0].taints[0].', { effect: ['None'] }),
    },
    {
      name: 'the effect None',
      since: 35,
      build: withEffect,
      accepts: ['None'],
    },
    { name: 'a toleration of the effect None', since: 35, build: toleration.build, accepts: [{ effect: 'None' }] },
    { name: 'many taints', until: 34, build: tainted, accepts: [4], refuses: at('spec.devices[0].', { taints: [5] }) },
    {
      name: 'many taints',
      since: 35,
      build: tainted,
      accepts: [16],
      refuses: at('spec.devices[0].', { taints: [17] }),
    },
    { name: 'many tainted devices', until: 34, build: crowded, accepts: [128] },
    { name: 'many tainted devices', since: 35, build: crowded, accepts: [64], refuses: at('spec.', { devices: [65] }) },
  ].flatMap((row) => withGate('DRADeviceTaints', 36, row)),
  {
    name: "a rule's taint",
    since: 37,
    build: (fields) => rule({ taint: taint(fields) }),
    accepts: [{}, { effect: 'None', value: 'a' }],
    refuses: at('spec.taint.', BAD_TAINTS),
  },
  {
    name: "a rule's selector",
    since: 37,
    build: (deviceSelector) => rule({ deviceSelector }),
    accepts: [null, {}, { driver: 'GPU.example.com', pool: 'a.b/c', device: 'gpu-0' }],
    refuses: at('spec.deviceSelector.', {
      driver: [{ driver: '' }, { driver: 'a_b' }],
      pool: [{ pool: '' }, { pool: 'a//b' }],
      device: [{ device: '' }, { device: 'a.b' }],
    }),
  },
  {
    name: 'an update of a rule',
    since: 37,
    old: rule({}, 'stored'),
    build: (fields) => rule(fields, 'stored'),
    accepts: [{ taint: taint({ effect: 'NoExecute' }), deviceSelector: { pool: 'a' } }],
    refuses: at('spec.taint.', { effect: [{ taint: taint({ effect: 'Evict' }) }] }),
  },
];
