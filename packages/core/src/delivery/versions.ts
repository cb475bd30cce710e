// Ranges of versions, as Helm, Flux and Argo CD read them.
import maxSatisfying from 'semver/ranges/max-satisfying.js';

/** @param range is empty for the newest that is no prerelease */
export function newestOf(versions: readonly string[], range: string): string | undefined {
  return maxSatisfying(versions, range.replaceAll(',', ' ') || '*') ?? undefined;
}
