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
import { pullPolicy } from '../storage/image.js';
import { subjects } from '../subjects.js';
import { env, envFrom } from './env.js';
import { ports } from './ports.js';
import { lifecycle, readinessProbe, restartingProbe } from './probes.js';
import { containerResources } from './requirements.js';
import { resizePolicy } from './resize.js';
import { initRestarts, isSidecar, mainRestarts } from './restarts.js';
import { containerSecurityContext } from './security-context.js';

const anyContainer: Check<core.Container> = shape({
  name: required(dnsLabel),
  image: required(),
  imagePullPolicy: pullPolicy,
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
  lifecycle: sidecarsOnly,
  livenessProbe: sidecarsOnly,
  readinessProbe: sidecarsOnly,
  startupProbe: sidecarsOnly,
});

export const containers: Check<core.Container[]> = required(
  all(each(anyContainer, longRunning, mainRestarts), uniqueBy('name')),
  'a pod needs at least one container',
);

export const initContainers: Check<core.Container[]> = all(
  each(anyContainer, initRestarts, when(isSidecar, longRunning, runToCompletion)),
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
