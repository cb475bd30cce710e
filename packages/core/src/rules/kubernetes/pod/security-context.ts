import type { core } from '../../../release/types.js';
import { between, type Check, each, oneOf, shape, when } from '../checks/index.js';
import { appArmorProfile, seccompProfile } from './profiles.js';
import { sysctls } from './sysctls.js';
import { windowsOptions } from './windows-options.js';

const userOrGroupId = between(0, 2 ** 31 - 1);

const escalationIsConsistent: Check<core.SecurityContext> = (context, site) => {
  if (context.allowPrivilegeEscalation !== false) return;
  // The server knows the capability only by this spelling.
  const cause = context.privileged
    ? '"privileged: true"'
    : context.capabilities?.add?.includes('CAP_SYS_ADMIN') && 'the capability CAP_SYS_ADMIN';
  if (cause)
    site
      .at('allowPrivilegeEscalation')
      .invalid(`the value is false, but ${cause} always allows escalation; remove one of them`);
};

export const containerSecurityContext: Check<core.SecurityContext> = shape(
  {
    runAsUser: userOrGroupId,
    runAsGroup: userOrGroupId,
    procMount: oneOf('Default', 'Unmasked'),
    seccompProfile,
    appArmorProfile,
    windowsOptions,
  },
  escalationIsConsistent,
);

/** MountOption needs its gate, unless the stored pod already has a policy. */
const seLinuxChangePolicy: Check<string> = when(
  (_policy, site, old) => old || site.release.has('SELinuxMount'),
  oneOf('Recursive', 'MountOption'),
  oneOf('Recursive'),
);

export const podSecurityContext: Check<core.PodSecurityContext> = shape({
  runAsUser: userOrGroupId,
  runAsGroup: userOrGroupId,
  fsGroup: userOrGroupId,
  supplementalGroups: each(userOrGroupId),
  supplementalGroupsPolicy: oneOf('Merge', 'Strict'),
  fsGroupChangePolicy: oneOf('Always', 'OnRootMismatch'),
  seLinuxChangePolicy,
  sysctls,
  seccompProfile,
  appArmorProfile,
  windowsOptions,
});
