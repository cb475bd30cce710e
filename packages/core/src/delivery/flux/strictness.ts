// Whether the cluster's kustomize-controller fails on a variable that is not set.
import type { Lookups } from '../tool.js';
import { controllerIn } from './controllers.js';

/** The gate is on by default from Flux 2.9. */
const FIRST_STRICT_MINOR = 9;

/** Before it was the default, the gate held only for a bare `${NAME}`. Undefined if the repository does not show it. */
export type Strictness = 'strict' | 'bare names' | 'lax' | undefined;

export function strictnessOf(lookups: Lookups): Strictness {
  const { minor, gate } = controllerIn(lookups, 'kustomize-controller');
  const isOn = gate('StrictPostBuildSubstitutions');
  const isRecent = (minor ?? 0) >= FIRST_STRICT_MINOR;
  if (isOn === undefined) return minor === undefined ? undefined : isRecent ? 'strict' : 'lax';
  if (!isOn) return 'lax';
  return isRecent ? 'strict' : 'bare names';
}
