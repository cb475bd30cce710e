// What only Keelguard does with a mutating policy. verdicts.test.ts compares its objects with the API server's.
import { boundPolicy } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import { apply, inMetadata, inSpec, jsonPatch, mutatingPolicy, patch, when } from '../../../../test/mutating.js';
import { configMap, crd, findingsOf, pod, widget, withoutUnknownKinds } from '../../../../test/support.js';
import { mutateReviewed } from '../../../engine/mutation.js';
import { ServerRules } from '../../../engine/server-rules.js';
import { identityOf } from '../../../object/identity.js';
import { toReport } from '../../../report/json.js';
import { checkFiles } from '../../../workflows/check/check-files.js';
import { toInput } from '../../../workflows/library-input.js';

const onPods = (name, mutations, parts = {}) =>
  mutatingPolicy(name, mutations, { ...parts, on: { apiGroups: [''], resources: ['pods'], operations: ['CREATE'] } });
const briefly = ({ severity, rule, field }) => `${severity} ${rule} ${field}`.trim();
const toldOf = (object, policies, options = {}) => findingsOf(object, { policies, ...options }).map(briefly);
const inWeb = (fields) => inSpec(`containers: [Object.spec.containers{name: 'web', ${fields}}]`);
const prepend = (name, fields = "image: 'a'") =>
  patch(['add', '/spec/containers/0', `Object.spec.containers{name: '${name}', ${fields}}`]);
const byParameter = (kind, action = 'Deny') => ({
  paramKind: { apiVersion: 'v1', kind },
  binding: { paramRef: { name: 'values', namespace: 'default', parameterNotFoundAction: action } },
});
const imageless = pod({ image: undefined });

/** For a pod whose image is filled in later. */
function toldOfUnfilled(policies) {
  const input = toInput([pod({ image: `\${IMAGE}` })], { policies });
  const files = input.files.map((file) => ({ ...file, unknowns: { isPlaceholder: () => true } }));
  return toReport(checkFiles({ ...input, files })).objects[0].findings.map(briefly);
}

