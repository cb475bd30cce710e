import type { Step } from '../runtime/eval-state.js';
import type { Value } from '../runtime/values.js';
import type { Expr } from '../syntax/index.js';

/** What the parts of the compiler share, at one place of an expression. */
export interface Scope {
  compile(expr: Expr): Step;
  /** Compiles an expression where the server does not charge for reading the variable that a path starts at. */
  compileUncharged(expr: Expr): Step;
  /** The value of a step that is the same in every run. Such a step is free. */
  constantOf(step: Step): Value | undefined;
  constant(value: Value): Step;
  /** The scope within a macro, and the slot of its variable. */
  declare(name: string): [inner: Scope, slot: number];
  /** The id of a call's overload, if static types leave just one. */
  overloadOf(call: Expr): string | undefined;
}
