// Values that a person might write for a field, and that the server has a fair chance of accepting.
import fc from 'fast-check';
import type { Json, JsonObject } from '../../../packages/core/src/object/json.js';
import type { Random } from '../random.js';
import type { Shape } from '../shape.js';
import { BY_FORMAT, ORDINARY_STRINGS } from './dictionary.js';
import type { Pool } from './pool.js';

export interface Sources {
  random: Random;
  pool: Pool;
}

/** Below this depth, a struct gets only its required fields. */
const OPTIONAL_DEPTH = 3;
const OPTIONAL_FIELDS = 2.5;

export function plausible(shape: Shape, sources: Sources, depth = 0): Json {
  const { random, pool } = sources;
  const member = random.pick(shape.schema.enum ?? []);
  if (member !== undefined) return member;
  const borrowed = random.chance(0.6) ? random.pick(pool.ofField(shape)) : undefined;
  return borrowed ?? invented(shape, sources, depth);
}

function invented(shape: Shape, sources: Sources, depth: number): Json {
  const { random } = sources;
  const { minItems = 1, maxItems = 2, minProperties = 1, minimum = 0, maximum = Infinity } = shape.schema;
  switch (shape.type) {
    case 'struct':
      return struct(shape, sources, depth);
    case 'list': {
      const length = Math.min(maxItems, Math.max(minItems, random.chance(0.25) ? 2 : 1));
      return Array.from({ length }, () => plausible(shape.item, sources, depth));
    }
    case 'map': {
      const keys = Array.from({ length: Math.max(minProperties, 1) }, (_, index) => `key${index || ''}`);
      return Object.fromEntries(keys.map((key) => [key, plausible(shape.item, sources, depth + 1)]));
    }
    case 'boolean':
      return random.chance(0.6);
    case 'integer':
    case 'number':
      return Math.min(maximum, Math.max(minimum, random.pick([1, 2, 3, 10, 60, 100, 3600, 8080]) ?? 1));
    case 'quantity':
      return random.pick(['1', '2', '250m', '64Mi', '1Gi', 3]) ?? 1;
    case 'intOrString':
      return random.pick(shape.schema.pattern ? [1, 2, '1', '1Gi'] : [1, 2, 8080, 'http', '25%']) ?? 1;
    case 'string':
      return text(shape, sources);
    case 'any':
      if (shape.schema['x-kubernetes-embedded-resource']) {
        return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'inner' } };
      }
      return random.pick<Json>(shape.schema.type ? [{}, { key: 'value' }] : [{ key: 'value' }, 'text', 1, true]) ?? {};
  }
}

function struct(shape: Shape, sources: Sources, depth: number): JsonObject {
  const share = depth < OPTIONAL_DEPTH ? Math.min(0.6, OPTIONAL_FIELDS / shape.fields.size) : 0;
  const chosen = [...shape.fields].filter(
    ([name]) => shape.schema.required?.includes(name) || sources.random.chance(share),
  );
  return Object.fromEntries(chosen.map(([name, field]) => [name, plausible(field, sources, depth + 1)]));
}

function text(shape: Shape, { random, pool }: Sources): Json {
  const { format = '', pattern, minLength = 0, maxLength = Infinity } = shape.schema;
  const formatted = random.pick(BY_FORMAT[format] ?? []);
  if (formatted !== undefined) return formatted;
  const expression = compiled(pattern);
  const fits = (candidate: Json): boolean =>
    typeof candidate === 'string' &&
    candidate.length >= minLength &&
    candidate.length <= maxLength &&
    (expression?.test(candidate) ?? true);
  const groups = [shape.hints.words, pool.ofNamesakes(shape), ORDINARY_STRINGS].map((group) => group.filter(fits));
  const found = random.pick(random.pick(groups.filter((group) => group.length > 0)) ?? []);
  return found ?? (expression && matching(expression, random)) ?? 'a'.repeat(Math.max(minLength, 1));
}

/** Undefined for a pattern that only Go can read: the server then judges a guess. */
function compiled(pattern: string | undefined): RegExp | undefined {
  try {
    return pattern === undefined ? undefined : new RegExp(pattern);
  } catch {
    return undefined;
  }
}

function matching(expression: RegExp, random: Random): string | undefined {
  try {
    const arbitrary = fc.stringMatching(expression, { size: 'xsmall' });
    return fc.sample(arbitrary, { seed: random.below(2 ** 31), numRuns: 1 })[0];
  } catch {
    // fast-check does not generate for every construct.
    return undefined;
  }
}
