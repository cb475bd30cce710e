import type { CelLibrary } from '../../release/changes.js';
import type { Release } from '../../release/release.js';
import type { Overload } from '../declarations/index.js';
import { type CelType, DYN } from '../declarations/types.js';
import type { Expr } from '../syntax/index.js';

/** What an expression may refer to. */
export interface Environment {
  readonly release: Release;
  /** An expression that the stored object already has may use a library one version sooner than a new one. */
  readonly isStored?: boolean;
  /** Whether it has the macro `cel.bind()`. */
  readonly hasBindings?: boolean;
  /** A name may have dots, as `authorizer.requestResource` has. */
  readonly variables: ReadonlyMap<string, CelType>;
  /** The fields of an object type, by their escaped names. Without an answer it has none. */
  fieldsOf?(typeName: string): ReadonlyMap<string, CelType> | undefined;
  /** For an object type that an expression may build, as in `Object{a: 1}`: the type of a field, if it has that field. */
  initializerOf?(typeName: string): ((field: string) => CelType | undefined) | undefined;
  /** Functions beyond those that every expression has. */
  readonly functions?: readonly Overload[];
}

export interface Annotation {
  type: CelType;
  /** For an identifier, or a chain of fields that spells one. */
  readonly name?: string;
  /** For a call: every overload that may apply, and its target unless that is a namespace such as `sets`. */
  readonly overloads?: readonly Overload[];
  readonly target?: Expr | undefined;
  /** Within a call of `format`, whose list may mix types. */
  isFormatted?: boolean;
}

export interface Checked {
  readonly expr: Expr;
  readonly type: CelType;
  /** The identifiers that it mentions. */
  readonly names: ReadonlySet<string>;
  /** Children come before their parents. */
  readonly annotations: ReadonlyMap<Expr, Annotation>;
}

/** Whether an expression may use the library. What belongs to none is always allowed. */
export function allows({ release, isStored }: Environment, library: CelLibrary | undefined): boolean {
  return library === undefined || release.allows(library, isStored);
}

export const typeIn = ({ annotations }: Checked, expr: Expr): CelType => annotations.get(expr)?.type ?? DYN;
