import { type Io, tell } from './io.js';

const CLEAR_LINE = '\r\x1b[K';
const REDRAW_MS = 100;

/** One line on stderr that is written over, and only on a terminal. */
export class ProgressLine {
  #shown: { word: string; at: number } | undefined;

  constructor(private readonly io: Io) {}

  show(text: string): void {
    const { stderr, env } = this.io;
    if (!stderr.isTTY || env.TERM === 'dumb') return;
    const [word = ''] = text.split(' ');
    const at = performance.now();
    if (word === this.#shown?.word && at - this.#shown.at < REDRAW_MS) return;
    this.#shown = { word, at };
    stderr.write(`${CLEAR_LINE}${text}`);
  }

  readonly rendering = (number: number, total: number): void => this.show(`rendering ${number} of ${total}`);

  readonly downloading = (number: number, total: number): void => this.show(`downloading ${number} of ${total}`);

  readonly warn = (text: string): void => {
    this.clear();
    tell(this.io, `warning: ${text}`);
  };

  readonly clear = (): void => {
    if (this.#shown) this.io.stderr.write(CLEAR_LINE);
    this.#shown = undefined;
  };
}
