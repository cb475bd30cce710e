// The downloads on disk. Content lies under its own hash, and a small record leads to it from what was asked for.
// Each is one file that is renamed into place, so runs need no lock.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { orNothing } from '../../object/attempt.js';
import { parseEmbeddedJson, stringAt, valueAt } from '../../object/json.js';
import type { ProcessContext } from '../process-context.js';

export interface Download {
  bytes: Uint8Array;
  version: string;
  isPinned: boolean;
}

/** What the server said when it was last asked. */
export interface Absence {
  missing: string;
  isCertain: boolean;
}

export type CacheEntry = Download | Absence;

const HASH_LENGTH = 64;

/** Undefined for a user with no home. */
export function cacheFolderOf({ cwd, env }: ProcessContext): string | undefined {
  if (env.KEELGUARD_CACHE) return resolve(cwd, env.KEELGUARD_CACHE);
  const inHome = env.HOME && join(env.HOME, process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  const caches = env.XDG_CACHE_HOME || (process.platform === 'win32' ? env.LOCALAPPDATA : inHome);
  return caches ? resolve(cwd, caches, 'keelguard') : undefined;
}

export class DownloadCache {
  constructor(readonly folder: string) {}

  read(key: string): CacheEntry | 'damaged' | undefined {
    const text = orNothing(() => readFileSync(this.#recordOf(key), 'utf8'));
    if (text === undefined) return undefined;
    const body = text.slice(HASH_LENGTH);
    if (!text.startsWith(hashOf(key + body))) return 'damaged';
    const record = parseEmbeddedJson(body);
    const [missing, content] = [stringAt(record, 'missing'), stringAt(record, 'content')];
    if (missing) return { missing, isCertain: valueAt(record, 'isCertain') === true };
    const bytes = orNothing(() => readFileSync(this.#contentOf(content)));
    if (!bytes || hashOf(bytes) !== content) return 'damaged';
    return { bytes, version: stringAt(record, 'version'), isPinned: valueAt(record, 'isPinned') === true };
  }

  /** @throws a system error */
  write(key: string, entry: CacheEntry): void {
    const record = 'missing' in entry ? entry : { ...entry, bytes: undefined, content: this.#store(entry.bytes) };
    const body = `\n${JSON.stringify(record)}\n`;
    writeWhole(this.#recordOf(key), hashOf(key + body) + body);
  }

  #store(bytes: Uint8Array): string {
    const hash = hashOf(bytes);
    const location = this.#contentOf(hash);
    if (!orNothing(() => readFileSync(location).equals(bytes))) writeWhole(location, bytes);
    return hash;
  }

  /** No name has an extension, so a cache inside a repository is never taken for manifests. */
  #recordOf(key: string): string {
    return join(this.folder, 'downloads', 'records', hashOf(key));
  }

  #contentOf(hash: string): string {
    return join(this.folder, 'downloads', 'content', hash);
  }
}

function hashOf(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

function writeWhole(location: string, data: string | Uint8Array): void {
  const draft = `${location}-${randomUUID()}`;
  mkdirSync(dirname(location), { recursive: true });
  try {
    writeFileSync(draft, data);
    renameSync(draft, location);
  } finally {
    rmSync(draft, { force: true });
  }
}
