// Cuts the input into work for threads, from its far end towards the place that the check has reached.

import { MIB } from '../../object/sizes.js';
import type { LoadedFile } from '../load/loaded-file.js';
import type { Chunk } from './thread-messages.js';

/** About ten milliseconds of work, so little is done twice where the two meet. */
const BATCH_CHARACTERS = MIB / 16;
/** A longer one is nearly always a list, which a thread would parse in vain. */
const MAX_CHUNK_CHARACTERS = MIB;
const STARTS_AS_JSON = /^\s*\{/;

export class Backlog {
  #fileIndex: number;
  /** Where the part of that file ends that is not yet handed out. */
  #end = 0;

  constructor(private readonly files: readonly LoadedFile[]) {
    this.#fileIndex = files.length;
  }

  /** Empty once all is handed out that comes after this place. */
  takeAfter(fileIndex: number, offset: number): Chunk[] {
    const chunks: Chunk[] = [];
    for (let room = BATCH_CHARACTERS; room > 0; ) {
      if (this.#end === 0) this.#end = lengthToShare(this.files[--this.#fileIndex]);
      const file = this.files[this.#fileIndex];
      if (!file || this.#fileIndex < fileIndex || (this.#fileIndex === fileIndex && this.#end <= offset)) break;
      const { named, source } = file.file;
      const start = Math.max(0, source.text.lastIndexOf('\n---', this.#end - BATCH_CHARACTERS));
      // The line break before a separator ends the document before it.
      const text = source.text.slice(start, this.#end + 1);
      const isEmpty = this.#end === 0;
      this.#end = start;
      if (isEmpty || text.length > MAX_CHUNK_CHARACTERS) continue;
      const { location } = file;
      chunks.push({ fileIndex: this.#fileIndex, fileName: source.file, named, location, start, text });
      room -= text.length;
    }
    return chunks;
  }
}

/** JSON is parsed as it is split, so the check would gain little. */
function lengthToShare(loaded: LoadedFile | undefined): number {
  // A thread is told nothing of how a file is delivered.
  if (!loaded || loaded.file.via || loaded.file.installer || loaded.file.unknowns) return 0;
  const { text } = loaded.file.source;
  return STARTS_AS_JSON.test(text) ? 0 : text.length;
}
