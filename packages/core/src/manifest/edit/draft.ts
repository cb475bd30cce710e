import { coalesce, type Splice } from '../splice.js';
import { withPlainBreaks } from '../yaml-events.js';

const LINE_BREAK = /\r\n?|\n/g;
const FINAL_BREAK = /(?:\r\n?|\n)$/;
const REST_IS_EMPTY = /[ \t]*[#\r\n]/y;

/** The text of a document by its lines, and the splices that are planned in it. Its last line always has an end. */
export class Draft {
  readonly text: string;
  readonly #splices: Splice[] = [];

  constructor(private readonly original: string) {
    const text = withPlainBreaks(original);
    this.text = FINAL_BREAK.test(text) ? text : text + (/\r\n?|\n/.exec(text)?.[0] ?? '\n');
  }

  replace(start: number, end: number, text = ''): void {
    this.#splices.push({ start, end, text });
  }

  insert(offset: number, text: string): void {
    this.replace(offset, offset, text);
  }

  /** Adds lines below the one that holds the offset, with the same line end. */
  addLines(offset: number, margin: string, lines: readonly string[]): void {
    const lineBreak = this.breakAfter(offset);
    this.insert(this.nextLine(offset), lines.map((line) => margin + line + lineBreak).join(''));
  }

  /** Text of several lines, made ready to stand on the line that holds the offset. */
  fitted(text: string, offset: number, margin: string): string {
    return text.includes('\n') ? text.replaceAll('\n', this.breakAfter(offset) + margin) : text;
  }

  lineStart(offset: number): number {
    let at = offset;
    while (at > 0 && !isBreak(this.text[at - 1])) at--;
    return at;
  }

  lineEnd(offset: number): number {
    return this.#findBreak(offset)?.index ?? this.text.length;
  }

  nextLine(offset: number): number {
    return this.lineEnd(offset) + this.breakAfter(offset).length;
  }

  breakAfter(offset: number): string {
    return this.#findBreak(offset)?.[0] ?? '';
  }

  /** Spaces up to the offset's column. A byte order mark takes up none. */
  marginAt(offset: number): string {
    const start = this.lineStart(offset);
    return ' '.repeat(offset - start - Number(this.text[start] === '\uFEFF'));
  }

  /** The blanks before the offset, if its line has nothing else there. */
  indentationAt(offset: number): string | undefined {
    const start = this.blanksBefore(offset);
    return start === 0 || isBreak(this.text[start - 1]) ? this.text.slice(start, offset) : undefined;
  }

  /** True if at most a comment follows on the line. */
  endsLine(offset: number): boolean {
    REST_IS_EMPTY.lastIndex = offset;
    return REST_IS_EMPTY.test(this.text);
  }

  blanksBefore(offset: number): number {
    let at = offset;
    while (isBlank(this.text[at - 1])) at--;
    return at;
  }

  blanksAfter(offset: number): number {
    let at = offset;
    while (isBlank(this.text[at])) at++;
    return at;
  }

  /** The next offset that is no blank, line end or comment. */
  nextToken(offset: number): number {
    let at = this.blanksAfter(offset);
    while (this.endsLine(at)) at = this.blanksAfter(this.nextLine(at));
    return at;
  }

  /** The splices for the original. If its last line had no end, the new last line has none. */
  finish(): Splice[] {
    const splices = coalesce(this.#splices);
    const last = splices.at(-1);
    const { length } = this.original;
    if (!last || last.end <= length) return splices;

    if (last.start > length) last.text = this.text.slice(length) + last.text;
    last.start = Math.min(last.start, length);
    last.end = length;
    if (last.text) last.text = last.text.replace(FINAL_BREAK, '');
    else {
      const lineBreak = this.text.startsWith('\r\n', last.start - 2) ? last.start - 2 : last.start - 1;
      // An empty line would vanish with its end.
      if (this.lineStart(lineBreak) < lineBreak) last.start = lineBreak;
    }
    return splices;
  }

  #findBreak(offset: number): RegExpExecArray | null {
    LINE_BREAK.lastIndex = offset;
    return LINE_BREAK.exec(this.text);
  }
}

function isBreak(character: string | undefined): boolean {
  return character === '\n' || character === '\r';
}

function isBlank(character: string | undefined): boolean {
  return character === ' ' || character === '\t';
}
