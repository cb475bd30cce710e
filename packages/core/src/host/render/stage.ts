// A scratch folder of copies, for a render that must not see the files just as they are on disk.

import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import type { Tree } from '../../delivery/tree.js';
import { isInside, wayFrom } from '../paths.js';
import { writingScratch } from '../scratch.js';

/** The location of a file to copy, what to write, a link to a folder, or a folder. */
export type Staged = { copyOf: string } | { content: string | Uint8Array } | { linkTo: string } | { isFolder: true };

/** A path may have blanks, so the words after it are taken along. */
const PATH_END = /^(?:[/\\][^\n'"`:,;]*)?/;

/**
 * @param entries go by their paths in the new folder, and so do the targets of links
 * @throws UserError
 */
export function stage(scratch: string, entries: ReadonlyMap<string, Staged>): string {
  return writingScratch(() => {
    const top = mkdtempSync(join(scratch, 'stage-'));
    const links = [...entries].flatMap(([path, entry]) => ('linkTo' in entry ? { path, ...entry } : []));
    // The shortest first, since another link may lie behind it.
    for (const { path, linkTo } of links.sort((a, b) => a.path.length - b.path.length)) {
      const [link, target] = [join(top, path), join(top, linkTo)];
      for (const folder of [target, dirname(link)]) mkdirSync(folder, { recursive: true });
      if (!existsSync(link)) symlinkSync(target, link, 'dir');
    }
    const folders = new Set<string>();
    for (const [path, entry] of entries) {
      const location = join(top, path);
      const folder = 'isFolder' in entry ? location : dirname(location);
      if (folders.size < folders.add(folder).size) mkdirSync(folder, { recursive: true });
      if ('copyOf' in entry) copyFileSync(entry.copyOf, location);
      else if ('content' in entry) writeFileSync(location, entry.content);
    }
    return top;
  });
}

/** Lends `work` such a folder. */
export async function withStage<Result>(
  scratch: string,
  entries: ReadonlyMap<string, Staged>,
  work: (top: string) => Promise<Result>,
): Promise<Result> {
  const top = stage(scratch, entries);
  try {
    return await work(top);
  } finally {
    rmSync(top, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Gives each path under `top` in the text the name that the user knows it by. */
export function renamed(text: string, top: string, nameOf: (path: string) => string): string {
  if (dirname(top) === top) return text;
  const [first = '', ...rest] = text.split(top);
  const named = rest.map((part) => part.replace(PATH_END, (path) => nameOf(path.split(sep).filter(Boolean).join('/'))));
  return first + named.join('');
}

/** Undefined if it lies outside the tree. */
export function pathInTree({ top }: Tree, location: string): string | undefined {
  return isInside(location, top) ? wayFrom(top, location) : undefined;
}
