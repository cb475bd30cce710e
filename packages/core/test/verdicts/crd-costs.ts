// Each rule stands in as many list items as the limit allows, and in one more, which pins its cost exactly.
import { NEWEST_MINOR } from '../../src/release/version.js';
import { FIELD, list, object, withField } from '../crd-manifests.js';

const LIMIT = 10_000_000;
const text = (maxLength) => ({ type: 'string', maxLength });
const self = object({
  name: text(20),
  count: { type: 'integer' },
  names: list(text(10), { maxItems: 6 }),
  items: list(object({ short: text(3), long: text(60), codes: list(text(5), { maxItems: 2 }) }), { maxItems: 3 }),
  labels: { type: 'object', maxProperties: 4, additionalProperties: text(10) },
});

/** In 1.29 to 1.34, where they have stayed. */
const COSTS = [
  ['has(self.name) && self.count > 1', [4, 4, 4, 4, 4, 4]],
  ['self.count == 1', [2, 2, 2, 2, 2, 2]],
  ['self.name.matches("^[a-z]+$")', [20, 20, 20, 20, 20, 20]],
  ['self.name.contains(self.names[0])', [37, 37, 37, 37, 37, 37]],
  ['(self.name + "-suffix").lowerAscii().endsWith(self.name)', [30, 30, 30, 30, 30, 30]],
  ['self.name.replace("a", "bcd").split(",", 3).exists(part, true)', [79, 79, 79, 79, 79, 79]],
  ['self.names.join(", ").find("a+") == ""', [53, 53, 53, 53, 53, 53]],
  ['self.names.isSorted() && self.name in self.names', [42, 42, 42, 42, 42, 42]],
  ['self.labels.all(key, self.labels[key].startsWith(key))', [35, 35, 35, 35, 35, 35]],
  ['self.names.exists_one(name, self.count > 0 ? name == self.name : false)', [76, 76, 76, 76, 76, 76]],
  ['self.items.all(item, item.long == item.short)', [30, 30, 30, 30, 30, 30]],
  ['self.items.all(item, item.codes.all(code, item.short != ""))', [51, 51, 51, 51, 201, 201]],
  ['["a", "bc"].all(prefix, self.name.startsWith(prefix))', [23, 23, 23, 23, 23, 23]],
  ['self.?name.optMap(name, name.size()).orValue(0) < 9', [21, 21, 21, 21, 21, 21]],
  ['quantity(self.name).isInteger()', [4, 11, 11, 11, 11, 11]],
  ['url(self.name).getHost() == "a"', [12, 12, 12, 12, 12, 12]],
  ['self.names.map(name, {"a": name}).size() > 0', [273, 273, 273, 273, 273, 273]],
];

/** From 1.35. */
const LIST_COSTS = [
  ['self.names.sort().size() > 0', 91],
  ['self.names.sort().all(name, true)', 198],
  ['self.items.sortBy(item, item.short).size() > 0', 99],
  ['self.names.distinct().size() == self.names.size()', 90],
  ['self.names.reverse().exists(name, name == "a")', 50],
  ['self.names.slice(1, self.count).size() > 0', 22],
  ['self.items.map(item, item.codes).flatten(2).size() > 0', 74],
  ['lists.range(9).all(n, n < self.count)', 84],
];

function estimatesRow(name, since, until, costs) {
  const repeated = (extra) => costs.map(([rule, cost]) => ({ rule, maxItems: Math.floor(LIMIT / cost) + extra }));
  return {
    name,
    since,
    until,
    build: ({ rule, maxItems }) => withField(list({ ...self, 'x-kubernetes-validations': [{ rule }] }, { maxItems })),
    accepts: repeated(0),
    refuses: { [`crd ${FIELD}.items.x-kubernetes-validations[0].rule`]: repeated(1) },
  };
}

export const rows = [
  ...[29, 30, 31, 32, 33, 34].map((minor, index) =>
    estimatesRow(
      `the estimates of 1.${minor}`,
      minor,
      minor === 34 ? NEWEST_MINOR : minor,
      COSTS.map(([rule, costs]) => [rule, costs[index]]),
    ),
  ),
  estimatesRow('the estimates of the list extension', 35, NEWEST_MINOR, LIST_COSTS),
  estimatesRow('the estimate of the function matches, flat', 29, 36, [['matches(self.name, "^[a-z]+$")', 3]]),
  estimatesRow('the estimate of the function matches', 37, NEWEST_MINOR, [['matches(self.name, "^[a-z]+$")', 20]]),
];
