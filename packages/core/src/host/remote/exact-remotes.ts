// The remotes of a sync, which applies only what the manifests name. A working tree that stands for a branch is not
// that, and neither is an unpacked chart that stands for any version.
import { isUrl } from '../../delivery/addresses.js';
import { isCommitId } from '../../delivery/git-refs.js';
import { isWholeVersion, type Obtained, type Remote } from '../../delivery/remote.js';
import { type RemoteOptions, Remotes } from './remotes.js';
import { routeOf } from './routes.js';

const PASSED_OVER = 'a sync takes from a folder under mirrors only the very version that is named';

export type RemoteSource = Pick<Remotes, 'open' | 'has'>;

export class ExactRemotes implements RemoteSource {
  readonly #all: Remotes;
  readonly #servers: Remotes;

  constructor(
    private readonly options: RemoteOptions,
    scratch: string,
  ) {
    this.#all = new Remotes(options, scratch);
    this.#servers = new Remotes(
      { ...options, mirrors: new Map([...options.mirrors].filter(([, to]) => isUrl(to))) },
      scratch,
    );
  }

  async open(remote: Remote): Promise<Obtained> {
    const obtained = (await this.#fromFolder(remote)) ?? (await this.#servers.open(remote));
    const { lack } = obtained;
    return lack && this.#folderOf(remote) ? { lack: { ...lack, reason: `${lack.reason}; ${PASSED_OVER}` } } : obtained;
  }

  async has(remote: Remote): Promise<boolean> {
    return (await this.#fromFolder(remote)) !== undefined || this.#servers.has(remote);
  }

  #folderOf(remote: Remote): string | undefined {
    const route = routeOf(remote, this.options.mirrors);
    return typeof route === 'string' ? route : undefined;
  }

  async #fromFolder(remote: Remote): Promise<Obtained | undefined> {
    const mirror = this.#folderOf(remote);
    if (mirror === undefined) return undefined;
    const obtained = await this.#all.open(remote);
    return isExact(remote, mirror, obtained) ? obtained : undefined;
  }
}

function isExact(remote: Remote, mirror: string, { tree, path }: Obtained): boolean {
  const isFixed = (name: string): boolean => isWholeVersion(name) || isCommitId(name);
  if (!tree || remote.kind === 'artifact') return false;
  if (remote.kind === 'git') return tree.pin !== undefined && isFixed(tree.pin.name);
  if (remote.kind === 'chart')
    return (
      path.replace(`${remote.name}-v`, `${remote.name}-`) === `${remote.name}-${remote.version.replace(/^v/, '')}.tgz`
    );
  return remote.url.split('/').some((name) => isFixed(name) && mirror.split('/').includes(name));
}
