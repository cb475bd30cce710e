// From a file as the user spelt it to its path in the repository, which is what CI systems go by.

import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { orNothing } from '../object/attempt.js';
import { getOrCreate } from '../object/maps.js';
import type { LocateFile, RepositoryLocation } from '../report/diagnostics.js';
import { STDIN_NAME } from './paths.js';
import type { ProcessContext } from './process-context.js';
import { repositoryOf } from './repository.js';

/** The variables by which CI names the checkout, which has no `.git` if the job's image has no git. */
const CHECKOUT_VARIABLES = ['GITHUB_WORKSPACE', 'CI_PROJECT_DIR'];

/** Finds the repository without git, which may be missing, or may distrust a checkout that another user owns. */
export function fileLocator({ cwd, env }: ProcessContext): LocateFile {
  const workingFolder = realPathOf(cwd);
  const ownRepository = repositoryOf(workingFolder);
  const checkouts = CHECKOUT_VARIABLES.flatMap((name) => (env[name] ? realPathOf(env[name]) : []));
  const located = new Map<string, RepositoryLocation>();

  function locate(file: string): RepositoryLocation {
    const given = resolve(cwd, file);
    if (file === STDIN_NAME || isPipe(given)) return {};
    const real = realPathOf(given);
    // A link's lines are in its target, but a target outside the repository is best known by the link.
    const spellings = [real, join(realPathOf(dirname(given)), basename(given)), resolve(workingFolder, file)];
    for (const root of [ownRepository, repositoryOf(real), ...checkouts, workingFolder]) {
      const path = root && spellings.map((spelling) => pathFrom(root, spelling)).find(Boolean);
      if (path) return { path };
    }
    return { url: pathToFileURL(real).href };
  }

  return (file) => getOrCreate(located, file, () => locate(file));
}

function pathFrom(root: string, location: string): string | undefined {
  const path = relative(root, location);
  const parts = path.split(sep);
  return parts[0] === '..' || isAbsolute(path) ? undefined : parts.join('/') || '.';
}

/** Works also for what is not on disk, such as a template of a packed chart. */
function realPathOf(location: string): string {
  const real = orNothing(() => realpathSync.native(location));
  return real ?? (dirname(location) === location ? location : join(realPathOf(dirname(location)), basename(location)));
}

function isPipe(location: string): boolean {
  const stats = orNothing(() => statSync(location));
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}
