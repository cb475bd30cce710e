// One glob of a config or a source.
import picomatch from 'picomatch';

const LEADING_PARENTS = /^(?:\.\.\/)+/;
const MAX_CHOICES = 6;
/** Where a match may have to be tried in several ways: `**`, a further `*` in one name, a group, or braces. */
const CHOICE = /\*\*+|(?<=\*[^/*]+)\*|[({]/g;
/** As picomatch reads them, `*(a)`, `+(a)`, `(a)+` and `[a]+` all repeat, and so does `+` inside a group. */
const REPETITION = /[*+]\(|[)\]}]\+/;

/** A glob becomes a regular expression, whose time on a path that it does not match multiplies with each choice. */
export function globProblem(pattern: string): string | undefined {
  if (pattern.startsWith('!')) return 'a pattern cannot be negated; list the paths that it should cover';
  if (/^(?:\.\/)?\/+$/.test(pattern)) return 'the pattern has only slashes; write "." for the whole folder';
  const unescaped = pattern.replace(/\\./gs, '_');
  const [opening, closing] = [unescaped.indexOf('('), unescaped.lastIndexOf(')')];
  const grouped = opening >= 0 && closing > opening ? unescaped.slice(opening, closing) : '';
  if (REPETITION.test(unescaped) || grouped.includes('+'))
    return 'a pattern cannot repeat a group; use "*", or "\\+" for a plus sign';
  if ((unescaped.match(CHOICE)?.length ?? 0) <= MAX_CHOICES) return undefined;
  return `the pattern has more than the limit of ${MAX_CHOICES} of "**", "{", "(" and further "*" in one name; split it`;
}

export function matcherOf(written: string): (path: string) => boolean {
  // A last "**" would match the folder itself, and so make one set of all that is in it.
  const pattern = written.replace(/^\.?\/+(?=.)|(?<=.)\/+$/g, '').replace(/\/\*\*$/, '/*');
  if (pattern === '.') return (path) => path !== '..' && !LEADING_PARENTS.test(path);
  const matches = picomatch(pattern, { dot: true, nonegate: true, windows: false });
  // "**" means anywhere, but a glob never matches "..", which a path outside the config's folder starts with.
  return (path) => matches(pattern.startsWith('**') ? path.replace(LEADING_PARENTS, '') : path);
}
