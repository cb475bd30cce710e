// What a reconciler tells of an object: its status, with conditions, and Events.

import type { KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, type JsonObject, listAt, objectAt, stringAt, valueAt } from '@keelguard/core/object/json';
import type { Client } from '../client/client.js';
import { attempt, ClusterError } from '../client/errors.js';
import { nameOf, namespaceOf, patchObject, uidOf, writeObject } from '../client/objects.js';
import type { LiveObject, Resource } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import type { Service } from '../service/service.js';

export const CONTROLLER = 'keelguard-controller';
const EVENTS: Resource = { apiVersion: 'v1', kind: 'Event', plural: 'events', namespaced: true };
const MAX_MESSAGE_LENGTH = 4096;
const MAX_EVENT_MESSAGE_LENGTH = 1024;

export const EVENT_RIGHT: Right = rightOn(EVENTS, ['create']);

export interface Condition extends JsonObject {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  reason: string;
  message: string;
}

/** The rights to watch a kind and to write its status. */
export function rightsToReconcile(resource: Resource): Right[] {
  return [rightOn(resource, ['get', 'list', 'watch']), rightOn(resource, ['patch'], 'status')];
}

export function generationOf(object: JsonObject | undefined): number {
  return Number(valueAt(object, 'metadata', 'generation'));
}

export function conditionOf(object: JsonObject, type: string): Condition | undefined {
  return listAt(object, 'status', 'conditions').find((one) => stringAt(one, 'type') === type) as Condition | undefined;
}

/** To the second, as the server writes a time. */
export function timeAt(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+/, '');
}

export function shortened(message: string, length = MAX_MESSAGE_LENGTH): string {
  // A lone surrogate is replaced as the server would replace it, or the status would never be found unchanged.
  return Buffer.from(message.length > length ? `${message.slice(0, length - 3)}...` : message).toString();
}

/** Writes nothing if it would change nothing. Gives the object as it then is. */
export async function writeStatus<Live extends LiveObject>(
  client: Client,
  resource: Resource<Live>,
  seen: Live,
  fields: JsonObject,
  conditions: readonly Condition[],
): Promise<Live> {
  const observedGeneration = generationOf(seen);
  const now = timeAt(Date.now());
  const stamped = conditions.map(({ type, status, reason, message }) => {
    const old = conditionOf(seen, type);
    const lastTransitionTime = (old?.status === status && old.lastTransitionTime) || now;
    return { type, status, reason, message: shortened(message), lastTransitionTime, observedGeneration };
  });
  const status = { ...fields, observedGeneration, conditions: stamped };
  if (canonicalJson(status) === canonicalJson(objectAt(seen, 'status'))) return seen;
  const address = { resource, namespace: namespaceOf(seen), name: nameOf(seen) };
  const operations = [
    { op: 'test', path: '/metadata/uid', value: uidOf(seen) },
    { op: 'add', path: '/status', value: status },
  ];
  return patchObject(client, address, operations, { manager: CONTROLLER, subresource: 'status' });
}

/** An Event is a courtesy, so a failure is only logged. */
export async function recordEvent(
  { client, log }: Service,
  about: KubeObject,
  { isWarning, reason, message }: { isWarning: boolean; reason: string; message: string },
): Promise<void> {
  const [namespace, name, now] = [namespaceOf(about), nameOf(about), new Date().toISOString()];
  const event = {
    metadata: { generateName: `${name.slice(0, 40).replace(/[.-]+$/, '')}-` },
    involvedObject: { apiVersion: about.apiVersion, kind: about.kind, namespace, name, uid: uidOf(about) },
    type: isWarning ? 'Warning' : 'Normal',
    reason,
    message: shortened(message, MAX_EVENT_MESSAGE_LENGTH),
    source: { component: CONTROLLER },
    firstTimestamp: now,
    lastTimestamp: now,
    count: 1,
  };
  log.info({ kind: about.kind, namespace, name }, reason);
  const outcome = await attempt(writeObject(client, { resource: EVENTS, namespace, name: '' }, undefined, event));
  log.trouble('record Events', outcome instanceof ClusterError ? outcome : undefined);
}
