// What a repository has, but its working tree lacks: submodules that are not checked out, and all outside a sparse checkout.

import { join } from 'node:path';
import { isWithin, type Unfetched } from '../delivery/tree.js';
import { orNothing } from '../object/attempt.js';
import { show } from '../object/show.js';
import { entriesOf, lookAt, textAt } from './disk.js';
import { gitIn } from './git.js';
import type { Environment } from './process-context.js';

const SUBMODULE_PATH = /^[ \t]*path[ \t]*=[ \t]*"?(.+?)\/?"?[ \t]*$/gim;
const SKIPPED_ENTRY = /(?:^|\0)S /;

/** @param listing is the text of a .gitmodules */
export function submodulesIn(listing: string): string[] {
  return Array.from(listing.matchAll(SUBMODULE_PATH), ([, path = '']) => path);
}

export class Checkout {
  #submodules: string[] | undefined;
  #isSparse: boolean | undefined;

  constructor(
    private readonly top: string,
    private readonly env: Environment | undefined,
  ) {}

  unfetched(path: string): Unfetched | undefined {
    const submodule = this.#emptySubmodules().find((folder) => isWithin(path, folder));
    if (submodule !== undefined) {
      const reason = `the submodule ${show(submodule)} is not checked out; run "git submodule update --init"`;
      return { reason, submodule };
    }
    if (lookAt(join(this.top, path)) || !this.#isSkipped(path)) return undefined;
    return { reason: `${show(path)} is outside the sparse checkout; add its folder with "git sparse-checkout add"` };
  }

  #emptySubmodules(): string[] {
    const isEmpty = (location: string): boolean =>
      !lookAt(location) || entriesOf(location).every(({ name }) => name === '.git');
    const listed = (): string => textAt(join(this.top, '.gitmodules'));
    this.#submodules ??= submodulesIn(listed()).filter((path) => isEmpty(join(this.top, path)));
    return this.#submodules;
  }

  /** The index still lists what a sparse checkout leaves out, so a misspelt path stays an error. */
  #isSkipped(path: string): boolean {
    const { top, env } = this;
    if (!env) return false;
    const git = (...args: string[]): string => orNothing(() => gitIn(top, env, args).toString()) ?? '';
    this.#isSparse ??=
      lookAt(join(this.top, '.git')) !== undefined && git('config', '--bool', 'core.sparseCheckout').trim() === 'true';
    return this.#isSparse && SKIPPED_ENTRY.test(git('--literal-pathspecs', 'ls-files', '-t', '-z', '--', path));
  }
}
