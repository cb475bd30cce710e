// The URLs of a repository's remotes, read without git, which may be missing, or may distrust a checkout of another user.

import { join, resolve } from 'node:path';
import { textAt } from '../disk.js';

const REMOTE_SECTION = /^[ \t]*\[remote\b[^\]]*\]([\s\S]*?)(?=^[ \t]*\[|$(?![\s\S]))/gim;
const URL_LINE = /^[ \t]*(?:push)?url[ \t]*=[ \t]*"?([^\s"]+)/gim;

export function remotesOf(top: string): string[] {
  // In a work tree or a submodule, `.git` is a file that names the real folder.
  const own = resolve(top, /^gitdir: (.+)/.exec(textAt(join(top, '.git')))?.[1] ?? '.git');
  const config = textAt(join(resolve(own, textAt(join(own, 'commondir')).trim()), 'config'));
  return [...config.matchAll(REMOTE_SECTION)].flatMap(([, section = '']) =>
    [...section.matchAll(URL_LINE)].map(([, url = '']) => url),
  );
}
