// Finds the top of a git repository, without running git.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The folder itself, and each above it up to the top of its repository. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder || isRepository(folder) ? [folder] : [folder, ...foldersUpFrom(parent)];
}

export function repositoryOf(folder: string): string | undefined {
  return foldersUpFrom(folder).find(isRepository);
}

/** In a work tree or a submodule, `.git` is a file. */
function isRepository(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}
