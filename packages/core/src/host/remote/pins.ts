// The commit that a source is pinned to by a tag, a range of versions or an id.
import { isCommitId, isTagRange } from '../../delivery/git-refs.js';
import type { GitRevision } from '../../delivery/remote.js';
import { newestOf } from '../../delivery/versions.js';
import { orNothing } from '../../object/attempt.js';
import { UserError } from '../../object/user-error.js';
import { Revision } from '../base/revision.js';
import { gitIn } from '../git.js';
import type { Environment } from '../process-context.js';

const VERSION = /(?:^|[-/@])v?\d+\.\d+\.\d+|^v\d+(?:\.\d+)?$/;

/**
 * Undefined if the name is a branch's.
 * @throws UserError if the repository lacks the commit
 */
export function pinnedRevision({ kind, text }: GitRevision, top: string, env: Environment): Revision | undefined {
  const listRefs = (): string[] => gitIn(top, env, ['for-each-ref', '--format=%(refname)']).toString().split('\n');
  const looksPinned = text.startsWith('refs/tags/') || isCommitId(text) || isTagRange(text) || VERSION.test(text);
  // With no git to ask, the form of a name is all there is to go by.
  const refs = kind === 'name' && !looksPinned ? (orNothing(listRefs) ?? []) : listRefs();
  const tags = refs.flatMap((ref) => /^refs\/tags\/(.+)/.exec(ref)?.[1] ?? []);
  const name = text.replace(/^refs\/(?:heads|tags)\//, '');
  const isBranch = refs.some((ref) => /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref)?.[1] === name);
  if (kind === 'name' && !text.startsWith('refs/tags/') && (isBranch || text.startsWith('refs/'))) return undefined;
  if (kind === 'commit' || (kind === 'name' && isCommitId(text) && !tags.includes(name)))
    return new Revision(text, top, env);
  if (kind === 'name' && !looksPinned && !tags.includes(name)) return undefined;

  const isRange = kind === 'semver' || (kind === 'name' && isTagRange(text));
  const tag = isRange ? newestOf(tags, text, { isWholeOnly: kind === 'semver' }) : tags.find((one) => one === name);
  if (!tag) throw new UserError('the repository has no such tag; run "git fetch --tags"');
  return new Revision(`refs/tags/${tag}`, top, env);
}
