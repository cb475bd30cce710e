// Keeps users' text from acting on a terminal, or on the CI runner that reads it.
import { eastAsianWidth } from 'get-east-asian-width';
import { toEscape } from '../object/show.js';

/** Nearly all text is printable ASCII. Testing for that spares the millisecond that the first Unicode property takes. */
const PLAIN = /^[ -~]*$/;
/** The runners of GitHub and Azure obey `##[name]` and `##vso[name]` anywhere in a line, of either stream. */
const INLINE_COMMAND = /(?<=##(?:vso)?)\[/g;
/** GitHub's also obeys a line that starts with `::name`. An address such as `::1` is left alone. */
const LINE_COMMAND = /^(\s*):(?=:[\w-]+(?: |::))/;

export type Painter = (style: 'bold' | 'dim' | 'red' | 'green' | 'yellow', text: string) => string;

export const unpainted: Painter = (_, text) => text;

/** The text as one line, with whatever a terminal or a runner would act on written as an escape. */
export function printable(text: string): string {
  // Control characters, line separators, the invisible marks, some of which reorder text, and what is no character.
  const inert = PLAIN.test(text)
    ? text
    : text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\p{Noncharacter_Code_Point}]/gu, toEscape);
  if (!inert.includes('##') && !inert.includes('::')) return inert;
  return inert.replace(INLINE_COMMAND, toEscape).replace(LINE_COMMAND, `$1${toEscape(':')}`);
}

/** JSON.stringify escapes only some of what a terminal or a runner acts on. */
export function printableJson(value: unknown): string {
  const json = JSON.stringify(value, undefined, 2);
  return `${json.replace(/[\x7f-\x9f\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, toEscape).replace(INLINE_COMMAND, toEscape)}\n`;
}

/** About the columns that the text takes. string-width is more exact, but takes half as long to load as a small check to run. */
export function widthOf(text: string): number {
  if (PLAIN.test(text)) return text.length;
  return [...text.replace(/\p{Mark}/gu, '')].reduce(
    (sum, letter) => sum + eastAsianWidth(letter.codePointAt(0) ?? 0),
    0,
  );
}
