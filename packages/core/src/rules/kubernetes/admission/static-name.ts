// The names that are kept for the admission configuration which an API server loads from its own files.
import type { meta } from '../../../release/types.js';
import type { Check } from '../checks/index.js';
import { subjects } from '../subjects.js';

const GATE = 'ManifestBasedAdmissionControlConfig';
const SUFFIX = '.static.k8s.io';

/** An object that has such a name already may keep it. */
export const noStaticName: Check<{ metadata: meta.ObjectMeta }> = ({ metadata }, site) => {
  const { release, isUpdate } = site;
  if (!metadata.name?.endsWith(SUFFIX) || !release.knows(GATE)) return;
  const here = site.about(release.has(GATE) && !isUpdate ? subjects.admission : subjects.dubious);
  here
    .at('metadata', 'name')
    .invalid(`names that end in "${SUFFIX}" are kept for the API server's own files; choose another`);
};
