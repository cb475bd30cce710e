// Rows of `[behaviour, outcome, object, mutations, the rest of the policy, further parts]`.
import { apply, inMetadata, inSpec, jsonPatch, patch, when } from './mutating.js';
import { configMap, crd, pod, widget } from './support.js';

const text = { type: 'string' };
const port = { type: 'object', required: ['name'], properties: { name: text, protocol: { ...text, default: 'TCP' } } };
const namespace = (name, labels) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } });

/** What the cluster has before any case. */
export const AROUND = [
  crd({
    type: 'object',
    required: ['size'],
    properties: {
      size: { type: 'integer', maximum: 10 },
      colour: { ...text, default: 'red' },
      args: { type: 'array', items: text },
      tags: { type: 'array', items: text, 'x-kubernetes-list-type': 'set' },
      ports: { type: 'array', items: port, 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
      pair: { type: 'object', properties: { a: text }, 'x-kubernetes-map-type': 'atomic' },
      free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    },
  }),
  namespace('live', { stage: 'live' }),
  namespace('limited', { stage: 'lab' }),
  {
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata: { name: 'limits', namespace: 'limited' },
    spec: { limits: [{ type: 'Container', default: { memory: '64Mi' }, max: { memory: '1Gi' } }] },
  },
  configMap('one', { namespace: 'live', labels: { use: 'yes' } }, { data: { registry: 'mirror.example' } }),
  configMap('two', { namespace: 'live', labels: { use: 'yes' } }, { data: { registry: 'other.example' } }),
];

const within = (name, object) => ({ ...object, metadata: { ...object.metadata, namespace: name } });
const envOf = (...names) => names.map((name) => ({ name, value: 'own' }));
const data = (entries = { a: '1' }) => configMap('settings', {}, { data: entries });
const inWeb = (fields) => inSpec(`containers: [Object.spec.containers{name: 'web', ${fields}}]`);
const setEnv = (...names) =>
  inWeb(`env: [${names.map((name) => `Object.spec.containers.env{name: '${name}', value: 'set'}`).join(', ')}]`);
const helper = "Object.spec.initContainers{name: 'helper', image: 'busybox:1'}";
const withInit = pod({}, { initContainers: [{ name: 'own', image: 'busybox:1' }] });
const args = pod({ args: ['a', 'b', 'c'] });
const ARGS = '/spec/containers/0/args';
const deployment = (spec = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: {
    selector: { matchLabels: { app: 'a' } },
    template: { metadata: { labels: { app: 'a' } }, spec: pod().spec },
    ...spec,
  },
});
const claim = (spec = {}) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'data' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...spec },
});
const small = widget({ size: 1 });
const lenient = { failurePolicy: 'Ignore' };
const again = { reinvocationPolicy: 'IfNeeded' };
const byConfigMap = (ref) => ({
  paramKind: { apiVersion: 'v1', kind: 'ConfigMap' },
  binding: { paramRef: { parameterNotFoundAction: 'Deny', ...ref } },
});
const inLive = { binding: { matchResources: { namespaceSelector: { matchLabels: { stage: 'live' } } } } };
const mark = inMetadata("annotations: {'marked': 'yes'}");
const count = apply("Object{data: {'a': object.data.a + '+'}}");
const HUNDRED = `[${Array.from({ length: 100 }, (_, index) => index)}]`;

