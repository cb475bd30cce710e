import type { CelLibrary, Change } from '../../release/changes.js';
import {
  BOOL,
  BYTES,
  type CelType,
  DOUBLE,
  DURATION,
  INT,
  listOf,
  mapOf,
  parameter,
  STRING,
  TIMESTAMP,
  UINT,
} from './types.js';

export interface Overload {
  /** As a call spells it: `size`, `sets.contains`, `_+_`. */
  readonly name: string;
  /** The server's id for it, by which its costs go. */
  readonly id: string;
  /** Called on its first parameter, as in `a.size()`. */
  readonly isMember: boolean;
  readonly parameters: readonly CelType[];
  readonly result: CelType;
  /** Absent if every supported release has it. */
  readonly library?: CelLibrary;
  /** The change that took it away from new expressions. */
  readonly removedBy?: Change;
}

export const A = parameter('A');
export const B = parameter('B');
export const LIST = listOf(A);
export const MAP = mapOf(A, B);
export const ORDERED_TYPES: readonly CelType[] = [BOOL, INT, UINT, DOUBLE, STRING, BYTES, TIMESTAMP, DURATION];
/** The same in the order of the list functions, whose first overload gives the items of an empty list their type. */
export const SORTABLE_TYPES: readonly CelType[] = [INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES];

export function global(name: string, id: string, parameters: readonly CelType[], result: CelType): Overload {
  return { name, id, isMember: false, parameters, result };
}

export function member(name: string, id: string, parameters: readonly CelType[], result: CelType): Overload {
  return { name, id, isMember: true, parameters, result };
}

export function inLibrary(library: CelLibrary, overloads: readonly Overload[]): Overload[] {
  return overloads.map((overload) => ({ ...overload, library }));
}
