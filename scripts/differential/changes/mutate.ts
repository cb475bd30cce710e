// Makes one change at one site.
import { canonicalJson, isObject, type Json } from '../../../packages/core/src/object/json.js';
import type { Shape } from '../shape.js';
import type { Change, Context } from './change.js';
import { LIST_CHANGES, MAP_CHANGES, STRUCT_CHANGES } from './collections.js';
import { plausible } from './plausible.js';
import { BOOLEAN_CHANGES, INT_OR_STRING_CHANGES, NUMBER_CHANGES, QUANTITY_CHANGES, STRING_CHANGES } from './scalars.js';
import { type Site, showPath, sitesIn, withValue } from './sites.js';

export interface Mutation {
  /** For the site. Undefined removes it. */
  value: Json | undefined;
  name: string;
}

export interface Style extends Context {
  /** Prefers changes that leave an object valid. */
  mild: boolean;
}

const MILD_FACTOR = 4;
const ATTEMPTS = 20;
const DROP_SHARE = 0.12;

const COMMON_CHANGES: Change[] = [
  { name: 'null', weight: 0.5, make: () => null },
  {
    name: 'wrong type',
    weight: 0.35,
    make: (_, __, { random }) => random.pick<Json>(['text', '1', 'true', 1, 1.5, 2n ** 63n, true, [], ['text'], {}]),
  },
  { name: 'other value', weight: 3, isMild: true, make: (_, shape, context) => plausible(shape, context) },
  {
    name: 'other enum value',
    weight: 10,
    isMild: true,
    make: (_, { schema }, { random }) => random.pick(schema.enum ?? []),
  },
];

/** Undefined if no change was found that makes a difference. */
export function mutate({ value, shape }: Pick<Site, 'value' | 'shape'>, style: Style): Mutation | undefined {
  if (value === undefined) return add(shape, style);
  if (style.random.chance(DROP_SHARE * (style.mild || shape.isComposite ? 2 : 1)))
    return { value: undefined, name: 'drop' };
  return alter(value, shape, style);
}

/** Going on into what was added makes every field reachable, however deep. */
function add(shape: Shape, style: Style): Mutation {
  const { random } = style;
  const added = { value: plausible(shape, style), name: 'add' };
  if (random.chance(style.mild ? 0.8 : 0.35)) return added;
  const inner = random.chance(0.7) ? random.pick(sitesIn(added.value, shape)) : undefined;
  const further = inner ? mutate(inner, style) : alter(added.value, shape, style);
  if (!further) return added;
  const where = inner ? ` at ${showPath(inner.path)}` : '';
  return { value: withValue(added.value, inner?.path ?? [], further.value), name: `add, ${further.name}${where}` };
}

function alter(value: Json, shape: Shape, style: Style): Mutation | undefined {
  const options = optionsFor(value, shape, style);
  const before = canonicalJson(value);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const option = style.random.weighted(options);
    const changed = option?.make();
    if (option && changed !== undefined && canonicalJson(changed) !== before)
      return { value: changed, name: option.name };
  }
  return undefined;
}

interface Option {
  name: string;
  weight: number;
  make(): Json | undefined;
}

function optionsFor(value: Json, shape: Shape, style: Style): Option[] {
  const bind = <Value extends Json>(changes: Change<Value>[], narrowed: Value): Option[] =>
    [...changes, ...COMMON_CHANGES].map(({ name, weight, isMild, make }) => ({
      name,
      weight: style.mild && isMild ? weight * MILD_FACTOR : weight,
      make: () => make(narrowed, shape, style),
    }));
  if (shape.type === 'quantity') return bind(QUANTITY_CHANGES, value);
  if (shape.type === 'intOrString') return bind(INT_OR_STRING_CHANGES, value);
  if (typeof value === 'string') return bind(STRING_CHANGES, value);
  if (typeof value === 'number') return bind(NUMBER_CHANGES, value);
  if (typeof value === 'boolean') return bind(BOOLEAN_CHANGES, value);
  if (Array.isArray(value)) return bind(LIST_CHANGES, value);
  if (isObject(value)) return bind(shape.type === 'struct' ? STRUCT_CHANGES : MAP_CHANGES, value);
  return bind([], value);
}
