import { groupBy } from '../../object/maps.js';
import { extensionOverloads } from './extensions.js';
import { kubernetesOverloads } from './kubernetes.js';
import type { Overload } from './overload.js';
import { standardOverloads } from './standard.js';
import {
  BOOL,
  BYTES,
  type CelType,
  CIDR,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  IP,
  listOf,
  mapOf,
  NULL,
  optionalOf,
  STRING,
  TIMESTAMP,
  typeOf,
  UINT,
} from './types.js';

export type { Overload } from './overload.js';

let byName: Map<string, Overload[]> | undefined;

/** The overloads of every release, by the name of the function. */
export function declaredFunctions(): ReadonlyMap<string, readonly Overload[]> {
  byName ??= groupBy([...standardOverloads(), ...extensionOverloads(), ...kubernetesOverloads()], ({ name }) => name);
  return byName;
}

/** The identifiers that stand for a type, and the type that each stands for. */
export const TYPE_NAMES: ReadonlyMap<string, CelType> = new Map([
  ['bool', BOOL],
  ['int', INT],
  ['uint', UINT],
  ['double', DOUBLE],
  ['string', STRING],
  ['bytes', BYTES],
  ['list', listOf(DYN)],
  ['map', mapOf(DYN, DYN)],
  ['null_type', NULL],
  ['type', typeOf(DYN)],
  ['optional_type', optionalOf(DYN)],
  ['google.protobuf.Duration', DURATION],
  ['google.protobuf.Timestamp', TIMESTAMP],
  ['net.IP', IP],
  ['net.CIDR', CIDR],
]);
