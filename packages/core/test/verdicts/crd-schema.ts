import { below, definition, FIELD, list, object, ROOT, version, withField, withRoot } from '../crd-manifests.js';

const text = { type: 'string' };
const ANY = { 'x-kubernetes-preserve-unknown-fields': true };
const EMBEDDED = { type: 'object', 'x-kubernetes-embedded-resource': true };
const INT_OR_STRING = { 'x-kubernetes-int-or-string': true };
const eitherType = [{ type: 'integer' }, text];
const map = (values, fields) => ({ type: 'object', additionalProperties: values, ...fields });
const set = (items, fields) => list(items, { 'x-kubernetes-list-type': 'set', ...fields });
const keyed = (items, keys = ['id']) =>
  list(items, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });
const item = (id) => object({ id }, { required: ['id'] });
const each = (keywords, build) =>
  Object.fromEntries(Object.entries(keywords).map(([name, value]) => build(name, value)));

const NAME_FORMATS = ['k8s-short-name', 'k8s-long-name'].map((format) => ({ ...text, format }));
const MISNAMED_DEFAULTS = NAME_FORMATS.map((schema) => ({ ...schema, default: 'A' }));
const MISFITTING_FORMATS = [
  { type: 'integer', format: 'uint32' },
  { type: 'number', format: 'int64' },
  { type: 'boolean', format: 'date' },
  { ...INT_OR_STRING, format: 'int-or-string' },
];
const DEFAULTS_OUT_OF_RANGE = [
  { type: 'integer', format: 'int32', default: 2 ** 31 },
  { type: 'integer', format: 'int32', maximum: 2 ** 32, default: 1 },
  { type: 'number', format: 'float', default: 1e39 },
];
const SETS_OF_COLLECTIONS = [set(list(text)), set({ type: 'object', 'x-kubernetes-map-type': 'atomic' })];
const DOCUMENTATION = [{ example: {} }, { example: 0 }, { externalDocs: {} }, { externalDocs: { url: 'a' } }];
const inMetadata = (fields) => object({ metadata: { type: 'object', ...fields } });
const inChoice = (fields) => object({ spec: { ...INT_OR_STRING, anyOf: [{ type: 'integer', ...fields }, text] } });
const warnedOf = (fields) =>
  definition({ group: 'warned.example.com', versions: [version({ schema: { openAPIV3Schema: object(fields) } })] });

