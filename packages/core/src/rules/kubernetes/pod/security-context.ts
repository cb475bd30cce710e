import type { core } from '../../../release/types.js';
import {
  between,
  type Check,
  each,
  firstOf,
  forbidden,
  maxLength,
  oneOf,
  required,
  run,
  shape,
  union,
  unpadded,
  when,
} from '../checks/index.js';
import { relativePath } from '../storage/paths.js';
import { sysctls } from './sysctls.js';
import { windowsOptions } from './windows-options.js';

type Profile = core.SeccompProfile | core.AppArmorProfile;

const NAME_IT = 'the type "Localhost" needs the name of a profile on the node';

function profile(local: Check<Profile>): Check<Profile> {
  const builtIn = shape<Profile>({ localhostProfile: forbidden('unless the type is "Localhost"') });
  return union('type', { RuntimeDefault: builtIn, Localhost: local, Unconfined: builtIn });
}

const presentPath: Check<string> = required(relativePath, NAME_IT);

const seccompProfile: Check<core.SeccompProfile> = profile(({ localhostProfile }, site) => {
  // Unlike AppArmor's, a seccomp profile's path may be empty.
  if (localhostProfile !== '') run(presentPath, localhostProfile, site.at('localhostProfile'));
});

const appArmorProfile: Check<core.AppArmorProfile> = profile(
  shape({ localhostProfile: required(firstOf(unpadded, maxLength(4095)), NAME_IT) }),
);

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
