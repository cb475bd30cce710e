import { CONTROL_ESCAPES } from '../../object/go-escapes.js';
import type { Constant } from './ast.js';
import { CompileError } from './compile-error.js';

export interface Token {
  /** `in` is a sign. Numbers are left as text, since their range depends on a minus before them. */
  readonly kind: 'name' | 'quotedName' | 'sign' | 'int' | 'uint' | 'double' | 'constant' | 'end';
  readonly text: string;
  readonly offset: number;
  readonly constant?: Constant;
}

const BLANK = /[\t \r\n\f]+|\/\/[^\n]*/y;
const OPENING_QUOTE = /([bB]?)([rR]?)("""|'''|"|')/y;
const WORDS: readonly (readonly [Token['kind'], RegExp])[] = [
  ['name', /[A-Za-z_]\w*/y],
  ['quotedName', /`[\w./ -]+`/y],
  ['double', /\d*\.\d+(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+/y],
  ['uint', /(?:0x[\da-fA-F]+|\d+)[uU]/y],
  ['int', /0x[\da-fA-F]+|\d+/y],
  ['sign', /[=!<>]=|&&|\|\||[-<>[\]{}().,!?:+*/%]/y],
];
const KEYWORDS = new Map<string, Constant>([
  ['true', { type: 'bool', value: true }],
  ['false', { type: 'bool', value: false }],
  ['null', { type: 'null', value: null }],
]);
const ESCAPE = /\\(?:([abfnrtv"'\\?`])|([0-3][0-7]{2})|[xX]([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8}))/y;

function matchAt(pattern: RegExp, source: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

/** The last token is of kind `end`. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let offset = 0; offset < source.length; ) {
    const blank = matchAt(BLANK, source, offset);
    const token = blank ? undefined : tokenAt(source, offset);
    if (token) tokens.push(token);
    offset += (token?.text ?? blank?.[0] ?? '').length;
  }
  tokens.push({ kind: 'end', text: '', offset: source.length });
  return tokens;
}

function tokenAt(source: string, offset: number): Token {
  const opening = matchAt(OPENING_QUOTE, source, offset);
  if (opening) return quotedAt(source, opening);
  for (const [kind, pattern] of WORDS) {
    const text = matchAt(pattern, source, offset)?.[0];
    if (text === undefined) continue;
    const constant = KEYWORDS.get(text);
    return constant
      ? { kind: 'constant', text, offset, constant }
      : { kind: text === 'in' ? 'sign' : kind, text, offset };
  }
  const character = String.fromCodePoint(source.codePointAt(offset) ?? 0);
  throw new CompileError(`unexpected character ${JSON.stringify(character)}`, offset);
}

function quotedAt(source: string, { 0: opening, 1: isBytes, 2: isRaw, 3: quote = '', index }: RegExpExecArray): Token {
  /** Plain text, and the codes of escapes. */
  const parts: (string | number)[] = [];
  let plainFrom = index + opening.length;
  let at = plainFrom;
  const takePlain = (): number => parts.push(source.slice(plainFrom, at).replace(/\r\n?/g, '\n'));

  while (!source.startsWith(quote, at)) {
    const character = source[at];
    if (character === undefined || (quote.length === 1 && (character === '\n' || character === '\r')))
      throw new CompileError('a quote is not closed', index);
    if (character !== '\\' || isRaw) {
      at++;
      continue;
    }
    const sequence = matchAt(ESCAPE, source, at);
    if (!sequence) throw new CompileError(`${source.slice(at, at + 2)} is no escape; write \\\\ for a backslash`, at);
    takePlain();
    parts.push(codeOf(sequence, Boolean(isBytes)));
    at += sequence[0].length;
    plainFrom = at;
  }
  takePlain();
  const constant = isBytes ? bytesOf(parts) : stringOf(parts);
  return { kind: 'constant', text: source.slice(index, at + quote.length), offset: index, constant };
}

function codeOf(sequence: RegExpExecArray, isBytes: boolean): number {
  const [text, character, octal, byte, short, long] = sequence;
  if (character) return (CONTROL_ESCAPES[character] ?? character).charCodeAt(0);
  if (octal) return Number.parseInt(octal, 8);
  if (byte) return Number.parseInt(byte, 16);
  if (isBytes) throw new CompileError(`${text} cannot be used in bytes`, sequence.index);
  const code = Number.parseInt(short ?? long ?? '', 16);
  if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
    throw new CompileError(`${text} is no Unicode character`, sequence.index);
  return code;
}

function stringOf(parts: readonly (string | number)[]): Constant {
  return {
    type: 'string',
    value: parts.map((part) => (typeof part === 'string' ? part : String.fromCodePoint(part))).join(''),
  };
}

function bytesOf(parts: readonly (string | number)[]): Constant {
  const encoder = new TextEncoder();
  return {
    type: 'bytes',
    value: Uint8Array.from(parts.flatMap((part) => (typeof part === 'string' ? [...encoder.encode(part)] : part))),
  };
}
