import { matcherOf } from './glob.js';

/** Globs over paths that use "/". A pattern that matches a folder covers all that is in it. */
export class PathPatterns {
  readonly #matchers: ((path: string) => boolean)[];

  constructor(patterns: readonly string[]) {
    this.#matchers = patterns.map((pattern) => matcherOf(pattern));
  }

  covers(path: string): boolean {
    return this.matchOf(path) !== undefined;
  }

  /** The path, or the folder above it, that a pattern matches. Between patterns, the deeper match wins. */
  matchOf(path: string): string | undefined {
    if (this.#matchers.length === 0) return undefined;
    const outermostFirst = path.split('/').map((_, index, names) => names.slice(0, index + 1).join('/'));
    const depths = this.#matchers.map((matches) => outermostFirst.findIndex((prefix) => matches(prefix)));
    const depth = depths.reduce((deepest, next) => Math.max(deepest, next));
    return outermostFirst[depth];
  }
}

/** The config's `sets`. Among them, "." takes all that no other does. */
export class SetPatterns extends PathPatterns {
  readonly #rest: string | undefined;

  constructor(patterns: readonly string[]) {
    const others = patterns.filter((pattern) => !/^\.\/?$/.test(pattern));
    super(others);
    this.#rest = others.length < patterns.length ? '.' : undefined;
  }

  override matchOf(path: string): string | undefined {
    return super.matchOf(path) ?? this.#rest;
  }
}
