// Where a remote is to be had, by the config's `mirrors`.
import { resolve } from 'node:path';
import { isUrl, mirrored } from '../../delivery/addresses.js';
import { type Remote, wholeUrlOf } from '../../delivery/remote.js';
import type { Route } from '../download/downloads.js';

/**
 * A folder, from the config's, or the way to download it.
 * @param root is the config's folder, for a chart whose index leads to a folder under `mirrors`
 */
export function routeOf(named: Remote, mirrors: ReadonlyMap<string, string>, root = '.'): string | Route {
  const mirrorOf = (url: string): string | undefined => {
    const target = mirrored(url, mirrors);
    return target === undefined || isUrl(target) ? target : resolve(root, target);
  };
  const mirror = mirrored(wholeUrlOf(named), mirrors);
  if (mirror === undefined) return { named, remote: named, mirrorOf };
  if (!isUrl(mirror)) return mirror;
  if (named.kind !== 'chart') return { named, remote: { ...named, url: mirror }, mirrorOf };
  const cut = mirror.replace(/\/+$/, '').lastIndexOf('/');
  return {
    named,
    remote: { ...named, url: mirror.slice(0, cut), name: mirror.slice(cut + 1).replace(/\/+$/, '') },
    mirrorOf,
  };
}
