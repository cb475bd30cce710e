// Guesses which reviews are slow, by what they share with those that took the time. Only running a rule would tell.
import type { Features } from './features.js';

/** The exponent of a feature's share of the time. The real cause is in nearly every slow review, so a feature that only some have counts for little. */
const SHARPNESS = 4;
const FADING = 0.9;
const FORGOTTEN_SHARE = 0.01;

export class CostModel {
  readonly #msByFeature = new Map<string, number>();
  #totalMs = 0;

  get isEmpty(): boolean {
    return this.#totalMs === 0;
  }

  charge(features: Features, ms: number): void {
    this.#totalMs += ms;
    for (const feature of features.keys()) this.#msByFeature.set(feature, (this.#msByFeature.get(feature) ?? 0) + ms);
  }

  /** Higher for a review that is more likely to be slow. */
  scoreOf(features: Features): number {
    let sum = 0;
    for (const [feature, weight] of features) {
      const ms = this.#msByFeature.get(feature);
      if (ms) sum += weight * (ms / this.#totalMs) ** SHARPNESS;
    }
    return sum;
  }

  /** Lets what comes next count for more, and keeps a long overload from filling the memory. */
  fade(): void {
    this.#totalMs *= FADING;
    for (const [feature, ms] of this.#msByFeature) {
      if (ms < this.#totalMs * FORGOTTEN_SHARE) this.#msByFeature.delete(feature);
      else this.#msByFeature.set(feature, ms * FADING);
    }
  }
}
