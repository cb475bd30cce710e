// The verbs on objects. Each gives the type that belongs to the resource.

import { applyEdits } from '@keelguard/core/object/edit';
import { groupKindOf, isKubeObject, type KubeObject } from '@keelguard/core/object/identity';
import { type JsonObject, stringAt } from '@keelguard/core/object/json';
import type { meta } from '@keelguard/core/release/types';
import type { ApiRequest, ApiResponse, Client } from './client.js';
import { ApiError, ClusterError, hasStatus } from './errors.js';
import {
  type Address,
  collectionPath,
  type LiveObject,
  objectPath,
  type Pod,
  type Resource,
  type Secret,
} from './resource.js';

const PAGE_SIZE = 500;
const LIST_RESTARTS = 3;
/** No object has this version, so an apply that carries it can only create. */
const CREATE_ONLY = '1';

type List<Live> = { metadata?: { resourceVersion?: string; continue?: string }; items: Live[] | null };

export const uidOf = (object: JsonObject | undefined): string => stringAt(object, 'metadata', 'uid');
export const nameOf = (object: JsonObject | undefined): string => stringAt(object, 'metadata', 'name');
export const namespaceOf = (object: JsonObject | undefined): string => stringAt(object, 'metadata', 'namespace');
export const revisionOf = (object: JsonObject | undefined): string => stringAt(object, 'metadata', 'resourceVersion');

/** The object with its type, if it is of the resource's kind. It may have been listed as metadata alone. */
export function asKind<Live>(resource: Resource<Live>, object: LiveObject): Partial<Live> | undefined {
  return groupKindOf(object) === groupKindOf(resource) ? (object as Live) : undefined;
}

/** The owner reference that names its controller. */
export function controllerOf({ metadata }: LiveObject): meta.OwnerReference | undefined {
  return metadata.ownerReferences?.find(({ controller }) => controller);
}

/** Whether it is being deleted or has ended. */
export function isLeaving({ metadata, status }: Pod): boolean {
  return Boolean(metadata.deletionTimestamp) || status.phase === 'Succeeded' || status.phase === 'Failed';
}

/** The text under a key of a Secret, or empty. */
export function secretValue(secret: Secret | undefined, key: string): string {
  return Buffer.from(secret?.data?.[key] ?? '', 'base64').toString();
}

/** For two resource versions of one kind, which count up. False if either is no number. */
export function isLater(revision: string, other: string): boolean {
  return /^\d+$/.test(revision) && /^\d+$/.test(other) && BigInt(revision) > BigInt(other);
}

/** Undefined if there is no such object. */
export async function getObject<Live>(client: Client, address: Address<Live>): Promise<Live | undefined> {
  return (await readObject(client, address))?.body;
}

/** `getObject` with the whole response, which has the server's time. */
export async function readObject<Live>(client: Client, address: Address<Live>): Promise<ApiResponse<Live> | undefined> {
  try {
    const path = objectPath(address);
    const response = await client.send<Live>({ method: 'GET', path });
    if (isKubeObject(response.body)) return response;
    throw new ClusterError(`the answer to GET ${path} is no Kubernetes object`);
  } catch (error) {
    if (error instanceof ApiError && error.isMissingObject) return undefined;
    throw error;
  }
}

/** Replaces the object that was seen, or creates it if none was. */
export function writeObject<Live>(
  client: Client,
  address: Address<Live>,
  seen: JsonObject | undefined,
  body: JsonObject,
): Promise<ApiResponse<Live>> {
  const path = seen ? objectPath(address) : collectionPath(address.resource, address.namespace);
  return client.send({ method: seen ? 'PUT' : 'POST', path, body });
}

export interface ListOptions {
  /** Default: every namespace. */
  namespace?: string;
  labelSelector?: string;
  /** Only the object of this name. */
  name?: string;
  /** The objects then have no `spec` or `status`, whatever their type says. */
  metadataOnly?: boolean;
  pageSize?: number;
}

/** Gives every object of one moment, or throws: never a part of them. */
export async function listObjects<Live extends LiveObject>(
  client: Client,
  resource: Resource<Live>,
  options: ListOptions = {},
): Promise<Live[]> {
  for (let restarts = 0; ; restarts++) {
    try {
      const pages: Live[][] = [];
      for await (const { objects } of pagesOf(client, resource, options)) pages.push(objects);
      return pages.flat();
    } catch (error) {
      if (!hasStatus(error, 410) || restarts === LIST_RESTARTS) throw error;
    }
  }
}

export interface Page<Live> {
  objects: Live[];
  /** The resource version of the whole list. */
  revision: string;
  serverTime: number | undefined;
}

/** A later page fails with 410 if the server has forgotten the resource version of the first. */
export async function* pagesOf<Live extends LiveObject>(
  client: Client,
  resource: Resource<Live>,
  options: ListOptions,
): AsyncGenerator<Page<Live>, undefined> {
  const { apiVersion, kind } = resource;
  const path = collectionPath(resource, options.namespace ?? '');
  let next: string | undefined;
  do {
    const { body, serverTime } = await client.send<List<Live>>({
      method: 'GET',
      path,
      query: { ...selectorsOf(options), limit: String(options.pageSize ?? PAGE_SIZE), continue: next },
      headers: options.metadataOnly ? { accept: acceptAs('PartialObjectMetadataList') } : {},
    });
    if (!('items' in body)) throw new ClusterError(`the answer to GET ${path} is no list`);
    const objects = (body.items ?? []).map((item) => Object.assign(item, { apiVersion, kind }));
    yield { objects, revision: revisionOf(body), serverTime };
    next = body.metadata?.continue || undefined;
  } while (next);
}

/** The resource version that the server has now: whatever is stored from here on has a later one. */
export async function currentRevision(client: Client, resource: Resource, options: ListOptions): Promise<string> {
  const { value } = await pagesOf(client, resource, { ...options, metadataOnly: true, pageSize: 1 }).next();
  return value?.revision ?? '';
}

/** The Accept header that asks for metadata alone. A server that cannot do that sends whole objects. */
export function acceptAs(kind: 'PartialObjectMetadata' | 'PartialObjectMetadataList'): string {
  return `application/json;as=${kind};g=meta.k8s.io;v=v1,application/json`;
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
export async function applyObject<Live>(
  client: Client,
  address: Address<Live>,
  manifest: KubeObject,
  { manager, seen, force }: ApplyOptions,
): Promise<Live> {
  const { body } = await client.send<Live>({
    method: 'PATCH',
    path: objectPath(address),
    query: { fieldManager: manager, fieldValidation: 'Strict', force: force ? 'true' : undefined },
    headers: { 'content-type': 'application/apply-patch+yaml' },
    body: applyEdits(manifest, [{ path: ['metadata', 'resourceVersion'], value: revisionOf(seen) || CREATE_ONLY }]),
  });
  return body;
}

/** A JSON patch. */
export async function patchObject<Live>(
  client: Client,
  address: Address<Live>,
  operations: JsonObject[],
  { manager, subresource }: { manager: string; subresource?: string },
): Promise<Live> {
  const { body } = await client.send<Live>({
    method: 'PATCH',
    path: [objectPath(address), ...(subresource ? [subresource] : [])].join('/'),
    query: { fieldManager: manager },
    headers: { 'content-type': 'application/json-patch+json' },
    body: operations,
  });
  return body;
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
