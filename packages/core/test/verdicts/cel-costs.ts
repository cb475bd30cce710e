import { fieldsRow, integer, list, object, ruled } from '../cel-rows.js';

const LIMIT = 1_000_000;
const long = (length) => 'a'.repeat(length);
const upTo = (maxLength) => ({ type: 'string', maxLength });
/** A constant, so that the server's estimate is no higher than the cost: 1,000 times a tenth of the other's length. */
const HAYSTACK = `'${long(9995)}'`;
/** Costs 999,002, and 2 more than a tenth of the padding's length. */
const NEARLY_ALL = `${HAYSTACK}.contains(self.needle) && self.padding.contains('a')`;
const DATA = { needle: long(9985), s: long(35), l: [1, 2, 3], o: { a: 1 } };

/** The server's cost of each, on that data. */
const COSTS = {
  true: 0,
  'has(self.o.b) || has(self.?o.b) || self.o.?b.orValue(1) == 1': 6,
  'self.l[self.o.a] == (has(self.o) ? self.o.a : 0) + 1': 10,
  'self.l.all(n, n > 0) && self.l.exists(n, n > 1)': 36,
  'self.l.exists_one(n, n > 2)': 12,
  'self.l.filter(n, n > 1).map(n, 1).size() == 2': 42,
  'self.o.a in [1, 2] && self.o.a in self.l': 11,
  "[self.o.a].size() == {'a': self.o.a}.a": 50,
  "self.s + self.s > self.s && self.s.matches('^a+b*c*$')": 27,
  "self.s.split('b').size() == self.l.min() && duration('1s') < duration('2s')": 17,
};

const LIST_COSTS = {
  'self.l.sort().size() == 3': 33,
  "['b', 'a', 'c', 'd'].sort().size() == 4": 46,
  'self.l.sortBy(n, string(n)).size() == 3': 78,
  'dyn(self.l).sort().size() == 3': 6,
  'self.l.distinct().reverse().slice(1, 3).size() == 2': 60,
  '[self.l, self.l].flatten(2).size() == lists.range(6).size()': 49,
};
const AFFIX = "self.s.startsWith('a')";
const MATCHES = "matches(self.s, '^a+b*c*$')";

/** Spends what `cost` leaves of the limit, and `excess` more. */
const spending = (cost, excess) => ({ ...DATA, padding: long(10 * (LIMIT - 999_004 - cost + excess) - 5) });

function costsRow(kind, costs, rest) {
  const schema = object({
    needle: { type: 'string', enum: [DATA.needle] },
    padding: upTo(10_000),
    s: upTo(50),
    l: list(integer),
    o: object({ a: integer, b: integer }),
  });
  const fields = Object.entries(costs).map(([rule, cost], index) => [
    `e${index}`,
    [ruled(schema, `(${rule}) && ${NEARLY_ALL}`), [spending(cost, 0)], [spending(cost, 1)]],
  ]);
  return fieldsRow(kind, Object.fromEntries(fields), rest);
}

export const rows = [
  costsRow('Costly', COSTS),
  costsRow('CostlySort', LIST_COSTS, { since: 35 }),
  costsRow('CostlyText', { [AFFIX]: 6, [MATCHES]: 3 }, { until: 36 }),
  costsRow('CostlyPattern', { [AFFIX]: 3, [MATCHES]: 10 }, { since: 37 }),
  {
    ...fieldsRow('Spendthrift', {
      items: [
        list(ruled({ type: 'string', enum: [long(8995)] }, ...Array(2).fill(`${HAYSTACK}.contains(self)`)), {
          maxItems: 6,
        }),
        [Array(5).fill(long(8995))],
      ],
    }),
    refuses: { 'cel spec.items[5]': [{ items: Array(6).fill(long(8995)) }] },
  },
];
