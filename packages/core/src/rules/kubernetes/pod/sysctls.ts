import { nameSyntax } from '../../../object/names.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { all, type Check, each, ratcheted, required, shape, syntax, uniqueBy } from '../checks/index.js';

const OF_NETWORK = /^net\./;
const OF_IPC = /^(?:fs\.mqueue\.|kernel\.(?:sem|shm(?:all|max|mni|_rmid_forced)?|msg(?:max|mnb|mni)?)$)/;

const name = syntax(
  nameSyntax({
    maxLength: 253,
    stray: /[^a-z0-9_./-]/u,
    alphabet: 'lower-case letters, digits, "-", "_", "." and "/"',
    misplaced: /^[_./-]|[_./-]$|[./][_./-]|[_-][./]/,
    placement: 'start and end with a letter or digit, and have one on each side of every "." and "/"',
  }),
);

export const sysctls: Check<core.Sysctl[]> = all(each(shape({ name: required(name) })), uniqueBy('name'));

/** If the first separator is "/", the two separators have swapped their roles. */
function dotted(name: string): string {
  return /^[^.]*\//.test(name) ? name.replace(/[./]/g, (separator) => (separator === '.' ? '/' : '.')) : name;
}

export const sysctlsSpareHost: Check<core.PodSpec> = ratcheted(({ securityContext, hostNetwork, hostIPC }, site) => {
  securityContext?.sysctls?.forEach(({ name = '' }, index) => {
    const setting = dotted(name);
    const shared =
      hostNetwork && OF_NETWORK.test(setting) ? 'hostNetwork' : hostIPC && OF_IPC.test(setting) && 'hostIPC';
    if (!shared) return;
    site
      .at('securityContext', 'sysctls', index, 'name')
      .invalid(`with ${show(shared)}, ${show(name)} would change the node itself; remove one of them`);
  });
});
