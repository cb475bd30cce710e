import { Encoding } from './encoding.js';
import type { Splice } from './splice.js';

export interface Position {
  line: number;
  /** In characters, so that an emoji is one. */
  column: number;
}

const CHECKPOINT_DISTANCE = 512;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** The text of one file. */
export class Source {
  readonly text: string;
  /** The text is what Helm or Kustomize made of the file, so no position in it is one in the file. */
  readonly isRendered: boolean;
  readonly #encoding: Encoding;
  // A table of lines would not do: minified JSON has one line, and many findings on it.
  readonly #checkpoints: Position[] = [{ line: 1, column: 1 }];

  constructor(
    readonly file: string,
    content: string | Uint8Array,
    { isRendered = false } = {},
  ) {
    this.isRendered = isRendered;
    const { text, encoding } = Encoding.decode(content);
    this.text = text;
    this.#encoding = encoding;
  }

  /** The bytes that it was read from, with the splices made in the same encoding. */
  toBytes(splices: readonly Splice[] = []): Uint8Array {
    return this.#encoding.encode(this.text, splices);
  }

  positionAt(offset: number): Position {
    const wanted = Math.floor(offset / CHECKPOINT_DISTANCE);
    while (this.#checkpoints.length <= wanted) {
      const last = this.#checkpoints.length - 1;
      this.#checkpoints.push(this.#advance(last, (last + 1) * CHECKPOINT_DISTANCE));
    }
    return this.#advance(wanted, offset);
  }

  /** `file:line:column`, or the file alone if the text is rendered. */
  placeAt(offset: number): string {
    if (this.isRendered) return this.file;
    const { line, column } = this.positionAt(offset);
    return `${this.file}:${line}:${column}`;
  }

  #advance(checkpoint: number, end: number): Position {
    const { text } = this;
    let { line, column } = this.#checkpoints[checkpoint] as Position;
    for (let at = checkpoint * CHECKPOINT_DISTANCE; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code === LINE_FEED || (code === CARRIAGE_RETURN && text.charCodeAt(at + 1) !== LINE_FEED)) {
        line++;
        column = 1;
      } else if (code < 0xdc00 || code > 0xdfff) column++;
    }
    return { line, column };
  }
}
