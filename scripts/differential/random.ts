import { createHash } from 'node:crypto';

/** The same choices for the same name, on every machine. */
export class Random {
  #block = Buffer.alloc(0);
  #offset = 0;

  constructor(private readonly name: string) {}

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    if (this.#offset === this.#block.length) {
      this.#block = createHash('sha512').update(this.name).update(this.#block).digest();
      this.#offset = 0;
    }
    this.#offset += 4;
    return this.#block.readUInt32BE(this.#offset - 4) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** Undefined only if there is nothing to pick. */
  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  weighted<Item extends { weight: number }>(items: readonly Item[]): Item | undefined {
    let left = this.fraction() * items.reduce((sum, { weight }) => sum + weight, 0);
    return items.find(({ weight }) => {
      left -= weight;
      return left < 0;
    });
  }
}
