// Narrows the search for a field by indentation alone, in a document that the block reader took.
import type { Cursor } from './cursor.js';
import { atFirstKey } from './reader.js';

/** A member of a map or list, or the whole document. */
export interface Stretch {
  start: number;
  column: number;
  end: number;
  /** Null if its value is no block collection of usual keys, so that only the parser can look inside. */
  members?: Members | null;
}

type Members = Map<string | number, Stretch>;

export class BlockOutline {
  readonly members: Members | null;
  readonly #cursor: Cursor;

  constructor(text: string) {
    this.#cursor = atFirstKey(text.endsWith('\n') ? text : `${text}\n`);
    this.members = this.#members();
  }

  membersOf(stretch: Stretch): Members | null {
    if (stretch.members === undefined) stretch.members = this.#toValueOf(stretch) ? this.#members() : null;
    return stretch.members;
  }

  /** False if no collection can start there. */
  #toValueOf({ start, column, end }: Stretch): boolean {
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
  offsetOf(stretch: Stretch): number | undefined {
    const cursor = this.#cursor;
    cursor.moveTo(stretch.start, stretch.column);
    if (!cursor.isAtItem()) return stretch.start;
    cursor.toValue();
    const { at } = cursor;
    return at < stretch.end && cursor.readKey() !== undefined ? at : undefined;
  }
}
