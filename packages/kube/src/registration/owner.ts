// Deleting the webhook's Namespace must take the configurations with it, or they would refuse writes for good.
import type { JsonObject } from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { getObject, uidOf } from '../client/objects.js';
import type { Resource } from '../client/resource.js';
import type { Right } from '../client/rights.js';
import type { Endpoint } from './endpoint.js';

const NAMESPACES: Resource = { apiVersion: 'v1', kind: 'Namespace', plural: 'namespaces', namespaced: false };

export function ownerRight(namespace: string): Right {
  return { group: '', plural: NAMESPACES.plural, verbs: ['get'], name: namespace, namespace };
}

/**
 * A reference to the Namespace of the Service. Undefined if there is none, or the account may not read it.
 * @throws ClusterError
 */
export async function findOwner(client: Client, endpoint: Endpoint): Promise<JsonObject | undefined> {
  if ('url' in endpoint) return undefined;
  const { namespace: name } = endpoint.service;
  const owner = await attempt(getObject(client, { resource: NAMESPACES, namespace: '', name }));
  if (hasStatus(owner, 403)) return undefined;
  if (owner instanceof ClusterError) throw owner;
  return owner && { apiVersion: NAMESPACES.apiVersion, kind: NAMESPACES.kind, name, uid: uidOf(owner) };
}
