import { show } from '../object/show.js';
import { UserError } from '../object/user-error.js';

export const OLDEST_MINOR = 29;
export const NEWEST_MINOR = 37;
export const DEFAULT_KUBERNETES_VERSION: string = versionNamed(NEWEST_MINOR);

/** Takes `1.34`, and what clusters report, such as `v1.34.3-eks-1`. Gives `1.34`. It may be newer than any that is known. */
export function parseKubernetesVersion(text: string): string {
  const minor = Number(/^v?1\.(\d\d)(?:\.\d+(?:[-+][\w.+-]*)?)?$/.exec(text)?.[1]);
  if (minor >= OLDEST_MINOR) return versionNamed(minor);
  throw new UserError(
    `Kubernetes ${show(text)} is not supported; choose one from ${versionNamed(OLDEST_MINOR)} to ${DEFAULT_KUBERNETES_VERSION}`,
  );
}

/** Takes versions with commas between them. Gives each once, the oldest first. */
export function parseKubernetesVersions(text: string): string[] {
  return oldestFirst(text.split(',').map((one) => parseKubernetesVersion(one.trim())));
}

/** Each once. */
export function oldestFirst(versions: readonly string[]): string[] {
  return [...new Set(versions)].sort((a, b) => minorOf(a) - minorOf(b));
}

export function versionNamed(minor: number): string {
  return `1.${minor}`;
}

/** The newest, if the text is no version. */
export function minorOf(version: string): number {
  return Number(/^v?1\.(\d+)/.exec(version)?.[1] ?? NEWEST_MINOR);
}

/** The known version whose rules stand in for this one's, which is itself if it is known. */
export function nearestVersion(version: string): string {
  return versionNamed(Math.min(Math.max(minorOf(version), OLDEST_MINOR), NEWEST_MINOR));
}

export function isKnownVersion(version: string): boolean {
  return nearestVersion(version) === version;
}
