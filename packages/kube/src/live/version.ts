import { versionNamed } from '@keelguard/core/release/version';
import type { Client } from '../client/client.js';
import { ApiError } from '../client/errors.js';
import { readIfAllowed } from './reader.js';

/** Each part is undefined if the server does not say, as behind a proxy that passes on only the APIs. */
export interface ServerVersion {
  gitVersion?: string;
  /** The release that it behaves as, such as `1.34`. */
  minorVersion?: string;
}

/** @throws ClusterError */
export async function fetchVersion(client: Client): Promise<ServerVersion> {
  const response = await readIfAllowed("the cluster's version", client.send({ method: 'GET', path: '/version' }), 404);
  if (response instanceof ApiError) return {};
  const told = response.body as Record<string, string | undefined>;
  // Some providers put a "+" after the number.
  const minor = Number.parseInt(told.emulationMinor || told.minor || '', 10);
  return { gitVersion: told.gitVersion || undefined, minorVersion: minor ? versionNamed(minor) : undefined };
}
