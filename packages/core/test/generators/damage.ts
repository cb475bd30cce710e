// Small changes that turn a sound text or value into a nearly sound one.
import { isObject } from '../../src/object/json.js';

export const INHERITED_NAMES = ['__proto__', 'constructor', 'toString', 'hasOwnProperty', 'length', 'valueOf'];
const ODD_CHARACTERS = [...'\0\t\n\r \u001B\u0085\u00A0\u2028\uFEFFéİß😀', '\uD800', '\uDC00'];
const PUNCTUATION = [...'!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~019aeZ'];
const ODD_TEXTS = [
  ...INHERITED_NAMES,
  ...['', ' ', '*', '.', '..', '/', '-', '0', '-1', '1.5', '1e999', 'NaN', 'null', 'true', '50%', '-1%', '1Ei', '1n'],
  ...['99999999999999999999', '0.0.0.0', '::', '::ffff:1.2.3.4/120', '1.2.3.4/33', 'a/b/c', 'a:b@c', '[', '(', '\\'],
  ...['https://[', '%zz', '{}', '[]', '[null]', '{"a":null}', 'AA==', '$(', '{{', 'self', 'None', 'a'.repeat(300)],
  ...['0000-00-00T00:00:00Z', '9999-12-31T23:59:59-24:00', ...ODD_CHARACTERS],
];
const ODD_NUMBERS = [0, -1, 1, 2, 0.5, 101, 65_536, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), 2 ** 53, 1e308, 5e-324];
const HUGE_INTEGERS = [2n ** 63n - 1n, -(2n ** 63n), 2n ** 64n];

/** `pieces` are the words of the text's own grammar. */
export function damagedText(random, text, pieces = PUNCTUATION) {
  const { below, pick, oneIn } = random;
  const from = below(text.length + 1);
  const to = from + below(pick([2, 4, 40]));
  const [before, part, after] = [text.slice(0, from), text.slice(from, to), text.slice(to)];
  const piece = pick(pick([pieces, pieces, pieces, PUNCTUATION, ODD_CHARACTERS]));
  const damaged = pick([
    () => before + piece + part + after,
    () => before + piece + after,
    () => before + after,
    () => before + part.repeat(pick([2, 3, 30])) + after,
    () => (oneIn(3) ? before : before + after + part),
  ])();
  return oneIn(3) ? damagedText(random, damaged, pieces) : damaged;
}

export const sometimesDamaged = (random, text, pieces) => (random.oneIn(2) ? damagedText(random, text, pieces) : text);

export function oddValue(random, depth = 2) {
  const { pick, upTo } = random;
  const scalar = () => pick(pick([ODD_TEXTS, ODD_TEXTS, ODD_NUMBERS, HUGE_INTEGERS, [null, true, false]]));
  const inner = () => oddValue(random, depth - 1);
  const collections = [() => upTo(2, inner), () => Object.fromEntries(upTo(2, () => [pick(ODD_TEXTS), inner()]))];
  return pick(depth > 0 ? [scalar, scalar, ...collections] : [scalar])();
}

/**
 * A copy with one part changed. Most changes keep the type, since a wrong type ends most checks early.
 * `relativeAt` gives what another sample has at such a path, which brings fields together that no sample has.
 */
export function damagedValue(random, value, relativeAt = () => undefined) {
  const leaf = random.pick(pathsIn(value));
  const path = leaf.slice(0, Math.max(leaf.length - random.pick([0, 0, 1]), 0));
  return replaced(value, path, (part) => changed(random, part, relativeAt(path))) ?? null;
}

function changed(random, part, relative) {
  const { pick, oneIn } = random;
  if (oneIn(8)) return oddValue(random);
  if (oneIn(8)) return pick([null, undefined]);
  // A field of a like struct, or of another version, is unknown here but known to the rules.
  if (isObject(part) && isObject(relative) && oneIn(3))
    return { ...part, ...Object.fromEntries(Object.keys(relative).map((key) => [key, part[key] ?? oddValue(random)])) };
  if (relative !== undefined && oneIn(2))
    return isObject(part) && isObject(relative) ? { ...part, ...relative } : relative;
  if (typeof part === 'string') return oneIn(2) ? pick(ODD_TEXTS) : damagedText(random, part);
  if (typeof part === 'number') return pick(ODD_NUMBERS);
  if (Array.isArray(part)) return pick([[], [...part, ...part], [...part, null], [{}, ...part], part.toReversed()]);
  if (!isObject(part)) return !part;
  return oneIn(3) ? {} : { ...part, [pick(ODD_TEXTS)]: pick([...Object.values(part), 'a']) };
}

const isCollection = (value) => typeof value === 'object' && value !== null;
const keysOf = (value) => (Array.isArray(value) ? [...value.keys()] : Object.keys(value));

export const pathsIn = (value, path = []) => [
  path,
  ...(isCollection(value) ? keysOf(value).flatMap((key) => pathsIn(value[key], [...path, key])) : []),
];

function replaced(value, [key, ...rest], change) {
  if (key === undefined) return change(value);
  const member = replaced(value[key], rest, change);
  if (Array.isArray(value)) return value.toSpliced(key, 1, ...(member === undefined ? [] : [member]));
  return Object.fromEntries(Object.entries({ ...value, [key]: member }).filter(([, kept]) => kept !== undefined));
}
