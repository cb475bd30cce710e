import type { Config } from '@keelguard/core/config/config';
import { type JsonObject, stringAt } from '@keelguard/core/object/json';
import { nearestRelease } from '@keelguard/core/release/release';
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
  // Some providers put a "+" after the number.
  return Number.parseInt(stringAt(version, 'emulationMinor') || stringAt(version, 'minor'), 10) || undefined;
}

export function versionToCheckAs(minor: number | undefined): string | undefined {
  return minor === undefined ? undefined : nearestRelease(minor).release.version;
}

/** A version that we have no schema for may accept what the nearest one refuses. */
export function configForVersion(config: Config, minor: number | undefined, warn: (text: string) => void): Config {
  if (minor === undefined) return config;
  const { release, isExact, reported } = nearestRelease(minor);
  if (isExact) return config;
  warn(`the cluster has Kubernetes ${reported}, and is checked as ${release.version}, so kubernetes/* only warns`);
  return { ...config, rules: new Map([['kubernetes/*', 'warning'], ...config.rules]) };
}
