import { groupBy } from '../../object/maps.js';
import { extensionOverloads } from './extensions.js';
import { kubernetesOverloads } from './kubernetes.js';
import type { Overload } from './overload.js';
import { standardOverloads } from './standard.js';

export type { Overload } from './overload.js';

let byName: Map<string, Overload[]> | undefined;

/** The overloads of every release, by the name of the function. */
export function declaredFunctions(): ReadonlyMap<string, readonly Overload[]> {
  byName ??= groupBy([...standardOverloads(), ...extensionOverloads(), ...kubernetesOverloads()], ({ name }) => name);
  return byName;
}
