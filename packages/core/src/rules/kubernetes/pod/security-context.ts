import type { core } from '../../../release/types.js';
import {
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
} from '../checks/index.js';
import { userOrGroupId } from '../fields/ids.js';
import { needsGate } from '../needs-gate.js';
import { relativePath } from '../storage/paths.js';
import { eachContainer } from './each-container.js';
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

const addsSysAdmin = ({ capabilities }: core.SecurityContext): boolean =>
  // The server knows the capability only by this spelling.
  capabilities?.add?.includes('CAP_SYS_ADMIN') ?? false;

function hasConfinedSysAdmin({
  initContainers = [],
  containers = [],
  ephemeralContainers = [],
}: core.PodSpec): boolean {
  return [...initContainers, ...containers, ...ephemeralContainers].some(
    ({ securityContext = {} }) => !securityContext.allowPrivilegeEscalation && addsSysAdmin(securityContext),
  );
}

export const escalationIsConsistent: Check<core.PodSpec> = (spec, podSite, old) =>
  eachContainer(spec, podSite, ({ securityContext: context }, site) => {
    if (context?.allowPrivilegeEscalation !== false || !(context.privileged || addsSysAdmin(context))) return;
    if (!context.privileged && old && site.release.has('allowsStoredSysAdmin') && hasConfinedSysAdmin(old)) return;
    const cause = context.privileged ? '"privileged: true"' : 'the capability CAP_SYS_ADMIN';
    site
      .at('securityContext', 'allowPrivilegeEscalation')
      .invalid(`the value is false, but ${cause} always allows escalation; remove one of them`);
  });

export const containerSecurityContext: Check<core.SecurityContext> = shape({
  runAsUser: userOrGroupId,
  runAsGroup: userOrGroupId,
  procMount: oneOf('Default', 'Unmasked'),
  seccompProfile,
  appArmorProfile,
  windowsOptions,
});

/** MountOption needs its gate, unless the stored pod already has a policy. */
const seLinuxChangePolicy: Check<string> = (policy, site, old) => {
  if (old || site.release.has('SELinuxMount')) oneOf('Recursive', 'MountOption')(policy, site);
  else if (policy === 'MountOption') site.notSupported(`"MountOption" ${needsGate('SELinuxMount', site.release)}`);
  else oneOf('Recursive')(policy, site);
};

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
