import { fieldsRow, integer, list, ruled } from '../cel-rows.js';

const named = (format) => ({ type: 'string', format });
const int32 = { ...integer, format: 'int32' };
const float = { type: 'number', format: 'float' };

/** Each as `[schema, values that always fit, values that only older releases take]`. */
const NAMES = {
  short: [named('k8s-short-name'), ['1-a', 'a'.repeat(63)], ['', 'A', 'a.b', 'a-', 'a'.repeat(64)]],
  long: [named('k8s-long-name'), ['a.1-b', 'a'.repeat(253)], ['', 'a..b', 'a-.b', 'a_b', 'a'.repeat(254)]],
  undashed: [named('k8sshortname'), ['a'], ['A']],
  port: [{ 'x-kubernetes-int-or-string': true, format: 'k8s-short-name' }, ['http', 80], ['HTTP']],
};
const NUMBERS = {
  int32: [int32, [2 ** 31 - 1, -(2 ** 31)], [2 ** 31, -(2 ** 31) - 1]],
  int64: [{ ...integer, format: 'int64' }, [2 ** 62, -(2 ** 62)], []],
  float: [float, [3.4e38, 1e-60, 2 ** 40], [3.5e38, -3.5e38]],
  double: [{ type: 'number', format: 'double' }, [1e308], []],
  unsigned: [{ ...integer, format: 'uint32' }, [-1, 2 ** 40], []],
  misfit: [{ type: 'number', format: 'int32' }, [2 ** 40, 0.5], []],
  either: [{ 'x-kubernetes-int-or-string': true, format: 'int32' }, [2 ** 40], []],
  combined: [{ ...integer, allOf: [{ format: 'int32' }] }, [2 ** 40], []],
  wideMaximum: [{ ...int32, maximum: 2 ** 32 - 1 }, [], [1]],
  wideFactor: [{ ...int32, multipleOf: 2 ** 32 }, [], [0]],
  wideMinimum: [{ ...float, minimum: -1e39 }, [], [1.5]],
  nearlyWhole: [integer, [1], [1.0000000001]],
  fractionalBound: [{ ...integer, minimum: 0.5 }, [], [1]],
  leastBound: [{ ...integer, minimum: -(2 ** 63) }, [], [1]],
};

const URIS = {
  uri: [
    named('uri'),
    ['https://a:b@c:1/d:e:f', 'http://[::1]:80', 'mongodb://a:1,b:2'],
    ['https://a:1:2', 'HTTP://::1/'],
  ],
};
const untyped = (format) => ({ 'x-kubernetes-preserve-unknown-fields': true, format });
const UNTYPED = {
  known: [untyped('date'), ['2026-01-01', [1]], [1, true, {}]],
  unknown: [untyped('int32'), [1, true, {}], []],
};
const BARE_MACS = ['00005e005301', '00005E0053010203'];
const CENTS = { type: 'number', multipleOf: 0.01 };

function ignored(kind, fields, until) {
  const lax = Object.entries(fields).map(([name, [schema, ...values]]) => [name, [schema, values.flat()]]);
  return fieldsRow(kind, Object.fromEntries(lax), { until });
}

function enforced(kind, fields, rule, versions) {
  const row = fieldsRow(kind, fields, versions);
  const refuses = Object.entries(row.refuses).map(([fault, values]) => [fault.replace('cel', rule), values]);
  return { ...row, refuses: Object.fromEntries(refuses) };
}

export const rows = [
  ignored('LaxName', NAMES, 34),
  enforced('Name', NAMES, 'format', { since: 35 }),
  ignored('LaxNumber', NUMBERS, 35),
  enforced('Number', NUMBERS, 'schema', { since: 36 }),
  enforced('BareFormat', UNTYPED, 'schema', {}),
  ignored('LaxUri', URIS, 35),
  enforced('Uri', URIS, 'format', { since: 36 }),
  enforced('Mac', { mac: [named('mac'), ['0000.5e00.5301'], BARE_MACS] }, 'format', { until: 34 }),
  enforced('BareMac', { mac: [named('mac'), BARE_MACS, ['00005e00530102']] }, 'format', { since: 35 }),
  enforced(
    'Lettered',
    {
      word: [
        { type: 'string', pattern: '^\\p{Uppercase_Letter}[\\p{ASCII}\\p{greek}]\\P{digit}\\pl$' },
        ['Éλ-a'],
        ['éaaa', 'Aéaa', 'Aa1a'],
      ],
    },
    'schema',
    { since: 35 },
  ),
  enforced('CutPrice', { price: [CENTS, [0.07], [19.99]] }, 'schema', { until: 35 }),
  enforced('RoundedPrice', { price: [CENTS, [0.07, 19.99, -19.99], [19.995, 1e-12]] }, 'schema', { since: 36 }),
  {
    ...fieldsRow('RuledNumber', { items: [list(ruled(int32, 'self < 9')), [[1]]] }, { since: 36 }),
    refuses: { 'schema spec.items[1], cel spec.items[1]': [{ items: [1, 2 ** 31] }] },
  },
];
