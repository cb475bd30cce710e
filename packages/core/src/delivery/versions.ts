// Ranges of versions, as Helm, Flux and Argo CD read them.
import rsort from 'semver/functions/rsort.js';
import valid from 'semver/functions/valid.js';
import maxSatisfying from 'semver/ranges/max-satisfying.js';

/** @param range is empty for the newest that is no prerelease */
export function newestOf(versions: readonly string[], range: string): string | undefined {
  return maxSatisfying(versions, range.replaceAll(',', ' ') || '*') ?? undefined;
}

export function newestFirst(versions: readonly string[]): string[] {
  return rsort(versions.filter((one) => valid(one)));
}

/** Whether a range names one whole version. */
export function isOneVersion(range: string): boolean {
  return /^\s*=?\s*v?\d+\.\d+\.\d+(?:-[\w.-]+)?(?:\+[\w.-]+)?\s*$/.test(range);
}
