import type { FieldPath } from '../../object/field-path.js';
import { invalid, type RuleFinding } from '../../object/finding.js';
import type { FeatureGate } from '../../release/feature-gates.js';
import type { Release } from '../../release/release.js';
import { faultOf } from './rule-ids.js';

export function droppedByGate(field: FieldPath, gate: FeatureGate, release: Release): RuleFinding {
  const cause = `Kubernetes ${release.version} drops this in silence, since the feature gate ${gate} is off`;
  return faultOf('dropped-field', invalid(field, `${cause}; ${release.whereOn(gate)}`));
}
