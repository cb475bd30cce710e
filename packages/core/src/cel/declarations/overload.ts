import { BOOL, BYTES, type CelType, DOUBLE, DURATION, INT, parameter, STRING, TIMESTAMP, UINT } from './types.js';

export interface Overload {
  /** As a call spells it: `size`, `sets.contains`, `_+_`. */
  readonly name: string;
  /** The server's, since its costs go by it. */
  readonly id: string;
  /** Called on its first parameter, as in `a.size()`. */
  readonly isMember: boolean;
  readonly parameters: readonly CelType[];
  readonly result: CelType;
  /**
   * The first Kubernetes minor version that accepts it in a new expression. For a library, that is one after the
   * version that brought it, so that the server can be rolled back.
   */
  readonly since: number;
}

export const A = parameter('A');
export const B = parameter('B');
export const ORDERED_TYPES: readonly CelType[] = [BOOL, INT, UINT, DOUBLE, STRING, BYTES, TIMESTAMP, DURATION];

export function global(name: string, id: string, parameters: readonly CelType[], result: CelType): Overload {
  return { name, id, isMember: false, parameters, result, since: 0 };
}

export function member(name: string, id: string, parameters: readonly CelType[], result: CelType): Overload {
  return { name, id, isMember: true, parameters, result, since: 0 };
}

export function since(minor: number, overloads: readonly Overload[]): Overload[] {
  return overloads.map((overload) => ({ ...overload, since: minor }));
}
