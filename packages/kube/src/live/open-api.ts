import type { JsonObject } from '@keelguard/core/object/json';
import type { Client } from '../client/client.js';
import { groupVersionPath } from '../client/resource.js';

/** @throws ClusterError */
export async function fetchOpenApi(client: Client, apiVersion: string): Promise<JsonObject> {
  return (await client.send({ method: 'GET', path: `/openapi/v3/${groupVersionPath(apiVersion)}` })).body;
}
