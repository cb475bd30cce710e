// The conformance suite of the language.
import { tests } from '@bufbuild/cel-spec/testdata/conformance.js';
import { describe, expect, it } from 'vitest';
import { LEFT_OUT } from '../../test/cel-spec-left-out.js';
import { releaseOf } from '../release/release.js';
import { DYN } from './declarations/types.js';
import { LazyVariables, Program } from './program.js';
import { PlainList, PlainMap } from './runtime/collections.js';
import { Bytes, kindOf, TypeValue, Uint } from './runtime/values.js';

const READERS = {
  nullValue: () => null,
  boolValue: (value) => value,
  stringValue: (value) => value,
  int64Value: BigInt,
  doubleValue: Number,
  uint64Value: (value) => new Uint(BigInt(value)),
  bytesValue: (value) => new Bytes(Buffer.from(value, 'base64')),
  typeValue: (name) => new TypeValue(name),
  listValue: ({ values = [] }) => new PlainList(values.map(read)),
  mapValue({ entries = [] }) {
    const map = new PlainMap();
    for (const { key, value } of entries) map.set(read(key), read(value));
    return map;
  },
};

function read(written) {
  const [[kind, value]] = Object.entries(written);
  return READERS[kind](value);
}

function comparable(value) {
  const kind = kindOf(value);
  if (kind === 'list') return value.items.map(comparable);
  if (kind === 'map') return new Map(value.keys().map((key) => [key, comparable(value.find(key))]));
  return kind === 'bytes' ? { bytes: [...value.bytes] } : value;
}

function outcomes({ expr, bindings = {}, value, typedResult, evalError }) {
  const variables = new LazyVariables(
    new Map(Object.entries(bindings).map(([name, bound]) => [name, () => read(bound.value)])),
  );
  const outcome = new Program(expr, {
    variables: new Map(Object.keys(bindings).map((name) => [name, DYN])),
  }).evaluateOver(variables, releaseOf());
  return {
    actual: outcome.status === 'value' ? comparable(outcome.value) : { status: outcome.status },
    expected: evalError ? { status: 'error' } : comparable(read(value ?? typedResult?.result ?? { boolValue: true })),
  };
}

const cases = tests.suites.flatMap((file) =>
  (file.suites ?? []).flatMap((section) =>
    (section.tests ?? []).map(({ original }) => ({ ...original, id: `${file.name}/${section.name}/${original.name}` })),
  ),
);
const exclusionOf = (test) =>
  LEFT_OUT.find(({ ids = [], when }) => ids.some((id) => `${test.id}/`.startsWith(`${id}/`)) || when?.(test));
const included = cases.filter((test) => !exclusionOf(test));

describe('the conformance suite of CEL', () => {
  it.each([...new Set(included.map(({ id }) => id.split('/')[0]))])('%s', (file) => {
    for (const test of included.filter(({ id }) => id.startsWith(`${file}/`))) {
      const { actual, expected } = outcomes(test);
      expect.soft(actual, `${test.id}: ${test.expr}`).toEqual(expected);
    }
  });

  it('leaves out only what is listed', () => {
    expect({ all: cases.length, included: included.length }).toEqual({ all: 2344, included: 1345 });
  });

  it.each(LEFT_OUT.filter(({ differs }) => differs))('differs where it says: $why', (exclusion) => {
    for (const id of exclusion.ids) {
      const { actual, expected } = outcomes(cases.find((test) => test.id === id));
      expect.soft(actual, id).not.toEqual(expected);
    }
  });
});
