import { groupKind, typeOf } from '../object/identity.js';
import { distinctBy, groupBy } from '../object/maps.js';
import { type KindMatch, matchesKind } from '../object/rule.js';
import { BUILT_IN_KINDS, type ServedKind } from './kinds.js';

let bySingular: Map<string, ServedKind[]> | undefined;

/** The name of a kind's resource, with no cluster to ask. A custom kind is taken to follow the usual English rule. */
export function pluralOf(match: KindMatch): string {
  if (match.kind === '*') return match.plural ?? '*';
  const singular = match.kind.toLowerCase();
  bySingular ??= groupBy(BUILT_IN_KINDS, ({ kind }) => kind.toLowerCase());
  const builtIn = bySingular.get(singular)?.find((served) => matchesKind([match], typeOf(served)));
  if (builtIn) return builtIn.plural;
  if (/[^aeiou]y$/.test(singular)) return `${singular.slice(0, -1)}ies`;
  return /(?:s|x|z|ch|sh)$/.test(singular) ? `${singular}es` : `${singular}s`;
}

/** The built-in kinds of any supported version that the match covers, each once. */
export function builtInKindsUnder(match: KindMatch): KindMatch[] {
  const kinds = BUILT_IN_KINDS.filter(({ namespaced }) => namespaced || !match.namespaced)
    .map((served) => ({ ...typeOf(served), plural: served.plural }))
    .filter((type) => matchesKind([match], type));
  return distinctBy(kinds, groupKind);
}
