import { fieldsRow, integer, keyed, list, object, ruled, set, text } from '../cel-rows.js';
import { crd, widget } from '../support.js';

const formatted = (format, rule) => ruled({ ...text, format }, rule);
const pair = (schema, rule = 'self.a == self.b') => ruled(object({ a: schema, b: schema }), rule);
const both = (a, b = a) => ({ a, b });
const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
const entry = object({ name: text, namespace: text, size: integer });
const [one, two] = [
  { name: 'one', size: 1 },
  { name: 'two', size: 2 },
];
const twins = [
  { name: 'one', namespace: 'a' },
  { name: 'one', namespace: 'b' },
];
const nullable = object({ n: { ...text, nullable: true } });
const durations = set({ ...text, format: 'duration' });
const repeatingFirst = ruled(keyed(entry, 'name'), 'self == [self[0], self[0]]');
const merging = ruled(list(keyed(entry, 'name', 'namespace')), 'size(self[0] + self[1]) == 2');

function rootRow(kind, schema, version = {}) {
  return {
    name: kind,
    crd: crd({}, { kind, version: { schema: { openAPIV3Schema: schema }, ...version } }),
    build: (fields) => ({ ...widget(undefined, kind), ...fields }),
  };
}

export const rows = [
  fieldsRow('Typed', {
    integer: [ruled(integer, 'self * 3 == 27021597764222973'), [2 ** 53 - 1], [2 ** 53 - 2]],
    number: [ruled({ type: 'number' }, 'self / 2.0 == 0.5'), [1], [1.5]],
    either: [
      ruled({ 'x-kubernetes-int-or-string': true }, "type(self) == int ? self > 0 : self.endsWith('%')"),
      [1, '5%'],
      [0, '5'],
    ],
    unguarded: [ruled({ 'x-kubernetes-int-or-string': true }, 'self > 0'), [1], ['5']],
    duration: [
      formatted('duration', "self >= duration('24h')"),
      ['1440m', '1 day', '23h 60 minutes'],
      ['23.9h', '-25h'],
    ],
    date: [formatted('date', 'self.getDayOfWeek() == 2'), ['2026-03-31'], ['2026-04-01']],
    time: [
      formatted('date-time', "self < timestamp('2026-01-01T00:00:00Z')"),
      ['2026-01-01T00:30:00+01:00'],
      ['2026-01-01T00:00:00Z', '2020-01-01t00:00:00z'],
    ],
    bytes: [formatted('byte', 'size(self) == 3'), ['YWJj'], ['YQ==', 'YW+/']],
    escaped: [
      ruled(
        object({ namespace: text, 'a-b.c/d': text, a__b: text }),
        'self.__namespace__ == self.a__dash__b__dot__c__slash__d + self.a__underscores__b',
      ),
      [{ namespace: 'xy', 'a-b.c/d': 'x', a__b: 'y' }],
      [{ namespace: 'x', 'a-b.c/d': 'x', a__b: 'y' }, {}],
    ],
    defaulted: [ruled(object({ n: { ...integer, default: 3 } }), 'self.n == 3'), [{}], [{ n: 4 }]],
    nullField: [ruled(nullable, '!has(self.n)'), [{ n: null }], [{ n: '' }]],
    nullItself: [ruled({ ...text, nullable: true }, 'false'), [null], ['']],
    nullEntry: [
      ruled(
        { type: 'object', additionalProperties: { ...text, nullable: true } },
        "'a' in self && dyn(self.a) == null",
      ),
      [{ a: null }],
      [{ a: '' }, {}],
    ],
    keys: [
      ruled(
        { type: 'object', maxProperties: 5, additionalProperties: integer },
        'self.all(k, self[k] == size(k)) && !has(self.constructor)',
      ),
      [{ 'a-b': 3, __x__: 5 }],
      [{ a: 2 }],
    ],
    words: [
      ruled(list(text), "self.isSorted() && self.max() == 'b' && self.join('-') == 'a-b'"),
      [['a', 'b']],
      [['b', 'a'], []],
    ],
    plain: [pair(list(integer)), [both([1, 2])], [both([1, 2], [2, 1])]],
    set: [pair(set(text)), [both(['x', 'y'], ['y', 'x'])], [both(['x'], ['y']), both(['x'], [])]],
    setOnTheRight: [ruled(set(text), "['x', 'y'] == self"), [['x', 'y']], [['y', 'x']]],
    union: [pair(set(integer), 'self.a + self.b == [3, 2, 1]'), [both([1, 2], [2, 3])], [both([1], [2])]],
    merged: [ruled(keyed(entry, 'name'), '(self + self).size() == 2 && self + self == self'), [[one, two]], [[one]]],
    reordered: [
      ruled(keyed(entry, 'name'), "self == self.filter(e, e.name == 'two') + self.filter(e, e.name == 'one')"),
      [[one, two]],
      [[one, { name: 'three' }]],
    ],
    escapedKey: [ruled(keyed(entry, 'name', 'namespace'), 'self == self'), [twins.slice(1)], [twins]],
    setOfMaps: [ruled(set({ ...entry, 'x-kubernetes-map-type': 'atomic' }), 'self == self'), [[]], [[one]]],
    preserved: [
      ruled(list(open), 'self[0] == self[1]'),
      [
        [{ a: [1] }, { a: [1] }],
        [{ a: 1 }, { b: 2 }],
      ],
      [
        [{ a: 1 }, { a: 2 }],
        [{ a: 1 }, {}],
      ],
    ],
    embedded: [
      ruled({ ...open, 'x-kubernetes-embedded-resource': true }, "self.kind == 'Pod' && self.metadata.name == 'a'"),
      [{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' } }],
      [{ apiVersion: 'v1', kind: 'Pod' }],
    ],
  }),
  fieldsRow(
    'RawItem',
    {
      doubles: [pair(set({ type: 'number' })), [both([1.5])], [both([1])]],
      durations: [pair(durations), [both([])], [both(['1s'])]],
      repeated: [ruled(set(text), "self == ['x', 'x']"), [['x', 'y']]],
      repeatedKey: [repeatingFirst, [[one, two]]],
      mergedByEscapedKey: [merging, [], [[[twins[0]], [twins[1]]]]],
    },
    { until: 36 },
  ),
  fieldsRow(
    'TypedItem',
    {
      doubles: [pair(set({ type: 'number' })), [both([1.5]), both([1])], [both([1], [2])]],
      durations: [pair(durations), [both(['60s', '1s'], ['1s', '1m'])], [both(['1s'], ['2s'])]],
      union: [pair(durations, 'size(self.a + self.b) == 1'), [both(['60s'], ['1m'])], [both(['1s'], ['2s'])]],
      repeated: [ruled(set(text), "self == ['x', 'x']"), [], [['x', 'y']]],
      repeatedKey: [repeatingFirst, [], [[one, two]]],
      mergedByEscapedKey: [merging, [[[twins[0]], [twins[1]]]], [[[twins[0]], [twins[0]]]]],
    },
    { since: 37 },
  ),
  fieldsRow('NullsDiffer', { items: [ruled(nullable, 'self == self'), [{}], [{ n: null }]] }, { until: 33 }),
  fieldsRow('NullsAgree', { items: [ruled(nullable, 'self == self'), [{ n: null }]] }, { since: 34 }),
  fieldsRow('Keyword', { bare: [ruled(entry, "self.namespace == 'a'"), [twins[0]], [twins[1]]] }, { since: 32 }),
  {
    ...rootRow(
      'Rooted',
      ruled(
        object({ spec: object({ name: text }) }),
        "self.kind == 'Rooted' && self.metadata.name.startsWith(self.spec.name) && size(self.metadata.name) < 9",
      ),
    ),
    accepts: [{ spec: { name: 'on' } }, { metadata: { generateName: 'ab-' }, spec: { name: 'ab-' } }],
    refuses: { cel: [{ spec: { name: 'two' } }, {}, { metadata: { generateName: 'abc-' }, spec: { name: 'abc' } }] },
  },
  {
    ...fieldsRow('Placed', {
      range: [
        ruled(
          object({ low: { ...integer, minimum: 0 }, mode: { ...text, enum: ['on'] }, 'a.b': object({ c: text }) }),
          { rule: '!has(self.low) || self.low > 1', fieldPath: '.low' },
          { rule: '!has(self.a__dot__b)', fieldPath: "['a.b'].c" },
        ),
        [{ low: 2 }],
      ],
      items: [list(ruled(integer, 'self > 0')), [[1]]],
    }),
    refuses: {
      'cel spec.range.low': [{ range: { low: 1 } }],
      'cel spec.range.a.b.c': [{ range: { 'a.b': {} } }],
      'cel spec.items[0], cel spec.items[2]': [{ items: [0, 1, -1] }],
      'cel spec.range.low, schema spec.range.low': [{ range: { low: -1 } }],
      'cel spec.range.low, unknown-field spec.range.lo': [{ range: { low: 1, lo: 1 } }],
      'schema spec.range.mode': [{ range: { low: 1, mode: 'off' } }],
      'type spec.items[1]': [{ items: [0, 'one'] }],
    },
  },
  {
    ...rootRow('Scaled', open, {
      subresources: {
        scale: {
          specReplicasPath: '.spec.size.now',
          statusReplicasPath: '.status.size',
          labelSelectorPath: '.spec.selector',
        },
      },
    }),
    accepts: [{}, { spec: { size: null } }, { spec: { size: { now: 0 }, selector: 'a=b' } }],
    refuses: {
      'schema spec.size.now': [null, -1, 1.5, '1', 2 ** 31].map((now) => ({ spec: { size: { now } } })),
      'schema spec.size': [{ spec: { size: 3 } }],
      'schema status.size': [{ status: { size: null } }],
      'schema spec.selector': [{ spec: { selector: {} } }, { spec: { selector: null } }],
    },
  },
  {
    ...fieldsRow('Nested', {
      inner: [
        { ...open, 'x-kubernetes-embedded-resource': true },
        [{ apiVersion: 'v1', kind: 'Pod', metadata: { generation: 1 } }],
      ],
      wait: [{ ...text, format: 'duration' }, ['9999999h']],
    }),
    refuses: {
      'schema spec.inner.metadata.generation': [
        { inner: { apiVersion: 'v1', kind: 'Pod', metadata: { generation: -1 } } },
      ],
      'format spec.wait': [{ wait: `${'9'.repeat(20)}h` }],
    },
  },
];