// biome-ignore format: one row for each case
const CONFIGURATIONS = [
  ['adds a label', 'changed', data(), inMetadata("labels: {'team': 'shop'}")],
  ['overwrites a value', 'changed', deployment({ replicas: 1 }), inSpec('replicas: 3')],
  ['appends a sidecar, with its defaults', 'changed', withInit, inSpec(`initContainers: [${helper}]`)],
  ['prepends a sidecar', 'changed', withInit, inSpec(`initContainers: [${helper}] + object.spec.initContainers`)],
  ['changes every container', 'changed', pod(), inSpec('containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, securityContext: Object.spec.containers.securityContext{allowPrivilegeEscalation: false}})')],
  ['puts an item before a shared one', 'changed', pod({ env: envOf('A', 'B', 'C') }), setEnv('X', 'B', 'Y')],
  ['reorders shared items', 'changed', pod({ env: envOf('A', 'B', 'C', 'D', 'E') }), setEnv('D', 'X', 'B', 'Y')],
  ['keeps an item that follows a shared one', 'changed', pod({ env: envOf('A', 'B', 'C', 'D') }), setEnv('A', 'X', 'C', 'Y')],
  ['finds an item by a defaulted key', 'changed', pod({ ports: [{ containerPort: 80 }] }), inWeb("ports: [Object.spec.containers.ports{containerPort: 80, name: 'http'}]")],
  ['adds to a set', 'changed', configMap('a', { finalizers: ['a.example/x'] }), inMetadata("finalizers: ['b.example/y']")],
  ['writes a quantity in its canonical form', 'changed', pod(), inWeb("resources: Object.spec.containers.resources{limits: {'cpu': '0.5'}}")],
  ['takes optional fields', 'changed', deployment(), inSpec('?minReadySeconds: optional.of(5), ?paused: object.spec.?paused')],
  ['supplies a required field', 'changed', pod({ image: undefined }), inWeb("image: 'nginx:1'")],
  ['takes a map for a struct', 'changed', pod(), inSpec("securityContext: {'runAsUser': 7}")],
  ['takes an empty list', 'same', withInit, inSpec('initContainers: []')],
  ['makes a valid object invalid', 'refused', deployment(), inSpec('replicas: -1')],
  ['touches an atomic list', 'refused', pod(), inWeb("args: ['a']")],
  ['touches an atomic map', 'refused', pod(), inSpec("nodeSelector: {'disk': 'ssd'}")],
  ['touches an atomic struct', 'refused', deployment(), inSpec("selector: Object.spec.selector{matchLabels: {'app': 'a'}}")],
  ['sets an unknown field', 'refused', pod(), inSpec('colour: 1')],
  ['sets an unknown field, leniently', 'same', pod(), inSpec('colour: 1'), lenient],
  ['sets a value of the wrong type, leniently', 'same', deployment(), inSpec("replicas: 'two'"), lenient],
  ['sets a bad quantity, leniently', 'same', pod(), inWeb("resources: Object.spec.containers.resources{limits: {'cpu': 'much'}}"), lenient],
  ['names the wrong type', 'refused', pod(), inSpec('securityContext: Object.spec.other{runAsUser: 7}')],
  ['names the wrong type in a sum of lists', 'changed', withInit, inSpec("initContainers: object.spec.initContainers + [Object.other{name: 'b', image: 'b'}]")],
  ['leaves out the key of an item', 'refused', pod(), inSpec("containers: [Object.spec.containers{image: 'a'}]")],
  ['repeats the key of an item', 'refused', pod(), setEnv('A', 'A')],
  ['has a map in a list', 'refused', pod(), inSpec("initContainers: [{'name': 'a', 'image': 'a'}]")],
  ['has a map in a map', 'refused', pod(), inSpec("securityContext: {'seccompProfile': {'type': 'RuntimeDefault'}}")],
  ['sets a null', 'refused', deployment({ minReadySeconds: 4 }), inSpec('minReadySeconds: null')],
  ['meets an object with a repeated key', ['refused', 'mutatesListsWithDuplicates', 'changed'], pod({ env: envOf('A', 'A') }), mark],
];

