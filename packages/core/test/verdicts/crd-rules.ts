import { below, definition, FIELD, list, object, ROOT, version, withField, withRoot } from '../crd-manifests.js';

const RULES = 'x-kubernetes-validations';
const RULE = `${FIELD}.${RULES}[0]`;
const text = (maxLength) => ({ type: 'string', maxLength });
const ruled = (schema, ...rules) => ({ ...schema, [RULES]: rules.map((rule) => (rule.length ? { rule } : rule)) });
const spec = object({
  name: text(20),
  unbounded: text(),
  count: { type: 'integer' },
  ratio: { type: 'number' },
  port: { 'x-kubernetes-int-or-string': true },
  timeout: { type: 'string', format: 'duration' },
  namespace: text(20),
  'a-b': text(20),
  untyped: { 'x-kubernetes-preserve-unknown-fields': true },
  first: object({ id: text(5) }),
  second: object({ id: text(5) }),
  names: list(text(20), { maxItems: 10 }),
  many: list(text()),
  labels: { type: 'object', maxProperties: 10, additionalProperties: text(20) },
});
const withRule = (rule) => withField(ruled(spec, rule));

/** Each is refused in a new rule up to the version before. */
const ARRIVALS = [
  [
    30,
    [
      'self.names.filter(name, name != "").all(name, true)',
      'sets.contains(self.names, ["a"])',
      '"%s %d".format([self.name, self.count]) != ""',
    ],
  ],
  [31, ['isIP(self.name)', 'type(self.port) != net.IP']],
  [32, ['self.namespace != ""', 'format.dns1123Label().validate(self.name).hasValue()']],
  [33, ['self.labels.all(key, value, key != value)', 'self.names.first().hasValue()']],
  [34, ['isSemver(self.name)']],
  [
    35,
    [
      'self.names.distinct() == self.names.reverse()',
      'self.names.sort() == self.names.sortBy(name, size(name))',
      '[self.names].flatten().slice(0, 1).size() in lists.range(2)',
    ],
  ],
  [37, ['self.labels.`app.example.com/part-of` == self.`name`', 'self.?labels.?`a b`.hasValue()']],
];

const ALIASED = [{ ...text(), pattern: '\\p{Letter}' }, ruled(text(9), 'self.matches(r"\\p{ASCII}")')];
const DEPARTURES = ['duration(self.count) < self.timeout', 'self.many.all(name, matches(name, "^a+$"))'];
const SELECTING = 'dyn(self).labelSelector("a").check("get").allowed()';
const rulingName = (fields = {}) => ruled(object(fields), 'self.metadata.name.contains(self.metadata.generateName)');
const ruledName = (maxLength) => object({ metadata: object({ name: ruled(text(maxLength), 'self.contains(self)') }) });

/** `size(self) > 0` costs 3, so these cost just the limit of one rule, less 1. */
const repeated = (maxItems = 3_333_333, count = 1) =>
  list(ruled(text(), ...Array(count).fill('size(self) > 0')), { maxItems });
const stored = (schema) =>
  definition({
    group: 'ruled.example.com',
    versions: [version({ schema: { openAPIV3Schema: object({ spec: schema }) } })],
  });

