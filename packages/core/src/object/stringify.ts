import { orNothing } from './attempt.js';
import { isObject, type Json, type JsonObject } from './json.js';
import { toEscape } from './show.js';

const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;

/** How maps and lists are written between brackets. */
export interface Notation {
  quote(text: string): string;
  colon: string;
  comma: string;
  /** One level of indentation. Empty for a single line. */
  step: string;
}

/** As JSON.stringify, in the order of the keys, but with every digit of a bigint. */
export function stringifyJson(value: Json, indent = 0): string {
  const plain = indent === 0 ? asPlainJson(value) : undefined;
  return (
    plain ?? stringify(value, { quote: quoteString, colon: indent ? ': ' : ':', comma: ',', step: ' '.repeat(indent) })
  );
}

/** Several times quicker than `stringify`. Undefined if the value has a bigint, or text that `quoteString` may write otherwise. */
function asPlainJson(value: Json): string | undefined {
  const json = orNothing(() => JSON.stringify(value));
  return json === undefined || /[^ -~]|\\ud/.test(json) ? undefined : json;
}

/** JSON and YAML read the result alike. Half a surrogate pair becomes U+FFFD, as it does in Kubernetes. */
export function quoteString(text: string): string {
  if (NEEDS_NO_ESCAPE.test(text)) return `"${text}"`;
  // Legal in a JSON string, but they act on a terminal, or YAML does not take them as text.
  const active = /[\x7f-\x9f\p{Bidi_Control}\p{Zl}\p{Zp}\uFEFF\uFFFE\uFFFF]/gu;
  return JSON.stringify(text.replace(/\p{Surrogate}/gu, '\uFFFD')).replace(active, toEscape);
}

export function stringify(value: Json, notation: Notation, margin = ''): string {
  if (typeof value === 'string') return notation.quote(value);
  if (typeof value === 'bigint') return String(value);
  const inner = margin + notation.step;
  if (isObject(value)) return enclose('{}', stringifyMembers(value, notation, inner), notation, margin);
  if (!Array.isArray(value)) return JSON.stringify(value);
  const items = value.map((item) => stringify(item, notation, inner));
  return enclose('[]', items, notation, margin);
}

export function stringifyMembers(map: JsonObject, notation: Notation, margin = ''): string[] {
  return Object.entries(map).flatMap(([key, value]) =>
    value === undefined ? [] : notation.quote(key) + notation.colon + stringify(value, notation, margin),
  );
}

export function enclose(brackets: '{}' | '[]', parts: string[], { comma, step }: Notation, margin = ''): string {
  if (parts.length === 0 || !step) return brackets[0] + parts.join(comma) + brackets[1];
  const lineStart = `\n${margin}${step}`;
  return `${brackets[0]}${lineStart}${parts.join(`,${lineStart}`)}\n${margin}${brackets[1]}`;
}