// biome-ignore format: one row for each case
const PATCHES = [
  ['escapes a key', 'changed', data(), jsonPatch("[JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey('a.example/b'), value: 'c'}]")],
  ['appends and inserts', 'changed', args, patch(['add', `${ARGS}/-`, "'z'"], ['add', `${ARGS}/1`, "'y'"])],
  ['counts from the end', 'changed', args, patch(['add', `${ARGS}/-1`, "'z'"], ['remove', `${ARGS}/-2`], ['replace', `${ARGS}/-3`, "'x'"])],
  ['moves and copies', 'changed', data({ a: '1', b: '2' }), patch(['move', '/data/c', '', '/data/a'], ['copy', '/data/d', '', '/data/b'])],
  ['replaces a missing key', 'changed', data(), patch(['replace', '/data/b', "'2'"])],
  ['copies a missing key', 'changed', data(), patch(['copy', '/data/b', '', '/data/z'])],
  ['passes a test', 'changed', data(), patch(['test', '/data/a', "'1'"], ['remove', '/data/a'])],
  ['tests that a key is missing', ['refused', 'testsWithoutValue', 'changed'], data(), patch(['test', '/data/b'], ['remove', '/data/a']), lenient],
  ['fails a test', 'same', data(), patch(['add', '/data/b', "'2'"], ['test', '/data/a', "'2'"])],
  ['tests a missing key for null', 'same', data(), patch(['test', '/data/b', 'null'], ['remove', '/data/a'])],
  ['tests below a null that it has set', 'same', data(), patch(['add', '/data', 'null'], ['test', '/data/a', "'1'"])],
  ['tests a null that it has set', 'changed', data({ a: '1', b: '2' }), patch(['add', '/data/a', 'null'], ['test', '/data/a', 'null'], ['remove', '/data/a'])],
  ['copies from below a null that it has set', 'changed', data(), patch(['add', '/binaryData', 'null'], ['copy', '/data/b', '', '/binaryData/a'])],
  ['tests far below a null that it has set', 'refused', data(), patch(['add', '/data', 'null'], ['test', '/data/a/b', "'1'"])],
  ['adds below a null that it has set', 'refused', data(), patch(['add', '/data', 'null'], ['add', '/data/a', "'1'"])],
  ['tests below a missing key', 'refused', data(), patch(['test', '/binaryData/a', "'1'"])],
  ['adds below a missing key', 'refused', data(), patch(['add', '/metadata/annotations/a', "'1'"])],
  ['appends to an empty list, which Go leaves out', 'refused', pod({ args: [] }), patch(['add', `${ARGS}/-`, "'a'"])],
  ['adds to an empty struct, which Go writes out', 'changed', pod(), patch(['add', '/spec/containers/0/resources/limits', "{'cpu': '1'}"])],
  ['appends to the default tolerations', 'changed', pod(), patch(['add', '/spec/tolerations/-', "Object.spec.tolerations{key: 'a', operator: 'Exists'}"])],
  ['appends to the finalizers of a claim', 'changed', claim(), patch(['add', '/metadata/finalizers/-', "'a.example/b'"])],
  ['removes a missing key', 'refused', data(), patch(['remove', '/data/b'])],
  ['adds beyond the end', 'refused', args, patch(['add', `${ARGS}/4`, "'z'"])],
  ['has an unknown operation', 'refused', data(), patch(['merge', '/data/a', "'1'"])],
  ['removes a field that has a default', 'changed', deployment({ replicas: 5 }), patch(['remove', '/spec/replicas'])],
  ['sets a null by a patch', 'changed', deployment({ minReadySeconds: 4 }), patch(['add', '/spec/minReadySeconds', 'null'])],
  ['adds a container', 'changed', withInit, patch(['add', '/spec/initContainers/0', "Object.spec.initContainers{name: 'a', image: 'a', command: ['sh'], env: [Object.spec.initContainers.env{name: 'A'}]}"])],
  ['adds a list of maps', 'changed', pod(), patch(['add', '/spec/initContainers', "[{'name': 'a', 'image': 'a'}]"])],
  ['adds a list of objects, leniently', ['refused', 'convertsNestedPatchValues', 'changed'], pod(), patch(['add', '/spec/initContainers', `[${helper}]`]), lenient],
  ['adds a map of objects, leniently', ['refused', 'convertsNestedPatchValues', 'changed'], pod(), patch(['add', '/spec/securityContext', "{'seccompProfile': Object.x{type: 'RuntimeDefault'}}"]), lenient],
  ['adds an object with a map in a list', 'refused', pod(), patch(['add', '/spec/containers/-', "Object.spec.containers{name: 'a', image: 'a', env: [{'name': 'A'}]}"])],
  ['patches an unknown field in, leniently', 'refused', pod(), patch(['add', '/spec/colour', '1']), lenient],
  ['patches a wrong type in, leniently', 'refused', deployment(), patch(['add', '/spec/replicas', "'two'"]), lenient],
  ['renames the object', 'changed', data(), patch(['replace', '/metadata/name', "'renamed'"])],
  ['moves the object', 'refused', data(), patch(['replace', '/metadata/namespace', "'live'"])],
  ['reads the data of a Secret', 'changed', { ...data({}), kind: 'Secret', stringData: { a: 'b' } }, patch(['copy', '/data/c', '', '/data/a'])],
];

