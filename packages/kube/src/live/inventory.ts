// Reads the objects that the rules compare the input with.

import { lookupsFor, optionalLookupsFor } from '@keelguard/core/engine/lookups';
import { groupKind, type KubeObject, typeOf } from '@keelguard/core/object/identity';
import { isTerminating } from '@keelguard/core/object/metadata';
import { type KindMatch, matchesKind } from '@keelguard/core/object/rule';
import { INGRESS_CLASS, PRIORITY_CLASS, RUNTIME_CLASS, STORAGE_CLASS } from '@keelguard/core/rules/references/kinds';
import { isReadForReferences } from '@keelguard/core/rules/references/reference';
import type { ServedResource } from '../client/discovery.js';
import { ApiError, isForbidden } from '../client/errors.js';
import { listObjects } from '../client/objects.js';
import { lookUp } from './look-up.js';
import { assertUnserved, type Reader, readIfAllowed } from './reader.js';
import type { InputObject, Reads } from './reads.js';

const CLASSES = [PRIORITY_CLASS, RUNTIME_CLASS, STORAGE_CLASS, INGRESS_CLASS];

export interface InventoryRequest extends Reads {
  input: readonly InputObject[];
  /** Besides the input's, for an account that may not list a kind in the whole cluster. */
  namespaces?: readonly string[];
  /** Keeps quiet where the account may not read what only `references/*` ask for. */
  expectsNarrowRights?: boolean;
}

export interface LiveInventory {
  objects: KubeObject[];
  unreadKinds: KindMatch[];
  /** The resources that only admission would consult, and that the account may not read. They get no warning. */
  withheld: string[];
}

/** @throws ClusterError */
export async function readInventory(reader: Reader, request: InventoryRequest): Promise<LiveInventory> {
  const { discovery, warn } = reader;
  const { input, reads, expectsNarrowRights } = request;
  const needed = reads.filter((read) => !isReadForReferences(read));
  const whole = [...needed, ...request.admissionReads];
  const namespaces = new Set([...input.flatMap(({ id }) => id.namespace || []), ...(request.namespaces ?? [])]);
  const unreadKinds: KindMatch[] = [];
  const withheld: string[] = [];

  const lookups = lookupsFor(input, reads).filter((lookup) => !matchesKind(whole, lookup));
  for (const type of [...whole, ...lookups])
    if (discovery.versionsOf(groupKind(type)).length === 0) assertUnserved(reader, type);

  const reading = discovery.preferred().map(async (resource) => {
    const type = typeOf(resource);
    const isWhole = matchesKind(whole, type) && resource.verbs.includes('list');
    const wanted = lookups.filter(({ group, kind }) => group === type.group && kind === type.kind);
    const what = `the cluster's ${resource.plural}`;
    const found = await readIfAllowed(
      what,
      isWhole ? listWhole(reader, resource, [...namespaces]) : lookUp(reader, resource, wanted),
    );
    if (!(found instanceof ApiError)) return found;
    const isNeeded = matchesKind(needed, type);
    if (!isNeeded && matchesKind([...request.admissionReads, ...CLASSES], type)) withheld.push(resource.plural);
    else if (isNeeded || !expectsNarrowRights) warn(`the objects were not checked against ${what}: ${found.message}`);
    unreadKinds.push(type);
    return [];
  });
  const found = (await Promise.all(reading)).flat();

  const listIfAllowed = async (type: KindMatch): Promise<KubeObject[]> => {
    const [resource] = matchesKind(whole, type) ? [] : discovery.versionsOf(groupKind(type));
    if (!resource) return [];
    const listed = await readIfAllowed(
      `the cluster's ${resource.plural}`,
      listWhole(reader, resource, [...namespaces]),
    );
    if (!(listed instanceof ApiError)) return listed;
    if (request.rivals.includes(type)) withheld.push(resource.plural);
    return [];
  };
  const further = await Promise.all([...request.rivals, ...optionalLookupsFor(input, reads, found)].map(listIfAllowed));
  return { objects: [found, ...further].flat().filter((object) => !isTerminating(object)), unreadKinds, withheld };
}

async function listWhole({ client }: Reader, resource: ServedResource, namespaces: string[]): Promise<KubeObject[]> {
  try {
    return await listObjects(client, resource);
  } catch (error) {
    if (!isForbidden(error) || !resource.namespaced || namespaces.length === 0) throw error;
    return (await Promise.all(namespaces.map((namespace) => listObjects(client, resource, { namespace })))).flat();
  }
}
