// Which file each member came from, as the parent records it.
import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { type Identity, identityKey } from '@keelguard/core/object/identity';
import { type Json, listAt, objectAt } from '@keelguard/core/object/json';

/** A ConfigMap holds 1 MiB, and etcd about 1.5 MiB with all of the metadata. */
const MAX_STORED_BYTES = 700_000;
const MAX_TEXT_BYTES = 32 * 2 ** 20;
/** 48 bits. Two members with one digest only share a file in the record. */
const DIGEST_LENGTH = 8;

export class Origins {
  static readonly NONE = new Origins(new Map(), new Set());

  private constructor(
    /** The path of each member's file, by the digest of its identity. */
    private readonly paths: ReadonlyMap<string, string>,
    /** The paths that gave no manifests in the last run either. */
    readonly blanks: ReadonlySet<string>,
  ) {}

  /** A record that is damaged counts as none, with which a sync is at its strictest. */
  static decode(stored: string): Origins {
    let record: Json;
    try {
      record = JSON.parse(gunzipSync(Buffer.from(stored, 'base64'), { maxOutputLength: MAX_TEXT_BYTES }).toString());
    } catch {
      return Origins.NONE;
    }
    const files = objectAt(record, 'files');
    const paths = Object.keys(files).flatMap((path) =>
      listAt(files, path).map((digest) => [String(digest), path] as const),
    );
    return new Origins(new Map(paths), new Set(listAt(record, 'blanks').map(String)));
  }

  /** Empty if there is nothing to record, or too much. */
  encode(): string {
    const stored = this.paths.size > 0 ? gzipSync(this.#text) : Buffer.alloc(0);
    return stored.length <= MAX_STORED_BYTES ? stored.toString('base64') : '';
  }

  /** Two versions of zlib may pack one text differently. */
  isStoredAs(stored: string): boolean {
    return stored === this.encode() || (stored !== '' && Origins.decode(stored).#text === this.#text);
  }

  of(id: Identity): string | undefined {
    return this.paths.get(digestOf(id));
  }

  /** A member with no path loses its record. */
  with(members: readonly { id: Identity; origin?: string }[], blanks: Iterable<string>): Origins {
    const paths = new Map(this.paths);
    for (const { id, origin } of members) {
      if (origin === undefined) paths.delete(digestOf(id));
      else paths.set(digestOf(id), origin);
    }
    return new Origins(paths, new Set(blanks));
  }

  only(ids: readonly Identity[]): Origins {
    const wanted = new Set(ids.map(digestOf));
    return new Origins(new Map([...this.paths].filter(([digest]) => wanted.has(digest))), this.blanks);
  }

  get #text(): string {
    const files = new Map([...new Set(this.paths.values())].sort().map((path) => [path, [] as string[]]));
    for (const digest of [...this.paths.keys()].sort()) files.get(this.paths.get(digest) as string)?.push(digest);
    return JSON.stringify({ files: Object.fromEntries(files), blanks: [...this.blanks].sort() });
  }
}

function digestOf(id: Identity): string {
  return createHash('sha256').update(identityKey(id)).digest('base64url').slice(0, DIGEST_LENGTH);
}
