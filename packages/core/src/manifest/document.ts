import { LIMITS, MIB } from './limits.js';
import { ReadFault } from './read-fault.js';
import type { Source } from './source.js';
import type { Content } from './value-builder.js';
import { parseYaml } from './yaml.js';

const BLANKS_AND_COMMENTS = /(?:---(?=\s+#|[ \t]*[\r\n]))?(?:\s+|#.*)*/y;

/** One document of a file. It is parsed when it is needed, and afterwards remembers only where it is. */
export class Document {
  #parsed: Content | ReadFault | undefined;

  constructor(
    readonly source: Source,
    readonly start: number,
    readonly end: number,
    parsed?: Content | ReadFault,
  ) {
    this.#parsed = parsed;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  /** Of the first character that is no separator, blank or comment, from the start of the document. */
  get contentOffset(): number {
    BLANKS_AND_COMMENTS.lastIndex = 0;
    BLANKS_AND_COMMENTS.test(this.text);
    return BLANKS_AND_COMMENTS.lastIndex;
  }

  /** Keeps the result for `take`. */
  peek(): Content | ReadFault {
    this.#parsed ??= attemptParse(this.text, parseYaml);
    return this.#parsed;
  }

  take(): Content | ReadFault {
    const parsed = this.peek();
    this.#parsed = undefined;
    return parsed;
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