// biome-ignore format: one row for each case
const CUSTOM = [
  ['merges the lists of a custom resource', 'changed', widget({ size: 1, tags: ['a'], ports: [{ name: 'a' }] }), inSpec("tags: ['b'], ports: [Object.spec.ports{name: 'b'}]")],
  ['supplies a field that a CRD requires', 'changed', widget({}), inSpec('size: 2')],
  ['breaks the bound of a CRD', 'refused', small, inSpec('size: 11')],
  ['touches a plain list of a CRD', 'refused', small, inSpec("args: ['a']")],
  ['touches an atomic map of a CRD', 'refused', small, inSpec("pair: Object.spec.pair{a: 'b'}")],
  ['replaces a list that has no schema', 'changed', widget({ size: 1, free: { list: [1], b: 2 } }), inSpec('free: Object.spec.free{list: [2]}')],
  ['adds a null where no schema drops it', 'changed', widget({ size: 1, free: {} }), patch(['add', '/spec/free/a', 'null'])],
  ['sets a field that a CRD lacks', 'refused', small, inSpec('weight: 1')],
  ['gives a field of a CRD the wrong type, leniently', 'same', small, inSpec("size: 'big'"), lenient],
  ['patches in a field that a CRD lacks', 'same', small, patch(['add', '/spec/weight', '1'])],
  ['gets the default of a CRD between mutations', 'changed', widget({ size: 1, colour: 'blue' }), [patch(['remove', '/spec/colour']), inSpec('tags: [object.spec.colour]')]],
];

// biome-ignore format: one row for each case
const POLICIES = [
  ['works its variables out for each mutation', 'changed', data(), [apply("Object{data: {'a': variables.more}}"), apply("Object{data: {'b': variables.more}}")], { variables: [{ name: 'more', expression: "object.data.a + '+'" }] }],
  ['goes on after a lenient failure', 'changed', data(), [patch(['remove', '/data/b']), mark], lenient],
  ['has a condition that holds', 'changed', data(), mark, when("request.operation == 'CREATE' && oldObject == null")],
  ['has a condition that does not hold', 'same', data(), mark, when("object.data.a == '2'")],
  ['has a condition that fails', 'refused', data(), mark, when("object.data.b == '2'")],
  ['has a condition that fails in the second pass', 'refused', data(), patch(['remove', '/data/a']), when("object.data.a == '1'")],
  ['sees no uid yet', 'changed', data(), mark, when('!has(object.metadata.uid) && !has(object.metadata.generation)')],
  ['sees no generated name yet', 'refused', configMap(undefined, { generateName: 'a-' }), inMetadata("labels: {'a': object.metadata.name}")],
  ['costs too much', 'refused', data(), apply(`Object{data: {'a': string(${HUNDRED}.all(a, ${HUNDRED}.all(b, ${HUNDRED}.all(c, a + b + c >= 0))))}}`)],
  ['runs once', 'changed', data(), count],
  ['is reinvoked for its own change', 'changed', data(), count, again],
  ['is reinvoked for the change of another', 'changed', pod(), inSpec("containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, workingDir: '/work'})"), again, { other: inSpec("containers: [Object.spec.containers{name: 'b', image: 'b'}]") }],
  ['takes a parameter by name', 'changed', pod(), inWeb("image: params.data.registry + '/nginx'"), byConfigMap({ name: 'one', namespace: 'live' })],
  ['takes parameters by label', 'changed', within('live', data()), apply('Object{data: {params.metadata.name: params.data.registry}}'), byConfigMap({ selector: { matchLabels: { use: 'yes' } } })],
  ['does without a parameter', 'same', data(), mark, byConfigMap({ name: 'none', parameterNotFoundAction: 'Allow' })],
  ['reads the Namespace', 'changed', within('live', data()), inMetadata("labels: {'stage': namespaceObject.metadata.labels.stage}"), inLive],
  ['spares another Namespace', 'same', within('limited', data()), mark, inLive],
  ['reads the old object', 'changed', data({ a: '2' }), apply("Object{data: {'was': oldObject.data.a}}"), { on: { operations: ['UPDATE'] } }, { old: data() }],
  ['spares an update', 'same', data({ a: '2' }), apply("Object{data: {'a': '3'}}"), { on: { operations: ['CREATE'] } }, { old: data() }],
  ['changes an immutable field', 'refused', claim(), inSpec("storageClassName: 'fast'"), { on: { operations: ['UPDATE'] } }, { old: claim({ storageClassName: 'slow' }) }],
  ['sees the defaults of a LimitRange', 'changed', within('limited', pod()), inMetadata("labels: {'memory': object.spec.containers[0].resources.limits.memory}")],
  ['adds a container that a LimitRange then fills in', 'changed', within('limited', pod()), inSpec(`initContainers: [${helper}]`)],
  ['breaks the bound of a LimitRange', 'refused', within('limited', pod()), inWeb("resources: Object.spec.containers.resources{limits: {'memory': '2Gi'}}")],
];

export const CASES = [...CONFIGURATIONS, ...PATCHES, ...CUSTOM, ...POLICIES];
