import type { Identity, KubeObject } from '../object/identity.js';
import { objectAt, stringAt } from '../object/json.js';
import type { PathPatterns } from '../object/path-patterns.js';
import { ANY_KIND, type KindMatch, matchesKind } from '../object/rule.js';
import { matchesWildcard } from '../object/wildcard.js';
import type { Selector } from './selector.js';
import type { Labels } from './syntax/requirement.js';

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
  generateName?: string;
  /** The path of its file, from the config's folder. */
  path?: string;
}

export function subjectOf(object: KubeObject, id: Identity, path?: string): Subject & { labels: Labels } {
  const metadata = objectAt(object, 'metadata');
  return { id, labels: objectAt(metadata, 'labels'), generateName: stringAt(metadata, 'generateName'), path };
}

export function kindsOf({ kinds = [ANY_KIND], namespaces }: Match): readonly KindMatch[] {
  return namespaces ? kinds.map((kind) => ({ ...kind, namespaced: true })) : kinds;
}

export function matchesObject(
  { kinds, namespaces, names, selector, paths }: Match,
  { id, labels, generateName, path }: Subject,
): boolean {
  if (paths && (path === undefined || !paths.covers(path))) return false;
  if (!id) return !(kinds || namespaces || names || selector);
  if (kinds && !matchesKind(kinds, id)) return false;
  if (namespaces && !(id.namespace && namespaces.some((pattern) => matchesWildcard(pattern, id.namespace))))
    return false;
  // Only a `*` can match what the server will add.
  const name = id.name || (generateName ? `${generateName}?` : '');
  if (names && !names.some((pattern) => matchesWildcard(pattern, name))) return false;
  return selector?.matches(labels) ?? true;
}
