import { describe, expect, it } from 'vitest';
import {
  configMap,
  crd,
  faultsOf,
  findingsOf,
  objectsSeen,
  override,
  testRule,
  widget,
  withoutUnknownKinds,
} from '../../../test/support.js';
import { notFound, UserError } from '../../library.js';
import { check } from './check-text.js';

const at = (file, object) => ({ file, text: JSON.stringify(object) });
const statuses = (manifests, options) => check(manifests, options).objects.map(({ status }) => status);
const inSets = (sets) => ({ config: { ...withoutUnknownKinds.config, sets } });

describe('the report', () => {
  it('has the documented shape', () => {
    const text = 'apiVersion: v1\nkind: Service\nmetadata:\n  name: web\n  namespace: shop\nspec:\n  port: 80\n---\n"';

    expect(check({ file: 'web.yaml', text })).toEqual({
      objects: [
        {
          file: 'web.yaml',
          line: 1,
          apiVersion: 'v1',
          kind: 'Service',
          namespace: 'shop',
          name: 'web',
          status: 'invalid',
          findings: [
            {
              rule: 'kubernetes/unknown-field',
              severity: 'error',
              type: 'FieldValueInvalid',
              field: 'spec.port',
              line: 7,
              column: 3,
              message: expect.any(String),
            },
          ],
        },
        {
          file: 'web.yaml',
          line: 9,
          status: 'invalid',
          findings: [expect.objectContaining({ rule: 'input/syntax', line: 9 })],
        },
      ],
      summary: {
        kubernetesVersions: ['1.37'],
        files: 1,
        objects: 2,
        valid: 0,
        invalid: 2,
        unchecked: 0,
        errors: 2,
        warnings: 0,
        skipped: 0,
        notRendered: 0,
        notFetched: 0,
        excepted: 0,
      },
      skipped: [],
      notices: [],
      expiredExceptions: [],
    });
  });

  it('gives all the findings of an object at once', () => {
    expect(faultsOf(configMap('A', { labels: { 'a b': 'c' } }, { date: {}, immutable: 'yes' }))).toEqual([
      'kubernetes/unknown-field date',
      'kubernetes/type immutable',
      'kubernetes/name metadata.name',
      'kubernetes/metadata metadata.labels',
    ]);
  });

  it('leaves a kind with no CRD unchecked, but for its metadata', () => {
    expect(statuses([widget({}), { ...widget({}), metadata: { name: 'B' } }])).toEqual(['unchecked', 'invalid']);
  });

  it('refuses input with no document', () => {
    expect(() => check('# nothing\n---\n')).toThrow(UserError);
  });

  it('caps the findings of one object, and says so', () => {
    const findings = findingsOf({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'a' },
      spec: { containers: Array(10_005).fill(1) },
    });

    expect(findings).toHaveLength(10_000);
    expect(findings.at(-1).message).toContain('5 more findings');
  });

  it.each([
    ['a misspelt option', configMap('a'), { namepsace: 'a' }],
    ['a string for a list', configMap('a'), { skip: 'Secret' }],
    ['a bad date', configMap('a'), { now: new Date('x') }],
    ['a missing rule', configMap('a'), { rules: [null] }],
    ['no text', { file: 'a.yaml', text: undefined }, {}],
    ['a value that JSON lacks', configMap('a', { generation: Number.NaN }), {}],
  ])('is a UserError for %s', (_, manifests, options) => {
    expect(() => check(manifests, options)).toThrow(UserError);
  });

  it('refuses an object too large for one request', () => {
    const pod = (value) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'a' },
      spec: { containers: [{ name: 'a', image: 'a', args: [value] }] },
    });

    expect(faultsOf(pod('e'.repeat(1_600_000)))).toEqual([]);
    expect(faultsOf(pod('é'.repeat(1_600_000)))).toEqual(['kubernetes/size']);
  });
});

describe('namespaces', () => {
  const role = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'a', namespace: 'Not_Used' },
  };
  const objects = [configMap('a'), configMap('b', { namespace: 'own' }), role];

  it('are filled in for rules, and cleared on a cluster-scoped kind', () => {
    expect(objectsSeen(objects).map(({ metadata }) => metadata.namespace)).toEqual(['default', 'own', undefined]);
  });

  it('are reported only if someone gave one', () => {
    expect(check(objects).objects.map(({ namespace }) => namespace)).toEqual([undefined, 'own', undefined]);
    expect(check(objects, { namespace: 'shop' }).objects.map(({ namespace }) => namespace)).toEqual([
      'shop',
      'own',
      undefined,
    ]);
  });
});

