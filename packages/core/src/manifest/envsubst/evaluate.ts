// What Flux's envsubst makes of an expansion. Where it departs from a shell, so does this.
import { compileGlob } from './glob.js';
import { type Expansion, ExpansionError } from './parse.js';

type Operation = (value: string, ...operands: string[]) => string;

const OPERATIONS: Readonly<Record<string, Operation>> = {
  length: (value) => String(Buffer.byteLength(value)),
  '^': (value) => value.replace(/./su, toUpper),
  '^^': (value) => value.replace(/./gsu, toUpper),
  ',': (value) => value.replace(/./su, toLower),
  ',,': (value) => value.replace(/./gsu, toLower),
  ':': substring,
  '#': (value, pattern = '') => withoutPrefix(value, pattern, 'shortest'),
  '##': (value, pattern = '') => withoutPrefix(value, pattern, 'longest'),
  // Flux turns the pattern round with the value, so a class or an escape does not mean here what it does in a prefix.
  '%': (value, pattern = '') => reversed(withoutPrefix(reversed(value), reversed(pattern), 'shortest')),
  '%%': (value, pattern = '') => reversed(withoutPrefix(reversed(value), reversed(pattern), 'longest')),
  '/': (value, old = '', text = '') => value.replace(old, () => text),
  '//': (value, old = '', text = '') => (old === '' ? ['', ...value, ''] : value.split(old)).join(text),
  '/#': (value, old = '', text?: string) =>
    text !== undefined && value.startsWith(old) ? text + value.slice(old.length) : value,
  '/%': (value, old = '', text?: string) =>
    text !== undefined && value.endsWith(old) ? value.slice(0, value.length - old.length) + text : value,
};

/**
 * @param expandInner gives the text of an operand that is an expansion itself
 * @throws ExpansionError
 */
export function evaluate(
  { operator, operands }: Expansion,
  value: string,
  expandInner: (inner: Expansion) => string,
): string {
  const texts = operands.map((operand) => (typeof operand === 'string' ? operand : expandInner(operand)));
  const operation = OPERATIONS[operator];
  // Every other operator gives a default, `:+` and `:?` too.
  return operation ? operation(value, ...texts) : value || texts.join('');
}

/** Go maps one character to one, so "ß" has no capital. */
function toUpper(character: string): string {
  const withCapitalBase = character.normalize('NFD').replace(/./su, (base) => base.toUpperCase());
  return [character.toUpperCase(), withCapitalBase.normalize()].find((text) => [...text].length === 1) ?? character;
}

function toLower(character: string): string {
  const [lower = character] = character.toLowerCase();
  return lower;
}

/** Like Flux, this counts bytes, and gives the whole value if an operand is no integer. */
function substring(value: string, ...operands: string[]): string {
  if (!operands.every(isInt64)) return value;
  const bytes = Buffer.from(value);
  const [position = 0, length = Infinity] = operands.map(Number);
  const start = position < 0 ? Math.max(0, bytes.length + position) : position;
  if (length < 0 && start + length < bytes.length) throw new ExpansionError('its length is negative');
  return textOf(bytes.subarray(start, start + length));
}

function isInt64(text: string): boolean {
  return /^[+-]?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
}

/** The empty prefix is never tried. */
function withoutPrefix(value: string, pattern: string, which: 'shortest' | 'longest'): string {
  const bytes = Buffer.from(value);
  const matches = compileGlob(pattern);
  const lengths = Array.from(bytes, (_, index) => (which === 'shortest' ? index + 1 : bytes.length - index));
  return textOf(bytes.subarray(lengths.find((length) => matches(bytes.subarray(0, length))) ?? 0));
}

function reversed(text: string): string {
  return [...text].reverse().join('');
}

function textOf(bytes: Buffer): string {
  const text = bytes.toString();
  if (!bytes.equals(Buffer.from(text))) throw new ExpansionError('it counts bytes, and would cut a character in two');
  return text;
}