export const rows = [
  {
    name: 'the fields of a rule',
    build: (fields) => withRule({ rule: 'true', ...fields }),
    accepts: [
      { rule: 'true ||\nfalse', message: 'one line\n', reason: 'FieldValueDuplicate' },
      { messageExpression: '"not " + self.name' },
      ...['.first.id', ".labels['a.b']", "['a-b']", '.labels.any'].map((fieldPath) => ({ fieldPath })),
    ],
    refuses: below(RULE, {
      rule: [{ rule: '' }, { rule: ' ' }],
      message: [{ message: ' ' }, { message: 'a\nb' }, { rule: 'true ||\nfalse', messageExpression: '"a"' }],
      messageExpression: [' ', 'self.count', 'self.port', 'self.nme', '"a" + string(self.count)'].map((source) => ({
        messageExpression: source,
      })),
      reason: [{ reason: '' }, { reason: 'Invalid' }],
      fieldPath: [' ', 'name', '.nme', '.names[0]', '.first.', '.labels["a"]', ".labels['\\d']", '.name.length'].map(
        (fieldPath) => ({
          fieldPath,
        }),
      ),
    }),
  },
  {
    name: 'the least and greatest item of an empty list',
    build: withRule,
    accepts: ['[].min() + 1 > 0', '[].max() == self.count'],
    refuses: below(RULE, { rule: ['[].min() == true', '[].max()'] }),
  },
  {
    name: 'the types in a rule',
    build: withRule,
    accepts: [
      'self.count < self.ratio',
      'self.port == 1 || self.port == "a"',
      'self.timeout < duration("1h")',
      'self.__namespace__ == self.a__dash__b',
      'self.first != null && self.first == oldSelf.first',
      'self.?first.id.orValue("") in self.labels',
      'self.names.map(size, size(size))[0] < 9',
      '[dyn(1), dyn("a")].size() > 0',
      'type(self.port) == string',
    ],
    refuses: below(RULE, {
      rule: [
        'self.count >',
        'self.count',
        'self.port',
        'this.count > 1',
        'has(self.nme)',
        'has(self.untyped)',
        'self.name.id == ""',
        'self.count == self.ratio',
        'self.count == "1"',
        'self.name != null',
        'self.first == self.second',
        'self.name.startswith("a")',
        'self.name.startsWith(1)',
        'self.count.all(x, true)',
        'self.names.all(name, name)',
        'self.labels[0] == ""',
        'self.?name == ""',
        'size([1, "a"]) > 0',
        'size({"a": 1, "b": self.port}) > 0',
        'size([?1]) > 0',
        'self.name.matches("(")',
        'self.name.find("(?=a)") == ""',
        'self.timeout < duration("1 hour")',
        'self.count < int("a")',
        'self.names.includes(self.name)',
        'Gadget{} == null',
      ],
    }),
  },
  {
    name: 'a constant format',
    since: 31,
    build: (call) => withRule(`${call} != ""`),
    accepts: ['"%.1f%% %x".format([self.ratio, self.port])'],
    refuses: below(RULE, {
      rule: [
        '"%d".format([self.name])',
        '"%s".format([self.first])',
        '"%s".format([])',
        '"".format([1])',
        '"%z".format([1])',
      ],
    }),
  },
  { name: 'a constant format, unchecked', since: 30, until: 30, build: withRule, accepts: ['"%z".format([]) != ""'] },
  ...ARRIVALS.flatMap(([minor, sources]) => [
    { name: `what 1.${minor} allows`, since: minor, build: withRule, accepts: sources },
    { name: `before 1.${minor}`, until: minor - 1, build: withRule, refuses: below(RULE, { rule: sources }) },
  ]),
  {
    name: 'the list extension',
    since: 35,
    build: withRule,
    accepts: ['[].sort()[0] > 1', 'dyn(self.names).flatten(2).size() > 0', 'self.many.slice(0, 9).sort().size() > 0'],
    refuses: below(RULE, {
      rule: [
        '[self.first].sort().size() > 0',
        'self.names.sortBy(name, [name]).size() > 0',
        'self.labels.sortBy(key, key).size() > 0',
        'self.names.flatten().size() > 0',
        'self.name.reverse() == ""',
        'self.many.distinct() == self.many',
        'self.names.slice(2, 1).size() > 0',
        'lists.range(self.count).size() > 0',
        '[self.names].flatten(self.count).size() > 0',
      ],
    }),
  },
  {
    name: 'names in backticks',
    since: 37,
    build: withRule,
    refuses: below(RULE, {
      rule: ['self.`a-b` == ""', '`self`.name == ""', 'self.name.`size`() > 0', 'has(self.labels.``)'],
    }),
  },
  {
    name: 'another name for a class of characters, unknown',
    until: 33,
    build: withField,
    refuses: below(FIELD, { pattern: [ALIASED[0]], [`${RULES}[0].rule`]: [ALIASED[1]] }),
  },
  {
    name: 'another name for a class of characters',
    since: 35,
    build: withField,
    accepts: ALIASED,
    refuses: below(FIELD, { pattern: [{ ...text(), pattern: '\\p{Letters}' }] }),
  },
  { name: 'what 1.37 takes away, before', until: 36, build: withRule, accepts: DEPARTURES },
  { name: 'what 1.37 takes away', since: 37, build: withRule, refuses: below(RULE, { rule: DEPARTURES }) },
  {
    name: 'the size of a name, unbounded',
    until: 36,
    build: withRoot,
    refuses: below(ROOT, {
      [`${RULES}[0].rule`]: [rulingName()],
      [`properties[metadata].properties[name].${RULES}[0].rule`]: [
        ruled(ruledName(), 'true'),
        ruled(ruledName(9), 'true'),
      ],
    }),
    accepts: [ruledName(9)],
  },
  {
    name: 'the size of a name',
    since: 37,
    build: withRoot,
    accepts: [
      rulingName(),
      ruled(ruledName(), 'true'),
      object({ spec: { ...rulingName({ a: text() }), 'x-kubernetes-embedded-resource': true } }),
    ],
    refuses: below(ROOT, {
      [`${RULES}[0].rule`]: [
        rulingName({ apiVersion: text(), kind: text(), metadata: object({ name: text(), generateName: text() }) }),
      ],
      [`properties[metadata].properties[name].${RULES}[0].rule`]: [ruledName()],
    }),
  },
  { name: 'selectors of the authorizer', since: 32, build: withRule, accepts: [SELECTING] },
  {
    name: 'selectors of the authorizer, switched on',
    since: 31,
    until: 31,
    gates: { AuthorizeWithSelectors: true },
    build: withRule,
    accepts: [SELECTING],
  },
  {
    name: 'a rule at the root',
    build: (rule) => withRoot(ruled(object({}), rule)),
    accepts: ['self.metadata.name != self.kind'],
    refuses: below(ROOT, { [`${RULES}[0].rule`]: ['has(self.metadata.labels)'] }),
  },
  {
    name: 'the place of a rule',
    build: withField,
    accepts: [
      list(ruled(object({ id: text(5) }, { required: ['id'] }), 'self == oldSelf'), {
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['id'],
      }),
    ],
    refuses: below(FIELD, {
      [RULES]: [ruled(spec.properties.untyped, 'true'), ruled(list(spec.properties.untyped), 'true')],
      [`items.${RULES}[0].rule`]: [list(ruled(text(5), 'self == oldSelf'), { maxItems: 5 })],
    }),
  },
  {
    name: 'optionalOldSelf',
    since: 30,
    build: withRule,
    accepts: [{ rule: 'oldSelf.hasValue()', optionalOldSelf: true }],
    refuses: below(RULE, {
      rule: [{ rule: 'self == oldSelf', optionalOldSelf: true }],
      optionalOldSelf: [{ rule: 'true', optionalOldSelf: false }],
    }),
  },
  {
    name: 'optionalOldSelf while it is dropped',
    until: 29,
    build: withRule,
    accepts: [{ rule: 'self == oldSelf', optionalOldSelf: true }],
  },
  {
    name: 'optionalOldSelf, switched off',
    since: 30,
    until: 32,
    gates: { CRDValidationRatcheting: false },
    build: withRule,
    drops: { [`${RULE}.optionalOldSelf`]: [{ rule: 'self == oldSelf', optionalOldSelf: true }] },
    refuses: below(RULE, { rule: [{ rule: 'oldSelf.hasValue()', optionalOldSelf: true }] }),
  },
  {
    name: 'optionalOldSelf, switched on',
    until: 29,
    gates: { CRDValidationRatcheting: true },
    build: withRule,
    accepts: [{ rule: 'oldSelf.hasValue()', optionalOldSelf: true }],
    refuses: below(RULE, { rule: [{ rule: 'self == oldSelf', optionalOldSelf: true }] }),
  },
  {
    name: 'the cost of a rule',
    build: withRule,
    accepts: [
      'self.unbounded.matches("^a+$")',
      'self.names.all(a, self.names.exists_one(b, a == b))',
      '"a" in self.many',
    ],
    refuses: below(RULE, {
      rule: [
        'self.many.all(name, name.matches("^a+$"))',
        'self.unbounded.contains(self.unbounded)',
        'self.many.isSorted()',
      ],
    }),
  },
  {
    name: 'the limits of cost',
    build: withField,
    accepts: [repeated(), repeated(undefined, 10)],
    refuses: {
      [`crd ${FIELD}.items.${RULES}[0].rule`]: [repeated(3_333_334)],
      [`crd ${ROOT}`]: [repeated(undefined, 11)],
    },
  },
  {
    name: 'a rule in an update',
    old: stored(repeated()),
    build: stored,
    accepts: [repeated(), repeated(1)],
    refuses: { [`crd ${FIELD}.items.${RULES}[0].rule`]: [repeated(3_333_334)] },
  },
  {
    name: 'a default under a rule',
    build: withField,
    accepts: [ruled({ ...text(5), default: 'a' }, 'self == oldSelf', 'size(self) == 1')],
    refuses: below(FIELD, {
      default: [
        ruled({ ...text(5), default: 'a' }, 'self != oldSelf'),
        ruled(object({ id: text(5) }, { default: {} }), 'self.id != ""'),
      ],
      'default.id': [object({ id: ruled(text(5), 'self != ""') }, { default: { id: '' } })],
    }),
  },
];
