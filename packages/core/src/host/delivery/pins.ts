// The commit that a source is pinned to by a tag, a range of versions or an id.
import maxSatisfying from 'semver/ranges/max-satisfying.js';
import type { Address } from '../../delivery/tool.js';
import { orNothing } from '../../object/attempt.js';
import { UserError } from '../../object/user-error.js';
import { Revision } from '../base/revision.js';
import { gitIn } from '../git.js';
import type { Environment } from '../process-context.js';

const COMMIT = /^[\da-f]{7,64}$/i;
/** No branch can have most of these signs in its name. */
const RANGE = /[*~^<>=|,\s]|^v?\d+(?:\.\d+)?\.x$/i;
const VERSION = /(?:^|[-/@])v?\d+\.\d+\.\d+|^v\d+(?:\.\d+)?$/;

/**
 * Undefined if the name is a branch's.
 * @throws UserError if the repository lacks the commit
 */
export function pinnedRevision(
  { kind, text }: NonNullable<Address['revision']>,
  top: string,
  env: Environment,
): Revision | undefined {
  const listRefs = (): string[] => gitIn(top, env, ['for-each-ref', '--format=%(refname)']).toString().split('\n');
  const looksPinned = text.startsWith('refs/tags/') || [COMMIT, RANGE, VERSION].some((form) => form.test(text));
  // With no git to ask, the form of a name is all there is to go by.
  const refs = kind === 'name' && !looksPinned ? (orNothing(listRefs) ?? []) : listRefs();
  const tags = refs.flatMap((ref) => /^refs\/tags\/(.+)/.exec(ref)?.[1] ?? []);
  const name = text.replace(/^refs\/(?:heads|tags)\//, '');
  const isBranch = refs.some((ref) => /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(ref)?.[1] === name);
  if (kind === 'name' && !text.startsWith('refs/tags/') && (isBranch || text.startsWith('refs/'))) return undefined;
  if (kind === 'commit' || (kind === 'name' && COMMIT.test(text) && !tags.includes(name)))
    return new Revision(text, top, env);
  if (kind === 'name' && !looksPinned && !tags.includes(name)) return undefined;

  const isRange = kind === 'semver' || (kind === 'name' && RANGE.test(text));
  const tag = isRange ? maxSatisfying(tags, text.replaceAll(',', ' ')) : tags.find((one) => one === name);
  if (!tag) throw new UserError('the repository has no such tag; run "git fetch --tags"');
  return new Revision(`refs/tags/${tag}`, top, env);
}
