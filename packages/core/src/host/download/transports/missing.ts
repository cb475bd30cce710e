// What to say of a version that a repository lacks.
import { newestFirst } from '../../../delivery/versions.js';
import { listed, show } from '../../../object/show.js';

const SHOWN = 3;

export function noSuchVersion(wanted: string, versions: readonly string[], noun = 'version'): string {
  const newest = newestFirst(versions).slice(0, SHOWN).map(show);
  const lack = wanted ? `it has no ${noun} ${show(wanted)}` : 'it has no version that is a release';
  return newest.length === 0 ? lack : `${lack}; the newest ${newest.length === 1 ? 'is' : 'are'} ${listed(newest)}`;
}
