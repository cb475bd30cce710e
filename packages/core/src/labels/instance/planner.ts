import type { KubeObject } from '../../object/identity.js';
import type { Change } from './change.js';
import { planMarking, planUnmarking } from './instance.js';
import { labelOf, type Mark, partsOf, type Tracking } from './mark.js';

/** @throws InstanceError */
export type Planner = (object: KubeObject) => Change;

/**
 * Refuses a bad mark at once, before any object is read.
 * @throws UserError
 */
export function plannerFor(wish: { set: Mark } | { remove: Tracking }): Planner {
  if ('set' in wish) {
    labelOf(wish.set);
    return (object) => planMarking(object, wish.set);
  }
  partsOf(wish.remove);
  return (object) => planUnmarking(object, wish.remove);
}
