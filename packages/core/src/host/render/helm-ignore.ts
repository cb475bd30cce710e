// The files that Helm leaves out of a chart.
import { join } from 'node:path';
import { matcherOf, PATH_MATCH } from '../../delivery/argo/files/globs.js';
import { textAt } from '../disk.js';

/** `name` is a path in the chart. */
export type Ignores = (name: string, isFolder: boolean) => boolean;

/** @param more are rules besides those of its .helmignore */
export function ignoredIn(chart: string, more: readonly string[] = []): Ignores {
  const rules = [...textAt(join(chart, '.helmignore')).split('\n'), ...more].flatMap(ignoreRuleOf);
  return (name, isFolder) => rules.some((ignores) => ignores(name, isFolder));
}

/** A line of .helmignore. Unlike in git, one with "!" leaves out all that it does not match. */
function ignoreRuleOf(line: string): Ignores[] {
  const [, negation, pattern = '', slash] = /^(!?)(.*?)(\/?)$/s.exec(line.trim()) ?? [];
  if (pattern === '' || line.trim().startsWith('#')) return [];
  const matches = matcherOf(pattern.replace(/^\//, ''), PATH_MATCH);
  const fits = (name: string, isFolder: boolean): boolean =>
    (isFolder || !slash) && matches(pattern.includes('/') ? name : name.replace(/.*\//, ''));
  return [(name, isFolder) => fits(name, isFolder) === !negation];
}
