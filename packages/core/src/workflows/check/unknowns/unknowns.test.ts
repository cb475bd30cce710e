// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are the subject
import { boundPolicy } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import { configMap, crd, pod, widget } from '../../../../test/support.js';
import { UNDELIVERED } from '../../../manifest/unknowns.js';
import { toReport } from '../../../report/json.js';
import { toFiles, toInput } from '../../library-input.js';
import { checkFiles } from '../check-files.js';

const LATER = { isPlaceholder: (name) => name !== 'KNOWN' && name === name.toUpperCase() };

function reportOn(objects, { file = { unknowns: LATER }, base, existing, crds, ...options } = {}) {
  const input = toInput([objects].flat(), options);
  const marked = (files) => files.map((one) => ({ ...one, ...file }));
  return toReport(
    checkFiles({
      ...input,
      files: marked(input.files),
      base: base && marked(toFiles([base], 'input')),
      existing: existing && toFiles(existing, 'existing'),
      crds: crds && toFiles(crds, 'crds'),
    }),
  );
}
const findingsOn = (...args) => reportOn(...args).objects.flatMap(({ findings }) => findings);
const faultsOn = (...args) =>
  findingsOn(...args).map(({ rule, field }) => `${rule.replace('kubernetes/', '')} ${field}`.trim());
const gradesOn = (...args) => findingsOn(...args).map(({ severity, field }) => `${severity} ${field}`.trim());

const encoded = (text) => Buffer.from(text).toString('base64');
const named = (object, metadata) => ({ ...object, metadata: { ...object.metadata, ...metadata } });
const secret = (rest) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, ...rest });
const service = (spec) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'web' },
  spec: { ports: [{ port: 80 }], ...spec },
});
const deployment = ({ selects = { app: 'web' }, labels = selects, container, ...spec } = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: { selector: { matchLabels: selects }, template: { metadata: { labels }, spec: pod(container).spec }, ...spec },
});
const mounting = (volumes) => pod({ volumeMounts: [{ name: 'data', mountPath: '/data' }] }, { volumes });
const CONTAINER = 'spec.containers[0]';

