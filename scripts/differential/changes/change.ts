import type { Json } from '../../../packages/core/src/object/json.js';
import type { Shape } from '../shape.js';
import type { Sources } from './plausible.js';

export interface Context extends Sources {
  /** Every string in the object that is being changed. */
  neighbours: readonly string[];
}

export interface Change<Value extends Json = Json> {
  name: string;
  weight: number;
  /** Often accepted in a new object, and so a good test of what an update may alter. */
  isMild?: boolean;
  /** Undefined where the change does not fit. */
  make(value: Value, shape: Shape, context: Context): Json | undefined;
}

/** A limit that the schema mentions, or one step to either side of it. */
export function nearLimit({ hints }: Shape, { random }: Sources): number | undefined {
  const limit = random.pick(hints.numbers);
  return limit === undefined ? undefined : limit + random.below(3) - 1;
}
