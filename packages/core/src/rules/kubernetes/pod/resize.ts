// What becomes of a container when its resources change.
import { nanosOf } from '../../../object/quantity.js';
import { firstVersionWith } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import { COMPUTE } from '../../../schema/built-in/defaults/pod-resources.js';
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

function qosClassOf({ initContainers = [], containers = [] }: core.PodSpec): string {
  const amounts = [...initContainers, ...containers].flatMap(({ resources: { requests, limits } }) =>
    COMPUTE.map((name) => ({ request: nanosOf(requests?.[name] ?? '0'), limit: nanosOf(limits?.[name] ?? '0') })),
  );
  if (amounts.every(({ request, limit }) => request === 0n && limit === 0n)) return 'BestEffort';
  return amounts.every(({ request, limit }) => limit > 0n && request === limit) ? 'Guaranteed' : 'Burstable';
}

export const keepsQosClass: Check<core.PodSpec> = (spec, site, old = {}) => {
  const [now, before] = [qosClassOf(spec), qosClassOf(old)];
  if (now !== before)
    site.at('containers').invalid(`these resources make the Pod ${now}, but a resize must leave it ${before}`);
};

/** Without the amounts that an update may change, in the releases that had no subresource for that. */
export function withoutResizable(spec: core.PodSpec): core.PodSpec {
  const rest = (amounts: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(amounts).filter(([name]) => !COMPUTE.includes(name)));
  const containers = spec.containers?.map(({ resources, ...container }) => ({
    ...container,
    resources: { ...resources, limits: rest(resources.limits), requests: rest(resources.requests) },
  }));
  return { ...spec, containers };
}
