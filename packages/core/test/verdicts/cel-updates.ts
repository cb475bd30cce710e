import { fieldsRow, integer, keyed, list, object, ruled, set, text, updatesRow } from '../cel-rows.js';
import { crd, widget } from '../support.js';

const fixed = (schema) => ruled(schema, 'self == oldSelf');
const optionally = (schema, rule) => ruled(schema, { rule, optionalOldSelf: true });
const duration = { ...text, format: 'duration' };
const rising = ruled(integer, 'self >= oldSelf');
const entry = (size = integer) => object({ name: text, size });
const [one, two] = [
  { name: 'one', size: 1 },
  { name: 'two', size: 2 },
];
const open = { 'x-kubernetes-preserve-unknown-fields': true };

/** A CRD that has been tightened since `old` was stored. */
function tightenedRow(kind, fields, rest) {
  const row = updatesRow(kind, fields, rest);
  const constraints = ['x-kubernetes-validations', 'maximum', 'enum', 'allOf', 'minProperties', 'format'];
  const formerCrd = JSON.parse(
    JSON.stringify(row.crd, (key, value) => (constraints.includes(key) ? undefined : value)),
  );
  return { ...row, formerCrd, ...rest };
}

const small = { ...integer, maximum: 0 };
const negative = ruled(integer, 'self < 0');
const withStatus = (rule, status) => ({
  schema: { openAPIV3Schema: ruled(object({ spec: object({ n: integer }), status }), rule) },
  subresources: { status: {} },
});

