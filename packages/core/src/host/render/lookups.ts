// Under Flux, a chart's `lookup` sees the cluster's objects. Here it finds nothing, which may be why a render fails.
import { type Action, bodiesIn, type FailedAction } from './failed-actions.js';

const LOOKUP = /(?:^|[\s(=])lookup\s+["$.(]/;
const VARIABLE = /\$\w+/g;
const ASSIGNED = /^(?:(?:else|if|with|range)\s+)*(\$\w+(?:\s*,\s*\$\w+)?)\s*:?=/;
const INCLUDED = /\b(?:include|template)\s+"([^"]+)"/g;
/** These change a map in place, under whatever name it is read later. */
const MUTATES = /(?:^|[\s(=])(?:set|merge\w*|mustMerge\w*)\s/;

/**
 * Whether what a lookup finds reaches the action, or decides whether it runs.
 * @param texts are those of the chart's files
 */
export function mayFailByLookup(failed: readonly FailedAction[], texts: readonly string[]): boolean {
  const helpers = new Set(
    texts
      .filter((text) => LOOKUP.test(text))
      .flatMap(bodiesIn)
      .flatMap(({ name, actions }) => (name && actions.some(({ text }) => LOOKUP.test(text)) ? name : [])),
  );
  return failed.some((action) => {
    const variables = new Set<string>();
    const dependsOnLookup = ({ text, conditions }: Action): boolean =>
      [text, ...conditions].some(
        (part) =>
          LOOKUP.test(part) ||
          part.match(VARIABLE)?.some((name) => variables.has(name)) ||
          [...part.matchAll(INCLUDED)].some(([, name = '']) => helpers.has(name)),
      );
    for (const earlier of action.earlier) {
      if (!dependsOnLookup(earlier)) continue;
      if (MUTATES.test(earlier.text)) return true;
      for (const name of ASSIGNED.exec(earlier.text)?.[1]?.match(VARIABLE) ?? []) variables.add(name);
    }
    return dependsOnLookup(action);
  });
}
