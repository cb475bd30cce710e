import { withGate } from '../device-manifests.js';

const deviceClass = (expression) => ({
  apiVersion: 'resource.k8s.io/v1',
  kind: 'DeviceClass',
  metadata: { name: 'gpu' },
  spec: { selectors: [{ cel: { expression } }] },
});
const FAULT = 'devices spec.selectors[0].cel.expression';
const GPU = "device.attributes['gpu.example.com']";
const SHARED = 'device.allowMultipleAllocations';
const nested = (depth, body) => (depth === 0 ? body : `device.attributes.all(d${depth}, ${nested(depth - 1, body)})`);

export const rows = [
  {
    name: 'types',
    build: deviceClass,
    accepts: [
      "device.driver == 'gpu.example.com'",
      `${GPU}.ready`,
      `${GPU}['ready']`,
      `${GPU}.?ready.orValue(false)`,
      `${GPU}.version.isGreaterThan(semver('1.0.0'))`,
      "device.capacity['gpu.example.com'].memory.compareTo(quantity('1Gi')) >= 0",
    ],
    refuses: {
      [FAULT]: [
        ' ',
        'device.driver',
        "device.name == 'a'",
        'object.a == 1',
        'dyn(true)',
        `${GPU}.modes.includes('a')`,
        `${GPU}.a.b`,
        `${GPU}.modes.exists(mode, mode == 'a')`,
        "device.capacity['gpu.example.com'].memory > 1",
      ],
    },
  },
  { name: 'shared devices', until: 35, build: deviceClass, refuses: { [FAULT]: [SHARED] } },
  ...withGate('DRAConsumableCapacity', 36, { name: 'shared devices', build: deviceClass, accepts: [SHARED] }),
  {
    name: 'attributes that are lists',
    since: 36,
    gates: { DRAListTypeAttributes: true },
    build: deviceClass,
    accepts: ['dyn(true)', `${GPU}.modes.exists(mode, mode == 'a')`, `${GPU}.modes.includes('a')`, SHARED],
    refuses: { [FAULT]: ['device.driver', `${GPU}.modes.includes()`] },
  },
  {
    name: 'bindings',
    build: deviceClass,
    accepts: [
      `cel.bind(gpu, ${GPU}, gpu.ready)`,
      `cel.bind(gpu, ${GPU}, cel.bind(model, gpu.model, model.contains(gpu.family)))`,
      "[1].all(n, cel.bind(m, n + 1, {'a': [cel.bind(k, m, k)]}.a[0] > 1))",
    ],
    refuses: {
      [FAULT]: ['cel.bind(a.b, 1, true)', 'cel.bind(a, 1, a)', 'cel.bind(a, true, a) && a', 'cel.bind(a, true)'],
    },
  },
  {
    name: 'cost',
    build: deviceClass,
    accepts: [
      nested(3, "d1 == 'a'"),
      `${GPU}.model.matches('^a.*z$')`,
      "['a', 'b'].exists(part, device.driver.contains(part))",
      'device.attributes.all(d, device.attributes[d].all(n, n.contains(d)))',
    ],
    refuses: {
      [FAULT]: [
        nested(4, 'true'),
        "device.attributes.gpu.model.matches('^a.*z$')",
        "device.capacity.gpu.all(name, name == 'a')",
        "device.driver.split('.').exists(part, part.matches('^a'))",
      ],
    },
  },
].map((row) => ({ since: 34, ...row }));
