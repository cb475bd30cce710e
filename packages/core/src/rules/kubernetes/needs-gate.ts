import type { FeatureGate } from '../../release/feature-gates.js';
import type { Release } from '../../release/release.js';

/** The end of a message, to follow what was asked for. */
export function needsGate(gate: FeatureGate, release: Release): string {
  return `needs the feature gate ${gate}; ${release.whereOn(gate)}`;
}
