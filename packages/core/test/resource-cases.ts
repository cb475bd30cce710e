// Generated LimitRanges and quotas, and objects whose amounts lie about their bounds.
import fc from 'fast-check';
import { claim, container, limitRange, pod, quota, service } from './resources.js';

/** Each in rising order. */
const AMOUNTS = {
  cpu: ['0', '100m', '250m', '500m', '1', '2'],
  memory: ['0', '64Mi', '128Mi', '256Mi', '1Gi', '2Gi'],
  'ephemeral-storage': ['0', '1Mi', '1G', '1Gi', '2Gi', '4Gi'],
};

const sometimes = (arbitrary, oneIn = 4) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, arbitrary);
const oneOf = (...values) => fc.constantFrom(...values);

/** For each field, the amounts of some resources. They rise from one field to the next. */
function rising(fields, names = Object.keys(AMOUNTS), oneIn = 2) {
  const ranks = fc.array(fc.integer({ min: 0, max: 5 }), { minLength: fields.length, maxLength: fields.length });
  const ofOne = fc.tuple(ranks, fc.subarray(fields, { minLength: 1 }));
  return fc.tuple(...names.map((name) => sometimes(ofOne, name === 'ephemeral-storage' ? 8 : oneIn))).map((chosen) => {
    const result = {};
    for (const [index, [picked, present] = [[], []]] of chosen.entries())
      for (const field of present) {
        const name = names[index];
        result[field] = { ...result[field], [name]: AMOUNTS[name][picked.toSorted()[fields.indexOf(field)]] };
      }
    return result;
  });
}

const SIDES = ['requests', 'limits'];
const special = oneOf({ 'example.com/gpu': 1 }, { 'example.com/gpu': 2 }, { 'hugepages-2Mi': '4Mi' });
const resources = fc
  .tuple(fc.oneof(rising(SIDES), rising(SIDES, undefined, 1)), sometimes(special, 8))
  .map(([own, more]) => (more ? { ...own, limits: { ...own.limits, ...more } } : own));

const term = (rest) => ({ topologyKey: 'zone', ...rest });
const affinities = oneOf(
  { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term({ namespaces: ['other'] })] } },
  { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term()] } },
  {
    podAntiAffinity: {
      preferredDuringSchedulingIgnoredDuringExecution: [
        { weight: 1, podAffinityTerm: term({ namespaceSelector: {} }) },
      ],
    },
  },
);
const initContainer = fc.tuple(resources, oneOf(undefined, 'Always'));

export const pods = fc
  .record({
    own: fc.array(resources, { minLength: 1, maxLength: 2 }),
    inits: sometimes(fc.array(initContainer, { minLength: 1, maxLength: 2 }), 3),
    resources: sometimes(rising(SIDES, ['cpu', 'memory']), 6),
    activeDeadlineSeconds: sometimes(fc.constant(60), 3),
    priorityClassName: sometimes(oneOf('high', 'low'), 2),
    runtimeClassName: sometimes(fc.constant('heavy')),
    affinity: sometimes(affinities, 2),
  })
  .map(({ own, inits, ...rest }) =>
    pod('web', undefined, {
      containers: own.map((one, index) => container(one, `c${index}`)),
      initContainers: inits?.map(([one, restartPolicy], index) => container(one, `i${index}`, { restartPolicy })),
      ...rest,
    }),
  );

const sizes = oneOf('500Mi', '1Gi', '1073741824100m', '2Gi');
const ofClasses = fc.record({
  storageClassName: oneOf(undefined, '', 'fast', 'slow'),
  volumeAttributesClassName: oneOf(undefined, 'high', 'low'),
});
export const claims = fc.tuple(sizes, ofClasses).map(([size, rest]) => claim('data', size, rest));

const TWO_PORTS = [
  { name: 'a', port: 1 },
  { name: 'b', port: 2 },
];
export const services = oneOf(
  {},
  { type: 'NodePort' },
  { type: 'NodePort', ports: TWO_PORTS },
  { type: 'LoadBalancer', ports: TWO_PORTS },
  { type: 'LoadBalancer', ports: TWO_PORTS, allocateLoadBalancerNodePorts: false },
).map((spec) => service('web', spec));

const ratios = sometimes(fc.dictionary(oneOf('cpu', 'memory'), oneOf('1', '2', '2.5', '4'), { maxKeys: 1 }));
const item = (type, fields, oneIn) =>
  fc
    .tuple(rising(fields, undefined, oneIn), ratios)
    .map(([amounts, maxLimitRequestRatio]) => ({ type, ...amounts, maxLimitRequestRatio }));

export const limitRanges = fc
  .tuple(
    item('Container', ['min', 'defaultRequest', 'default', 'max'], 2),
    sometimes(item('Pod', ['min', 'max'], 2), 2),
    sometimes(
      fc
        .dictionary(oneOf('min', 'max'), fc.constant({ storage: '1Gi' }), { minKeys: 1 })
        .map((bounds) => ({ type: 'PersistentVolumeClaim', ...bounds })),
      2,
    ),
  )
  .map((items) => limitRange(items.filter(Boolean)));

const some = (choices, maxLength) =>
  fc
    .subarray(Object.keys(choices), { minLength: 1, maxLength })
    .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, oneOf(...choices[name])]))));
const OF_COMPUTE = Object.fromEntries(
  ['', 'requests.', 'limits.'].flatMap((side) =>
    ['cpu', 'memory'].map((name) => [side + name, AMOUNTS[name].slice(3)]),
  ),
);
const OF_CLAIMS = { persistentvolumeclaims: [0, 1], 'requests.storage': ['1Gi'] };
const OF_OTHERS = {
  ...OF_CLAIMS,
  'count/pods': [0, 1],
  'ephemeral-storage': ['1G'],
  'limits.ephemeral-storage': ['1G'],
  'requests.hugepages-2Mi': ['2Mi', '4Mi'],
  'requests.example.com/gpu': [0, 1],
  'limits.example.com/gpu': [0],
  'fast.storageclass.storage.k8s.io/requests.storage': ['1Gi'],
  'slow.storageclass.storage.k8s.io/persistentvolumeclaims': [0],
  'services.nodeports': [0, 1],
  'services.loadbalancers': [0],
};
const selecting = (scopeName) =>
  oneOf('In', 'NotIn', 'Exists', 'DoesNotExist').map((operator) => ({
    scopeSelector: {
      matchExpressions: [{ scopeName, operator, values: operator.endsWith('In') ? ['high'] : undefined }],
    },
  }));
const scopes = oneOf('Terminating', 'NotTerminating', 'BestEffort', 'NotBestEffort', 'CrossNamespacePodAffinity').map(
  (scope) => ({ scopes: [scope] }),
);

export const quotas = fc
  .oneof(
    fc.tuple(some(OF_COMPUTE, 2), sometimes(scopes, 2)),
    fc.tuple(some(OF_OTHERS, 5)),
    fc.tuple(fc.constant({ pods: 0 }), fc.oneof(scopes, selecting('PriorityClass'))),
    fc.tuple(some(OF_CLAIMS, 1), selecting('VolumeAttributesClass')),
  )
  .map(([hard, spec]) => quota(hard, spec));
