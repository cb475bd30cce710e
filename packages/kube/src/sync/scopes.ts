import { groupKind, type Identity } from '@keelguard/core/object/identity';

/** Where a source's members may be: under each of the kinds, in each of the namespaces. */
export interface Scopes {
  /** `Kind.group` */
  kinds: ReadonlySet<string>;
  /** They include the parent's own namespace. */
  namespaces: ReadonlySet<string>;
  /** The pairs of those that never held a member, and that the account may not list. */
  unlisted: ReadonlySet<string>;
}

export function groupOfKind(kindAndGroup: string): string {
  return kindAndGroup.replace(/^[^.]*\.?/, '');
}

export function pairKey(kindAndGroup: string, namespace: string): string {
  return `${kindAndGroup}/${namespace}`;
}

export function pairOf(id: Identity): string {
  return pairKey(groupKind(id), id.namespace);
}

export function emptyScopes(home: string): Scopes {
  return { kinds: new Set(), namespaces: new Set([home]), unlisted: new Set() };
}

export function spans({ kinds, namespaces }: Omit<Scopes, 'unlisted'>, pair: string): boolean {
  const [kind = '', namespace = ''] = pair.split('/');
  return kinds.has(kind) && (namespace === '' || namespaces.has(namespace));
}

export function widen(scopes: Scopes, ids: readonly Identity[], unlisted: Iterable<string> = []): Scopes {
  const kinds = new Set([...scopes.kinds, ...ids.map(groupKind)]);
  const namespaces = new Set([...scopes.namespaces, ...ids.flatMap(({ namespace }) => namespace || [])]);
  return { kinds, namespaces, unlisted: new Set([...unlisted].filter((pair) => spans({ kinds, namespaces }, pair))) };
}
