import { MIB } from '../object/sizes.js';
import { LIMITS } from './limits.js';
import { ReadFault } from './read-fault.js';
import type { Source } from './source.js';
import type { Content } from './value-builder.js';
import { parseYaml } from './yaml.js';

const SEPARATOR = /^---(?=\s)/;
const BLANKS_OR_COMMENT = /\s+|#.*/y;

/** One document of a file. It is parsed when it is needed, and afterwards remembers only where it is. */
export class Document {
  #parsed: Content | ReadFault | undefined;
  #contentOffset: number | undefined;

  constructor(
    readonly source: Source,
    readonly start: number,
    readonly end: number,
    parsed?: Content | ReadFault,
    /** kubectl reads it as JSON, where some text is legal that its YAML refuses. */
    readonly isJson = false,
  ) {
    this.#parsed = parsed;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  /** How far into the document its first character is that is no separator, blank or comment. */
  get contentOffset(): number {
    if (this.#contentOffset !== undefined) return this.#contentOffset;
    const { text } = this;
    let offset = SEPARATOR.exec(text)?.[0].length ?? 0;
    // A regular expression for all the blanks and comments at once would overflow the stack if they are many.
    for (BLANKS_OR_COMMENT.lastIndex = offset; BLANKS_OR_COMMENT.test(text); ) offset = BLANKS_OR_COMMENT.lastIndex;
    this.#contentOffset = offset;
    return offset;
  }

  /** Where its content starts in the file. */
  get line(): number {
    return this.source.positionAt(this.start + this.contentOffset).line;
  }

  /** `file:line`, or the file alone if the text is rendered. */
  get place(): string {
    return this.source.isRendered ? this.source.file : `${this.source.file}:${this.line}`;
  }

  /** Parses the document, and keeps the result for `take`. */
  peek(): Content | ReadFault {
    this.#parsed ??= attemptParse(this.text, parseYaml);
    return this.#parsed;
  }

  take(): Content | ReadFault {
    const parsed = this.peek();
    this.#parsed = undefined;
    return parsed;
  }

  /** Stands for `take` when another thread has parsed the text as YAML. False if it must not be read as YAML. */
  countAsRead(): boolean {
    if (this.isJson || this.#parsed instanceof ReadFault) return false;
    this.#parsed = undefined;
    return true;
  }
}

export function attemptParse<Result>(text: string, parse: (text: string) => Result): Result | ReadFault {
  if (text.length > LIMITS.documentCharacters) {
    return new ReadFault('limit', `the document is larger than the limit of ${LIMITS.documentCharacters / MIB} MiB`, 0);
  }
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof ReadFault) return error;
    throw error;
  }
}
