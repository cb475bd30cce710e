// Cuts the input into work for threads, from its far end towards the place that the check has reached.

import type { Whereabouts } from '../../../engine/crd-shelf.js';
import type { ManifestFile } from '../../../manifest/file.js';
import { MIB } from '../../../object/sizes.js';
import type { Piece } from './messages.js';

/** About ten milliseconds of work, so little is done twice where the two meet. */
const BATCH_CHARACTERS = MIB / 16;
/** A longer one is nearly always a list, which a thread would parse in vain. */
const MAX_PIECE_CHARACTERS = MIB;
const STARTS_AS_JSON = /^\s*\{/;

export class Backlog {
  #fileIndex: number;
  /** Of what is left of that file. */
  #end = 0;

  constructor(
    private readonly files: readonly ManifestFile[],
    private readonly whereaboutsOf: (file: ManifestFile) => Whereabouts,
  ) {
    this.#fileIndex = files.length;
  }

  /** Empty once all is handed out that comes after this place. */
  takeAfter(fileIndex: number, offset: number): Piece[] {
    const pieces: Piece[] = [];
    for (let room = BATCH_CHARACTERS; room > 0; ) {
      if (this.#end === 0) this.#end = lengthToShare(this.files[--this.#fileIndex]);
      const file = this.files[this.#fileIndex];
      if (!file || this.#fileIndex < fileIndex || (this.#fileIndex === fileIndex && this.#end <= offset)) break;
      const { named, source } = file;
      const start = Math.max(0, source.text.lastIndexOf('\n---', this.#end - BATCH_CHARACTERS));
      // The line break before a separator ends the document before it.
      const text = source.text.slice(start, this.#end + 1);
      const isEmpty = this.#end === 0;
      this.#end = start;
      if (isEmpty || text.length > MAX_PIECE_CHARACTERS) continue;
      const whereabouts = this.whereaboutsOf(file);
      pieces.push({ fileIndex: this.#fileIndex, fileName: source.file, named, whereabouts, start, text });
      room -= text.length;
    }
    return pieces;
  }
}

/** JSON is parsed as it is split, so the check would gain little. */
function lengthToShare(file: ManifestFile | undefined): number {
  return !file || STARTS_AS_JSON.test(file.source.text) ? 0 : file.source.text.length;
}
