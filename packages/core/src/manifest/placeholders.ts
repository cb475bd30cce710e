// `${NAME}` and the other forms that Flux documents, for the names that have a value. All else stays as it is written.
import type { Splice } from './edit/splice.js';

export type Variables = ReadonlyMap<string, string>;

/** `$$` comes first, so that the second `$` of an escape starts nothing. An operand may hold a placeholder. */
const PLACEHOLDER = /(\$?)\$\{([A-Za-z_]\w*)((?:[^${}\r\n]|\$\{\w+\}){0,1000})\}/g;
const DEFAULT = /^(?::[=-]|=)(.*)/;
const SUBSTRING = /^:(\d+)(?::(\d+))?$/;
const REPLACEMENT = /^\/(\/?)([^/#%][^/]*)\/(.*)/;

export function splicesFor(text: string, variables: Variables): Splice[] {
  return [...text.matchAll(PLACEHOLDER)].flatMap(
    ({ 0: whole, 1: isEscaped, 2: name = '', 3: operation = '', index }) => {
      const value = variables.get(name);
      if (value === undefined) return [];
      const filled = isEscaped
        ? whole.slice(1)
        : expand(value, withSplices(operation, splicesFor(operation, variables)));
      return filled === undefined ? [] : [{ start: index, end: index + whole.length, text: filled }];
    },
  );
}

/** The splices are in order. */
export function withSplices(text: string, splices: readonly Splice[]): string {
  const pieces = splices.map((splice, index) => text.slice(splices[index - 1]?.end ?? 0, splice.start) + splice.text);
  return pieces.join('') + text.slice(splices.at(-1)?.end ?? 0);
}

/** The name of the first one. */
export function placeholderIn(text: string): string | undefined {
  return /(?<!\$)\$\{([A-Za-z_]\w*)/.exec(text)?.[1];
}

function expand(value: string, operation: string): string | undefined {
  if (operation === '') return value;
  const [, fallback] = DEFAULT.exec(operation) ?? [];
  if (fallback !== undefined) return value || fallback;
  const [, position, length = value.length] = SUBSTRING.exec(operation) ?? [];
  if (position !== undefined) return value.slice(Number(position), Number(position) + Number(length));
  const [, all, sought, replacement = ''] = REPLACEMENT.exec(operation) ?? [];
  if (sought === undefined) return undefined;
  return all ? value.replaceAll(sought, () => replacement) : value.replace(sought, () => replacement);
}
