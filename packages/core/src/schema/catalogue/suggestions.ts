// What may have been meant by a type that no catalogue has.
import { groupOf, versionOf } from '../../object/identity.js';
import { show } from '../../object/show.js';
import { closest, didYouMean } from '../../object/suggest.js';
import type { CatalogueType } from './catalogue.js';

const VERSION = /^v(\d+)(?:(alpha|beta)(\d+))?$/;

/**
 * The end of a message, which may be empty.
 * @param definedKinds are those that CRDs define in its group
 */
export function suggestType(
  { apiVersion, kind }: CatalogueType,
  catalogued: readonly CatalogueType[],
  definedKinds: readonly string[],
): string {
  const group = groupOf(apiVersion);
  const ofGroup = catalogued.filter((one) => groupOf(one.apiVersion) === group);
  const versions = newestFirst(ofGroup.filter((one) => one.kind === kind));
  if (versions[0] && !VERSION.test(versionOf(apiVersion))) {
    const meant = closest(versionOf(apiVersion), versions.map(versionOf));
    return `; did you mean ${show(meant ? `${group}/${meant}` : versions[0])}?`;
  }
  if (versions[0]) return `; did you mean ${show(versions[0])}, the newest version that a catalogue has?`;
  const kindSlip = didYouMean(kind, [...definedKinds, ...ofGroup.map((one) => one.kind)]);
  if (kindSlip) return kindSlip;
  const elsewhere = newestFirst(catalogued.filter((one) => one.kind === kind));
  const meant = closest(group, elsewhere.map(groupOf));
  return meant ? `; did you mean ${show(elsewhere.find((one) => groupOf(one) === meant) ?? meant)}?` : '';
}

/** In the order of Kubernetes: stable before beta before alpha, and then by number. */
function newestFirst(types: readonly CatalogueType[]): string[] {
  const rankOf = (apiVersion: string): number => {
    const [, major = 0, stage, minor = 0] = VERSION.exec(versionOf(apiVersion)) ?? [];
    return ['alpha', 'beta', undefined].indexOf(stage) * 1e6 + Number(major) * 1e3 + Number(minor);
  };
  return types.map(({ apiVersion }) => apiVersion).sort((a, b) => rankOf(b) - rankOf(a));
}
