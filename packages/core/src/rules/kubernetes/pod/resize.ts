// What becomes of a container when its resources change.
import { firstVersionWith } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  firstOf,
  forbidden,
  ifFeature,
  oneOf,
  ratcheted,
  required,
  shape,
  uniqueBy,
  unlessFeature,
  when,
} from '../checks/index.js';
import { eachContainer } from './each-container.js';
import { isSidecar } from './restarts.js';

export const resizePolicy: Check<core.ContainerResizePolicy[]> = all(
  each(
    shape({
      resourceName: required(oneOf('cpu', 'memory')),
      restartPolicy: required(oneOf('NotRequired', 'RestartContainer')),
    }),
  ),
  uniqueBy('resourceName'),
);

function neverRestarted(reason: string): Check<core.Container> {
  const restartPolicy: Check<string> = (policy, site) => {
    if (policy === 'RestartContainer') site.invalid(`${reason}; use "NotRequired"`);
  };
  return shape({ resizePolicy: each(shape({ restartPolicy })) });
}

const inFinitePod = neverRestarted('a pod with "restartPolicy: Never" cannot restart a container to resize it');

const ofInitContainers: Check<core.Container[]> = each(
  unlessFeature(
    'allowsInitResizePolicies',
    shape({
      resizePolicy: forbidden(
        `for an init container before Kubernetes ${firstVersionWith('allowsInitResizePolicies')}`,
      ),
    }),
  ),
  ifFeature(
    'refusesInitRestartsOnResize',
    ratcheted(
      when(
        (container) => !isSidecar(container),
        neverRestarted('an init container without "restartPolicy: Always" cannot be restarted to resize it'),
      ),
    ),
  ),
);

export const resizesFitRestartPolicy: Check<core.PodSpec> = firstOf(
  (spec, site) => {
    if (spec.restartPolicy === 'Never') eachContainer(spec, site, inFinitePod);
  },
  shape({ initContainers: ofInitContainers }),
);
