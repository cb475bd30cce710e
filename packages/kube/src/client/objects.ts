// The verbs on objects.
import { applyEdits } from '@keelguard/core/object/edit';
import { isKubeObject, type KubeObject } from '@keelguard/core/object/identity';
import { type JsonObject, listAt, objectAt, stringAt } from '@keelguard/core/object/json';
import type { ApiRequest, ApiResponse, Client } from './client.js';
import { ApiError, ClusterError, hasStatus } from './errors.js';
import { type Address, collectionPath, objectPath, type Resource } from './resource.js';

const PAGE_SIZE = 500;
const LIST_RESTARTS = 3;
const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json';
/** No object has this version, so an apply that carries it can only create. */
const CREATE_ONLY = '1';

export const uidOf = (object: JsonObject | undefined): string => stringAt(object, 'metadata', 'uid');
export const nameOf = (object: JsonObject | undefined): string => stringAt(object, 'metadata', 'name');
export const namespaceOf = (object: JsonObject | undefined): string => stringAt(object, 'metadata', 'namespace');
export const revisionOf = (object: JsonObject | undefined): string => stringAt(object, 'metadata', 'resourceVersion');

/** For two resource versions of one kind, which count up. False if either is no number. */
export function isLater(revision: string, other: string): boolean {
  return /^\d+$/.test(revision) && /^\d+$/.test(other) && BigInt(revision) > BigInt(other);
}

/** Undefined if there is no such object. */
export async function getObject(client: Client, address: Address): Promise<KubeObject | undefined> {
  return (await readObject(client, address))?.body as KubeObject | undefined;
}

/** The same, with the server's time. */
export async function readObject(client: Client, address: Address): Promise<ApiResponse | undefined> {
  try {
    const path = objectPath(address);
    const response = await client.send({ method: 'GET', path });
    if (isKubeObject(response.body)) return response;
    throw new ClusterError(`the answer to GET ${path} is no Kubernetes object`);
  } catch (error) {
    if (error instanceof ApiError && error.isMissingObject) return undefined;
    throw error;
  }
}

/** Replaces the object that was seen, or creates it if none was. */
export function writeObject(
  client: Client,
  address: Address,
  seen: JsonObject | undefined,
  body: JsonObject,
): Promise<ApiResponse> {
  const path = seen ? objectPath(address) : collectionPath(address.resource, address.namespace);
  return client.send({ method: seen ? 'PUT' : 'POST', path, body });
}

export interface ListOptions {
  /** Default: all. */
  namespace?: string;
  labelSelector?: string;
  /** Only the object of this name. */
  name?: string;
  metadataOnly?: boolean;
  pageSize?: number;
}

/** All of one moment's objects, or an error: never a part. */
export async function listObjects(
  client: Client,
  resource: Resource,
  options: ListOptions = {},
): Promise<KubeObject[]> {
  for (let restarts = 0; ; restarts++) {
    try {
      const pages: KubeObject[][] = [];
      for await (const { objects } of pagesOf(client, resource, options)) pages.push(objects);
      return pages.flat();
    } catch (error) {
      if (!hasStatus(error, 410) || restarts === LIST_RESTARTS) throw error;
    }
  }
}

export interface Page {
  objects: KubeObject[];
  /** Of the moment that the whole list is of. */
  revision: string;
  serverTime: number | undefined;
}

/** The answer to a later page is 410 if the server has forgotten the moment that the first was of. */
export async function* pagesOf(
  client: Client,
  resource: Resource,
  options: ListOptions,
): AsyncGenerator<Page, undefined> {
  const { apiVersion, kind } = resource;
  const path = collectionPath(resource, options.namespace ?? '');
  let next: string | undefined;
  do {
    const { body, serverTime } = await client.send({
      method: 'GET',
      path,
      query: { ...selectorsOf(options), limit: String(options.pageSize ?? PAGE_SIZE), continue: next },
      headers: options.metadataOnly ? { accept: METADATA_ONLY } : {},
    });
    if (!('items' in body)) throw new ClusterError(`the answer to GET ${path} is no list`);
    const objects = listAt(body, 'items').map((item) => Object.assign(objectAt(item), { apiVersion, kind }));
    yield { objects, revision: revisionOf(body), serverTime };
    next = stringAt(body, 'metadata', 'continue') || undefined;
  } while (next);
}

export function selectorsOf({ labelSelector, name }: ListOptions): ApiRequest['query'] {
  return { labelSelector, fieldSelector: name ? `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}` : undefined };
}

export interface ApplyOptions {
  manager: string;
  /** The object as it was last read, or undefined if there was none. If it has changed since, the answer is 409. */
  seen: KubeObject | undefined;
  /** Takes fields from other managers. */
  force?: boolean;
}

/** Server-side apply. */
export async function applyObject(
  client: Client,
  address: Address,
  manifest: KubeObject,
  { manager, seen, force }: ApplyOptions,
): Promise<KubeObject> {
  const { body } = await client.send({
    method: 'PATCH',
    path: objectPath(address),
    query: { fieldManager: manager, fieldValidation: 'Strict', force: force ? 'true' : undefined },
    headers: { 'content-type': 'application/apply-patch+yaml' },
    body: applyEdits(manifest, [{ path: ['metadata', 'resourceVersion'], value: revisionOf(seen) || CREATE_ONLY }]),
  });
  return body as KubeObject;
}

/** A JSON patch. */
export async function patchObject(
  client: Client,
  address: Address,
  operations: JsonObject[],
  { manager, subresource }: { manager: string; subresource?: string },
): Promise<KubeObject> {
  const { body } = await client.send({
    method: 'PATCH',
    path: [objectPath(address), ...(subresource ? [subresource] : [])].join('/'),
    query: { fieldManager: manager },
    headers: { 'content-type': 'application/json-patch+json' },
    body: operations,
  });
  return body as KubeObject;
}

/** Deletes only this very object, as it was seen: otherwise the answer is 409. Already gone is success. */
export async function deleteObject(client: Client, address: Address, seen: JsonObject): Promise<void> {
  const preconditions = { uid: uidOf(seen), resourceVersion: revisionOf(seen) };
  try {
    const body = { apiVersion: 'v1', kind: 'DeleteOptions', propagationPolicy: 'Background', preconditions };
    await client.send({ method: 'DELETE', path: objectPath(address), body });
  } catch (error) {
    if (!(error instanceof ApiError && error.isMissingObject)) throw error;
  }
}
