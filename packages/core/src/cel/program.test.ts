import { describe, expect, it, vi } from 'vitest';
import { releaseOf } from '../release/release.js';
import { declaredFunctions } from './declarations/index.js';
import { DYN } from './declarations/types.js';
import { implementationsOf } from './library/index.js';
import { fromJson, LazyVariables, Program, SharedEffort } from './program.js';

function evaluate(source, definitions = {}) {
  const program = new Program(source, { variables: new Map(Object.keys(definitions).map((name) => [name, DYN])) });
  return program.evaluateOver(new LazyVariables(new Map(Object.entries(definitions))), releaseOf());
}

const object = () => fromJson({ n: 2, ratio: 0.5, big: 9007199254740993n, none: null, items: [{ 'a-b': 'x' }] });
const many = () => fromJson(Array.from({ length: 2000 }, (_, index) => index));

describe('a program over JSON', () => {
  it.each([
    'type(object.n) == int && type(object.ratio) == double && object.big % 2 == 1',
    "has(object.none) && object.none == null && object.items[0]['a-b'] == 'x' && !has(object.toString)",
    '[3, 1, 2, 1].distinct().sort().reverse() == [3, 2, 1] && [[1], [2, 3]].flatten().slice(1, 3) == [2, 3]',
    'lists.range(3).sortBy(n, -n) == [2, 1, 0] && [[[1]], [[2]]].flatten(2) == [1, 2]',
    "object.items.includes({'a-b': 'x'}) && object.n.includes(2) && !'ab'.includes('a') && ![1].includes(2)",
    `optional.of(0)${'.optMap(n, n + 1)'.repeat(8)}.value() == 8`,
  ])('finds that %s', (source) => {
    expect(evaluate(source, { object })).toMatchObject({ status: 'value', value: true });
  });

  it('computes a variable once, and only if it is read', () => {
    const [read, unread] = [vi.fn(() => 2n), vi.fn(() => 3n)];
    const variables = () => new LazyVariables(new Map(Object.entries({ read, unread })));

    expect(evaluate('variables.read == variables.read || variables.unread == 0', { variables })).toMatchObject({
      value: true,
    });
    expect([read.mock.calls.length, unread.mock.calls.length]).toEqual([1, 0]);
  });

  it.each([
    ['object.size', { status: 'error', reason: '"size" is not set' }],
    ['object.items[1]', { status: 'error', reason: 'a list of 1 has no index 1' }],
    ['object.n + object.ratio', { status: 'error', reason: '"+" cannot be used on int and double' }],
    ['many.all(a, many.all(b, a >= 0)) || true', { status: 'too-costly' }],
    ['lists.range(999999)', { status: 'too-costly' }],
    ['lists.range(9000000000000)', { status: 'error', reason: expect.stringContaining('0 to 1000000') }],
    ['object.n.frobnicate()', { status: 'unevaluated', reason: expect.stringContaining('frobnicate') }],
    ['object.n >', { status: 'unevaluated', reason: expect.stringContaining('column 11') }],
    [
      'many.all(a, many.all(b, size(many + many) > 0))',
      { status: 'unevaluated', reason: 'it takes more than the limit of 50000000 steps' },
    ],
  ])('tells why %s has no value', (source, outcome) => {
    expect(evaluate(source, { object, many })).toMatchObject(outcome);
  });

  it('stops the expressions that share an effort once they have spent it together', () => {
    const program = new Program('self.all(n, n == n)', { variables: new Map([['self', DYN]]) });
    const effort = Object.assign(new SharedEffort(), { left: 15 });
    const run = () => program.evaluate(() => fromJson([1, 2, 3, 4, 5]), releaseOf(), effort);

    const [first, , , last] = [run(), run(), run(), run()];

    expect(first).toMatchObject({ value: true });
    expect(last).toMatchObject({ status: 'unevaluated', reason: expect.stringContaining('limit of 200000000 steps') });
  });

  it('implements every function that is declared, but for those that ask a cluster', () => {
    const ownedByCompiler = /^(?:_\?_:_|_&&_|_\|\|_|_\[\??_\]|_\?\._|or|orValue|@not_strictly_false|cel\.@mapInsert)$/;
    const isImplemented = ({ name, parameters }) =>
      implementationsOf(name).some(
        ({ kinds }) =>
          kinds.length === parameters.length &&
          kinds.every((kind, index) => ['any', parameters[index].kind, parameters[index].name].includes(kind)),
      );
    const missing = [...declaredFunctions().values()]
      .flat()
      .filter(
        (overload) =>
          !ownedByCompiler.test(overload.name) &&
          !overload.parameters[0]?.name?.includes('authorization') &&
          !isImplemented(overload),
      );

    // The server declares this one too, and then fails on it.
    expect(missing.map(({ id }) => id)).toEqual(['int64_to_duration']);
  });
});
