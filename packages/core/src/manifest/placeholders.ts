// `${NAME}` and Flux's other forms, for the names that have a value. All else stays as it is written.
import { matchesWildcard } from '../config/wildcard.js';
import { type Splice, shifted, withSplices } from './edit/splice.js';

export type Variables = ReadonlyMap<string, string>;

/** `$$` comes first, so that the second `$` of an escape starts nothing. An operand may hold a placeholder. */
const PLACEHOLDER = /(\$?)\$\{(#?)([A-Za-z_]\w*)((?:[^${}\r\n]|\$\{\w+\}){0,1000})\}/g;

/** What follows the name, and what that makes of the value. */
const OPERATIONS: [RegExp, (value: string, ...operands: string[]) => string][] = [
  [/^$/, (value) => value],
  [/^(?::[=-]|=)(.*)/, (value, fallback = '') => value || fallback],
  [/^:(\d+)$/, (value, position) => value.slice(Number(position))],
  [/^:(\d+):(\d+)$/, (value, position, length) => value.slice(Number(position)).slice(0, Number(length))],
  [/^\/\/([^/]+)\/(.*)/, (value, old = '', text = '') => value.replaceAll(old, () => text)],
  [
    /^\/#([^/]*)\/(.*)/,
    (value, old = '', text = '') => (value.startsWith(old) ? text + value.slice(old.length) : value),
  ],
  [
    /^\/%([^/]+)\/(.*)/,
    (value, old = '', text = '') => (value.endsWith(old) ? value.slice(0, -old.length) + text : value),
  ],
  [/^\/([^/]+)\/(.*)/, (value, old = '', text = '') => value.replace(old, () => text)],
  [/^\^(\^?)$/, (value, all) => value.replace(all ? /.*/ : /./u, (text) => text.toUpperCase())],
  [/^,(,?)$/, (value, all) => value.replace(all ? /.*/ : /./u, (text) => text.toLowerCase())],
  [
    /^#(#?)(.*)/,
    (value, longest, pattern = '') => value.slice(lengthOf(pattern, longest, value, (n) => value.slice(0, n))),
  ],
  [
    /^%(%?)(.*)/,
    (value, longest, pattern = '') =>
      value.slice(0, value.length - lengthOf(pattern, longest, value, (n) => value.slice(value.length - n))),
  ],
];

export function splicesFor(text: string, variables: Variables): Splice[] {
  return [...text.matchAll(PLACEHOLDER)].flatMap((match) => {
    const [whole, isEscaped, wantsLength, name = '', operation = ''] = match;
    const [start, end] = [match.index, match.index + whole.length];
    const value = variables.get(name);
    const inner = isEscaped ? [] : splicesFor(operation, variables);
    if (value === undefined) return inner.map((splice) => shifted(splice, end - operation.length - 1));
    if (isEscaped) return [{ start, end, text: whole.slice(1) }];
    const filled = expand(wantsLength ? `${Buffer.byteLength(value)}` : value, withSplices(operation, inner));
    return filled === undefined ? [] : [{ start, end, text: filled }];
  });
}

/** The name of the first one. */
export function placeholderIn(text: string): string | undefined {
  return /(?<!\$)\$\{([A-Za-z_]\w*)/.exec(text)?.[1];
}

function expand(value: string, operation: string): string | undefined {
  for (const [form, apply] of OPERATIONS) {
    const operands = form.exec(operation)?.slice(1);
    if (operands) return apply(value, ...operands);
  }
  return undefined;
}

/** Of the shortest or the longest part that matches, or 0. */
function lengthOf(pattern: string, longest: unknown, value: string, partOf: (length: number) => string): number {
  const lengths = Array.from({ length: value.length + 1 }, (_, length) => length);
  return (longest ? lengths.reverse() : lengths).find((length) => matchesWildcard(pattern, partOf(length))) ?? 0;
}