export const rows = [
  updatesRow('Changed', {
    scalar: [fixed(text), 'a', ['a', undefined], ['b']],
    added: [fixed(text), undefined, ['a']],
    wasNull: [fixed({ ...text, nullable: true }), null, ['a']],
    duration: [fixed(duration), '60s', ['1m'], ['61s']],
    defaulted: [
      fixed(object({ a: text, n: { ...integer, default: 1 } })),
      { a: 'x' },
      [{ a: 'x', n: 1 }],
      [{ a: 'x', n: 2 }],
    ],
    plain: [fixed(list(text)), ['a', 'b'], [['a', 'b']], [['b', 'a']]],
    set: [fixed(set(text)), ['a', 'b'], [['b', 'a']], [['a']]],
    keyed: [fixed(keyed(entry(), 'name')), [one, two], [[two, one]], [[one, { ...two, size: 3 }]]],
    once: [
      ruled(object({ a: text, b: text }), '!has(oldSelf.a) || has(self.a)'),
      { a: 'x', b: 'x' },
      [{ a: 'y' }],
      [{ b: 'x' }],
    ],
  }),
  {
    ...updatesRow('Correlated', {
      items: [keyed(entry(rising), 'name'), [one, two], [[two, one], [{ name: 'new', size: 0 }]]],
      entries: [{ type: 'object', additionalProperties: rising }, { a: 1 }, [{ a: 2, b: 0 }]],
    }),
    refuses: {
      'cel spec.items[0].size': [{ items: [{ ...two, size: 1 }, one] }],
      'cel spec.entries.a': [{ entries: { a: 0 } }],
    },
  },
  fieldsRow(
    'Begun',
    {
      n: [optionally(integer, 'oldSelf.hasValue() || self == 0'), [0], [1]],
      skipped: [ruled(integer, 'self != self || self == oldSelf + 1'), [1]],
    },
    { since: 30 },
  ),
  updatesRow(
    'Continued',
    {
      n: [optionally(integer, 'self >= oldSelf.orValue(5)'), 7, [7], [6]],
      added: [optionally(integer, 'self >= oldSelf.orValue(5)'), undefined, [5], [4]],
      duration: [optionally(duration, '!oldSelf.hasValue() || oldSelf.value() == self'), '60s', ['1m'], ['2m']],
      unordered: [
        optionally(set(text), '!oldSelf.hasValue() || self == oldSelf.value()'),
        ['a', 'b'],
        [['b', 'a']],
        [['a']],
      ],
      whole: [
        optionally(object({ a: text, n: { type: 'number' } }), 'self == oldSelf.orValue(self)'),
        { a: 'x', n: 1 },
        [{ a: 'x', n: 1 }],
        [{ a: 'x', n: 2 }],
      ],
    },
    { since: 30 },
  ),
  // The members of an optional old value have lost their schema.
  updatesRow(
    'Untyped',
    {
      text: [
        optionally(object({ d: duration }), '!oldSelf.hasValue() || dyn(oldSelf.value().d) == string(self.d)'),
        { d: '60s' },
        [{ d: '1m' }],
        [{ d: '2m' }],
      ],
      ordered: [
        optionally(set(text), '!oldSelf.hasValue() || oldSelf.value() == self'),
        ['a', 'b'],
        [['a', 'b']],
        [['b', 'a']],
      ],
      escaped: [
        optionally(object({ 'a-b': text }), 'self.a__dash__b == oldSelf.?a__dash__b.orValue(self.a__dash__b)'),
        { 'a-b': 'x' },
        [{ 'a-b': 'y' }],
      ],
    },
    { since: 30, until: 36 },
  ),
  updatesRow(
    'Retyped',
    {
      time: [
        optionally(object({ d: duration }), '!oldSelf.hasValue() || oldSelf.value().d == self.d'),
        { d: '60s' },
        [{ d: '1m' }],
        [{ d: '2m' }],
      ],
      set: [optionally(set(text), '!oldSelf.hasValue() || oldSelf.value() == self'), ['a', 'b'], [['b', 'a']], [['a']]],
      escaped: [
        optionally(object({ 'a-b': text }), 'self.a__dash__b == oldSelf.?a__dash__b.orValue(self.a__dash__b)'),
        { 'a-b': 'x' },
        [{ 'a-b': 'x' }],
        [{ 'a-b': 'y' }],
      ],
    },
    { since: 37 },
  ),
  tightenedRow(
    'Unratcheted',
    { n: [small, 1, [0]], other: [text, 'a', []] },
    { since: 30, until: 32, gates: { CRDValidationRatcheting: false }, refuses: { 'schema spec.n': [{ other: 'b' }] } },
  ),
  tightenedRow(
    'Ratcheted',
    { n: [small, 1, [1, 0]], other: [text, 'a', ['b']] },
    { until: 29, gates: { CRDValidationRatcheting: true }, refuses: { 'schema spec.n': [{ n: 2 }] } },
  ),
  tightenedRow(
    'Narrowed',
    {
      n: [{ ...integer, format: 'int32' }, 2 ** 31, [2 ** 31, 0]],
      name: [{ ...text, format: 'k8s-short-name' }, 'A', ['a']],
    },
    { since: 36, refuses: { 'schema spec.n': [{ n: 2 ** 32 }], 'format spec.name': [{ name: 'B' }] } },
  ),
  tightenedRow(
    'Unforgiven',
    { n: [small, 1, [0]], other: [text, 'a', []] },
    { until: 29, refuses: { 'schema spec.n': [{ other: 'b' }] } },
  ),
  tightenedRow(
    'Excused',
    {
      n: [small, 1, [1, 0]],
      mode: [{ ...text, enum: ['on'] }, 'off', ['on']],
      keyed: [
        keyed(entry(small), 'name'),
        [one, two],
        [
          [two, one],
          [two, { name: 'new' }],
        ],
      ],
      plain: [list(small), [1, 2], [[0]]],
      counted: [object({ a: text }, { minProperties: 2 }), { a: 'x' }, []],
      combined: [object({ n: integer, a: text }, { allOf: [{ properties: { n: { maximum: 0 } } }] }), { n: 1 }, []],
    },
    {
      since: 30,
      refuses: {
        'schema spec.n': [{ n: 2 }],
        'schema spec.keyed[1].size': [{ keyed: [one, { ...two, size: 3 }] }],
        'schema spec.plain[0]': [{ plain: [1] }],
        'schema spec.counted': [{ counted: { a: 'y' } }],
        'schema spec.combined.n': [{ combined: { n: 1, a: 'x' } }],
      },
    },
  ),
  tightenedRow(
    'Tolerated',
    {
      n: [negative, 1, []],
      plain: [list(negative), [1], []],
      moving: [ruled(integer, 'self != oldSelf'), 1, []],
      failing: [ruled(object({ a: text, b: text }), "self.a == 'x'"), { b: 'x' }, []],
      open: [ruled(object({ n: integer }, open), 'self.n < 0'), { n: 1, extra: 1 }, []],
    },
    {
      since: 30,
      build: (spec) => widget(spec, 'Tolerated'),
      accepts: [{ n: -1 }],
      warns: { 'dubious spec.n': [{ n: 1 }], 'dubious spec.plain[0]': [{ plain: [1] }] },
      refuses: {
        'cel spec.n': [{ n: 2 }],
        'cel spec.plain[0]': [{ plain: [1, -1] }],
        'cel spec.moving': [{ moving: 1 }],
        'cel spec.failing': [{ failing: { b: 'x' } }],
        'cel spec.open': [{ open: { n: 1, extra: 1 } }],
      },
    },
  ),
  {
    name: 'a status that is a subresource',
    crd: crd(
      {},
      {
        kind: 'Reported',
        version: withStatus(
          'self.spec.n == 0 || self.status.n == self.spec.n',
          object({ n: integer }, { default: { n: 1 } }),
        ),
      },
    ),
    old: { ...widget({ n: 0 }, 'Reported'), status: { n: 2 } },
    build: (n) => ({ ...widget({ n }, 'Reported'), status: { n } }),
    accepts: [0, 1],
    refuses: { cel: [2, 3] },
  },
];