export const rows = [
  {
    name: 'the root',
    build: (root) => withRoot(root),
    accepts: [
      ANY,
      object({
        kind: text,
        metadata: object({ name: { ...text, maxLength: 9 }, generateName: text }),
      }),
      object({ a: list(text) }, { oneOf: [{ properties: { a: { items: { minLength: 1 } } } }, { required: ['b'] }] }),
    ],
    refuses: below(ROOT, {
      type: [{}, text],
      nullable: [{ type: 'object', nullable: true }],
      additionalProperties: [map(text), map(true)],
      'properties[kind].type': [object({ kind: { type: 'integer' } })],
      'properties[metadata].type': [object({ metadata: text })],
      'properties[metadata]': [{ description: 'a' }, { required: [] }, ANY, { properties: { labels: map(text) } }].map(
        (fields) => object({ metadata: { type: 'object', ...fields } }),
      ),
      'properties[kind].default': [object({ kind: { ...text, default: 'Gadget' } })],
      'properties[metadata].properties[name].default': [
        object({ metadata: object({ name: { ...text, default: 'a' } }) }),
      ],
      'properties[b]': [object({ a: text }, { not: { allOf: [{ properties: { b: {} } }] } })],
      'properties[a].items': [object({ a: text }, { anyOf: [{ properties: { a: { items: {} } } }] })],
    }),
  },
  {
    name: 'the keywords of a field',
    build: withField,
    accepts: [
      ANY,
      INT_OR_STRING,
      map(false),
      object({ a: text }, { additionalProperties: true, required: ['b'] }),
      { ...text, pattern: '^(?i)\\pL[[:alpha:]]\\z', minLength: 2, maxLength: -1, enum: [1] },
      { type: 'integer', format: 'int64', uniqueItems: false },
      { ...EMBEDDED, ...ANY },
    ],
    refuses: below(FIELD, {
      ...each(
        {
          id: 'a',
          $schema: 'a',
          $ref: '#/a',
          definitions: { a: text },
          dependencies: { a: ['b'] },
          patternProperties: { a: text },
          additionalItems: false,
          uniqueItems: true,
        },
        (name, value) => [name, [{ ...text, [name]: value }]],
      ),
      type: [{}, { type: 'null' }, { type: 'int' }, { ...EMBEDDED, ...ANY, type: 'string' }],
      items: [{ type: 'array' }, list([text])],
      'items.type': [list({})],
      'additionalProperties.type': [map({})],
      additionalProperties: [text, false].map((values) => object({ a: text }, { additionalProperties: values })),
      pattern: ['(', '(?=a)', '(a)\\1', 'a{1001}', '\\u0041', 'a**'].map((pattern) => ({ ...text, pattern })),
      properties: [EMBEDDED],
      'properties[apiVersion].type': [{ ...EMBEDDED, properties: { apiVersion: ANY } }],
      'properties[metadata].x-kubernetes-embedded-resource': [
        { ...EMBEDDED, properties: { metadata: { ...EMBEDDED, ...ANY } } },
      ],
      'x-kubernetes-preserve-unknown-fields': [
        { type: 'object', 'x-kubernetes-preserve-unknown-fields': false },
        { ...ANY, ...INT_OR_STRING },
      ],
    }),
  },
  {
    name: 'combinations',
    build: (fields) => withField({ ...INT_OR_STRING, ...fields }),
    accepts: [
      { anyOf: eitherType },
      { anyOf: [{ type: 'integer', enum: [], oneOf: [] }, text] },
      { allOf: [{ anyOf: eitherType }, { pattern: 'a' }] },
      { oneOf: [{ properties: { undeclared: { minimum: 1 } } }] },
    ],
    refuses: {
      [`crd ${FIELD}.anyOf[0].type, crd ${FIELD}.anyOf[1].type`]: [
        { anyOf: [text, { type: 'integer' }] },
        { anyOf: [{ type: 'integer', minimum: 0 }, text] },
        ...['required', 'x-kubernetes-validations', 'x-kubernetes-list-map-keys'].map((keyword) => ({
          anyOf: [{ type: 'integer', [keyword]: [] }, text],
        })),
      ],
      ...below(`${FIELD}.not`, {
        ...each(
          {
            ...text,
            ...ANY,
            title: 'a',
            description: 'a',
            nullable: true,
            default: [],
            additionalProperties: true,
            pattern: '(',
          },
          (name, value) => [name, [{ not: { [name]: value } }]],
        ),
        'x-kubernetes-validations': [{ not: { 'x-kubernetes-validations': [{ rule: 'true' }] } }],
        'properties[metadata]': [{ not: { properties: { metadata: {} } } }],
        'items.type': [{ not: { items: text } }],
      }),
    },
  },
  {
    name: 'a closed map in a combination',
    since: 31,
    build: withField,
    accepts: [{ ...ANY, not: { additionalProperties: false } }],
  },
  {
    name: 'a closed map in a combination, earlier',
    until: 30,
    build: withField,
    refuses: below(FIELD, { 'not.additionalProperties': [{ ...ANY, not: { additionalProperties: false } }] }),
  },
  {
    name: 'list and map types',
    build: withField,
    accepts: [set(text), keyed(item(INT_OR_STRING)), keyed(object({ id: { ...text, default: '' } }))],
    refuses: below(FIELD, {
      type: [
        { ...text, 'x-kubernetes-list-type': 'set' },
        { ...ANY, 'x-kubernetes-map-type': 'atomic' },
      ],
      'x-kubernetes-map-type': [{ type: 'object', 'x-kubernetes-map-type': 'merge' }],
      'x-kubernetes-list-type': ['', 'list', 'atomic', undefined].map((type) => ({
        ...keyed(item(text)),
        'x-kubernetes-list-type': type,
      })),
      'x-kubernetes-list-map-keys': [keyed(item(text), [])],
      'x-kubernetes-list-map-keys[1]': [keyed(item(text), ['id', 'id']), keyed(item(text), ['id', 'constructor'])],
      'items.type': [keyed(text)],
      'items.nullable': [set({ ...text, nullable: true }), keyed({ ...item(text), nullable: true })],
      'items.x-kubernetes-map-type': [set({ type: 'object' })],
      'items.x-kubernetes-list-type': [set(set(text))],
      'items.properties[id].type': [keyed(item(list(text)))],
      'items.properties[id].default': [keyed(object({ id: text }))],
      'items.properties[id].nullable': [keyed(item({ ...text, nullable: true }))],
    }),
  },
  {
    name: 'defaults',
    build: withField,
    accepts: [
      { type: 'number', default: 1 },
      { ...text, default: null },
      { ...INT_OR_STRING, default: true },
      { ...INT_OR_STRING, format: 'hostname', default: 'http' },
      { ...ANY, format: 'date', default: [1] },
      { type: 'object', ...ANY, default: { a: 1 } },
      set(text, { default: ['a', 'a'] }),
      map({ ...text, default: 1 }),
      { ...EMBEDDED, ...ANY, default: { apiVersion: 'v1', kind: 'Pod', metadata: { unknown: 1 } } },
      { ...EMBEDDED, properties: { metadata: { type: 'object', default: { labels: { a: 'b' } } } } },
    ],
    refuses: below(FIELD, {
      default: [
        { ...text, default: 1 },
        { ...text, enum: ['a'], default: '' },
        { ...text, format: 'date', default: 'today' },
        { type: 'integer', minimum: 1, default: 0 },
        { ...INT_OR_STRING, anyOf: eitherType, default: true },
        { ...INT_OR_STRING, format: 'int-or-string', default: 80 },
        { ...INT_OR_STRING, format: 'int64', default: 80 },
        { ...ANY, format: 'any', default: {} },
        { type: 'integer', allOf: [{ format: 'int32' }], default: 1 },
      ],
      'default.a': [
        { type: 'object', default: { a: 1 } },
        object({ a: { ...text, default: 'b' } }, { required: ['a'], default: {} }),
        object({ a: text }, { default: { a: null } }),
      ],
      'default.kind': [
        { type: 'object', default: { kind: 'Pod' } },
        { ...EMBEDDED, ...ANY, default: { apiVersion: 'v1' } },
      ],
      'default.metadata.name': [
        { ...EMBEDDED, ...ANY, default: { apiVersion: 'v1', kind: 'Pod', metadata: { name: 1 } } },
      ],
      'items.default': [list({ ...text, default: 1 })],
      'properties[kind].default': [{ ...EMBEDDED, properties: { kind: { ...text, default: 'a b' } } }],
      'properties[metadata].default': [
        { ...EMBEDDED, properties: { metadata: { type: 'object', default: { labels: 1 } } } },
      ],
      'properties[metadata].properties[labels].additionalProperties.default': [
        { ...EMBEDDED, properties: { metadata: object({ labels: map({ ...text, default: 'a' }) }) } },
      ],
    }),
  },
  {
    name: 'formats',
    since: 34,
    build: (format) => withField({ ...text, format }),
    accepts: ['date-time', 'datetime', 'password'],
    warns: { [`dubious ${FIELD}.format`]: ['url', 'int32'] },
  },
  {
    name: 'the formats of names, unknown',
    since: 34,
    until: 34,
    build: withField,
    warns: { [`dubious ${FIELD}.format`]: NAME_FORMATS },
    refuses: below(FIELD, { default: MISNAMED_DEFAULTS }),
  },
  { name: 'the formats of names, ignored', until: 33, build: withField, accepts: MISNAMED_DEFAULTS },
  {
    name: 'the formats of names',
    since: 35,
    build: withField,
    accepts: NAME_FORMATS.map((schema) => ({ ...schema, default: 'a-1' })),
    refuses: below(FIELD, { default: MISNAMED_DEFAULTS }),
  },
  { name: 'formats that do not fit the type, unnoticed', until: 35, build: withField, accepts: MISFITTING_FORMATS },
  {
    name: 'formats that do not fit the type',
    since: 36,
    build: withField,
    accepts: [
      { type: 'integer', format: 'int32' },
      { type: 'number', format: 'double' },
      { ...INT_OR_STRING, format: 'date' },
    ],
    warns: { [`dubious ${FIELD}.format`]: MISFITTING_FORMATS },
  },
  { name: 'defaults out of range, unnoticed', until: 35, build: withField, accepts: DEFAULTS_OUT_OF_RANGE },
  {
    name: 'defaults out of range',
    since: 36,
    build: withField,
    accepts: [
      { type: 'integer', format: 'int32', default: 2 ** 31 - 1 },
      { type: 'integer', format: 'int32', maximum: 2 ** 32, enum: [2 ** 40] },
    ],
    refuses: below(FIELD, { default: DEFAULTS_OUT_OF_RANGE }),
  },
  {
    name: 'documentation, which is no content',
    until: 35,
    build: withRoot,
    accepts: [...DOCUMENTATION.map(inMetadata), ...DOCUMENTATION.map(inChoice)],
  },
  {
    name: 'documentation as content',
    since: 36,
    build: withRoot,
    accepts: [
      inMetadata({ example: null }),
      ...DOCUMENTATION.flatMap((fields) => [
        inMetadata({ properties: { name: { ...text, ...fields } } }),
        object({ spec: { ...INT_OR_STRING, ...fields, anyOf: eitherType, not: fields } }),
      ]),
    ],
    refuses: {
      [`crd ${ROOT}.properties[metadata]`]: DOCUMENTATION.map(inMetadata),
      [`crd ${FIELD}.anyOf[0].type, crd ${FIELD}.anyOf[1].type`]: DOCUMENTATION.map(inChoice),
    },
  },
  { name: 'sets of collections, unnoticed', until: 36, build: withField, accepts: SETS_OF_COLLECTIONS },
  {
    name: 'sets of collections',
    since: 37,
    build: withField,
    warns: { [`dubious ${FIELD}.x-kubernetes-list-type`]: SETS_OF_COLLECTIONS },
  },
  {
    name: 'what the stored schema was already warned of',
    since: 37,
    old: warnedOf({ first: SETS_OF_COLLECTIONS[0], second: MISFITTING_FORMATS[0] }),
    build: (other) => warnedOf({ other }),
    accepts: [SETS_OF_COLLECTIONS[0], MISFITTING_FORMATS[0]],
    warns: {
      [`dubious ${ROOT}.properties[other].x-kubernetes-list-type`]: [SETS_OF_COLLECTIONS[1]],
      [`dubious ${ROOT}.properties[other].format`]: [MISFITTING_FORMATS[1]],
    },
  },
];
