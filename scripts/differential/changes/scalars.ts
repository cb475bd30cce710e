import type { Json } from '../../../packages/core/src/object/json.js';
import { type Change, nearLimit } from './change.js';
import * as dictionary from './dictionary.js';

const LONGEST_TEXT = 20_000;
const INSERTS = [...' ./-_*:%=,Aé0\n', '..', '/../', '//'];

export const STRING_CHANGES: Change<string>[] = [
  { name: 'empty', weight: 2, make: () => '' },
  {
    name: 'odd string',
    weight: 3,
    make: (_, { schema }, { random }) =>
      schema.enum && random.chance(0.8) ? undefined : random.pick(random.pick(dictionary.ANY_FIELD_STRINGS) ?? []),
  },
  {
    name: 'edge of its syntax',
    weight: 6,
    make(value, { name, schema }, { random }) {
      const clues = `${name} ${schema.format ?? ''} ${value}`;
      const related = dictionary.RELATED_STRINGS.filter(([sign]) => sign.test(clues));
      return schema.enum ? undefined : random.pick(random.pick(related)?.[1] ?? []);
    },
  },
  {
    name: 'other case',
    weight: 1,
    make: (value) => (value === value.toLowerCase() ? value.toUpperCase() : value.toLowerCase()),
  },
  {
    name: 'slip',
    weight: 2.5,
    make(value, _, { random }) {
      const at = random.pick([0, value.length, random.below(value.length)]) ?? 0;
      if (random.chance(0.2)) return (value.slice(0, at) + value.slice(at + 1)).replace(/\p{Surrogate}/gu, '');
      return (value.slice(0, at) + random.pick(INSERTS) + value.slice(at)).replace(/\p{Surrogate}/gu, '');
    },
  },
  {
    name: 'long',
    weight: 2,
    make(value, shape, context) {
      const { random } = context;
      const length = (random.chance(0.6) ? nearLimit(shape, context) : undefined) ?? random.pick(dictionary.LENGTHS);
      if (length === undefined || length < 0 || length > LONGEST_TEXT || shape.schema.enum) return undefined;
      const filler = random.pick(['a', 'a', 'a', 'abcdefg.h', 'é']) ?? 'a';
      return [...(value + filler.repeat(length))].slice(0, length).join('').replace(/\.$/, 'a');
    },
  },
  { name: 'from elsewhere', weight: 2, isMild: true, make: (_, __, { random, neighbours }) => random.pick(neighbours) },
  { name: 'from the schema', weight: 2, isMild: true, make: (_, { hints }, { random }) => random.pick(hints.words) },
  {
    name: 'from a namesake',
    weight: 1.5,
    isMild: true,
    make: (_, shape, { random, pool }) => random.pick(pool.ofNamesakes(shape)),
  },
];

export const NUMBER_CHANGES: Change<number>[] = [
  { name: 'edge number', weight: 8, make: (_, __, { random }) => random.pick(dictionary.INTEGERS) },
  { name: 'boundary', weight: 5, make: (_, shape, context) => nearLimit(shape, context) },
  {
    name: 'near number',
    weight: 3,
    isMild: true,
    make: (value, _, { random }) => random.pick([value + 1, value - 1, value * 2, value * 10, -value]),
  },
  {
    name: 'huge number',
    weight: 1.5,
    make: (_, { schema }, { random }) =>
      schema.format === 'int32' && random.chance(0.8) ? undefined : random.pick(dictionary.WIDE_INTEGERS),
  },
  { name: 'fraction', weight: 2, make: (value, { type }) => (type === 'number' ? value + 0.25 : undefined) },
];

export const BOOLEAN_CHANGES: Change<boolean>[] = [{ name: 'flip', weight: 10, isMild: true, make: (value) => !value }];

export const QUANTITY_CHANGES: Change[] = [
  { name: 'odd quantity', weight: 12, make: (_, __, { random }) => random.pick<Json>(dictionary.QUANTITIES) },
];

export const INT_OR_STRING_CHANGES: Change[] = [
  {
    name: 'odd number or name',
    weight: 12,
    make: (_, { schema }, { random }) =>
      random.pick(schema.pattern && random.chance(0.5) ? dictionary.QUANTITIES : dictionary.INT_OR_STRINGS),
  },
];
