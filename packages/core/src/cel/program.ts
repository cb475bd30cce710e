// CEL as Kubernetes runs it. It has the functions of every version, and leaves types to the checker in static/.
import type { CelMap } from './runtime/collections.js';
import { Compilation } from './runtime/compile.js';
import { CostExceeded, Run, type Step, Unevaluable } from './runtime/run.js';
import { CelError, type Value } from './runtime/values.js';
import { CelSyntaxError, parse, positionOf } from './syntax/index.js';

export { fromJson, LazyVariables } from './runtime/json-values.js';
export { EXPRESSION_COST_LIMIT } from './runtime/run.js';
export type { Value } from './runtime/values.js';

/** What the server lets all the expressions about one object cost together. */
export const OBJECT_COST_LIMIT = 10_000_000;

export type Outcome = { cost: number } & (
  | { status: 'value'; value: Value }
  /** It fails on the server too. */
  | { status: 'error'; reason: string }
  | { status: 'too-costly' }
  /** Keelguard cannot tell what the server would make of it. */
  | { status: 'unevaluated'; reason: string }
);

export interface ProgramOptions {
  variables: readonly string[];
  /** Whether every value has a static type. If not, the server charges less for some operators. */
  isTyped?: boolean;
}

export class Program {
  /** Those of the variables that the expression mentions. */
  readonly used: ReadonlySet<string>;
  /** Or why there is none. */
  private readonly step: Step | string;

  /** Never throws: what cannot be compiled is `unevaluated`. */
  constructor(source: string, { variables, isTyped = false }: ProgramOptions) {
    const compilation = new Compilation(variables, !isTyped || /\bdyn\b/.test(source));
    this.used = compilation.used;
    try {
      this.step = compilation.compile(parse(source));
    } catch (error) {
      this.step = error instanceof CelSyntaxError ? describeSyntaxError(error, source) : reasonOf(error);
    }
  }

  /** `minor` is the version of Kubernetes. */
  evaluate(variable: (name: string) => Value, minor: number): Outcome {
    if (typeof this.step === 'string') return { status: 'unevaluated', reason: this.step, cost: 0 };
    const run = new Run(variable, minor);
    try {
      const value = this.step(run);
      return value instanceof CelError
        ? { status: 'error', reason: value.message, cost: run.cost }
        : { status: 'value', value, cost: run.cost };
    } catch (error) {
      if (error instanceof CostExceeded) return { status: 'too-costly', cost: run.cost };
      return { status: 'unevaluated', reason: reasonOf(error), cost: run.cost };
    }
  }

  /** For JSON with no schema: give it `LazyVariables` that call `fromJson`. */
  evaluateOver(variables: CelMap, minor: number): Outcome {
    return this.evaluate((name) => {
      const value = variables.find(name);
      return value === undefined ? new CelError(`the variable ${name} has no value`) : value;
    }, minor);
  }
}

function describeSyntaxError({ message, offset }: CelSyntaxError, source: string): string {
  const { line, column } = positionOf(source, offset);
  return `at ${line}:${column}, ${message}`;
}

function reasonOf(error: unknown): string {
  if (error instanceof Unevaluable) return error.message;
  // A string, a list or the stack has outgrown the runtime.
  if (error instanceof RangeError || error instanceof CostExceeded) return 'it is too large';
  throw error;
}