describe('a placeholder in a built-in kind', () => {
  it.each([
    ['a name and a namespace', configMap('${APP}-x', { namespace: '${NS:=shop}' })],
    ["envsubst's other forms", configMap('${A,,}${B:0:3}${C/x/y}${#D}${KNOWN:=${E}}')],
    ["a name's length", configMap(`\${${'A'.repeat(300)}}`)],
    ['keys', configMap('a', { labels: { '${DOMAIN}/x': '${V}' } }, { data: { '${KEY}': 'x' } })],
    ['base64', secret({ type: 'kubernetes.io/dockerconfigjson', data: { '.dockerconfigjson': '${AUTH}' } })],
    ['stringData', secret({ type: 'kubernetes.io/dockerconfigjson', stringData: { '.dockerconfigjson': '${AUTH}' } })],
    ['a key that its type demands', secret({ type: 'kubernetes.io/ssh-auth', stringData: { '${KEY}': 'x' } })],
    ['numbers and a boolean', deployment({ replicas: '${N}', paused: '${P}', minReadySeconds: '${S}' })],
    ['a list and a map', pod({ args: '${ARGS}', resources: '${R}', env: ['${ITEM}'] })],
    ['the whole spec', { ...deployment(), spec: '${SPEC}' }],
    ['the whole template', deployment({ template: '${T}' })],
    ['the kind', { ...deployment(), kind: '${KIND}' }],
    ['the selector', deployment({ selects: { app: '${A}', env: '${B}' }, labels: { app: 'web', env: 'live' } })],
    ['the labels', deployment({ selects: { app: 'web', env: 'live' }, labels: { app: '${A}', env: '${B}' } })],
    ['all labels', deployment({ labels: '${LABELS}' })],
    ["a label's key", deployment({ labels: { '${KEY}': 'web' } })],
    ['both sides', deployment({ selects: { app: '${A}' }, labels: { app: '${B}' } })],
    ['a request', pod({ resources: { requests: { cpu: '${CPU}m' }, limits: { cpu: '2m' } } })],
    ['a limit', pod({ resources: { requests: { memory: '9Gi' }, limits: { memory: '${M}' } } })],
    [
      "a Service's type",
      service({
        type: '${T}',
        externalTrafficPolicy: 'Local',
        loadBalancerSourceRanges: ['10.0.0.0/8'],
        ports: [{ port: 80, nodePort: 30080 }],
      }),
    ],
    ['an item of a set', service({ ipFamilyPolicy: 'RequireDualStack', ipFamilies: ['${A}', 'IPv4'] })],
    ['an address', service({ clusterIP: '${IP}', ports: [] })],
    [
      "a claim's resource",
      {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: { name: 'a' },
        spec: { accessModes: '${MODES}', resources: { requests: { '${R}': '1Gi' } } },
      },
    ],
    ['the whole selector', deployment({ selects: '${S}', labels: '${L}' })],
    [
      'what a mount needs',
      pod(
        { securityContext: '${S}', volumeMounts: [{ name: 'a', mountPath: '/a', mountPropagation: 'Bidirectional' }] },
        { volumes: [{ name: 'a', emptyDir: {} }] },
      ),
    ],
    [
      'two ports',
      service({
        ports: [
          { name: 'a', port: '${A}' },
          { name: 'b', port: '${B}' },
        ],
      }),
    ],
    ['a strategy', deployment({ strategy: { type: '${T}', rollingUpdate: { maxSurge: '${S}', maxUnavailable: 0 } } })],
    ["a volume's name", mounting([{ name: '${V}', emptyDir: {} }])],
    ['a volume', mounting(['${V}'])],
    [
      'a volume and another mount',
      pod(
        { volumeMounts: ['data', '${M}'].map((name, at) => ({ name, mountPath: `/${at}` })) },
        { volumes: ['${V}', 'cache'].map((name) => ({ name, emptyDir: {} })) },
      ),
    ],
    ['all volumes', mounting('${V}')],
  ])('leaves %s unjudged', (_, object) => {
    expect(faultsOn(object)).toEqual([]);
  });

  it.each([
    ['a name that is no placeholder', configMap('${KNOWN}'), 'name metadata.name'],
    ['an escape', configMap('$${A}'), 'name metadata.name'],
    [
      'beside a number',
      deployment({ replicas: '${N}', revisionHistoryLimit: -1 }),
      'workload spec.revisionHistoryLimit',
    ],
    ['an unknown field', deployment({ replica: '${N}' }), 'unknown-field spec.replica'],
    [
      'a port under an unknown type',
      service({ type: '${T}', ports: [{ port: 80 }, { name: 'b', port: 81 }] }),
      'ports spec.ports[0].name',
    ],
    ['a bad key', configMap('a', {}, { data: { 'a b': '${V}' } }), 'data data[a b]'],
    [
      "an unknown key's value",
      pod({ resources: { limits: { '${R}': '5MB' } } }),
      `format ${CONTAINER}.resources.limits[\${R}]`,
    ],
    [
      'a port beside a map',
      pod({ resources: '${R}', ports: [{ containerPort: 70000 }] }),
      `ports ${CONTAINER}.ports[0].containerPort`,
    ],
    [
      'a known label',
      deployment({ selects: { app: 'web', env: '${E}' }, labels: { app: 'api', env: '${E}' } }),
      'selector spec.template.metadata.labels',
    ],
    [
      'a mount that no value could mend',
      mounting([{ name: '${V}-cache', emptyDir: {} }]),
      `mounts ${CONTAINER}.volumeMounts[0].name`,
    ],
    [
      'another resource',
      pod({ resources: { requests: { cpu: '${C}', memory: '2Gi' }, limits: { cpu: 1, memory: '1Gi' } } }),
      `resources ${CONTAINER}.resources.requests[memory]`,
    ],
    [
      'a second action',
      pod({ livenessProbe: { exec: { command: ['x'] }, tcpSocket: { port: '${P}' } } }),
      `probes ${CONTAINER}.livenessProbe.tcpSocket`,
    ],
  ])('keeps the fault of %s', (_, object, fault) => {
    expect(faultsOn(object)).toEqual([fault]);
  });

  it('takes equal placeholders for equal values, and shows them as they are written', () => {
    const twice = named(pod({}, { containers: [1, 2].map(() => ({ name: '${APP}', image: 'x' })) }), {
      name: '${APP}',
    });
    const ports = service({ ports: ['a', 'b'].map((name) => ({ name, port: '${PORT}' })) });

    const { objects } = reportOn([twice, ports]);

    expect(objects.map(({ name }) => name)).toEqual(['${APP}', 'web']);
    expect(objects.map(({ findings }) => findings.map(({ message }) => message))).toEqual([
      [expect.stringContaining('"${APP}"')],
      [expect.stringContaining('port ${PORT}')],
    ]);
  });

  it('is a warning where only an empty value would do', () => {
    expect(gradesOn(service({ ports: [{ port: 80, nodePort: '${P}' }] }))).toEqual(['warning spec.ports[0].nodePort']);
  });

  it("covers the installer's namespace", () => {
    expect(faultsOn(configMap('a'), { file: { unknowns: LATER, namespace: '${NS}' } })).toEqual([]);
  });

  it('is found after a chart has recoded it', () => {
    const login = (name) =>
      secret({
        metadata: { name },
        type: 'kubernetes.io/dockerconfigjson',
        data: { '.dockerconfigjson': encoded('${AUTH}') },
      });

    expect(faultsOn(login('${app}'), { file: { unknowns: LATER, renderedFrom: 'chart' } })).toEqual([]);
    expect(faultsOn(login('${app}'))).toHaveLength(2);
  });

  it('may be a value that SOPS encrypted before a generator took it', () => {
    const data = { '.dockerconfigjson': encoded('{"auths":ENC[AES256_GCM,data:eA==,iv:eA==,tag:eA==,type:str]') };
    const generated = secret({ type: 'kubernetes.io/dockerconfigjson', data });

    expect(faultsOn(generated, { file: { via: [{ kind: 'Kustomization', name: 'apps' }] } })).toEqual([]);
    expect(faultsOn(generated, { file: {} })).toHaveLength(1);
  });
});

