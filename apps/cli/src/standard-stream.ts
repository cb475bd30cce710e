import { fstatSync, statSync, writeSync } from 'node:fs';
import { describeSystemError } from '@keelguard/core/host/system-error';

const DESCRIPTORS = { stdout: 1, stderr: 2 };

/**
 * The program's stdout or stderr, of which no byte is lost without a word. Node's own stream is slow to load, and does
 * not notice if a disk took only a part, so it serves only for a terminal and for a pipe that will not wait.
 */
export class StandardStream {
  readonly isTTY: boolean;
  #stream: NodeJS.WriteStream | undefined;
  #hasEnded = false;

  /** @param onFailure is called once, and what is written after that is dropped */
  constructor(
    private readonly name: keyof typeof DESCRIPTORS,
    private readonly onFailure: (reason: string) => void = () => {},
  ) {
    const stats = fstatSync(DESCRIPTORS[name]);
    const mayBeTerminal =
      stats.isCharacterDevice() && stats.rdev !== statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
    this.isTTY = mayBeTerminal && process[name].isTTY === true;
    if (this.isTTY) this.#open();
  }

  write(text: string): void {
    if (this.#hasEnded || text === '') return;
    let left = Buffer.from(text);
    try {
      while (left.length > 0 && !this.#stream) left = left.subarray(writeSync(DESCRIPTORS[this.name], left));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EAGAIN') this.#open();
      else this.#end(error as Error);
    }
    this.#stream?.write(left);
  }

  #open(): void {
    this.#stream = process[this.name].on('error', (error) => this.#end(error));
  }

  #end(error: NodeJS.ErrnoException): void {
    // A reader such as `head` may leave early, and the verdict still stands.
    if (!this.#hasEnded && error.code !== 'EPIPE')
      this.onFailure(error.errno === undefined ? error.message : describeSystemError(error));
    this.#hasEnded = true;
  }
}
