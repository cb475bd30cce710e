// Narrows the search for a field by indentation alone, in a document that is written in block style.
import type { Cursor } from './block-cursor.js';
import { atFirstKey, readBlockDocument } from './block-reader.js';
import { attemptParse } from './document.js';
import { ReadFault } from './read-fault.js';

/** A member of a map or list, or the whole document. */
export interface TextBlock {
  start: number;
  column: number;
  end: number;
  /** Null if its value is no block collection of usual keys, so that only the parser can look inside. */
  members?: Members | null;
}

type Members = Map<string | number, TextBlock>;

/** An odd character or line break, an alias, or a quote or bracket that may stay open past the end of its line. */
const MAY_MISLEAD = /[^\r\n -~]|\r(?!\n)|(?<!\S)(?:\*|"(?![^"\\\n]*")|'(?![^'\n]*'(?!'))|[[{](?![^"'#*[\]{}\n]*[\]}]))/;

export class BlockOutline {
  readonly members: Members | null;
  readonly #cursor: Cursor;

  /** Null if the indentation of the text, which must be valid YAML, may mislead. */
  static of(text: string): BlockOutline | null {
    const ended = text.endsWith('\n') ? text : `${text}\n`;
    // The block reader knows for certain, but reading every faulty document again would slow a check by a tenth.
    const isBlock = !MAY_MISLEAD.test(ended) || isBlockDocument(ended);
    return isBlock ? new BlockOutline(ended) : null;
  }

  private constructor(text: string) {
    this.#cursor = atFirstKey(text);
    this.members = this.#members();
  }

  membersOf(block: TextBlock): Members | null {
    if (block.members === undefined) block.members = this.#toValueOf(block) ? this.#members() : null;
    return block.members;
  }

  /** False if no collection can start there. */
  #toValueOf({ start, column, end }: TextBlock): boolean {
    const cursor = this.#cursor;
    cursor.moveTo(start, column);
    const isItem = cursor.isAtItem();
    if (!isItem) cursor.readKey();
    const isOnLine = cursor.toValue();
    return cursor.at < end && (isItem || !isOnLine);
  }

  #members(): Members | null {
    const cursor = this.#cursor;
    const { column } = cursor;
    const isList = cursor.isAtItem();
    const members: Members = new Map();
    while (cursor.column === column && cursor.isAtItem() === isList) {
      const start = cursor.at;
      const key = isList ? members.size : cursor.readKey();
      if (key === undefined) return null;
      cursor.moveTo(start, column);
      members.set(key, { start, column, end: cursor.skipMember() });
    }
    return members;
  }

  /** Where a finding about the member points: at its key, or past the dash of an item. Undefined for an odd item. */
  offsetOf(block: TextBlock): number | undefined {
    const cursor = this.#cursor;
    cursor.moveTo(block.start, block.column);
    if (!cursor.isAtItem()) return block.start;
    cursor.toValue();
    const { at } = cursor;
    return at < block.end && cursor.readKey() !== undefined ? at : undefined;
  }
}

function isBlockDocument(text: string): boolean {
  const value = attemptParse(text, readBlockDocument);
  return value !== undefined && !(value instanceof ReadFault);
}
