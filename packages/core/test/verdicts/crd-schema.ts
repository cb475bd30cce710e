import { below, FIELD, list, object, ROOT, withField, withRoot } from '../crd-manifests.js';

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

export const rows = [
  {
    name: 'the root',
    build: (root) => withRoot(root),
    accepts: [
      ANY,
      object({
        kind: text,
        metadata: object({ name: { ...text, maxLength: 9 }, generateName: text }, { example: {} }),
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
      { type: 'integer', format: 'any', uniqueItems: false },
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
      { anyOf: [{ type: 'integer', enum: [], oneOf: [], example: 1 }, text] },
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
    accepts: [
      set(text),
      set(list(text)),
      set({ type: 'object', 'x-kubernetes-map-type': 'atomic' }),
      keyed(item(INT_OR_STRING)),
      keyed(object({ id: { ...text, default: '' } })),
    ],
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
      { type: 'object', ...ANY, default: { a: 1 } },
      { type: 'integer', format: 'int32', default: 2 ** 31 },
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
    warns: { [`dubious ${FIELD}.format`]: ['url', 'int32', 'k8s-short-name'] },
  },
];
