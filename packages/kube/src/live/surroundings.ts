// Reads the objects that admission would consult for an input, and only those.
import type { Ruleset } from '@keelguard/core/engine/ruleset';
import { groupKind, type KubeObject } from '@keelguard/core/object/identity';
import { stringAt } from '@keelguard/core/object/json';
import { type KindMatch, matchesKind } from '@keelguard/core/object/rule';
import {
  INGRESS_CLASS,
  LIMIT_RANGE,
  MUTATING_WEBHOOKS,
  NAMESPACE,
  PRIORITY_CLASS,
  RESOURCE_QUOTA,
  RUNTIME_CLASS,
  STORAGE_CLASS,
} from '@keelguard/core/rules/admission/kinds';
import { INGRESS, SERVICE, VOLUME_CLAIM } from '@keelguard/core/rules/references/kinds';
import { claimTemplateNamesOf, podSpecOf } from '@keelguard/core/rules/references/pod-spec';
import type { Unread } from '@keelguard/core/workflows/check/unread-surroundings';
import pLimit from 'p-limit';
import type { ServedResource } from '../client/discovery.js';
import { ApiError } from '../client/errors.js';
import { listObjects, nameOf, namespaceOf } from '../client/objects.js';
import { lookUp } from './look-up.js';
import { assertUnserved, type Reader, readIfAllowed } from './reader.js';
import { type InputObject, makesPods, parameterKindsFor } from './reads.js';

/** For more namespaces than this, one list of the whole cluster is tried first. */
const FEW_NAMESPACES = 10;
const CONCURRENCY = 16;
const WHOLE_CLUSTER = [''];

export interface SurroundingsRequest {
  rules: Ruleset;
  input: readonly InputObject[];
  /** A sync has the server's dry run, which speaks for the webhooks, and its apply, which counts other objects. */
  isForSync?: boolean;
}

export interface LiveSurroundings {
  objects: KubeObject[];
  unread: Unread[];
  /** The resources that the account may not read, and that may hide a fault of this input. */
  withheld: string[];
}

interface Wanted {
  type: KindMatch;
  /** For Namespaces, their names. */
  namespaces: readonly string[];
  /** Whether the user is told if it may not be read. */
  mayHideFault?: boolean;
}

/** @throws ClusterError */
export async function readSurroundings(reader: Reader, request: SurroundingsRequest): Promise<LiveSurroundings> {
  const wanted = wantedFor(request).filter(({ namespaces }) => namespaces.length > 0);
  return joined(await Promise.all(wanted.map((one) => readKind(reader, one))));
}

export function joined(parts: readonly Partial<LiveSurroundings>[]): LiveSurroundings {
  return {
    objects: parts.flatMap(({ objects = [] }) => objects),
    unread: parts.flatMap(({ unread = [] }) => unread),
    withheld: parts.flatMap(({ withheld = [] }) => withheld),
  };
}

function wantedFor({ rules, input, isForSync }: SurroundingsRequest): Wanted[] {
  const namespaced = input.filter(({ id }) => id.namespace);
  const workloads = namespaced.filter(({ id }) => makesPods(id));
  const claims = namespaced.filter(({ id }) => matchesKind([VOLUME_CLAIM], id));
  const limited = [...workloads, ...claims];
  const charged = [...limited, ...namespaced.filter(({ id }) => matchesKind([SERVICE], id))];
  const mutated = namespaced.filter(({ id }) => parameterKindsFor(rules, id));
  const given = new Set(input.filter(({ id }) => matchesKind([NAMESPACE], id)).map(({ id }) => id.name));
  const namespacesOf = (some: readonly InputObject[]): string[] => [...new Set(some.map(({ id }) => id.namespace))];
  const has = (type: KindMatch): boolean => input.some(({ id }) => matchesKind([type], id));
  const wholeIf = (isNeeded: boolean): string[] => (isNeeded ? WHOLE_CLUSTER : []);
  return [
    {
      type: NAMESPACE,
      namespaces: namespacesOf([...limited, ...mutated]).filter((name) => !given.has(name)),
      mayHideFault: true,
    },
    { type: LIMIT_RANGE, namespaces: namespacesOf(limited), mayHideFault: true },
    {
      type: RESOURCE_QUOTA,
      namespaces: namespacesOf(isForSync ? charged : namespaced),
      mayHideFault: charged.length > 0,
    },
    // A class that is the default applies to objects that name none, so these are not looked up by name.
    { type: PRIORITY_CLASS, namespaces: wholeIf(workloads.length > 0 || has(PRIORITY_CLASS)) },
    { type: STORAGE_CLASS, namespaces: wholeIf(claims.length > 0 || workloads.some(makesClaims)) },
    { type: INGRESS_CLASS, namespaces: wholeIf(has(INGRESS)) },
    { type: RUNTIME_CLASS, namespaces: wholeIf(workloads.some(namesRuntimeClass)) },
    { type: MUTATING_WEBHOOKS, namespaces: wholeIf(limited.length > 0 && !isForSync) },
  ];
}

function makesClaims({ object }: InputObject): boolean {
  const volumes = podSpecOf(object).items('volumes');
  return claimTemplateNamesOf(object).length > 0 || volumes.some((volume) => volume.at('ephemeral'));
}

function namesRuntimeClass({ object }: InputObject): boolean {
  return stringAt(podSpecOf(object).value, 'runtimeClassName') !== '';
}

async function readKind(
  reader: Reader,
  { type, namespaces, mayHideFault }: Wanted,
): Promise<Partial<LiveSurroundings>> {
  const [resource] = reader.discovery.versionsOf(groupKind(type));
  if (!resource) {
    assertUnserved(reader, type);
    return {};
  }
  const what = `the cluster's ${resource.plural}`;
  if (namespaces.length > FEW_NAMESPACES) {
    const all = await readIfAllowed(what, listObjects(reader.client, resource));
    const [asked, placeOf] = [new Set(namespaces), type === NAMESPACE ? nameOf : namespaceOf];
    if (!(all instanceof ApiError)) return { objects: all.filter((one) => asked.has(placeOf(one))) };
  }
  const parts = await pLimit(CONCURRENCY).map(namespaces, async (namespace) => {
    const found = await readIfAllowed(what, readIn(reader, resource, type, namespace));
    if (!(found instanceof ApiError)) return { objects: found };
    return { unread: [{ kind: type.kind, namespace }], withheld: mayHideFault ? [resource.plural] : [] };
  });
  return joined(parts);
}

function readIn(reader: Reader, resource: ServedResource, type: KindMatch, namespace: string): Promise<KubeObject[]> {
  return lookUp(reader, resource, [
    { ...type, ...(type === NAMESPACE ? { namespace: '', name: namespace } : { namespace }) },
  ]);
}
