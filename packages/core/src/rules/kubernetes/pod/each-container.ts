import type { core } from '../../../release/types.js';
import type { Site } from '../checks/index.js';

export const CONTAINER_LISTS = ['initContainers', 'containers'] as const;

/** For the rules that tie a container to its pod. Ephemeral ones are left out, as no manifest may add one. */
export function eachContainer(
  spec: core.PodSpec,
  site: Site,
  visit: (container: core.Container, site: Site) => void,
): void {
  for (const list of CONTAINER_LISTS)
    spec[list]?.forEach((container, index) => {
      visit(container, site.at(list, index));
    });
}