describe('the same object twice', () => {
  it.each([
    [
      'is a warning in one folder',
      [at('dev/a.json', configMap('a')), at('dev/b.json', configMap('a', { namespace: 'default' }))],
      1,
    ],
    ['is fine in two folders', [at('dev/a.json', configMap('a')), at('prod/a.json', configMap('a'))], 0],
    ['is two objects in two namespaces', [configMap('a'), configMap('a', { namespace: 'shop' })], 0],
    ['is two objects with generated names', [1, 2].map(() => configMap(undefined, { generateName: 'a-' })), 0],
    [
      'is one object under two versions',
      ['v1', 'v2'].map((version) => ({
        apiVersion: `autoscaling/${version}`,
        kind: 'HorizontalPodAutoscaler',
        metadata: { name: 'a' },
        spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' }, maxReplicas: 1 },
      })),
      1,
    ],
  ])('%s', (_, manifests, warnings) => {
    const config = { rules: { 'references/*': 'ignore' } };

    expect(check(manifests, { config }).summary).toMatchObject({ errors: 0, warnings });
  });
});

describe('CRDs', () => {
  const [ofText, ofNumber] = [crd({ type: 'string' }), crd({ type: 'integer' })];

  it('count wherever they stand in the input', () => {
    expect(statuses([widget(1), { apiVersion: 'v1', kind: 'List', items: [ofText] }])).toEqual(['invalid', 'valid']);
  });

  it('come from the input first, then from those supplied, then from the existing objects', () => {
    expect(statuses([widget(1), ofNumber], { crds: ofText })).toEqual(['valid', 'valid']);
    expect(statuses(widget(1), { crds: ofNumber, existing: ofText })).toEqual(['valid']);
    expect(statuses(widget(1), { existing: ofText })).toEqual(['invalid']);
  });

  it('come from the nearest folder', () => {
    const files = [
      at('dev/crds/w.json', ofText),
      at('dev/w.json', widget('a')),
      at('prod/crds/w.json', ofNumber),
      at('prod/w.json', widget(1)),
    ];

    expect(faultsOf(files)).toEqual([]);
  });

  it('name the versions that they serve', () => {
    expect(findingsOf({ ...widget('a'), apiVersion: 'example.com/v2' }, { crds: ofText })).toMatchObject([
      { rule: 'kubernetes/api-version', message: expect.stringContaining('use "example.com/v1"') },
    ]);
  });

  it('suggest the kind that was meant', () => {
    expect(findingsOf(widget('a', 'Widgte'), { crds: ofText })[0].message).toContain('did you mean "Widget"?');
  });

  it.each([
    ['openAPIV3Schema', 'openAPIv3Schema', 'unchecked', 'was not used'],
    ['"type":"string"', '"typ":"string"', 'valid', 'may check less'],
  ])('are noted if they misspell %s', (right, wrong, status, effect) => {
    const report = check(widget(1), { crds: { file: 'crd.json', text: JSON.stringify(ofText).replace(right, wrong) } });

    expect(report).toMatchObject({
      objects: [{ status }],
      notices: [expect.stringMatching(`^crd.json:1:\\d+: this CRD ${effect}`)],
    });
  });

  it('give rules the object with its defaults', () => {
    const crds = crd({ type: 'object', properties: { size: { type: 'integer', default: 3 } } });

    expect(objectsSeen(widget({}), { crds })[0].spec).toEqual({ size: 3 });
  });

  it.each(['crds', 'existing'])('stop the run if the %s are broken', (option) => {
    expect(() => check(widget(1), { [option]: { file: 'a.yaml', text: 'kind: A\nb: "' } })).toThrow(
      /^a\.yaml:2:\d+: cannot read/,
    );
  });
});

