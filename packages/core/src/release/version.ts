import { show } from '../object/show.js';
import { UserError } from '../object/user-error.js';

export const OLDEST_MINOR = 29;
export const NEWEST_MINOR = 37;
export const DEFAULT_KUBERNETES_VERSION: string = versionNamed(NEWEST_MINOR);

/** Takes `1.34`, and what clusters report, such as `v1.34.3-eks-1`. Gives `1.34`. */
export function parseKubernetesVersion(text: string): string {
  const minor = Number(/^v?1\.(\d+)(?:\.\d+(?:[-+][\w.+-]*)?)?$/.exec(text)?.[1]);
  if (minor >= OLDEST_MINOR && minor <= NEWEST_MINOR) return versionNamed(minor);
  throw new UserError(
    `Kubernetes ${show(text)} is not supported; choose one from ${versionNamed(OLDEST_MINOR)} to ${DEFAULT_KUBERNETES_VERSION}`,
  );
}

export function versionNamed(minor: number): string {
  return `1.${minor}`;
}

/** The newest, if the text is no version. */
export function minorOf(version: string): number {
  return Number(/^v?1\.(\d+)/.exec(version)?.[1] ?? NEWEST_MINOR);
}
