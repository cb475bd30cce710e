// A line of .sourceignore. Flux reads it as go-git does, which is not as git does: `/**` and `a/**.yaml` match nothing.
import { compileGlob } from '../../manifest/envsubst/glob.js';

const ANY_FOLDERS = '**';

/** Takes the names of a path, from the folder of the pattern. What is in a folder that matches, matches too. */
export type PathMatcher = (names: readonly string[], isFolder: boolean) => boolean;

/** @param line has no "!" */
export function compileIgnorePattern(line: string): PathMatcher {
  const trimmed = line.endsWith('\\ ') ? line : line.replace(/ +$/, '');
  const wantsFolder = trimmed.endsWith('/');
  const pattern = wantsFolder ? trimmed.slice(0, -1) : trimmed;
  const parts = pattern.split('/');
  const isAnchored = parts.length > 1;
  if (isAnchored && parts.some((part) => part !== ANY_FOLDERS && part.includes(ANY_FOLDERS))) return () => false;
  const steps = parts.flatMap((part, index) =>
    isAnchored && (part === '' || part === ANY_FOLDERS)
      ? []
      : { glob: compileGlob(part), maySkip: !isAnchored || parts[index - 1] === ANY_FOLDERS },
  );
  return (names, isFolder) => {
    let next = 0;
    for (const { glob, maySkip } of steps) {
      const candidates = names.slice(next, maySkip ? undefined : next + 1);
      const found = candidates.findIndex((name) => glob(Buffer.from(name)));
      if (found < 0) return false;
      next += found + 1;
    }
    return steps.length > 0 && (!wantsFolder || isFolder || next < names.length);
  };
}
