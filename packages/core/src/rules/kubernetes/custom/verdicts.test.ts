// Each verdict is held twice: against Keelguard, and against the real API server.
import { describeCluster } from '@keelguard/testkit/vitest';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { askServer, casesOf } from '../../../../test/server.js';
import { crd, objectsSeen, refuses, widget } from '../../../../test/support.js';

const text = { type: 'string' };
const map = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const format = (name, accepted, refused) => [`format ${name}`, { ...text, format: name }, accepted, refused];
const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const inner = (metadata) => ({ apiVersion: 'v1', kind: 'Pod', metadata });

const rows = [
  ['unknown fields', map({ a: text }), [{}, { a: null }], [{ b: 'x' }, { A: 'x' }, { b: null }]],
  ['preserved fields', { ...open, properties: { a: map({}) } }, [{ b: { c: 1 } }], [{ a: { c: 1 } }]],
  [
    'a map of values',
    { type: 'object', additionalProperties: text, maxProperties: 1 },
    [{ a: 'x' }],
    [{ a: 1 }, { a: 'x', b: 'y' }],
  ],
  ['a required field', map({ a: text }, { required: ['a'] }), [{ a: '' }], [{}, { a: null }]],
  [
    'a default',
    map({ a: map({ b: { ...text, default: 'x' } }, { default: {} }) }, { required: ['a'] }),
    [{}, { a: null }, { a: { b: null } }],
    [],
  ],
  ['nullable', map({ a: { ...text, nullable: true } }, { required: ['a'] }), [{ a: null }], [{}]],
  ['null in a list', { type: 'array', items: text }, [[]], [[null]]],
  ['int-or-string', { 'x-kubernetes-int-or-string': true, pattern: '%$' }, [1, '5%'], [1.5, true, '5']],
  ['an integer', { type: 'integer', minimum: 1, maximum: 5, exclusiveMaximum: true }, [1, 4], [0, 5, 1.5, '1']],
  ['a fractional bound', { type: 'number', minimum: 0.5 }, [0, 0.5], [0.25]],
  ['multipleOf', { type: 'number', multipleOf: 0.01 }, [0.07, 1.1], [0.015]],
  ['an enum', { ...text, enum: ['A', 'B'] }, ['A'], ['a', '']],
  ['an enum of numbers', { type: 'number', enum: [1, 2.5] }, [1, 2.5, 1.5], [2]],
  ['a length', { ...text, minLength: 1, maxLength: 2 }, ['\u{1F600}\u{1F600}'], ['', 'abc']],
  ['a Go pattern', { ...text, pattern: '^a(?i)b[[:digit:]]\\pL\\z' }, ['aB1é'], ['AB1é', 'ab1é\n']],
  ['a pattern that would backtrack', { ...text, pattern: '^(a+)+$' }, ['aaa'], [`${'a'.repeat(60)}!`]],
  [
    'a set',
    { type: 'array', items: text, 'x-kubernetes-list-type': 'set', minItems: 1 },
    [['a', 'b']],
    [['a', 'a'], []],
  ],
  [
    'a keyed list',
    {
      type: 'array',
      items: map({ port: { type: 'integer' }, protocol: { ...text, default: 'TCP' } }, { required: ['port'] }),
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['port', 'protocol'],
    },
    [[{ port: 1 }, { port: 1, protocol: 'UDP' }]],
    [[{ port: 1 }, { port: 1, protocol: 'TCP' }]],
  ],
  [
    'oneOf',
    map({ a: text, b: text }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    [{ a: '' }],
    [{}, { a: '', b: '' }],
  ],
  [
    'anyOf and not',
    { ...text, anyOf: [{ pattern: 'a' }, { pattern: 'b' }], not: { pattern: 'c' } },
    ['ab'],
    ['x', 'ac'],
  ],
  [
    'an embedded resource',
    { ...open, 'x-kubernetes-embedded-resource': true },
    [inner({}), inner({ name: 'A' })],
    [{ kind: 'Pod' }, inner({ label: {} }), inner({ labels: { 'a b': '' } })],
  ],
  format('date-time', ['2026-03-31T09:30:00Z'], ['2026-03-31', '2026-03-31T25:00:00Z']),
  format('date', ['2028-02-29'], ['2026-02-29']),
  format('duration', ['1h30m', '3 days'], ['90', 'soon']),
  format('byte', ['aGk='], ['aGk']),
  format('ipv4', ['10.0.0.1'], ['10.0.0.256', '::1']),
  format('ipv6', ['::1'], ['10.0.0.1']),
  format('cidr', ['10.0.0.1/8', '::/0'], ['10.0.0.0', '10.0.0.0/33']),
  format('hostname', ['a.example.com'], ['a_b.com', 'a.com.']),
  format('uri', ['https://example.com/a?b', '/a'], ['example.com', 'http://a b/']),
  format('email', ['a@example.com', 'Shop <a@example.com>'], ['example.com']),
  format('mac', ['00:00:5e:00:53:01'], ['00:00:5e']),
  format('uuid', ['123e4567-e89b-12d3-a456-426614174000'], ['123e4567']),
  format('colour', ['Not_Checked'], []),
];

// One CRD holds every row's schema, in a field of its own.
const fieldOf = (schema) => `row${rows.findIndex((row) => row[1] === schema)}`;
const definition = crd(map(Object.fromEntries(rows.map(([, schema]) => [fieldOf(schema), schema]))), {
  version: { subresources: { status: {} } },
});
definition.spec.versions[0].schema.openAPIV3Schema.properties.status = map({ phase: { ...text, enum: ['Ready'] } });

const cases = casesOf([
  ...rows.map(([name, schema, ...values]) => [name, (value) => widget({ [fieldOf(schema)]: value }), ...values]),
  ['a status, which is dropped', (status) => ({ ...widget({}), status }), [{ phase: 'Unknown' }], [{ stage: 'Ready' }]],
  [
    'metadata',
    (metadata) => ({ ...widget({}), metadata }),
    [{ name: 'a.b', finalizers: ['cleanup'] }],
    [{ name: 'A' }, { name: 'a', label: {} }],
  ],
]);

describe('custom resources', () => {
  it.each(cases)('$title', ({ build, value, valid }) => {
    expect(refuses(build(value), { crds: definition })).toBe(!valid);
  });
});

await describeCluster('custom resources on the real server', (cluster) => {
  beforeAll(async () => {
    const { accepted, body } = await askServer(cluster(), definition, { store: true });
    expect(accepted, body.message).toBe(true);
    await vi.waitFor(() => askServer(cluster(), widget({})), { timeout: 60_000 });
  });

  it.each(cases)('$title', async ({ build, value, valid }) => {
    const { accepted, body } = await askServer(cluster(), build(value));

    expect(accepted, body.message).toBe(valid);
    if (valid) expect(objectsSeen(build(value), { crds: definition })[0].spec).toEqual(body.spec);
  });
});