describe('a finding on a mutated object', () => {
  const MANIFEST = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: web
          image: nginx
          securityContext: { privileged: true }
        - name: other
          image: nginx
`;
  const config = { podSecurity: 'baseline' };

  it('is at the line of the template, although an item came before it', () => {
    const policies = [...onPods('a', prepend('a')), ...onPods('b', prepend('b'))];

    const findings = findingsOf(MANIFEST, { policies, config });

    expect(findings).toMatchObject([
      { field: 'spec.template.spec.containers[0].securityContext.privileged', line: 12 },
    ]);
    expect(findings[0].message).not.toContain('policy/');
  });

  it('follows an item that a policy has both moved and changed', () => {
    const policies = onPods('a', [inWeb("workingDir: '/a'"), prepend('a')]);

    expect(toldOf(pod({ ports: [{ containerPort: 0 }] }), policies)).toEqual([
      'error kubernetes/ports spec.containers[0].ports[0].containerPort',
    ]);
  });

  it('is at the list, and names the policy, if the item is from the policy', () => {
    const policies = onPods('a', prepend('a', "image: 'a', securityContext: {'privileged': true}"));

    expect(findingsOf(pod(), { policies, config })).toMatchObject([
      {
        severity: 'error',
        field: 'spec.containers',
        message: expect.stringContaining('in an item that policy/a adds, at securityContext.privileged: '),
      },
    ]);
  });

  it('names the policy whose change elsewhere brought the fault', () => {
    const mounting = pod({ volumeMounts: [{ name: 'a', mountPath: '/a' }] }, { volumes: [{ name: 'a' }] });

    expect(findingsOf(mounting, { policies: onPods('a', patch(['remove', '/spec/volumes/0'])) })).toMatchObject([
      {
        severity: 'error',
        field: 'spec.containers[0].volumeMounts[0].name',
        message: expect.stringContaining('after policy/a changed'),
      },
    ]);
  });

  it('stays where decoding found it', () => {
    expect(toldOf(pod({ colour: 'red' }), onPods('a', prepend('a')))).toEqual([
      'error kubernetes/unknown-field spec.containers[0].colour',
    ]);
  });

  it('comes from a validating policy only if the mutation has not cured it', () => {
    const demand = boundPolicy('team', "object.metadata.?labels.team == optional.of('shop')");

    expect(toldOf(configMap('a'), demand)).toEqual(['error policy/team']);
    expect(toldOf(configMap('a'), [...demand, ...mutatingPolicy('a', inMetadata("labels: {'team': 'shop'}"))])).toEqual(
      [],
    );
  });

  it('does not come of an old manifest that was mutated as it was stored', () => {
    const claim = {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name: 'data' },
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    };
    const policies = mutatingPolicy('a', inSpec("volumeMode: 'Block'"));

    expect(toldOf(claim, policies, { existing: [claim] })).toEqual([]);
  });
});

describe('a mutation that needs what a file does not tell', () => {
  const image = inWeb("image: 'nginx'");
  const inLive = { binding: { matchResources: { namespaceSelector: { matchLabels: { stage: 'live' } } } } };

  it.each([
    ['the user', inWeb('image: request.userInfo.username'), {}, 'it reads the user'],
    [
      'the user, under failurePolicy Ignore',
      inWeb('image: request.userInfo.username'),
      { failurePolicy: 'Ignore' },
      'it reads the user',
    ],
    [
      'the user in a JSON patch',
      patch(['add', '/spec/containers/0/image', 'request.userInfo.username']),
      {},
      'it reads the user',
    ],
    [
      'the authorizer',
      image,
      when("authorizer.group('').resource('pods').check('get').allowed()"),
      'it asks the authorizer',
    ],
    ["a Namespace's labels", image, inLive, 'the Namespace default is not at hand'],
    ['a Namespace', inWeb('image: namespaceObject.metadata.labels.image'), {}, 'the Namespace default is not at hand'],
    ['a parameter', inWeb('image: params.data.image'), byParameter('ConfigMap'), 'is not at hand'],
  ])('warns of %s, and doubts only the faults that it could cure', (_, mutation, parts, why) => {
    const misnamed = { ...imageless, metadata: { name: 'Web' } };

    const findings = findingsOf(misnamed, { policies: onPods('a', mutation, parts) });

    expect(findings.toSorted((a, b) => a.field.localeCompare(b.field))).toMatchObject([
      { severity: 'warning', rule: 'policy/a', message: expect.stringContaining(why) },
      { severity: 'error', field: 'metadata.name' },
      {
        severity: 'warning',
        field: 'spec.containers[0].image',
        message: expect.stringContaining('policy/a may change this'),
      },
    ]);
  });

  it('leaves the errors of a spec alone if it only writes an annotation', () => {
    const stamp = jsonPatch(
      "[JSONPatch{op: 'add', path: '/metadata/annotations/' + request.userInfo.uid, value: 'a'}]",
    );

    expect(toldOf(imageless, onPods('a', stamp))).toEqual([
      'error kubernetes/containers spec.containers[0].image',
      'warning policy/a',
    ]);
  });

  it('passes its doubt on to a policy that reads what it may write', () => {
    const policies = [
      ...onPods('a', inMetadata("labels: {'by': request.userInfo.username}")),
      ...onPods('b', inWeb('image: object.metadata.labels.by')),
    ];

    expect(toldOf(imageless, policies)).toEqual([
      'warning kubernetes/containers spec.containers[0].image',
      'warning policy/a',
      'warning policy/b',
    ]);
  });

  it.each([
    ['a condition', patch(['remove', '/spec/none']), when("object.spec.containers[0].image != 'nginx'")],
    ['a test', patch(['test', '/spec/containers/0/image', "'nginx'"], ['remove', '/spec/none']), {}],
    ['a value', inMetadata("labels: {'image': object.spec.containers[0].image}"), {}],
  ])('warns of a placeholder in %s', (_, mutation, parts) => {
    expect(toldOfUnfilled(onPods('a', mutation, parts))).toEqual(['warning policy/a']);
  });

  it('copies an item that holds a placeholder', () => {
    const first = inSpec("containers: [Object.spec.containers{name: 'a'}] + object.spec.containers");

    expect(toldOfUnfilled(onPods('a', first))).toEqual(['error kubernetes/containers spec.containers']);
  });

  it('says nothing if it would change nothing', () => {
    expect(toldOf(pod(), onPods('a', image, inLive))).toEqual([]);
  });

  it('only doubts if it can do without its parameter', () => {
    const policies = onPods('a', inWeb('image: params.data.image'), byParameter('ConfigMap', 'Allow'));

    expect(toldOf(pod(), policies)).toEqual([]);
    expect(toldOf(imageless, policies)).toEqual(['warning kubernetes/containers spec.containers[0].image']);
  });

  it('merges the maps of a custom resource with no CRD at hand, but not its lists', () => {
    const demand = boundPolicy('demand', 'has(object.spec.size)', {
      on: { apiGroups: ['example.com'], resources: ['widgets'] },
    });
    const told = (fields) =>
      toldOf(widget({}), [...demand, ...mutatingPolicy('a', inSpec(fields))], withoutUnknownKinds);

    expect(told('size: 1')).toEqual([]);
    expect(told('size: [1]').sort()).toEqual(['warning policy/a', 'warning policy/demand']);
  });

  it('warns if the result depends on the order of the policies', () => {
    const policies = [
      ...onPods('a', inWeb("imagePullPolicy: 'Never'")),
      ...onPods('b', inWeb("imagePullPolicy: 'Often'")),
    ];

    expect(toldOf(pod(), policies)).toEqual([
      'warning kubernetes/containers spec.containers[0].imagePullPolicy',
      'warning policy/b',
    ]);
  });

  it.each([
    ['a', 'b'],
    ['b', 'a'],
  ])('only warns of a patch of %s that fails unless %s comes first', (needy, giving) => {
    const policies = [
      ...onPods(needy, patch(['add', '/metadata/labels/b', "'b'"])),
      ...onPods(giving, inMetadata("labels: {'a': 'a'}")),
    ];

    expect(toldOf(pod(), policies)).toEqual([`warning policy/${needy}`]);
  });
});

describe('a value that a policy takes from a Secret', () => {
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'values' },
    stringData: { a: 'hunter2-hunter2!' },
  };
  const encoded = Buffer.from(secret.stringData.a).toString('base64');

  it.each([
    ['a value', inMetadata("labels: {'a': params.data.a}")],
    ['a part of a value', inMetadata("labels: {'a': params.data.a.substring(1)}")],
    ['a key', inMetadata("labels: {params.data.a: 'a'}")],
    ['a quantity', inWeb("resources: Object.spec.containers.resources{limits: {'cpu': params.data.a}}")],
    ['a field', inSpec('securityContext: {params.data.a: 1}')],
    ['a path', jsonPatch("[JSONPatch{op: 'remove', path: '/spec/' + params.data.a}]")],
    ['an index', inMetadata("labels: {'a': object.spec[params.data.a]}")],
    [
      'the input of a later mutation',
      [
        inWeb('workingDir: params.data.a'),
        inMetadata("labels: {'a': object.spec[object.spec.containers[0].workingDir]}"),
      ],
    ],
  ])('is in no finding if it serves as %s', (_, mutations) => {
    const findings = findingsOf(pod(), { policies: [...onPods('a', mutations, byParameter('Secret')), secret] });

    expect(findings).toMatchObject([{ severity: 'error' }]);
    expect(JSON.stringify(findings)).not.toContain(encoded.slice(2, 12));
  });
});

it('gives a container that a policy adds what every cluster adds', () => {
  const mounted = boundPolicy('b', 'object.spec.containers.all(c, has(c.volumeMounts))', {
    on: { resources: ['pods'] },
  });

  expect(toldOf(pod(), [...onPods('a', prepend('first')), ...mounted])).toEqual([]);
});

it.each([
  [
    'one text many times',
    "lists.range(900).map(i, JSONPatch{op: 'add', path: '/data/' + string(i), value: object.data.a})",
    'error',
  ],
  [
    'many copies of it',
    "lists.range(900).map(i, JSONPatch{op: 'copy', path: '/data/' + string(i), from: '/data/a'})",
    'error',
  ],
  [
    'very many operations',
    "lists.range(2000).map(i, JSONPatch{op: 'add', path: '/data/' + string(i), value: ''})",
    'warning',
  ],
])('stops at a patch with %s', (_, expression, severity) => {
  const large = configMap('a', {}, { data: { a: 'x'.repeat(900_000) } });

  expect(findingsOf(large, { policies: mutatingPolicy('a', jsonPatch(expression)) })).toMatchObject([
    { severity, message: expect.stringMatching(/too large to store$|more than 1000 operations/) },
  ]);
});

describe('an exception for a mutating policy', () => {
  const policies = onPods('a', inWeb("image: 'nginx:1'"));
  const options = (more) => ({
    config: { exceptions: [{ rule: 'policy/a', match: { namespaces: ['default'] }, reason: 'old', ...more }] },
    now: new Date('2020-06-01'),
  });

  it.each([
    ['leaves the object as it is', {}, 1],
    ['does so until it expires', { expires: '2020-06-01' }, 1],
    ['does not once it has expired', { expires: '2020-05-31' }, 0],
    ['does not in another namespace', { match: { namespaces: ['other'] } }, 0],
  ])('%s', (_, more, count) => {
    expect(toldOf(imageless, policies, options(more))).toHaveLength(count);
  });

  it('does not keep the cluster from running one that the input delivers', () => {
    expect(
      findingsOf([imageless, ...onPods('a', inWeb("image: 'a'"), { version: 'v1' })], options()).filter(
        ({ severity }) => severity === 'error',
      ),
    ).toEqual([]);
  });
});

describe('the object of a review', () => {
  function reviewed(object, policies, stored = [], config = {}) {
    const rules = new ServerRules(toInput([], { policies, config }).config);
    const id = identityOf(object);
    const request = {
      operation: 'CREATE',
      resource: { group: id.group, version: 'v1', resource: `${id.kind.toLowerCase()}s` },
      userInfo: { username: 'ann' },
    };
    const get = (index, key) =>
      stored
        .flatMap((one) => index.entries(one, identityOf(one)))
        .flatMap(([own, fact]) => (own === key ? { fact } : []));
    return mutateReviewed(rules, { object, id, request }, { inventory: { get }, now: new Date() });
  }

  it('gets the defaults of what is new, and keeps a field of a later release', () => {
    const object = pod({ novelty: 1 });

    const { object: mutated, findings } = reviewed(
      object,
      onPods('a', prepend('a', 'image: request.userInfo.username')),
    );

    expect(findings).toEqual([]);
    expect(mutated.spec).toEqual({
      containers: [expect.objectContaining({ image: 'ann', imagePullPolicy: 'Always' }), ...object.spec.containers],
    });
  });

  it('is left alone by a policy from which it is excepted', () => {
    const object = pod();
    const exceptions = [{ rule: 'policy/a', match: { kinds: ['Pod'] }, reason: 'old' }];

    expect(reviewed(object, onPods('a', inWeb("image: 'other'")), [], { exceptions }).object).toBe(object);
  });

  it('is never changed in place', () => {
    const object = pod({ args: ['a'] });
    const mutations = [patch(['add', '/spec/containers/0/args/-', "'b'"]), inWeb("image: 'other'")];

    expect(reviewed(object, onPods('a', mutations)).object.spec.containers).toMatchObject([
      { args: ['a', 'b'], image: 'other' },
    ]);
    expect(object).toEqual(pod({ args: ['a'] }));
  });

  it('is merged by the CRD that the inventory has', () => {
    const definition = crd({
      type: 'object',
      properties: { tags: { type: 'array', items: { type: 'string' }, 'x-kubernetes-list-type': 'set' } },
    });
    const policies = mutatingPolicy('a', apply("Object{spec: Object.spec{tags: ['b']}}"), {
      on: { apiGroups: ['example.com'], resources: ['widgets'] },
    });

    expect(reviewed(widget({ tags: ['a'] }), policies, [definition]).object.spec).toEqual({ tags: ['a', 'b'] });
  });
});
