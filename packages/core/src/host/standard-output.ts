import { fstatSync, writeFileSync } from 'node:fs';
import { describeSystemError } from './system-error.js';

const DESCRIPTOR = 1;

/** The program's stdout, of which no byte is lost without a word. */
export class StandardOutput {
  readonly isTTY = process.stdout.isTTY;
  readonly #isFile = fstatSync(DESCRIPTOR).isFile();
  #hasEnded = false;

  /** @param onFailure is called once, and what is written after that is dropped */
  constructor(private readonly onFailure: (reason: string) => void) {
    process.stdout.on('error', (error) => this.#end(error));
  }

  write(text: string): void {
    if (this.#hasEnded || text === '') return;
    try {
      // Node's stream writes to a file once, and does not notice if the disk took only a part.
      if (this.#isFile) writeFileSync(DESCRIPTOR, text);
      else process.stdout.write(text);
    } catch (error) {
      this.#end(error as Error);
    }
  }

  #end(error: NodeJS.ErrnoException): void {
    // A reader such as `head` may leave early, and the verdict still stands.
    if (!this.#hasEnded && error.code !== 'EPIPE')
      this.onFailure(error.errno === undefined ? error.message : describeSystemError(error));
    this.#hasEnded = true;
  }
}
