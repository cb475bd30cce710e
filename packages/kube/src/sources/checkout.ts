// Fetches one commit, and writes its files to a folder, within limits of time and size.
import { mkdirSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { show } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import type { GitCredentials } from './credentials.js';
import { Git, GitError, type GitLimits } from './git.js';
import type { Remote } from './remote.js';

const WANTED = 'refs/keelguard/wanted';
const EVERY_BRANCH_AND_TAG = ['refs/heads/*:refs/keelguard/heads/*', 'refs/tags/*:refs/keelguard/tags/*'];
const MAY_BE_A_COMMIT = /^[0-9a-f]{7,64}$/i;
const SIZE_POLL_MS = 50;
/** An empty file or folder takes room too. */
const BYTES_PER_ENTRY = 4096;
/** Git can write a longer path than the system lets us read or remove. */
const MAX_PATH_BYTES = 2048;
/** These outrank the repository's .gitattributes, so each file is written as it was committed. */
const NO_CONVERSION = '* -text -eol -ident -filter -working-tree-encoding\n';

export interface Checkout {
  commit: string;
  /** A real path, with no .git in it. */
  root: string;
  /** The real paths of the submodules, which are not fetched. */
  submodules: string[];
}

export interface CheckoutOptions extends GitLimits {
  /** An empty folder, which the caller removes. */
  folder: string;
  credentials: GitCredentials;
  signal: AbortSignal;
}

/** @throws UserError */
export async function checkOut({ url, ref }: Remote, options: CheckoutOptions): Promise<Checkout> {
  const { folder, timeLimitMs, sizeLimitBytes } = options;
  const ended = new AbortController();
  const git = new Git({ ...options, url, signal: AbortSignal.any([options.signal, ended.signal]) });
  const assertFits = (bytes: number): void => {
    if (bytes > sizeLimitBytes)
      ended.abort(new UserError(`the repository is larger than the limit of ${sizeLimitBytes / 2 ** 20} MiB`));
  };
  const measure = (): void => assertFits(sizeOf(git.repository));
  const timers = [
    setTimeout(
      () => ended.abort(new UserError(`the fetch took longer than the limit of ${timeLimitMs / 1000} s`)),
      timeLimitMs,
    ),
    setInterval(measure, SIZE_POLL_MS),
  ];
  try {
    const commit = await resolve(git, await fetchInItsFormat(git, url.href, ref), ref);
    measure();
    const submodules = await inspectTree(git, commit, assertFits);
    const root = join(realpathSync.native(folder), 'files');
    await writeFiles(git, commit, root);
    return { commit, root, submodules: submodules.map((path) => join(root, path)) };
  } finally {
    for (const timer of timers) clearTimeout(timer);
  }
}

async function fetchInItsFormat(git: Git, url: string, ref: string, format = 'sha1'): Promise<string> {
  await git.run(['init', '--quiet', '--bare', '--template=', `--object-format=${format}`]);
  try {
    return await fetchRef(git, url, ref);
  } catch (error) {
    if (format !== 'sha1' || !(error instanceof GitError) || !/mismatched algorithms|object format/.test(error.message))
      throw error;
    rmSync(git.repository, { recursive: true });
    return fetchInItsFormat(git, url, ref, 'sha256');
  }
}

/** Gives the name under which git now knows the ref. */
async function fetchRef(git: Git, url: string, ref: string): Promise<string> {
  const fetch = (flags: string[], refspecs: string[]): Promise<void> =>
    git.run(['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', ...flags, '--', url, ...refspecs]);
  try {
    await fetch(['--depth=1'], [`${ref}:${WANTED}`]);
    return WANTED;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // No server gives a commit by its short name, and some give none by its full one.
    if (MAY_BE_A_COMMIT.test(ref) && /remote ref|not our ref|unadvertised|shallow/.test(error.message)) {
      await fetch([], EVERY_BRANCH_AND_TAG);
      return ref;
    }
    // A plain file server cannot leave out the history.
    if (!error.message.includes('shallow')) throw error;
    await fetch([], [`${ref}:${WANTED}`]);
    return WANTED;
  }
}

async function resolve(git: Git, name: string, ref: string): Promise<string> {
  let commit = '';
  try {
    await git.run(['rev-parse', '--verify', `${name}^{commit}`], (chunk) => {
      commit += chunk;
    });
  } catch (error) {
    throw error instanceof GitError ? new UserError(`${show(ref)} names no single commit of the repository`) : error;
  }
  return commit.trim();
}

/** Adds up the files before any is written, since a few objects can stand for any number of them. Gives the submodules. */
async function inspectTree(git: Git, commit: string, assertFits: (bytes: number) => void): Promise<string[]> {
  const submodules: string[] = [];
  const paths = new Set<string>();
  let [partial, bytes] = ['', 0];
  await git.run(['ls-tree', '-r', '-t', '-l', '-z', commit], (chunk) => {
    const entries = (partial + chunk).split('\0');
    partial = entries.pop() ?? '';
    for (const entry of entries) {
      const [, type, size, path = ''] = /^\d+ (\w+) \w+ +(\S+)\t(.*)$/s.exec(entry) ?? [];
      if (Buffer.byteLength(path) > MAX_PATH_BYTES)
        throw new UserError(`the path ${show(path)} is longer than the limit of ${MAX_PATH_BYTES} bytes`);
      if (paths.has(path)) throw new UserError(`the commit is damaged: it has ${show(path)} twice`);
      paths.add(path);
      if (type === 'commit') submodules.push(path);
      bytes += Math.max(Number(size) || 0, BYTES_PER_ENTRY);
    }
    assertFits(bytes + partial.length);
  });
  return submodules;
}

async function writeFiles(git: Git, commit: string, root: string): Promise<void> {
  for (const folder of [root, join(git.repository, 'info')]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(git.repository, 'info', 'attributes'), NO_CONVERSION);
  await git.run([`--work-tree=${root}`, 'read-tree', '--reset', '-u', '--no-recurse-submodules', commit]);
}

function sizeOf(folder: string): number {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    const sizes = names.map((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0);
    return sizes.reduce((sum, size) => sum + Math.max(size, BYTES_PER_ENTRY), 0);
  } catch {
    // Git is still making the folder, or has moved a part of it.
    return 0;
  }
}
