// What the server refuses while a feature gate is off.
import type { FeatureGate } from '../../../release/feature-gates.js';
import { apiVersion } from '../decoding.js';
import { needsGate } from '../needs-gate.js';
import type { Check } from './site.js';
import { evenIfAbsent, ifFeature } from './structure.js';
import { refuseChange } from './updates.js';

/** For a field that outlasts its gate in a stored object. */
export function frozenWithout(gate: FeatureGate): Check<unknown> {
  return evenIfAbsent((value, site, old) => {
    if (site.isUpdate && !site.release.has(gate))
      refuseChange(value, old, site, `while the feature gate ${gate} is off (${site.release.whereOn(gate)})`);
  });
}

/** For a kind that the server has only while the gate is on. */
export function servedWith<T>(gate: FeatureGate, check: Check<T>): Check<T> {
  return ifFeature<T>(gate, check, (_object, site) =>
    site
      .about(apiVersion)
      .at('kind')
      .notSupported(`this kind ${needsGate(gate, site.release)}`),
  );
}
