import { type CelList, PlainList } from '../runtime/collections.js';
import type { EvalState } from '../runtime/eval-state.js';
import { CelError, mismatch, NONE, Optional, type Value } from '../runtime/values.js';
import { define, type Implementation } from './define.js';
import { FIRST_MOMENT } from './time-text.js';

function isZero(value: Value): boolean {
  if (value === null || typeof value !== 'object') return !value && !Number.isNaN(value);
  switch (value.kind) {
    case 'uint':
      return value.value === 0n;
    case 'bytes':
      return value.bytes.length === 0;
    case 'duration':
      return value.nanos === 0n;
    case 'timestamp':
      return value.nanos === FIRST_MOMENT;
    case 'list':
    case 'map':
      // To the server, a list or map that has a schema is never zero.
      return value.size === 0 && value.untyped() === value;
    default:
      return false;
  }
}

function unwrap([{ items }]: readonly [CelList], state: EvalState): Value {
  state.strain(items.length);
  const stray = items.find((item) => !(item instanceof Optional));
  if (stray !== undefined) return mismatch('unwrap', [stray]);
  return new PlainList((items as Optional[]).flatMap(({ value }) => (value === undefined ? [] : [value])));
}

export function optionals(): Implementation[] {
  return [
    define('optional.of', ['any'], ([value]) => new Optional(value)),
    define('optional.ofNonZeroValue', ['any'], ([value]) => (isZero(value) ? NONE : new Optional(value))),
    define('optional.none', [], () => NONE),
    define('hasValue', ['optional'], ([{ value }]) => value !== undefined),
    define('value', ['optional'], ([{ value }]) =>
      value === undefined ? new CelError('an optional has no value') : value,
    ),
    define('first', ['list'], ([{ items }]) => new Optional(items[0])),
    define('last', ['list'], ([{ items }]) => new Optional(items.at(-1))),
    define('optional.unwrap', ['list'], unwrap),
    define('unwrapOpt', ['list'], unwrap),
  ];
}
