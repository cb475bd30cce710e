// What the server refuses, and does not drop, while a gate is off.
import { isLive } from '../../../object/live.js';
import type { FeatureGate } from '../../../release/feature-gates.js';
import { type Check, ratcheted, type Site, unlessFeature, where } from '../checks/index.js';

/**
 * A live object that makes use of the gate may go on doing so, whereas such a manifest was never stored. As with
 * `ratcheted`, each call makes a rule of its own.
 */
export function whileOff<T>(gate: FeatureGate, check: NoInfer<Check<T>>): Check<T> {
  const mayBeInUse = ({ release, walk: { old } }: Site): boolean => release.knows(gate) && (!old || isLive(old));
  return unlessFeature<T>(gate, where<T>(mayBeInUse, ratcheted<T>(check), check));
}
