// One commit of the user's repository.
import { realpathSync } from 'node:fs';
import { show } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { gitIn, LIST_IGNORED } from '../git.js';
import type { Environment } from '../process-context.js';

const TREE_ENTRY = /^(\d+) blob (\w+) +(\w+)\t(.*)/s;
const SUBMODULE_ENTRY = /^\d+ commit [^\t]+\t(.*)/s;
const LINK_MODE = '120000';
const BATCH_BYTES = 64 * 2 ** 20;

export interface Blob {
  /** From the top of the repository, with "/". */
  path: string;
  id: string;
  size: number;
  isLink: boolean;
}

export class Revision {
  /** The real path of the repository's working tree. */
  readonly top: string;
  readonly #commit: string;
  readonly #env: Environment;
  readonly #tree: string[];

  /** @throws UserError */
  constructor(ref: string, folder: string, env: Environment) {
    if (ref === '') throw new UserError('the revision is empty; is a shell variable not set?');
    this.#env = env;
    this.top = realpathSync.native(this.#git(['rev-parse', '--show-toplevel'], folder).toString().replace(/\n$/, ''));
    const [id = '', type] = this.#git(['cat-file', '--batch-check'], this.top, `${ref}^{commit}\n`)
      .toString()
      .split(' ');
    if (type !== 'commit' || ref.includes('\n'))
      throw new UserError(`the repository has no commit ${show(ref)}; in a shallow clone, fetch it first`);
    this.#commit = id;
    this.#tree = this.#records(['ls-tree', '-r', '-z', '-l', id]);
  }

  blobs(): Blob[] {
    return this.#tree.flatMap((record) => {
      const [, mode, id = '', size, path] = TREE_ENTRY.exec(record) ?? [];
      return path === undefined ? [] : [{ path, id, size: Number(size) || 0, isLink: mode === LINK_MODE }];
    });
  }

  /** The submodules that the working tree has just as the commit has. */
  unchangedSubmodules(): string[] {
    const paths = this.#tree.flatMap((record) => SUBMODULE_ENTRY.exec(record)?.[1] ?? []);
    if (paths.length === 0) return [];
    const changed = this.#records(['diff-index', '--name-only', '--ignore-submodules=none', '-z', this.#commit, '--']);
    return paths.filter((path) => !changed.includes(path));
  }

  /** What git ignores in the working tree. A folder that is ignored whole ends with "/". */
  ignoredPaths(): string[] {
    return this.#records(LIST_IGNORED);
  }

  /** The tracked files that have another name in the working tree. */
  renames(): { from: string; to: string }[] {
    const records = this.#records(['diff-index', '-M', '--diff-filter=R', '--name-status', '-z', this.#commit, '--']);
    return records.flatMap((from, index) => (index % 3 === 1 ? [{ from, to: records[index + 1] ?? '' }] : []));
  }

  /** @throws UserError if a partial clone lacks one */
  *contentsOf(blobs: readonly Blob[]): Generator<[Blob, Buffer]> {
    for (const batch of inBatches(blobs)) {
      const output = this.#git(['cat-file', '--batch'], this.top, batch.map(({ id }) => `${id}\n`).join(''));
      let at = 0;
      for (const blob of batch) {
        const start = output.indexOf('\n', at) + 1;
        const [, type, size] = output.toString('latin1', at, start).split(' ');
        if (type !== 'blob') throw new UserError(`this partial clone lacks the old ${blob.path}; clone with no filter`);
        at = start + Number(size) + 1;
        yield [blob, output.subarray(start, at - 1)];
      }
    }
  }

  #records(args: string[]): string[] {
    return this.#git(args, this.top).toString().split('\0').slice(0, -1);
  }

  #git(args: string[], cwd: string, input = ''): Buffer {
    return gitIn(cwd, this.#env, args, input);
  }
}

function inBatches(blobs: readonly Blob[]): Blob[][] {
  const batches: Blob[][] = [];
  let room = 0;
  for (const blob of blobs) {
    if (blob.size >= room) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(blob);
    room -= blob.size;
  }
  return batches;
}
