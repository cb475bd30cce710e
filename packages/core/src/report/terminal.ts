// Keeps users' text from acting on a terminal, or on the CI runner that reads it.
import { toEscape } from '../object/show.js';

/** Nearly all text is, and the first use of a Unicode property takes a millisecond. */
const PLAIN = /^[ -~]*$/;
/** The runners of GitHub and Azure obey `##[name]` and `##vso[name]` anywhere in a line, of either stream. */
const INLINE_COMMAND = /(?<=##(?:vso)?)\[/g;
/** GitHub's also obeys a line that starts with `::name`. An address such as `::1` is left alone. */
const LINE_COMMAND = /^(\s*):(?=:[\w-]+(?: |::))/;
const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

export type Painter = (style: keyof typeof CODES, text: string) => string;

export function painter(colour: boolean): Painter {
  return colour ? (style, text) => `\x1b[${CODES[style]}m${text}\x1b[0m` : (_, text) => text;
}

/** One line, with each such character written as an escape. */
export function printable(text: string): string {
  // Control characters, line separators, the invisible marks, some of which reorder text, and what is no character.
  const inert = PLAIN.test(text)
    ? text
    : text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\p{Noncharacter_Code_Point}]/gu, toEscape);
  if (!inert.includes('##') && !inert.includes('::')) return inert;
  return inert.replace(INLINE_COMMAND, toEscape).replace(LINE_COMMAND, `$1${toEscape(':')}`);
}

/** JSON.stringify escapes only some of those characters. */
export function printableJson(value: unknown): string {
  const json = JSON.stringify(value, undefined, 2);
  return `${json.replace(/[\x7f-\x9f\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, toEscape).replace(INLINE_COMMAND, toEscape)}\n`;
}

/** About the columns that the text takes. */
export function widthOf(text: string): number {
  if (PLAIN.test(text)) return text.length;
  const wide = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/gu;
  return [...text.replace(/\p{Mark}/gu, '').replace(wide, '  ')].length;
}
