import { describe, expect, it } from 'vitest';
import { canonicalJson } from '../../packages/core/src/object/json.js';
import { planCases } from './cases.js';
import { Pool } from './changes/pool.js';
import { pruned, withValue } from './changes/sites.js';
import { Random } from './random.js';
import { Shape } from './shape.js';

const text = { type: 'string' };
const struct = (properties) => ({ type: 'object', properties });
const shape = Shape.root(
  'Thing',
  struct({
    apiVersion: text,
    kind: text,
    metadata: struct({ name: text }),
    spec: struct({
      mode: { type: 'string', enum: ['Fast', 'Slow'] },
      count: { type: 'integer', maximum: 37 },
      code: { type: 'string', maxLength: 11 },
      ports: { type: 'array', items: struct({ name: text }) },
      source: struct({ disk: struct({ path: text }), web: struct({ url: text }) }),
    }),
  }),
);
const spec = { mode: 'Fast', count: 2, code: 'a', ports: [{ name: 'http' }], source: { disk: { path: '/a' } } };
const object = { apiVersion: 'example.com/v1', kind: 'Thing', metadata: { name: 'one' }, spec };
const seeds = [{ name: 'thing', kind: { kind: 'Thing', shape }, object }];
const plan = (operation, seed, count = 1500, changes = 1) =>
  planCases(seeds, operation, count, { random: new Random(seed), pool: new Pool() }, changes).map((one) => one.object);

describe('planCases', () => {
  const objects = plan('create', 'a');

  it.each([
    ['drops a field', { count: undefined }],
    ['sets null', { count: null }],
    ['goes negative', { count: -1 }],
    ['meets a limit', { count: 37 }],
    ['passes a limit', { count: 38 }],
    ['empties a string', { code: '' }],
    ['makes a string too long', { code: 'a'.repeat(12) }],
    ['takes another enum value', { mode: 'Slow' }],
    ['empties a list', { ports: [] }],
    ['duplicates an item', { ports: [{ name: 'http' }, { name: 'http' }] }],
    ['adds a sibling', { source: { ...spec.source, web: expect.any(Object) } }],
    ['takes a sibling instead', { source: { web: expect.any(Object) } }],
  ])('%s', (_, change) => {
    expect(objects).toContainEqual({ ...object, spec: { ...spec, ...change } });
  });

  it('changes one field of the spec at a time, unless it replaces the spec', () => {
    const changed = objects.map((one) =>
      Object.keys(spec).filter((key) => canonicalJson(one.spec?.[key]) !== canonicalJson(spec[key])),
    );

    expect(changed.filter((keys) => keys.length <= 1).length).toBeGreaterThan(objects.length * 0.75);
  });

  it('changes several fields together if asked to', () => {
    const several = plan('update', 'a', 300, 3).filter(
      (one) =>
        Object.keys(spec).filter((key) => canonicalJson(one.spec?.[key]) !== canonicalJson(spec[key])).length > 1,
    );

    expect(several.length).toBeGreaterThan(150);
    expect([...new Set(several.map((one) => one.metadata.name))]).toEqual(['one']);
  });

  it('repeats neither a case nor the seed', () => {
    expect(new Set([object, ...objects].map(canonicalJson)).size).toBe(1501);
  });

  it('gives the same cases for the same seed, and others for another', () => {
    expect(plan('create', 'a', 50)).toEqual(objects.slice(0, 50));
    expect(plan('create', 'b', 50)).not.toEqual(objects.slice(0, 50));
  });

  it('keeps the identity in an update', () => {
    const identities = plan('update', 'a', 300).map((one) => `${one.apiVersion} ${one.kind} ${one.metadata.name}`);

    expect([...new Set(identities)]).toEqual(['example.com/v1 Thing one']);
  });
});

describe('withValue', () => {
  it('removes an item from a copy', () => {
    const whole = { list: [1, 2] };

    expect(withValue(whole, ['list', 0], undefined)).toEqual({ list: [2] });
    expect(whole).toEqual({ list: [1, 2] });
  });
});

describe('pruned', () => {
  it('removes the fields that the schema lacks', () => {
    expect(pruned({ spec: { newer: 1, ports: [{ name: 'a', newer: 1 }] } }, shape)).toEqual({
      spec: { ports: [{ name: 'a' }] },
    });
  });
});
