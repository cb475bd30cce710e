import type { Labels } from '../labels/requirement.js';
import type { Selector } from '../labels/selector.js';
import type { Identity } from '../object/identity.js';
import { ANY_KIND, type KindMatch, matchesKind } from '../rules/rule.js';
import type { PathPatterns } from './path-patterns.js';
import { matchesWildcard } from './wildcard.js';

/** Every part that is present must hold. */
export interface Match {
  kinds?: readonly KindMatch[];
  namespaces?: readonly string[];
  names?: readonly string[];
  selector?: Selector;
  paths?: PathPatterns;
}

export interface Subject {
  /** Undefined for a document that cannot be read. */
  id?: Identity;
  labels?: Labels;
  /** Of its file, from the config's folder. */
  path?: string;
}

export function kindsOf({ kinds = [ANY_KIND], namespaces }: Match): readonly KindMatch[] {
  return namespaces ? kinds.map((kind) => ({ ...kind, namespaced: true })) : kinds;
}

export function matchesObject(
  { kinds, namespaces, names, selector, paths }: Match,
  { id, labels, path }: Subject,
): boolean {
  if (paths && (path === undefined || !paths.covers(path))) return false;
  if (!id) return !(kinds || namespaces || names || selector);
  if (kinds && !matchesKind(kinds, id)) return false;
  if (namespaces && !(id.namespace && namespaces.some((pattern) => matchesWildcard(pattern, id.namespace))))
    return false;
  if (names && !names.some((pattern) => matchesWildcard(pattern, id.name))) return false;
  return selector?.matches(labels) ?? true;
}
