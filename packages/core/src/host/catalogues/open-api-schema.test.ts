import { describe, expect, it } from 'vitest';
import { formatPath } from '../../object/field-path.js';
import { validateValue } from '../../rules/kubernetes/custom/openapi.js';
import { withDefaults } from '../../schema/custom/defaults.js';
import { Structural } from '../../schema/custom/structural.js';
import { findUnknownFields } from '../../schema/custom/unknown-fields.js';
import { toOpenApiSchema } from './open-api-schema.js';

const [text, integer] = [{ type: 'string' }, { type: 'integer' }];
const closed = (properties, rest = {}) => ({ type: 'object', properties, additionalProperties: false, ...rest });
const definitions = {
  text,
  node: closed({ name: text, next: { $ref: 'node' } }),
  loop: { $ref: 'loop' },
  'io.k8s.apimachinery.pkg.api.resource.Quantity': text,
};

function faultsOf(spec, value, known: object = definitions) {
  const resolve = (name) => known[name] && { schema: known[name], address: '' };
  const schema = new Structural(toOpenApiSchema({ schema: closed({ spec }), address: '' }, resolve));
  const object = withDefaults({ apiVersion: 'a.example/v1', kind: 'A', metadata: {}, spec: value }, schema);
  const findings = [...findUnknownFields(object, schema, () => []), ...validateValue(object, schema)];
  return findings.map(({ field }) => formatPath(field));
}

describe('a JSON schema in the form of a CRD', () => {
  it.each([
    ['a closed object', closed({ a: text }, { required: ['a'] }), [{ a: 'x' }], [{ a: 'x', b: 1 }, {}, { a: 1 }]],
    ['an object that a converter left open', { type: 'object', properties: { a: text } }, [{}], [{ b: 1 }]],
    ['an object with no fields', { type: 'object' }, [{ a: { b: [{ c: 1 }] } }], ['x']],
    [
      'a closed object that keeps unknown fields',
      closed({ a: text }, { 'x-kubernetes-preserve-unknown-fields': true }),
      [{ b: { c: 1 } }],
      [{ a: 1 }],
    ],
    ['a map of anything', { type: 'object', additionalProperties: true }, [{ a: { b: 1 } }], [[]]],
    ['a map of texts', { type: 'object', additionalProperties: text }, [{ a: 'x' }], [{ a: 1 }]],
    ['a list of anything', { type: 'array' }, [[{ a: 1 }]], [{}]],
    ['a tuple', { type: 'array', prefixItems: [integer], items: text }, [[1, 'x']], ['x']],
    ['a type with null', { type: 'array', items: { type: ['string', 'null'] } }, [['x', null]], [[1]]],
    ['an enum with null', { type: ['string', 'null'], enum: ['a', null] }, ['a', null], ['b']],
    ['an integer or a string', { oneOf: [text, integer] }, [1, 'x'], [true, 1.5]],
    [
      'the same with null',
      { oneOf: [{ type: ['string', 'null'] }, { type: ['integer', 'null'] }] },
      [1, 'x', null],
      [{}],
    ],
    ['the same as a format', { type: 'string', format: 'int-or-string' }, [1, 'x'], [true]],
    ['a quantity', { oneOf: [text, { type: 'number' }] }, [1, 0.5, '1Gi'], [true]],
    ['a quantity by its name', { $ref: 'io.k8s.apimachinery.pkg.api.resource.Quantity' }, [1, '1Gi'], [true]],
    [
      'a field named properties',
      closed({ properties: text, additionalProperties: false }),
      [{ properties: 'x' }],
      [{ additionalProperties: 1 }],
    ],
    ['a reference', { $ref: 'text' }, ['x'], [1]],
    ['a reference to nothing', closed({ a: text }, { allOf: [{ $ref: 'none' }] }), [{ b: 1 }], [{ a: 1 }]],
    ['recursion', { $ref: 'node' }, [{ next: { next: { name: 'x' } } }], [{ name: 1 }]],
    ['a reference to itself', { $ref: 'loop' }, [1, { a: 1 }], []],
    [
      'allOf',
      { allOf: [{ properties: { a: text } }, { properties: { b: integer }, required: ['b'] }] },
      [{ a: 'x', b: 1 }],
      [{ a: 'x' }, { b: 1, c: 1 }],
    ],
    ['an optional reference', { anyOf: [{ $ref: 'node' }, { type: 'null' }] }, [null, { name: 'x' }], [{ nme: 'x' }]],
    [
      'a choice of one field',
      closed({ a: text, b: text }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
      [{ a: 'x' }],
      [{}, { a: 'x', b: 'x' }],
    ],
    [
      'branches that a converter closed',
      closed(
        { a: text, b: text },
        { oneOf: [closed({ a: {} }, { required: ['a'] })].concat(closed({ c: {} }, { required: ['c'] })) },
      ),
      [{ a: 'x', b: 'x' }],
      [{ b: 'x' }],
    ],
    [
      'branches that differ only in being closed',
      { oneOf: [closed({ a: text }), closed({ b: text })] },
      [{ a: 'x' }, { b: 'x' }],
      [{ c: 'x' }],
    ],
    ['a text or an object', { anyOf: [text, closed({ a: integer })] }, ['x', { a: 1 }], [1, { a: 'x' }]],
    ['a negation that cannot be carried over', { not: { patternProperties: { a: text } } }, [{ a: 1 }], []],
    [
      'the fields of a condition',
      { properties: { a: text }, if: {}, else: { properties: { b: text } } },
      [{ b: 'x' }],
      [{ c: 1 }],
    ],
    ['one pattern of keys', closed({}, { patternProperties: { '^a': text } }), [{ ab: 'x' }], [{ ab: 1 }]],
    [
      'a pattern beside other keys',
      { patternProperties: { '^a': text }, additionalProperties: integer },
      [{ a: 'x', b: 1 }],
      [],
    ],
    ['a constant', { const: 'a' }, ['a'], ['b']],
    ['boolean schemas', closed({ a: true, b: false }), [{ a: { c: 1 } }], [{ c: 1 }]],
    ['an exclusive bound', { type: 'integer', exclusiveMinimum: 1 }, [2], [1]],
    ['a bound beyond 64 bits', { ...integer, minimum: -(2 ** 64), maximum: 5 }, [1], [6]],
    ['a bound beyond its format', { ...integer, format: 'int32', minimum: 0, maximum: 2 ** 32 }, [1], [-1]],
    ['a fraction as the bound of an integer', { ...integer, exclusiveMinimum: 0.5 }, [1], ['x']],
    ['a pattern that Go lacks', { type: 'string', pattern: '^(?!a)' }, ['b'], [1]],
    ['a format with no type', { format: 'date-time' }, [1], []],
    ['a default', closed({ a: { ...text, default: 'x' } }, { required: ['a'] }), [{}], [{ a: 1 }]],
    ['a default of the wrong type', closed({ a: { ...text, default: 1 } }, { required: ['a'] }), [{}], [{ a: 1 }]],
  ])('judges %s', (_, schema, accepted, refused) => {
    expect(accepted.flatMap((value) => faultsOf(schema, value))).toEqual([]);
    expect(refused.filter((value) => faultsOf(schema, value).length === 0)).toEqual([]);
  });

  it('ends though references double at each level', () => {
    const levels = Array.from({ length: 60 }, (_, at) =>
      closed({ a: { $ref: `${at + 1}` }, b: { $ref: `${at + 1}` } }),
    );

    expect(faultsOf({ $ref: '0' }, { a: { c: 1 } }, levels)).toEqual(['spec.a.c']);
  });
});
