// Moves through block YAML by its indentation.
import { resolvePlain } from './scalars.js';

const TAB = 9;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const SPACE = 32;
const DOUBLE_QUOTE = 34;
const HASH = 35;
const SINGLE_QUOTE = 39;
const DASH = 45;
const COLON = 58;
const BACKSLASH = 92;

/** The column past the last line. */
const END = -1;

const INDICATORS = new Uint8Array(128);
for (const character of '-?:,[]{}#&*!|>\'"%@`') INDICATORS[character.charCodeAt(0)] = 1;

const JSON_ESCAPES = '"\\nrt';
const KEY_SLOTS = 4096;
/** The same few keys come again and again, and it is much quicker to store under a string that has been a key before. */
const knownKeys: string[] = new Array(KEY_SLOTS).fill('');

/** The text must end in a line feed. A method that gives undefined has met something unusual, and may have moved. */
export class Cursor {
  at = 0;
  column = 0;
  /** The hash of the last key that was read. */
  keyHash = 0;

  constructor(readonly text: string) {}

  moveTo(at: number, column: number): void {
    this.at = at;
    this.column = column;
  }

  /** Moves to the first line, from this one on, that is neither blank nor a comment. */
  toContent(lineStart: number): void {
    const { text } = this;
    for (let start = lineStart; start < text.length; ) {
      const at = this.#pastSpaces(start);
      if (!endsLine(text.charCodeAt(at))) {
        this.moveTo(at, at - start);
        return;
      }
      start = text.indexOf('\n', at) + 1;
    }
    this.moveTo(text.length, END);
  }

  /** Moves from the start of a member of a map or list to what follows it. Gives the end of its last line. */
  skipMember(): number {
    const { column } = this;
    const isItem = this.isAtItem();
    do this.#toNextLine(this.at);
    while (this.column > column || (this.column === column && !isItem && (this.isAtItem() || this.#isAt(COLON))));
    return this.at - Math.max(this.column, 0);
  }

  isAtItem(): boolean {
    return this.#isAt(DASH);
  }

  /** Moves from an item's dash or a key's colon to what follows. True if that is on the same line. */
  toValue(): boolean {
    const at = this.#pastSpaces(this.at + 1);
    const isOnLine = !endsLine(this.text.charCodeAt(at));
    if (isOnLine) this.#advanceTo(at);
    else this.#toNextLine(at);
    return isOnLine;
  }

  /** Reads a key of one word, or in quotes with no escape, and moves to its colon. At any other it does not move. */
  readKey(): string | undefined {
    const { text, at: start } = this;
    let code = text.charCodeAt(start);
    if (INDICATORS[code] === 1) return isQuote(code) ? this.#quotedKey() : undefined;
    let at = start;
    let hash = 0;
    while (code > SPACE && (code !== COLON || text.charCodeAt(at + 1) > SPACE)) {
      hash = withCode(hash, code);
      code = text.charCodeAt(++at);
    }
    if (code !== COLON) return undefined;
    let key = knownKeys[hash % KEY_SLOTS] as string;
    if (!this.#spells(key, at)) {
      key = text.slice(start, at);
      if (key === '<<' || resolvePlain(key) !== key) return undefined;
      // The key of an object is a copy, which does not keep the whole text alive.
      key = Object.keys({ [key]: 0 })[0] as string;
      knownKeys[hash % KEY_SLOTS] = key;
    }
    this.keyHash = hash;
    this.#advanceTo(at);
    return key;
  }

  /** The rest of the line, as a scalar or an empty collection. It moves to the next line. */
  readLine(): null | boolean | number | bigint | string | [] | Record<string, never> | undefined {
    const { text, at } = this;
    const code = text.charCodeAt(at);
    if (INDICATORS[code] !== 1 || (code === DASH && !this.isAtItem())) return this.#plain();
    if (isQuote(code)) {
      const end = this.#closingQuote();
      if (end === undefined) return code === DOUBLE_QUOTE ? this.#escaped() : undefined;
      return this.#finishLine(end + 1) ? text.slice(at + 1, end) : undefined;
    }
    const empty = text.startsWith('{}', at) ? {} : text.startsWith('[]', at) ? ([] as []) : undefined;
    return empty && this.#finishLine(at + 2) ? empty : undefined;
  }

  #plain(): ReturnType<typeof resolvePlain> | undefined {
    const { text, at: start } = this;
    let end = start;
    let at = start;
    for (let code = text.charCodeAt(at); code !== LINE_FEED; code = text.charCodeAt(++at)) {
      if (code === SPACE) continue;
      if (code === HASH && end < at) break;
      if (code === TAB || (code === COLON && text.charCodeAt(at + 1) <= SPACE)) return undefined;
      end = at + 1;
    }
    this.#toNextLine(at);
    const value = resolvePlain(text.slice(start, end));
    return typeof value === 'number' && !Number.isFinite(value) ? undefined : value;
  }

  /** Reads a string in double quotes, if its escapes mean the same in JSON. */
  #escaped(): string | undefined {
    const { text, at: start } = this;
    let at = start + 1;
    for (let code = text.charCodeAt(at); code !== DOUBLE_QUOTE; code = text.charCodeAt(++at)) {
      if (code < SPACE || (code === BACKSLASH && !JSON_ESCAPES.includes(text.charAt(++at)))) return undefined;
    }
    return this.#finishLine(at + 1) ? JSON.parse(text.slice(start, at + 1)) : undefined;
  }

  #quotedKey(): string | undefined {
    const { text, at: start } = this;
    const end = this.#closingQuote();
    if (end === undefined || text.charCodeAt(end + 1) !== COLON || text.charCodeAt(end + 2) > SPACE) return undefined;
    this.keyHash = 0;
    for (let at = start + 1; at < end; at++) this.keyHash = withCode(this.keyHash, text.charCodeAt(at));
    this.#advanceTo(end + 1);
    return text.slice(start + 1, end);
  }

