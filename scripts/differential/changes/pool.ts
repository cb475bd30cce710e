import { canonicalJson, type Json } from '../../../packages/core/src/object/json.js';
import type { Shape } from '../shape.js';
import type { Site } from './sites.js';

/** The values that the seeds hold, to lend to each other. */
export class Pool {
  readonly #values = new Map<string, Map<string, Json>>();

  add(sites: readonly Site[]): void {
    for (const { shape, value } of sites) {
      if (value === undefined) continue;
      const text = canonicalJson(value);
      for (const key of shape.isComposite ? [shape.id] : [shape.id, nameKey(shape)]) {
        this.#values.set(key, (this.#values.get(key) ?? new Map()).set(text, value));
      }
    }
  }

  ofField(shape: Shape): Json[] {
    return [...(this.#values.get(shape.id)?.values() ?? [])];
  }

  /** Scalars from fields of the same name and type in any struct. */
  ofNamesakes(shape: Shape): Json[] {
    return [...(this.#values.get(nameKey(shape))?.values() ?? [])];
  }
}

function nameKey({ name, type }: Shape): string {
  return `${type} ${name}`;
}
