import { isObject, type Json, type JsonObject } from '../../../packages/core/src/object/json.js';
import type { Shape } from '../shape.js';
import { type Change, type Context, nearLimit } from './change.js';
import { COUNTS, KNOWN_ANNOTATIONS, KNOWN_LABELS, ODD_KEYS, RESOURCE_NAMES } from './dictionary.js';
import { plausible } from './plausible.js';

const MOST_ITEMS = 1100;
const USUAL_KEYS = ['name', 'key', 'type', 'port', 'containerPort', 'mountPath', 'path', 'ip', 'topologyKey'];

export const LIST_CHANGES: Change<Json[]>[] = [
  { name: 'empty', weight: 2, make: () => [] },
  { name: 'duplicate item', weight: 3, make: (items, _, { random }) => appended(items, random.pick(items)) },
  {
    name: 'duplicate key',
    weight: 2.5,
    make(items, shape, context) {
      const [model, other] = [context.random.pick(items), plausible(shape.item, context)];
      if (!isObject(model) || !isObject(other)) return undefined;
      const keys = keysOf(model, shape);
      return [...items, { ...other, ...Object.fromEntries(keys.map((key) => [key, model[key]])) }];
    },
  },
  {
    name: 'copy under another key',
    weight: 2,
    isMild: true,
    make: (items, shape, { random }) => appended(items, variant(random.pick(items), shape, 1, 1)),
  },
  {
    name: 'another item',
    weight: 3,
    isMild: true,
    make: (items, shape, context) =>
      items.toSpliced(context.random.below(items.length + 1), 0, plausible(shape.item, context)),
  },
  { name: 'reverse', weight: 1, isMild: true, make: (items) => items.toReversed() },
  {
    name: 'many items',
    weight: 2,
    make(items, shape, context) {
      const model = context.random.pick(items) ?? plausible(shape.item, context);
      const added = extraCount(items.length, shape, context);
      return [...items, ...Array.from({ length: added }, (_, index) => variant(model, shape, index + 1) ?? null)];
    },
  },
];

export const MAP_CHANGES: Change<JsonObject>[] = [
  { name: 'empty', weight: 1.5, make: () => ({}) },
  {
    name: 'odd key',
    weight: 5,
    make: (map, shape, context) => withKey(map, context.random.pick(ODD_KEYS), shape, context),
  },
  {
    name: 'another key',
    weight: 2,
    isMild: true,
    make: (map, shape, context) => withKey(map, 'extra', shape, context),
  },
  {
    name: 'known key',
    weight: 8,
    isMild: true,
    make(map, shape, context) {
      const { random } = context;
      if (shape.item.type === 'quantity') return withKey(map, random.pick(RESOURCE_NAMES), shape, context);
      const known = shape.name === 'annotations' ? KNOWN_ANNOTATIONS : KNOWN_LABELS;
      const [key, values] = random.pick(known) ?? ['', []];
      return /annotations|labels|nodeSelector/.test(shape.name) ? { ...map, [key]: random.pick(values) } : undefined;
    },
  },
  {
    name: 'key from elsewhere',
    weight: 1.5,
    make: (map, shape, context) => withKey(map, context.random.pick(context.neighbours), shape, context),
  },
  {
    name: 'many keys',
    weight: 1,
    make(map, shape, context) {
      const value = plausible(shape.item, context);
      const length = extraCount(Object.keys(map).length, shape, context);
      return { ...map, ...Object.fromEntries(Array.from({ length }, (_, index) => [`key${index}`, value])) };
    },
  },
];

export const STRUCT_CHANGES: Change<JsonObject>[] = [
  { name: 'empty', weight: 3, make: () => ({}) },
  { name: 'unknown field', weight: 0.3, make: (struct) => ({ ...struct, surplus: 'value' }) },
  {
    name: 'field in another case',
    weight: 0.15,
    make(struct, _, { random }) {
      const key = random.pick(Object.keys(struct)) ?? '';
      const { [key]: value, ...others } = struct;
      return { ...others, [key.charAt(0).toUpperCase() + key.slice(1)]: value };
    },
  },
  {
    name: 'sibling instead',
    weight: 3,
    isMild: true,
    make(struct, shape, context) {
      const present = Object.keys(struct).filter((name) => !shape.schema.required?.includes(name));
      const key = context.random.pick(present) ?? '';
      const { type } = shape.fields.get(key) ?? {};
      const siblings = [...shape.fields.values()].filter((field) => field.type === type && !(field.name in struct));
      const sibling = context.random.pick(siblings);
      const { [key]: _, ...others } = struct;
      return sibling && { ...others, [sibling.name]: plausible(sibling, context) };
    },
  },
];

function appended(items: Json[], item: Json | undefined): Json[] | undefined {
  return item === undefined ? undefined : [...items, item];
}

/** Adds the key, at times in the place of another. */
function withKey(map: JsonObject, key: string | undefined, shape: Shape, context: Context): JsonObject | undefined {
  if (key === undefined) return undefined;
  const { [context.random.pick(Object.keys(map)) ?? '']: model, ...others } = map;
  return { ...(context.random.chance(0.3) ? others : map), [key]: model ?? plausible(shape.item, context) };
}

function extraCount(present: number, shape: Shape, context: Context): number {
  const limit = context.random.chance(0.7) ? nearLimit(shape, context) : undefined;
  const isUsable = limit !== undefined && limit > present && limit <= MOST_ITEMS;
  return Math.max(1, (isUsable ? limit : (context.random.pick(COUNTS) ?? 0)) - present);
}

function keysOf(item: JsonObject, list: Shape): string[] {
  const declared = list.schema['x-kubernetes-list-map-keys'] ?? [];
  return [...new Set([...declared, ...USUAL_KEYS])].filter((key) => key in item);
}

/** The item with other keys, so that a long list is refused for its length and not for duplicates. */
function variant(item: Json | undefined, list: Shape, serial: number, mostKeys = Infinity): Json | undefined {
  if (!isObject(item)) return list.item.schema.enum ? item : numbered(item, serial);
  const keys = keysOf(item, list).filter((key) => !list.item.child(key)?.schema.enum);
  return { ...item, ...Object.fromEntries(keys.slice(0, mostKeys).map((key) => [key, numbered(item[key], serial)])) };
}

function numbered(value: Json | undefined, serial: number): Json | undefined {
  if (typeof value === 'number') return value + serial;
  if (typeof value !== 'string') return value;
  const address = /^(\d+\.\d+)\.\d+\.\d+(\/\d+)?$/.exec(value);
  if (address) return `${address[1]}.${100 + (serial >> 8)}.${serial & 255}${address[2] ? '/32' : ''}`;
  return `${value}${serial}`;
}