  #closingQuote(): number | undefined {
    const { text } = this;
    const quote = text.charCodeAt(this.at);
    for (let at = this.at + 1; ; at++) {
      const code = text.charCodeAt(at);
      if (code === quote) return at;
      if (code === LINE_FEED || (code === BACKSLASH && quote === DOUBLE_QUOTE)) return undefined;
    }
  }

  #finishLine(from: number): boolean {
    const at = this.#pastSpaces(from);
    if (!endsLine(this.text.charCodeAt(at))) return false;
    this.#toNextLine(at);
    return true;
  }

  #toNextLine(from: number): void {
    const { text } = this;
    this.toContent((text.charCodeAt(from) === LINE_FEED ? from : text.indexOf('\n', from)) + 1);
  }

  #advanceTo(at: number): void {
    this.moveTo(at, this.column + at - this.at);
  }

  #pastSpaces(from: number): number {
    let at = from;
    while (this.text.charCodeAt(at) === SPACE) at++;
    return at;
  }

  #isAt(indicator: number): boolean {
    return this.text.charCodeAt(this.at) === indicator && this.text.charCodeAt(this.at + 1) <= SPACE;
  }

  #spells(word: string, end: number): boolean {
    const { text, at } = this;
    if (word.length !== end - at) return false;
    for (let index = 0; index < word.length; index++)
      if (word.charCodeAt(index) !== text.charCodeAt(at + index)) return false;
    return true;
  }
}

function withCode(hash: number, code: number): number {
  return (Math.imul(hash, 31) + code) & 0xffffff;
}

function isQuote(code: number): boolean {
  return code === DOUBLE_QUOTE || code === SINGLE_QUOTE;
}

function endsLine(code: number): boolean {
  return code === LINE_FEED || code === HASH || code === CARRIAGE_RETURN;
}