describe('claims', () => {
  const rivals = (manifests, options = withoutUnknownKinds) =>
    findingsOf(manifests, options).map(({ message }) => message.replace(/.* claimed by | \(.*?\)/g, ''));

  it('name every other holder, sorted, on each side', () => {
    expect(
      rivals([override('c', ['web']), override('b', ['web'])], {
        ...withoutUnknownKinds,
        existing: override('a', ['web']),
      }),
    ).toEqual([
      'ResourceOverride shop/a and ResourceOverride shop/b',
      'ResourceOverride shop/a and ResourceOverride shop/c',
    ]);
  });

  it("name the rival's file", () => {
    const [{ message }] = findingsOf(override('a', ['web']), {
      ...withoutUnknownKinds,
      existing: at('live.json', override('b', ['web'])),
    });

    expect(message).toBe('Deployment.apps "web" is also claimed by ResourceOverride shop/b (live.json)');
  });

  it('let a target move from an existing override to another', () => {
    expect(
      rivals([override('a', ['db']), override('b', ['web'])], {
        ...withoutUnknownKinds,
        existing: override('a', ['web']),
      }),
    ).toEqual([]);
  });

  it('see no rival in the same override of another folder', () => {
    expect(rivals([at('dev/a.json', override('a', ['web'])), at('prod/a.json', override('a', ['web']))])).toEqual([]);
  });

  it('stay within a set', () => {
    const files = [
      at('clusters/dev/x/a.json', override('a', ['web'])),
      at('clusters/prod/b.json', override('b', ['web'])),
    ];

    expect(rivals(files)).toHaveLength(2);
    expect(rivals(files, inSets(['clusters/*']))).toEqual([]);
    expect(
      rivals(files, { ...inSets(['clusters/*']), existing: at('clusters/dev/live.json', override('c', ['web'])) }),
    ).toEqual(['ResourceOverride shop/c']);
    expect(
      rivals(files, { ...inSets(['clusters/*']), existing: at('live.json', override('c', ['web'])) }),
    ).toHaveLength(2);
  });

  it('count the overrides of the input against the limit', () => {
    const overrides = (count) => Array.from({ length: count }, (_, index) => override(`o${index}`, [`t${index}`]));

    expect(faultsOf(overrides(100), withoutUnknownKinds)).toEqual([]);
    expect(faultsOf(overrides(101), { ...withoutUnknownKinds, existing: overrides(100) })).toEqual([
      'fleet/override-count metadata.name',
    ]);
  });
});

describe("a user's rule across objects", () => {
  const maps = { id: 'test/maps', kinds: [{ group: '', kind: 'ConfigMap' }], entries: (_, { name }) => [[name, true]] };
  const needsMap = testRule({
    id: 'test/needs-map',
    checks: [{ group: 'example.com', kind: 'Widget' }],
    across: {
      reads: [maps],
      ask: ({ spec }) => spec,
      answer: (name, inventory) => (inventory.get(maps, name).length > 0 ? [] : [notFound(['spec'], 'missing')]),
    },
  });
  const options = { ...withoutUnknownKinds, rules: [needsMap] };
  const objects = [{ ...widget('a'), metadata: { name: 'one', labels: { app: 'web' } } }, configMap('a')];

  it('sees later objects, and skipped ones, but not those that the selector leaves out', () => {
    expect(faultsOf(objects, options)).toEqual([]);
    expect(check(objects, { ...options, skip: ['configmaps'] }).summary).toMatchObject({
      objects: 1,
      skipped: 1,
      errors: 0,
    });
    expect(faultsOf(objects, { ...options, selector: 'app=web' })).toEqual(['test/needs-map spec']);
  });

  it.each([
    { id: 'kubernetes/name' },
    { id: 'bare' },
    { severity: 'fatal' },
    { checks: ['Pod'] },
    { across: undefined },
  ])('is refused with %j', (slip) => {
    expect(() => check(objects, { rules: [{ ...needsMap, ...slip }] })).toThrow(UserError);
  });
});

describe('a rule that throws', () => {
  const fail = () => {
    throw new Error('no such field');
  };
  const configMap = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });

  it.each([
    ['check', { check: fail }],
    ['claims', { claims: fail }],
    ['answer', { across: { reads: [], ask: () => 1, answer: fail } }],
  ])('in %s gives each object an error, whatever its severity', (_, part) => {
    const checks = [{ group: '', kind: 'ConfigMap' }];
    const rule = { id: 'team/a', severity: 'warning', description: 'A.', remedy: 'B.', checks, ...part };
    const failed = {
      findings: [{ rule: 'team/a', severity: 'error', message: expect.stringMatching(/no such field/) }],
    };

    expect(check([configMap('a'), configMap('b')], { rules: [rule] }).objects).toMatchObject([failed, failed]);
  });
});
