import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  about,
  all,
  type Check,
  dnsLabel,
  each,
  forbidden,
  oneOf,
  required,
  shape,
  uniqueBy,
  when,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { eachContainer } from './each-container.js';
import { env, envFrom } from './env.js';
import { ports } from './ports.js';
import { lifecycle, readinessProbe, restartingProbe } from './probes.js';
import { containerResources } from './requirements.js';
import { containerSecurityContext } from './security-context.js';

const resizePolicy: Check<core.ContainerResizePolicy[]> = all(
  each(
    shape({
      resourceName: required(oneOf('cpu', 'memory')),
      restartPolicy: required(oneOf('NotRequired', 'RestartContainer')),
    }),
  ),
  uniqueBy('resourceName'),
);

const anyContainer: Check<core.Container> = shape({
  name: required(dnsLabel),
  image: required(),
  imagePullPolicy: oneOf('Always', 'IfNotPresent', 'Never'),
  terminationMessagePolicy: oneOf('File', 'FallbackToLogsOnError'),
  ports: about(subjects.ports, ports),
  env: about(subjects.env, env),
  envFrom: about(subjects.env, envFrom),
  resources: about(subjects.resources, containerResources),
  resizePolicy: about(subjects.resources, resizePolicy),
  securityContext: about(subjects.security, containerSecurityContext),
});

const longRunning: Check<core.Container> = shape({
  lifecycle,
  livenessProbe: restartingProbe,
  readinessProbe,
  startupProbe: restartingProbe,
});

const sidecarsOnly = about<unknown>(
  subjects.probes,
  forbidden('for an init container without "restartPolicy: Always"'),
);

const runToCompletion: Check<core.Container> = shape({
  restartPolicy: oneOf('Always'),
  lifecycle: sidecarsOnly,
  livenessProbe: sidecarsOnly,
  readinessProbe: sidecarsOnly,
  startupProbe: sidecarsOnly,
});

export const containers: Check<core.Container[]> = required(
  all(
    each(
      anyContainer,
      longRunning,
      shape({ restartPolicy: forbidden('for a container that is not an init container') }),
    ),
    uniqueBy('name'),
  ),
  'a pod needs at least one container',
);

export const initContainers: Check<core.Container[]> = all(
  each(
    anyContainer,
    when(({ restartPolicy }) => restartPolicy === 'Always', longRunning, runToCompletion),
  ),
  uniqueBy('name'),
);

export const namesDifferAcrossLists: Check<core.PodSpec> = ({ containers, initContainers }, site) => {
  if (!initContainers) return;
  const names = new Set(containers?.map(({ name }) => name));
  for (const [index, { name }] of initContainers.entries()) {
    if (!name || !names.has(name)) continue;
    site
      .at('initContainers', index, 'name')
      .duplicate(`the name ${show(name)} is also in "containers"; each container of a pod needs its own`);
  }
};

export const resizesFitRestartPolicy: Check<core.PodSpec> = (spec, podSite) => {
  if (spec.restartPolicy !== 'Never') return;
  eachContainer(spec, podSite, ({ resizePolicy = [] }, site) => {
    for (const [index, { restartPolicy }] of resizePolicy.entries()) {
      if (restartPolicy !== 'RestartContainer') continue;
      site
        .at('resizePolicy', index, 'restartPolicy')
        .invalid('a pod with "restartPolicy: Never" cannot restart a container to resize it; use "NotRequired"');
    }
  });
};
