// What is only in a working tree, and so never reaches Flux or Argo CD.
import { dirname } from 'node:path';
import { orNothing } from '../object/attempt.js';
import { gitIn, LIST_IGNORED } from './git.js';
import type { Environment } from './process-context.js';

/** The files and folders that git ignores and does not track. Undefined if git cannot tell, or `top` is not that of a repository. */
export function ignoredIn(top: string, env: Environment): Set<string> | undefined {
  const confined = { ...env, GIT_CEILING_DIRECTORIES: dirname(top) };
  const output = orNothing(() => gitIn(top, confined, ['-c', 'core.fsmonitor=', ...LIST_IGNORED]).toString());
  return output === undefined ? undefined : new Set(output.split(/\/?\0/).slice(0, -1));
}
