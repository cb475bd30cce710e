import { all, type Check, each, oneOf, required } from '../checks/index.js';

const SHARED_MODES = ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany'];
const SINGLE_POD = 'ReadWriteOncePod';

const singlePodStandsAlone: Check<string[]> = (modes, site) => {
  const other = modes.includes(SINGLE_POD) && modes.find((mode) => SHARED_MODES.includes(mode));
  if (other) site.forbidden(`"${SINGLE_POD}" and "${other}" exclude each other; keep one of them`);
};

export const accessModes: Check<string[]> = required(
  all(each(oneOf(...SHARED_MODES, SINGLE_POD)), singlePodStandsAlone),
  'list at least one, such as "ReadWriteOnce"',
);

export const volumeMode: Check<string> = oneOf('Filesystem', 'Block');
