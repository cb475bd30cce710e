// The entries that Kustomize gets in place of URLs. With those it is restricted to each kustomization's own folder, as it
// is in any clone, so a file from elsewhere comes as a copy in that folder.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { Source } from '../../manifest/source.js';
import { stepOf, valueIn } from '../../object/field-path.js';
import type { Json, JsonObject } from '../../object/json.js';
import { stringifyJson } from '../../object/stringify.js';
import { mapsIn } from '../disk.js';
import { isInside, wayFrom } from '../paths.js';
import type { Use } from './kustomizations.js';
import { isInline, type Mention, mentionsOfPlugin } from './mentions.js';

/** By the targets that one kustomization and its plugins name. */
export type Redirects = ReadonlyMap<string, string>;

/** Undefined if Kustomize can have the target as it is. */
export function redirectOf(use: Use): string | undefined {
  const { kind, graft, owner, target, real } = use;
  if (kind === 'folder') return graft && `./${wayFrom(owner.folder, real)}`;
  if (kind !== 'file' || (!graft && !isOutOfFolder(use))) return undefined;
  return `.keelguard-copy-${createHash('sha256').update(target).digest('hex').slice(0, 16)}`;
}

export function isOutOfFolder({ owner, location, real }: Use): boolean {
  return !isInside(location, owner.folder) || !isInside(real, owner.folder);
}

/** The same map if it names none of them. */
export function redirected(map: JsonObject, mentionsOf: (map: Json) => Mention[], redirects: Redirects): JsonObject {
  let result = map;
  for (const mention of mentionsOf(map)) {
    const { role, target, at } = mention;
    const isConfig = role === 'plugin' && isInline(mention);
    const entry = isConfig ? redirectedConfigs(mapsIn(new Source('', target)).maps, redirects) : redirects.get(target);
    if (entry === undefined) continue;
    if (result === map) result = structuredClone(map);
    // A generator names a key after its file.
    const isKeyed = role === 'content' && /^files$/i.test(String(at.at(-2)));
    const key = isKeyed ? String(valueIn(at, map)).slice(0, -target.length) || `${posix.basename(target)}=` : '';
    Object.assign(valueIn(at.slice(0, -1), result) ?? {}, { [stepOf(at.at(-1) ?? '')]: key + entry });
  }
  return result;
}

/** Their new text. Undefined if they name none of them. */
export function redirectedConfigs(configs: readonly JsonObject[], redirects: Redirects): string | undefined {
  const results = configs.map((config) => redirected(config, mentionsOfPlugin, redirects));
  if (results.every((config, index) => config === configs[index])) return undefined;
  return results.map((config) => stringifyJson(config)).join('\n---\n');
}
