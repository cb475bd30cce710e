// What a repository shows of the version and the feature gates of Flux's controllers.
import { type Json, listAt, stringAt, valueAt } from '../../object/json.js';
import { stringifyJson } from '../../object/stringify.js';
import type { Lookups } from '../tool.js';
import { FLUX_INSTANCE, HELM_RELEASE } from './kinds.js';

/** Flux 2.9 has kustomize-controller 1.9 and helm-controller 1.6. */
const MINORS_BEHIND = { 'kustomize-controller': 0, 'helm-controller': 3 };

/** What the repository does not show is undefined. */
export interface Controller {
  /** That of Flux 2. */
  minor: number | undefined;
  gate(name: string): boolean | undefined;
}

export function controllerIn(cluster: Lookups, name: keyof typeof MINORS_BEHIND): Controller {
  const deployment = cluster.find({ group: 'apps', kind: 'Deployment' }, name);
  if (deployment) {
    const [container] = listAt(deployment.object, 'spec', 'template', 'spec', 'containers');
    const own = /:v1\.(\d+)\./.exec(stringAt(container, 'image'))?.[1];
    return controllerOf(listAt(container, 'args'), own, MINORS_BEHIND[name]);
  }
  const instance =
    valueAt(cluster.list(FLUX_INSTANCE)[0]?.object, 'spec') ??
    cluster
      .list(HELM_RELEASE)
      .map(({ object }) => valueAt(object, 'spec', 'values', 'instance'))
      .find((values) => valueAt(values, 'distribution') ?? valueAt(values, 'sync'));
  // A range such as 2.x stands for the newest release that the operator knows.
  const minor = /^[v=~]*2\.(\d+)(?:\.[\dx*]+)?$/.exec(stringAt(instance, 'distribution', 'version'))?.[1];
  return controllerOf(listAt(instance, 'kustomize', 'patches'), minor);
}

function controllerOf(settings: Json, minor: string | undefined, behind = 0): Controller {
  return {
    minor: minor === undefined ? undefined : Number(minor) + behind,
    gate(name) {
      const value = [...stringifyJson(settings).matchAll(new RegExp(`${name}=(\\w+)`, 'g'))].at(-1)?.[1];
      return value === undefined ? undefined : /^(?:1|t|true)$/i.test(value);
    },
  };
}
