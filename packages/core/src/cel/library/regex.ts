import { goPattern } from '../../object/go-pattern.js';
import { PlainList } from '../runtime/collections.js';
import { type EvalState, Unevaluable } from '../runtime/eval-state.js';
import { lengthOf } from '../runtime/text.js';
import { CelError, type Value } from '../runtime/values.js';
import { type Cost, define, type Implementation, matchingCost } from './define.js';

const matching: Cost<readonly [string, string, bigint?]> = ([text, pattern]) =>
  matchingCost(lengthOf(text), lengthOf(pattern));
const matchingAsFunction: typeof matching = (operands, state) =>
  state.release.has('celPricesMatchesFunction') ? matching(operands, state) : 1;

function unreadable(pattern: string): CelError {
  // Each release of Go knows more names of Unicode classes.
  if (/\\p\{/i.test(pattern)) throw new Unevaluable('a pattern may name a Unicode class that only the server knows');
  return new CelError('a string is not a regular expression of Go');
}

/** Gives at most `limit` matches, if that is not negative. */
function matchesIn(text: string, pattern: string, limit: bigint): string[] | CelError {
  const matcher = goPattern(pattern)?.matcher(text);
  if (!matcher) return unreadable(pattern);
  const matches: string[] = [];
  for (let lastEnd = -1; (limit < 0n || matches.length < limit) && matcher.find(); lastEnd = matcher.end()) {
    // Go skips an empty match that touches the one before it.
    if (matcher.end() > lastEnd) matches.push(text.slice(matcher.start(), matcher.end()));
  }
  return matches;
}

function find([text, pattern]: readonly [string, string]): Value {
  const found = matchesIn(text, pattern, 1n);
  return found instanceof CelError ? found : (found[0] ?? '');
}

function findAll([text, pattern, limit = -1n]: readonly [string, string, bigint?]): Value {
  const matches = matchesIn(text, pattern, limit);
  return matches instanceof CelError ? matches : new PlainList(matches);
}

function matches([text, pattern]: readonly [string, string], state: EvalState): Value {
  state.strain(text.length);
  return goPattern(pattern)?.test(text) ?? unreadable(pattern);
}

export function regex(): Implementation[] {
  return [
    {
      ...define('matches', ['string', 'string'], matches, matchingAsFunction),
      onlyFor: 'matches',
    },
    define('matches', ['string', 'string'], matches, matching),
    define('find', ['string', 'string'], find, matching),
    define('findAll', ['string', 'string', 'int?'], findAll, matching),
  ];
}
