// What every use of a Lease needs: a conditional write, and its age by the server's clock.
import { type JsonObject, listAt, objectAt, stringAt } from '@keelguard/core/object/json';
import type { ApiResponse, Client } from './client.js';
import { attempt, ClusterError, hasStatus } from './errors.js';
import { writeObject } from './objects.js';
import type { Address } from './resource.js';

/**
 * Replaces the Lease that was seen, or creates it if none was. Undefined if another write came first.
 * @throws ClusterError
 */
export async function writeLease(
  client: Client,
  address: Address,
  seen: JsonObject | undefined,
  { spec, ...marks }: { spec: JsonObject; labels?: JsonObject; annotations?: JsonObject },
): Promise<ApiResponse | undefined> {
  const { resource, namespace, name } = address;
  const metadata = { name, namespace, ...objectAt(seen, 'metadata'), ...marks };
  const body = { apiVersion: resource.apiVersion, kind: resource.kind, metadata, spec };
  const response = await attempt(writeObject(client, address, seen, body));
  if (!(response instanceof ClusterError)) return response;
  if (hasStatus(response, 409, ...(seen ? [404] : []))) return undefined;
  throw response;
}

export function microTime(): string {
  return new Date().toISOString().replace('Z', '000Z');
}

/** A lower bound of the time since the last write. The server notes when each manager last wrote, and both times are cut to the second. */
export function idleByServerClock(lease: JsonObject, serverTime: number | undefined): number | undefined {
  const writes = listAt(lease, 'metadata', 'managedFields').map((entry) => Date.parse(stringAt(entry, 'time')));
  const idleMs = Number(serverTime) - Math.max(...writes) - 1000;
  return Number.isFinite(idleMs) ? idleMs : undefined;
}
