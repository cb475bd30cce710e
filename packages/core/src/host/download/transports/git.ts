// One commit of a git repository.
import { mkdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { chooseRef, isCommitId } from '../../../delivery/git-refs.js';
import { isWholeVersion, type RemoteRepository } from '../../../delivery/remote.js';
import { show } from '../../../object/show.js';
import { SUBMODULE_LIST, type Submodule, submodulesOf } from './git-submodules.js';
import { runProgram } from './program.js';
import { DownloadFailure, type Found, NotThere, type Transfer } from './transport.js';

/** With a scheme, or as scp writes it. Neither the user nor the host can pass for an option of ssh. */
const SERVER_URL = /^(?:(?:https?|ssh|git):\/\/(?:[^-/][^/]*@)?[\w[][^/@\s]*(?:\/|$)|\w[\w.-]*@\w[\w.-]*:).*$/i;
const NO_REPOSITORY = /^fatal: repository '.*' not found$/m;
const PROTOCOLS = 'http:https:ssh:git';
/** Git sets these for a hook, and they would lead into the user's own repository. */
const OF_REPOSITORY = [
  ...['WORK_TREE', 'INDEX_FILE', 'PREFIX', 'COMMON_DIR', 'NAMESPACE', 'SHALLOW_FILE', 'QUARANTINE_PATH'],
  ...['OBJECT_DIRECTORY', 'ALTERNATE_OBJECT_DIRECTORIES'],
];
/** An archive would leave out or rewrite files that a checkout has. */
const AS_COMMITTED = '* -export-ignore -export-subst -text -filter -ident -working-tree-encoding\n';
const LONG_ID_LENGTH = 64;

/** @throws DownloadFailure */
export async function findRepository(remote: RemoteRepository, transfer: Transfer): Promise<Found> {
  const { url, revision } = remote;
  if (url.includes('\0') || !(SERVER_URL.test(url) || (transfer.isMirrored && url.startsWith('file://'))))
    throw new DownloadFailure('it is no HTTP, SSH or git URL of a server');
  const git = new Git(url, transfer);
  const refs = revision?.kind === 'commit' ? new Map() : await transfer.once(`git ${url}`, () => git.listRefs());
  const ref = chooseRef(revision, [...refs.keys()]);
  const text = revision?.text ?? 'HEAD';
  if (ref === undefined && !(['commit', 'name'].includes(revision?.kind ?? '') && isCommitId(text))) {
    const what = { branch: 'branch', tag: 'tag', commit: 'commit', semver: 'tag that fits', name: 'revision' };
    throw new NotThere(`it has no ${what[revision?.kind ?? 'name']} ${show(text)}`);
  }
  const id = ref === undefined ? text.toLowerCase() : refs.get(ref);
  const version = ref?.replace(/^refs\/(?:heads|tags)\//, '') ?? id;
  const isNamedTag = ref === `refs/tags/${text.replace(/^refs\/tags\//, '')}`;
  return {
    version: ref === 'HEAD' ? '' : version,
    isPinned: ref === undefined || (isNamedTag && isWholeVersion(version)),
    exact: { kind: 'git', url, revision: { kind: 'commit', text: id } },
    fetch: () => git.archiveOf(id),
  };
}

class Git {
  readonly #folder: string;

  constructor(
    private readonly url: string,
    private readonly transfer: Transfer,
  ) {
    this.#folder = join(transfer.folder, 'repository');
  }

  /** The commit of each ref. */
  async listRefs(): Promise<Map<string, string>> {
    const listing = (await this.#run('ls-remote', '--', this.url)).toString();
    // An annotated tag is followed by the commit that it leads to.
    return new Map(
      Array.from(listing.matchAll(/^([\da-f]+)\t(.+?)(?:\^\{\})?$/gm), ([, id = '', ref = '']) => [ref, id]),
    );
  }

  async archiveOf(id: string): Promise<Uint8Array> {
    await this.#run(
      'init',
      '--bare',
      '--template=',
      `--object-format=${id.length === LONG_ID_LENGTH ? 'sha256' : 'sha1'}`,
    );
    mkdirSync(join(this.#folder, 'info'), { recursive: true });
    writeFileSync(join(this.#folder, 'info', 'attributes'), AS_COMMITTED);
    const fetch = ['fetch', '--no-tags', '--no-recurse-submodules'];
    // Not every server gives one commit alone, and none does by a short id.
    if (!(await this.#try(...fetch, '--depth=1', '--', this.url, id)).isFine)
      await this.#run(
        ...fetch,
        '--',
        this.url,
        '+refs/heads/*:refs/remotes/all/heads/*',
        '+refs/tags/*:refs/remotes/all/tags/*',
      );
    if (!(await this.#try('cat-file', '-e', `${id}^{commit}`)).isFine)
      throw new NotThere(`it has no commit ${show(id)}`);
    const { folder, name } = SUBMODULE_LIST;
    writeFileSync(join(this.transfer.folder, name), JSON.stringify(await this.#submodulesAt(id)));
    // The added file takes the prefix before it, and the commit's files take the last.
    return this.#run(
      'archive',
      '--format=tar.gz',
      `--prefix=${folder}`,
      `--add-file=${name}`,
      '--prefix=',
      `${id}^{commit}`,
    );
  }

  async #submodulesAt(id: string): Promise<Submodule[]> {
    const tree = await this.#run('ls-tree', '-r', '-z', id);
    const config = await this.#try('config', '--no-includes', `--blob=${id}:.gitmodules`, '--list', '-z');
    return submodulesOf(tree.toString(), config.stdout.toString());
  }

  async #run(...args: string[]): Promise<Buffer> {
    const { isFine, stdout, stderr } = await this.#try(...args);
    if (isFine) return stdout;
    const message = `git failed: ${causeIn(stderr)}`;
    // Many servers say so of a private repository too.
    throw NO_REPOSITORY.test(stderr) ? new NotThere(message, { isCertain: false }) : new DownloadFailure(message);
  }

  #try(...args: string[]): ReturnType<typeof runProgram> {
    const settings = {
      'core.hooksPath': devNull,
      'gc.auto': 0,
      'maintenance.auto': false,
      // One pack, whose growth is cheap to measure.
      'fetch.unpackLimit': 1,
      'http.lowSpeedLimit': 1,
      'http.lowSpeedTime': Math.ceil(this.transfer.limits.idleSeconds),
    };
    const env = {
      ...Object.fromEntries(OF_REPOSITORY.map((name) => [`GIT_${name}`, undefined])),
      GIT_DIR: this.#folder,
      GIT_ALLOW_PROTOCOL: this.url.startsWith('file://') ? 'file' : PROTOCOLS,
      GIT_TERMINAL_PROMPT: '0',
      GCM_INTERACTIVE: 'never',
      LC_ALL: 'C',
    };
    const flags = Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${value}`]);
    return runProgram('git', [...flags, ...args], this.transfer, { env });
  }
}

/** Without what the server said in its own words, and what differs from one attempt to the next. */
function causeIn(stderr: string): string {
  const lines = stderr
    .split(/[\r\n]+/)
    .filter((line) => !/^(?:remote:|hint:|warning:|Please make sure|and the repository exists|$)/i.test(line));
  return [...new Set(lines.map((line) => line.replace(/^(?:fatal|error): /, '')))]
    .slice(0, 3)
    .join('; ')
    .replace(/ after \d+ ms/g, '')
    .replace(
      /could not read \w+ for ('[^']*'): terminal prompts disabled/,
      '$1 asks for credentials, and git has none for it',
    );
}
