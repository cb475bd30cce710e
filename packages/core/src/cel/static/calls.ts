// Finds the overloads that a call may mean.

import { listed, show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import { LIBRARY_GATES } from '../../release/changes.js';
import { firstVersionAllowing } from '../../release/release.js';
import { declaredFunctions, type Overload } from '../declarations/index.js';
import { type CelType, DYN, describeType } from '../declarations/types.js';
import { type Call, CompileError, OPERATORS } from '../syntax/index.js';
import { allows, type Environment } from './checked.js';
import { isSameType, type Unifier } from './unifier.js';

const OPERATOR_NAMES: Readonly<Record<string, string>> = {
  [OPERATORS.conditional]: '? :',
  [OPERATORS.index]: '[ ]',
  [OPERATORS.optionalIndex]: '[? ]',
  [OPERATORS.in]: 'in',
};

export interface Invocation {
  readonly call: Call;
  /** Includes the namespace, as in `sets.contains`. */
  readonly name: string;
  readonly isMember: boolean;
  /** The types of the operands, the target's first. */
  readonly types: readonly CelType[];
}

/** Also those that the release does not allow. */
export function overloadsNamed(name: string, { functions }: Environment): readonly Overload[] {
  const declared = declaredFunctions().get(name) ?? [];
  return functions ? [...declared, ...functions.filter((overload) => overload.name === name)] : declared;
}

export function resolveCall(
  invocation: Invocation,
  environment: Environment,
  unifier: Unifier,
): { type: CelType; overloads: Overload[] } {
  const { name, isMember, types } = invocation;
  const overloads: Overload[] = [];
  let type: CelType | undefined;
  for (const overload of overloadsNamed(name, environment)) {
    if (
      !isAvailable(overload, environment) ||
      overload.isMember !== isMember ||
      overload.parameters.length !== types.length
    )
      continue;
    const [result = DYN, ...parameters] = unifier.instantiate([overload.result, ...overload.parameters]);
    if (!unifier.unify(types, parameters)) continue;
    overloads.push(overload);
    const resolved = unifier.resolve(result);
    type = !type || isSameType(type, resolved) ? resolved : DYN;
  }
  if (!type) throw new CompileError(describeMisuse(invocation, environment, unifier), invocation.call.offset);
  return { type, overloads };
}

function isAvailable({ library, removedBy }: Overload, environment: Environment): boolean {
  return allows(environment, library) && !(removedBy && !environment.isStored && environment.release.has(removedBy));
}

function describeMisuse({ name, isMember, types }: Invocation, environment: Environment, unifier: Unifier): string {
  const declared = overloadsNamed(name, environment);
  if (declared.length === 0) return `there is no function ${show(name)}${didYouMean(name, declaredFunctions().keys())}`;
  const allowed = declared.filter((overload) => isAvailable(overload, environment));
  const library = declared[0]?.library;
  if (library && allowed.length === 0) {
    const gate = LIBRARY_GATES[library];
    if (gate && environment.release.knows(gate))
      return `the function ${show(name)} needs the feature gate ${gate}; ${environment.release.whereOn(gate)}`;
    const needed = firstVersionAllowing(library);
    const outlook = needed ? `; it needs ${needed}` : '';
    return `Kubernetes ${environment.release.version} does not allow the function ${show(name)} in a new expression${outlook}`;
  }
  const given = types.map((type) => describeType(unifier.settle(type)));
  if (!/^[a-z]/i.test(name))
    return `the operator ${show(OPERATOR_NAMES[name] ?? name.replaceAll('_', ''))} does not apply to ${listed(given)}`;
  const forms = allowed.map((overload) => signature(name, overload.isMember, overload.parameters.map(describeType)));
  return `there is no function ${signature(name, isMember, given)}, only ${listed(forms, 'and', 4)}`;
}

function signature(name: string, isMember: boolean, types: readonly string[]): string {
  return isMember ? `${types[0]}.${name}(${types.slice(1).join(', ')})` : `${name}(${types.join(', ')})`;
}
