// Which objects a requirement or a stamp holds for. Every program asks here.

import { groupKind, type Identity, type KubeObject } from '../../object/identity.js';
import { type Json, listAt, stringAt, valueAt } from '../../object/json.js';
import { controllerOf } from '../../object/metadata.js';
import { type KindMatch, matchesKind } from '../../object/rule.js';
import { kindsOf, type Match } from '../match.js';
import { CLUSTER_KINDS, exceptUnlessNamed, namesKind } from './kinds.js';
import { CONTROLLER_MANAGERS, SIGNS, type Sign } from './signs.js';

/** Which entries hold for an object: all that match it, only those that name its kind, or none. */
export type Reach = 'all' | 'named' | 'none';

/**
 * An update is spared if the old version is. Otherwise nothing could take an owner away, and a deletion that orphans
 * would never end.
 */
export function reachOf(id: Identity, object: KubeObject, old?: KubeObject): Reach {
  const versions = old ? [object, old] : [object];
  const type = groupKind(id);
  const shown = SIGNS.filter((sign) => sign.kinds.includes(type) && versions.some((one) => shows(one, id, sign)));
  if (shown.some(({ evenIfNamed }) => evenIfNamed)) return 'none';
  return shown.length > 0 || versions.some(controllerOf) || matchesKind(CLUSTER_KINDS, id) ? 'named' : 'all';
}

/** Whether an entry holds for an object that its match takes in, given the object's reach. */
export function holds({ kinds = [] }: Match, id: Identity, reach: Reach): boolean {
  return reach === 'all' || (reach === 'named' && matchesKind(kinds.filter(namesKind), id));
}

/** The kinds of a match, less those whose every object is spared. */
export function kindsReachedBy(match: Match): KindMatch[] {
  return exceptUnlessNamed(kindsOf(match), CLUSTER_KINDS).map((kind) =>
    namesKind(kind) ? kind : { ...kind, spares: true },
  );
}

function shows(object: KubeObject, id: Identity, { namespace, name, label, annotation, managedField }: Sign): boolean {
  const { metadata } = object;
  return (
    (namespace === undefined || namespace === id.namespace) &&
    (name === undefined || name.test(id.name)) &&
    (label === undefined || hasEntry(valueAt(metadata, 'labels'), ...label)) &&
    (annotation === undefined || hasEntry(valueAt(metadata, 'annotations'), annotation)) &&
    (managedField === undefined || listAt(metadata, 'managedFields').some((entry) => manages(entry, managedField)))
  );
}

function hasEntry(map: Json | undefined, key: string, value?: string): boolean {
  const found = valueAt(map, key);
  return value === undefined ? found !== undefined : found === value;
}

function manages(entry: Json, field: readonly string[]): boolean {
  return (
    CONTROLLER_MANAGERS.includes(stringAt(entry, 'manager')) &&
    valueAt(entry, 'fieldsV1', ...field.map((key) => `f:${key}`)) !== undefined
  );
}
