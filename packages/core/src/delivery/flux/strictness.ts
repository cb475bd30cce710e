// Whether the cluster's kustomize-controller fails on a variable that is not set.
import { type Json, listAt, stringAt, valueAt } from '../../object/json.js';
import { stringifyJson } from '../../object/stringify.js';
import type { Lookups } from '../tool.js';
import { FLUX_INSTANCE, HELM_RELEASE } from './kinds.js';

const GATE = /StrictPostBuildSubstitutions=(\w+)/g;
/** The gate is on by default from Flux 2.9, whose kustomize-controller is 1.9. */
const FIRST_STRICT_MINOR = 9;

/** Before it was the default, the gate held only for a bare `${NAME}`. Undefined if the repository does not show it. */
export type Strictness = 'strict' | 'bare names' | 'lax' | undefined;

export function strictnessOf(lookups: Lookups): Strictness {
  const controller = lookups.find({ group: 'apps', kind: 'Deployment' }, 'kustomize-controller');
  if (controller) {
    const [container] = listAt(controller.object, 'spec', 'template', 'spec', 'containers');
    return strictnessFrom(listAt(container, 'args'), /:v1\.(\d+)\./.exec(stringAt(container, 'image'))?.[1]);
  }
  const instance =
    valueAt(lookups.list(FLUX_INSTANCE)[0]?.object, 'spec') ??
    lookups
      .list(HELM_RELEASE)
      .map(({ object }) => valueAt(object, 'spec', 'values', 'instance'))
      .find((values) => valueAt(values, 'distribution') ?? valueAt(values, 'sync'));
  // A range such as 2.x stands for the newest release that the operator knows.
  const minor = /^[v=~]*2\.(\d+)(?:\.[\dx*]+)?$/.exec(stringAt(instance, 'distribution', 'version'))?.[1];
  return strictnessFrom(listAt(instance, 'kustomize', 'patches'), minor);
}

function strictnessFrom(settings: Json, minor: string | undefined): Strictness {
  const gate = [...stringifyJson(settings).matchAll(GATE)].at(-1)?.[1];
  const isRecent = Number(minor) >= FIRST_STRICT_MINOR;
  if (gate === undefined) return minor === undefined ? undefined : isRecent ? 'strict' : 'lax';
  if (!/^(?:1|t|true)$/i.test(gate)) return 'lax';
  return isRecent ? 'strict' : 'bare names';
}
