import type { Config } from '@keelguard/core/config/config';
import { type JsonObject, stringAt } from '@keelguard/core/object/json';
import { nearestKubernetesVersion } from '@keelguard/core/release/version';
import type { Client } from '../client/client.js';
import { ApiError } from '../client/errors.js';
import { readIfAllowed } from './reader.js';

/**
 * Empty if the server does not say, as behind a proxy that passes on only the APIs.
 * @throws ClusterError
 */
export async function fetchVersion(client: Client): Promise<JsonObject> {
  const response = await readIfAllowed("the cluster's version", client.send({ method: 'GET', path: '/version' }), 404);
  return response instanceof ApiError ? {} : response.body;
}

/** @throws ClusterError */
export async function fetchMinorVersion(client: Client): Promise<number | undefined> {
  const version = await fetchVersion(client);
  // Some providers write "34+".
  return Number.parseInt(stringAt(version, 'emulationMinor') || stringAt(version, 'minor'), 10) || undefined;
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