describe('a placeholder under a CRD', () => {
  const crds = crd({
    type: 'object',
    properties: {
      mode: { type: 'string', enum: ['fast', 'safe'] },
      since: { type: 'string', format: 'date-time' },
      min: { type: 'integer' },
      max: { type: 'integer' },
      turbo: { type: 'boolean' },
      hosts: { type: 'array', items: { type: 'string', pattern: '^[a-z.]+$' }, minItems: 1 },
      peer: { type: 'object', required: ['name'], properties: { name: { type: 'string' } } },
    },
    'x-kubernetes-validations': [
      { rule: '!has(self.min) || self.min <= self.max' },
      { rule: "!has(self.turbo) || self.mode == 'fast'" },
      { rule: "!has(self.hosts) || 'main.example' in self.hosts" },
    ],
  });
  const unknown = { mode: '${MODE}', since: '${T}', turbo: '${B}', hosts: ['${H}'], peer: '${PEER}' };

  it.each([
    ['is not judged', { ...unknown, min: 9e6, max: '${MAX}' }, []],
    ['does not stop the other CEL rules', { ...unknown, min: 2, max: 1 }, ['cel spec']],
    ['does not hide a sibling', { ...unknown, min: 'one' }, ['type spec.min']],
    ['may be a required key', { peer: { '${KEY}': 'x' } }, []],
  ])('%s', (_, spec, faults) => {
    expect(faultsOn(widget(spec), { crds })).toEqual(faults);
  });
});

describe('a placeholder and a policy', () => {
  const IMAGES = "object.spec.template.spec.containers.all(c, c.image.startsWith('registry.example/'))";
  const FEW = 'object.spec.replicas == 7';
  const OTHERS = {
    matchResources: { objectSelector: { matchExpressions: [{ key: 'tier', operator: 'NotIn', values: ['lab'] }] } },
  };

  it.each([
    ['a string', IMAGES, deployment({ container: { image: '${IMAGE}' } }), 0],
    ['a number', FEW, deployment({ replicas: '${N}' }), 0],
    [
      'a map',
      'has(object.spec.template.spec.containers[0].resources.limits)',
      deployment({ container: { resources: '${R}' } }),
      0,
    ],
    ['the namespace', "request.namespace == 'shop'", named(deployment(), { namespace: '${NS}' }), 0],
    ['a label that may exempt it', 'false', named(deployment(), { labels: { tier: '${T}' } }), 0, OTHERS],
    ['another field', IMAGES, deployment({ replicas: '${N}' }), 1],
    ['a half that is not needed', `${FEW} && ${IMAGES}`, deployment({ replicas: '${N}' }), 1],
  ])('in %s', (_, expression, object, count, binding = {}) => {
    const policies = boundPolicy('team', expression, {
      binding,
      on: { apiGroups: ['apps'], resources: ['deployments'] },
    });

    expect(faultsOn(object, { policies })).toEqual(Array(count).fill('policy/team'));
  });
});

