// CEL as Kubernetes runs it, with the functions of every version.
import { isRuntimeLimit } from '../object/runtime-limit.js';
import type { Release } from '../release/release.js';
import { releaseOf } from '../release/release.js';
import { Compilation } from './compiler/compile.js';
import type { CelType } from './declarations/types.js';
import type { CelMap } from './runtime/collections.js';
import { CostExceeded, EvalState, type SharedEffort, type Step, Unevaluable } from './runtime/eval-state.js';
import { CelError, Unknown, type Value } from './runtime/values.js';
import { type Environment, typeCheck } from './static/index.js';
import { parse } from './syntax/index.js';

export { EXPRESSION_COST_LIMIT, SharedEffort } from './runtime/eval-state.js';
export { fromJson, LazyVariables } from './runtime/json-values.js';
export type { Value } from './runtime/values.js';

/** What the server lets all the expressions about one object cost together. */
export const OBJECT_COST_LIMIT = 10_000_000;
const MAX_MESSAGE_BYTES = 5 * 1024;

export type EvalResult = { cost: number } & (
  | { status: 'value'; value: Value }
  /** It fails on the server too. */
  | { status: 'error'; reason: string }
  | { status: 'too-costly' }
  /** Keelguard cannot tell what the server would make of it. */
  | { status: 'unevaluated'; reason: string }
);

/** For JSON with no schema, every variable has the type `DYN`. */
export type Declarations = Pick<Environment, 'variables' | 'fieldsOf' | 'functions' | 'initializerOf'>;

export class Program {
  /** Those of the variables that the expression mentions. */
  readonly used: ReadonlySet<string>;
  /** Why the server would not compile it. It is run all the same, as far as it can be. */
  readonly typeProblem: string | undefined;
  /** The type of the result, if it compiles. */
  readonly type: CelType | undefined;
  /** The compiled expression, or why there is none. */
  private readonly step: Step | string;

  /** Never throws: what cannot be compiled is `unevaluated`. */
  constructor(source: string, declarations: Declarations) {
    // In the newest release, a stored expression may use every library.
    const checked = typeCheck(source, { ...declarations, release: releaseOf(), isStored: true });
    const [typed, problem] = 'problem' in checked ? [undefined, checked.problem] : [checked, undefined];
    const compilation = new Compilation([...declarations.variables.keys()], typed?.annotations);
    this.typeProblem = problem;
    this.type = typed?.type;
    this.used = compilation.used;
    try {
      this.step = compilation.compile(typed?.expr ?? parse(source));
    } catch (error) {
      this.step = problem ?? reasonOf(error);
    }
  }

  evaluate(variable: (name: string) => Value, release: Release, effort?: SharedEffort): EvalResult {
    if (typeof this.step === 'string') return { status: 'unevaluated', reason: this.step, cost: 0 };
    const state = new EvalState(variable, release, effort);
    try {
      const value = this.step(state);
      if (value instanceof Unknown) return { status: 'unevaluated', reason: value.message, cost: state.cost };
      return value instanceof CelError
        ? { status: 'error', reason: value.message, cost: state.cost }
        : { status: 'value', value, cost: state.cost };
    } catch (error) {
      if (error instanceof CostExceeded) return { status: 'too-costly', cost: state.cost };
      return { status: 'unevaluated', reason: reasonOf(error), cost: state.cost };
    }
  }

  /** For JSON with no schema: give it `LazyVariables` that call `fromJson`. */
  evaluateOver(variables: CelMap, release: Release, effort?: SharedEffort): EvalResult {
    const variable = (name: string): Value => {
      const value = variables.find(name);
      return value === undefined ? new CelError(`the variable ${name} has no value`) : value;
    };
    return this.evaluate(variable, release, effort);
  }
}

/** The text of a messageExpression. Empty if the server passes over it: blank, long, or of several lines. */
export function messageOf(result: EvalResult | undefined): string {
  const text = result?.status === 'value' && typeof result.value === 'string' ? result.value.trim() : '';
  return text.includes('\n') || Buffer.byteLength(text) > MAX_MESSAGE_BYTES ? '' : text;
}

function reasonOf(error: unknown): string {
  if (error instanceof Unevaluable) return error.message;
  if (isRuntimeLimit(error) || error instanceof CostExceeded) return 'it is too large';
  throw error;
}
