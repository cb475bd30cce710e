// Seccomp and AppArmor profiles, as fields.

import type { core } from '../../../release/types.js';
import { type Check, firstOf, forbidden, maxLength, required, run, shape, union, unpadded } from '../checks/index.js';
import { relativePath } from '../storage/paths.js';

type Profile = core.SeccompProfile | core.AppArmorProfile;

const NAME_IT = 'the type "Localhost" needs the name of a profile on the node';

function profile(local: Check<Profile>): Check<Profile> {
  const builtIn = shape<Profile>({ localhostProfile: forbidden('unless the type is "Localhost"') });
  return union('type', { RuntimeDefault: builtIn, Localhost: local, Unconfined: builtIn });
}

const presentPath: Check<string> = required(relativePath, NAME_IT);

export const seccompProfile: Check<core.SeccompProfile> = profile(({ localhostProfile }, site) => {
  // Unlike AppArmor's, a seccomp profile's path may be empty.
  if (localhostProfile !== '') run(presentPath, localhostProfile, site.at('localhostProfile'));
});

export const appArmorProfile: Check<core.AppArmorProfile> = profile(
  shape({ localhostProfile: required(firstOf(unpadded, maxLength(4095)), NAME_IT) }),
);
