import type { Config } from '@keelguard/core/config/config';
import { nearestRelease } from '@keelguard/core/release/release';
import type { Client } from '../client/client.js';
import { ApiError } from '../client/errors.js';
import { readIfAllowed } from './reader.js';

/** Each part is undefined if the server does not say, as behind a proxy that passes on only the APIs. */
export interface ServerVersion {
  gitVersion?: string;
  nearest?: ReturnType<typeof nearestRelease>;
}

/** @throws ClusterError */
export async function fetchVersion(client: Client): Promise<ServerVersion> {
  const response = await readIfAllowed("the cluster's version", client.send({ method: 'GET', path: '/version' }), 404);
  if (response instanceof ApiError) return {};
  const told = response.body as Record<string, string | undefined>;
  // Some providers put a "+" after the number.
  const minor = Number.parseInt(told.emulationMinor || told.minor || '', 10);
  return { gitVersion: told.gitVersion || undefined, nearest: minor ? nearestRelease(minor) : undefined };
}

/** A version that we have no schema for may accept what the nearest one refuses. */
export function configFor({ nearest }: ServerVersion, config: Config, warn: (text: string) => void): Config {
  if (!nearest || nearest.isExact) return config;
  const { reported, release } = nearest;
  warn(`the cluster has Kubernetes ${reported}, and is checked as ${release.version}, so kubernetes/* only warns`);
  return { ...config, rules: new Map([['kubernetes/*', 'warning'], ...config.rules]) };
}
