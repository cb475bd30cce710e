// Runs git's plumbing, which runs no hook and writes nothing.
import { spawnSync } from 'node:child_process';
import { UserError } from '../object/user-error.js';
import type { Environment } from './process-context.js';
import { describeSystemError } from './system-error.js';

/** Git sets these for a hook, relative to the hook's working folder, so they are not passed on. */
const LOCATION_SETTING = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX)$/;

export const LIST_IGNORED = ['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z'];

/** @throws UserError */
export function gitIn(cwd: string, given: Environment, args: string[], input = ''): Buffer {
  const kept = Object.entries(given).filter(([name]) => !LOCATION_SETTING.test(name));
  const env = { ...Object.fromEntries(kept), GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };
  const { error, status, stdout, stderr } = spawnSync('git', args, { cwd, env, input, maxBuffer: Infinity });
  if (status === 0) return stdout;
  if (status === null && error) throw new UserError(`cannot run git: ${describeSystemError(error)}`);
  const reason = stderr.toString().replace(/^fatal: /, '');
  throw new UserError(`git failed: ${reason.replace(/\s+/g, ' ').trim()}`);
}