describe('a placeholder and references', () => {
  const user = (key = 'a') =>
    pod({ env: [{ name: 'A', valueFrom: { configMapKeyRef: { name: 'web-config', key } } }] });
  const settings = (name, namespace, key = 'a') => configMap(name, { namespace }, { data: { [key]: '' } });

  it.each([
    ['a name that may be it', [user(), settings('${APP}-config')], 0],
    ['a name that cannot be it', [user(), settings('${APP}-other')], 1],
    ['a key that may be it', [user(), settings('web-config', undefined, '${KEY}')], 0],
    ['a namespace that may be it', [user(), settings('web-config', '${NS}')], 0],
    ['its own namespace', [named(user(), { namespace: '${NS}' }), settings('web-config', 'shop')], 0],
    [
      'its own namespace, and no such name in any',
      [named(user(), { namespace: '${NS}' }), settings('other', 'shop')],
      1,
    ],
    ['one namespace, and a wrong key', [named(user('b'), { namespace: '${NS}' }), settings('web-config', '${NS}')], 1],
    ["a pod's label", [service({ selector: { app: 'web' } }), deployment({ selects: { app: '${APP}' } })], 0],
    [
      "a pod's other label",
      [service({ selector: { app: 'api' } }), deployment({ selects: { app: 'web', env: '${E}' } })],
      1,
    ],
  ])('in %s', (_, objects, count) => {
    expect(faultsOn(objects)).toEqual(Array(count).fill(expect.stringMatching(/^references\//)));
  });
});

describe('a placeholder in an update', () => {
  const selecting = (app, replicas = '${N}') => deployment({ selects: { app }, replicas });

  it.each([
    ['web', '${APP}', []],
    ['${APP}', 'web', []],
    ['${OLD}', '${NEW}', []],
    ['${APP}', '${APP}', []],
    ['web', 'api', ['immutable spec.selector.matchLabels.app']],
    ['${APP}-a', '${APP}-b', ['immutable spec.selector.matchLabels.app']],
  ])('from %s to %s', (before, after, faults) => {
    expect(faultsOn(selecting(after), { base: selecting(before) })).toEqual(faults);
  });

  it('is compared with an existing object', () => {
    expect(faultsOn(selecting('${APP}'), { existing: selecting('web', 1) })).toEqual([]);
    expect(faultsOn(selecting('api'), { existing: selecting('web', 1) })).toEqual([
      'immutable spec.selector.matchLabels.app',
    ]);
  });
});

describe('a file that nothing delivers', () => {
  const file = { unknowns: UNDELIVERED };

  it('gets one warning for an object that would be refused, and keeps its real faults', () => {
    const object = deployment({
      container: { args: ['${ARG}'] },
      replicas: '${N}',
      paused: '${P}',
      revisionHistoryLimit: -1,
    });

    expect(findingsOn(object, { file })).toMatchObject([
      {
        rule: 'gitops/variable',
        severity: 'warning',
        field: 'spec.replicas',
        message: expect.stringMatching(/\$\{N\}.*--var/),
      },
      { severity: 'error', field: 'spec.revisionHistoryLimit' },
    ]);
  });

  it('gets none for a placeholder that is valid text', () => {
    expect(faultsOn(pod({ args: ['echo ${HOME}'] }), { file })).toEqual([]);
  });

  it("does not name a Secret's", () => {
    expect(JSON.stringify(findingsOn(secret({ data: { key: '${hunter2}' } }), { file }))).not.toContain('hunter2');
  });
});

describe('an object that may yet be completed', () => {
  const file = { unknowns: { mayBeCompleted: 'a patch is not at hand' } };
  const crds = crd({
    type: 'object',
    properties: {
      a: { type: 'integer' },
      b: { type: 'integer' },
      c: { type: 'object', oneOf: [{ required: ['x'] }], 'x-kubernetes-preserve-unknown-fields': true },
    },
    'x-kubernetes-validations': [{ rule: 'has(self.a) != has(self.b)' }],
  });

  it.each([
    ['a missing field', pod({ image: undefined }), [`warning ${CONTAINER}.image`]],
    ['an empty name', configMap(''), ['warning metadata.name']],
    ['one of several', pod({ livenessProbe: { periodSeconds: 5 } }), [`warning ${CONTAINER}.livenessProbe`]],
    ['a selector', deployment({ labels: { app: 'api' } }), ['warning spec.template.metadata.labels']],
    ['a volume', mounting([]), [`warning ${CONTAINER}.volumeMounts[0].name`]],
    [
      'what a default rules out',
      service({ ports: [{ port: 80, nodePort: 30080 }] }),
      ['warning spec.ports[0].nodePort'],
    ],
    ["a CRD's alternatives", widget({ a: 1, c: { y: 1 } }), ['warning spec.c']],
    ['CEL on a missing field', widget({ c: { x: 1 } }), ['warning spec']],
    ['CEL on written fields', widget({ a: 1, b: 1 }), ['error spec']],
    ['a reference', pod({}, { serviceAccountName: 'web' }), []],
    ['an unknown field', pod({ imagee: '' }), [`error ${CONTAINER}.imagee`]],
    ['a bad key of stringData', secret({ stringData: { 'a b': 'x' } }), ['error data[a b]']],
    ['a bad value', pod({ imagePullPolicy: 'always' }), [`error ${CONTAINER}.imagePullPolicy`]],
  ])('grades %s', (_, object, grades) => {
    expect(gradesOn(object, { file, crds })).toEqual(grades);
  });

  it.each([
    ['has(object.metadata.labels)', 'warning'],
    ["object.metadata.name == 'other'", 'error'],
  ])('grades a policy that asks %s', (expression, grade) => {
    expect(gradesOn(configMap('a'), { file, policies: boundPolicy('team', expression) })).toEqual([grade]);
  });

  it('gives the reason after the message', () => {
    expect(findingsOn(configMap(''), { file })[0].message).toMatch(/generateName \(a patch is not at hand\)$/);
  });
});
