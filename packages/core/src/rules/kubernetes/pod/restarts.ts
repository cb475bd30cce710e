// A container's own restart policy, and its rules for exit codes.
import type { core } from '../../../release/types.js';
import {
  all,
  type Check,
  each,
  ifFeature,
  isSet,
  maxItems,
  oneOf,
  required,
  shape,
  when,
  where,
} from '../checks/index.js';
import { needsGate } from '../needs-gate.js';
import { eachContainer } from './each-container.js';
import { whileOff } from './while-off.js';

const RESTART_ALL = 'RestartAllContainersOnContainerExits';

export const isSidecar = ({ restartPolicy }: core.Container): boolean => restartPolicy === 'Always';

const rule: Check<core.ContainerRestartRule> = shape({
  action: required(
    when(
      (action, { release }) => action === 'RestartAllContainers' || release.has(RESTART_ALL),
      oneOf('Restart', 'RestartAllContainers'),
      oneOf('Restart'),
    ),
  ),
  exitCodes: required(shape({ operator: required(oneOf('In', 'NotIn')), values: maxItems(255) })),
});

const policyAndRules: Check<core.Container> = shape(
  { restartPolicy: oneOf('Always', 'OnFailure', 'Never'), restartPolicyRules: all(maxItems(20), each(rule)) },
  ({ restartPolicy, restartPolicyRules }, site) => {
    if (restartPolicy === undefined && isSet(restartPolicyRules))
      site.at('restartPolicy').required('"restartPolicyRules" need the container\'s own "restartPolicy"; add one');
  },
);

/** Where the gate is known but off, decoding has left only what the server keeps. */
function byRelease(before: Check<string>): Check<core.Container> {
  return where(
    ({ release }) => release.knows('ContainerRestartRules'),
    policyAndRules,
    shape({ restartPolicy: before }),
  );
}

export const mainRestarts: Check<core.Container> = byRelease((_, site) =>
  site.forbidden(
    `"restartPolicy" on a container that is not an init container ${needsGate('ContainerRestartRules', site.release)}`,
  ),
);

export const initRestarts: Check<core.Container> = when(
  ({ restartPolicy }) => restartPolicy !== undefined,
  byRelease(
    when(
      (policy) => policy === 'OnFailure' || policy === 'Never',
      (_, site) =>
        site.notSupported(`a policy other than "Always" ${needsGate('ContainerRestartRules', site.release)}`),
      oneOf('Always'),
    ),
  ),
  ifFeature('validatesInitRestartRules', policyAndRules),
);

export const restartsOfAll: Check<core.PodSpec> = whileOff(RESTART_ALL, (spec, podSite) =>
  eachContainer(spec, podSite, (container, owner) => {
    const { restartPolicy, restartPolicyRules: rules } = container;
    // Without a policy, the rules are either refused already or never read.
    if (restartPolicy === undefined || !rules?.length) return;
    const site = owner.at('restartPolicyRules');
    if (owner.name === 'initContainers' && isSidecar(container))
      return site.forbidden(`a rule for a sidecar ${needsGate(RESTART_ALL, site.release)}`);
    for (const [index, { action }] of rules.entries())
      if (action === 'RestartAllContainers')
        site.at(index, 'action').notSupported(`"RestartAllContainers" ${needsGate(RESTART_ALL, site.release)}`);
  }),
);
