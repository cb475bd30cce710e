// A short cut for YAML as it is nearly always written, at a fraction of the parser's time and memory. It hands a member
// that it does not know to the parser, and leaves the whole document to it at any fault, alias or duplicate key.
import { isObject, type Json, type JsonObject, setOwn } from '../object/json.js';
import { Cursor } from './block-cursor.js';
import { LIMITS } from './limits.js';
import { ReadFault, TOO_MANY_NODES } from './read-fault.js';
import { buildContent } from './value-builder.js';

const OPENING = /^---(?: +(?:#.*)?)?\r?\n/;
/** What is not one of these might be no member at all, such as a flow map or the end of the document. */
const KEY_START = /^(?:[\w"']|\? )/;
const NOT_PLAIN = /[^\t\n -~\xA0-\u2027\u202A-\uFEFE\uFF00-\uFFFD]/;
const GIVE_UP = new Error('this document needs the parser');

/**
 * Undefined if the document needs the parser. The text must end in a line feed.
 * @throws ReadFault past the limit on values, which the parser would take far more memory to reach
 */
export function readBlockDocument(written: string): JsonObject | undefined {
  const text = withPlainLines(written);
  if (text === undefined) return undefined;
  const cursor = atFirstKey(text);
  if (cursor.column !== 0) return undefined;
  try {
    const value = new BlockReader(cursor).collection(0);
    return cursor.at === text.length && isObject(value) ? value : undefined;
  } catch (error) {
    if (error === GIVE_UP || (error instanceof ReadFault && error !== TOO_MANY_NODES)) return undefined;
    throw error;
  }
}

/** Turns CRLF into LF. Undefined if the text has another kind of break, or a control character. */
function withPlainLines(text: string): string | undefined {
  if (!NOT_PLAIN.test(text)) return text;
  const withLineFeeds = text.replaceAll('\r\n', '\n');
  return NOT_PLAIN.test(withLineFeeds) ? undefined : withLineFeeds;
}

export function atFirstKey(text: string): Cursor {
  const cursor = new Cursor(text);
  cursor.toContent(text.startsWith('---') ? (OPENING.exec(text)?.[0].length ?? 0) : 0);
  return cursor;
}

class BlockReader {
  #values = 0;

  constructor(private readonly cursor: Cursor) {}

  /** Reads the map or list that starts here. If none does, it gives undefined and does not move. */
  collection(depth: number): Json | undefined {
    const { cursor } = this;
    if (depth + 1 >= LIMITS.nesting) throw GIVE_UP;
    if (cursor.isAtItem()) return this.#list(depth + 1);
    const { at, column } = cursor;
    const key = cursor.readKey();
    return key === undefined ? undefined : this.#map(key, at, column, depth + 1);
  }

  #map(firstKey: string, firstStart: number, column: number, depth: number): JsonObject {
    const { cursor } = this;
    const map: JsonObject = {};
    // One bit for each key so far, which spares nearly every key the search for a duplicate.
    let seen = 0;
    for (let key: string | undefined = firstKey, start = firstStart; ; key = cursor.readKey()) {
      const bit = 1 << cursor.keyHash;
      const value = key === undefined ? undefined : this.#value(column, depth, false);
      if (key === undefined || value === undefined) {
        if (key === undefined && !KEY_START.test(cursor.text.slice(start, start + 2))) throw GIVE_UP;
        addOnlyMember(map, this.#parsed(start, column, depth));
        seen = -1;
      } else {
        if (seen & bit && Object.hasOwn(map, key)) throw GIVE_UP;
        seen |= bit;
        setOwn(map, key, value);
      }
      if (cursor.column !== column) return map;
      start = cursor.at;
    }
  }

  #list(depth: number): Json[] {
    const { cursor } = this;
    const { column } = cursor;
    const items: Json[] = [];
    do {
      const start = cursor.at;
      const value = this.#value(column, depth, true);
      if (value !== undefined) items.push(value);
      else for (const item of this.#parsed(start, column, depth) as Json[]) items.push(item);
    } while (cursor.column === column && cursor.isAtItem());
    return items;
  }

  /** Reads the value after the dash or colon of a member in that column. Undefined if it needs the parser. */
  #value(column: number, depth: number, isItem: boolean): Json | undefined {
    const { cursor } = this;
    if (++this.#values > LIMITS.documentNodes) throw TOO_MANY_NODES;
    const isOnLine = cursor.toValue();
    if (!isOnLine && cursor.column <= column && (isItem || cursor.column < column || !cursor.isAtItem())) return null;
    const nested = isItem || !isOnLine ? this.collection(depth) : undefined;
    if (nested !== undefined && cursor.column > column) throw GIVE_UP;
    const value = nested ?? (isOnLine ? cursor.readLine() : undefined);
    return cursor.column > column ? undefined : value;
  }

  /** What the parser makes of the member that starts there, as if it were the only one. */
  #parsed(start: number, column: number, depth: number): Json {
    const { cursor } = this;
    cursor.moveTo(start, column);
    const text = ' '.repeat(column) + cursor.text.slice(start, cursor.skipMember());
    const { value, duplicateKeys, unreadOffset, size } = buildContent(text, 'yaml');
    if (duplicateKeys.length > 0 || unreadOffset !== undefined || size !== text.length) throw GIVE_UP;
    this.#count(value, depth);
    return value;
  }

  #count(value: Json | undefined, depth: number): void {
    if (++this.#values > LIMITS.documentNodes) throw TOO_MANY_NODES;
    if (typeof value !== 'object' || value === null) return;
    if (depth >= LIMITS.nesting) throw GIVE_UP;
    for (const member of Object.values(value)) this.#count(member, depth + 1);
  }
}

function addOnlyMember(map: JsonObject, parsed: Json): void {
  const [key, another] = isObject(parsed) ? Object.keys(parsed) : [];
  if (key === undefined || another !== undefined || Object.hasOwn(map, key)) throw GIVE_UP;
  setOwn(map, key, (parsed as JsonObject)[key]);
}
