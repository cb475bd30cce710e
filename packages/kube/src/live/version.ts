import { type Config, nearestKubernetesVersion, stringAt } from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { attempt, ClusterError } from '../client/errors.js';

/** Undefined if the server does not say. */
export async function fetchMinorVersion(client: Client): Promise<number | undefined> {
  const response = await attempt(client.send({ method: 'GET', path: '/version' }));
  if (response instanceof ClusterError) return undefined;
  // Some providers write "34+".
  return (
    Number.parseInt(stringAt(response.body, 'emulationMinor') || stringAt(response.body, 'minor'), 10) || undefined
  );
}

export function versionToCheckAs(minor: number | undefined): string | undefined {
  return minor === undefined ? undefined : nearestKubernetesVersion(minor);
}

/** A version that we have no schema for may accept what the nearest one refuses. */
export function configForVersion(config: Config, minor: number | undefined, warn: (text: string) => void): Config {
  const version = versionToCheckAs(minor);
  if (minor === undefined || version === `1.${minor}`) return config;
  warn(`the cluster has Kubernetes 1.${minor}, and is checked as ${version}, so kubernetes/* only warns`);
  return { ...config, rules: new Map([['kubernetes/*', 'warning'], ...config.rules]) };
}
