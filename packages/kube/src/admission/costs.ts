// Guesses which reviews are slow, by what they share with those that took the time. Only running a rule would tell.
import type { Traits } from './traits.js';

/** The cause of the cost is in nearly every slow review, so a trait that only some have is to count for little. */
const SHARPNESS = 4;
const FADING = 0.9;
const FORGOTTEN_SHARE = 0.01;

export class Costs {
  readonly #msByTrait = new Map<string, number>();
  #totalMs = 0;

  get isEmpty(): boolean {
    return this.#totalMs === 0;
  }

  charge(traits: Traits, ms: number): void {
    this.#totalMs += ms;
    for (const trait of traits.keys()) this.#msByTrait.set(trait, (this.#msByTrait.get(trait) ?? 0) + ms);
  }

  /** Higher for a review that is more likely to be slow. */
  suspicionOf(traits: Traits): number {
    let sum = 0;
    for (const [trait, weight] of traits) {
      const ms = this.#msByTrait.get(trait);
      if (ms) sum += weight * (ms / this.#totalMs) ** SHARPNESS;
    }
    return sum;
  }

  /** Lets what comes next count for more, and keeps a long overload from filling the memory. */
  fade(): void {
    this.#totalMs *= FADING;
    for (const [trait, ms] of this.#msByTrait) {
      if (ms < this.#totalMs * FORGOTTEN_SHARE) this.#msByTrait.delete(trait);
      else this.#msByTrait.set(trait, ms * FADING);
    }
  }
}
