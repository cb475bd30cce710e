import { show } from '../object/show.js';
import { UserError } from '../object/user-error.js';

const OLDEST_MINOR = 29;
export const NEWEST_MINOR = 34;
export const DEFAULT_KUBERNETES_VERSION = `1.${NEWEST_MINOR}`;

/** Takes `1.34`, and what clusters report, such as `v1.34.3-eks-1`. Gives `1.34`. */
export function parseKubernetesVersion(text: string): string {
  const minor = Number(/^v?1\.(\d+)(?:\.\d+(?:[-+][\w.+-]*)?)?$/.exec(text)?.[1]);
  if (minor >= OLDEST_MINOR && minor <= NEWEST_MINOR) return `1.${minor}`;
  throw new UserError(
    `Kubernetes ${show(text)} is not supported; choose one from 1.${OLDEST_MINOR} to 1.${NEWEST_MINOR}`,
  );
}

export function nearestKubernetesVersion(minor: number): string {
  return `1.${Math.min(Math.max(minor, OLDEST_MINOR), NEWEST_MINOR)}`;
}

export function minorOf(version: string): number {
  return Number(version.slice('1.'.length));
}
