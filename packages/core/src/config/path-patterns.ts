import picomatch from 'picomatch';

const LEADING_PARENTS = /^(?:\.\.\/)+/;

/** Globs over paths that use "/". A pattern that matches a folder covers all that is in it. */
export class PathPatterns {
  readonly #matchers: ((path: string) => boolean)[];

  constructor(patterns: readonly string[]) {
    this.#matchers = patterns.map(compile);
  }

  covers(path: string): boolean {
    return this.matchOf(path) !== undefined;
  }

  /** The path, or the folder above it, that a pattern matches. Between patterns, the deeper match wins. */
  matchOf(path: string): string | undefined {
    if (this.#matchers.length === 0) return undefined;
    const outermostFirst = path.split('/').map((_, index, names) => names.slice(0, index + 1).join('/'));
    const depth = Math.max(...this.#matchers.map((matches) => outermostFirst.findIndex((prefix) => matches(prefix))));
    return outermostFirst[depth];
  }
}

function compile(written: string): (path: string) => boolean {
  // A last "**" would match the folder itself, and so make one set of all that is in it.
  const pattern = written.replace(/^\.?\/+(?=.)|(?<=.)\/+$/g, '').replace(/\/\*\*$/, '/*');
  if (pattern === '.') return (path) => path !== '..' && !LEADING_PARENTS.test(path);
  const matches = picomatch(pattern, { dot: true, nonegate: true, windows: false });
  // "**" means anywhere, but a glob never matches "..", which a path outside the config's folder starts with.
  return (path) => matches(pattern.startsWith('**') ? path.replace(LEADING_PARENTS, '') : path);
}
