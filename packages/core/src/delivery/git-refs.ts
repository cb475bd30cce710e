// Which of a git repository's refs a revision means.
import type { GitRevision } from './remote.js';
import { newestOf } from './versions.js';

/** No branch can have most of these signs in its name. */
const RANGE = /[*~^<>=|,\s]|^v?\d+(?:\.\d+)?\.x$/i;

export function isCommitId(text: string): boolean {
  return /^[\da-f]{7,64}$/i.test(text);
}

export function isTagRange(text: string): boolean {
  return RANGE.test(text);
}

/** Undefined if none fits, or if it is a commit. */
export function chooseRef(revision: GitRevision | undefined, refs: readonly string[]): string | undefined {
  const { kind, text } = revision ?? { kind: 'name', text: 'HEAD' };
  const [branch, tag] = [`refs/heads/${text}`, `refs/tags/${text}`];
  const exact = { branch: [branch], tag: [tag], name: [text, tag, branch], commit: [], semver: [] }[kind];
  const ref = exact.find((one) => refs.includes(one));
  if (ref !== undefined || !(kind === 'semver' || (kind === 'name' && isTagRange(text)))) return ref;
  const newest = newestOf(
    refs.flatMap((one) => /^refs\/tags\/(.+)/.exec(one)?.[1] ?? []),
    text,
    { isWholeOnly: kind === 'semver' },
  );
  return newest && `refs/tags/${newest}`;
}
