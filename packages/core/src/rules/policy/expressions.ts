// What the expressions of validating and mutating policies share: variables, match conditions and budgets.
import { type CelType, DYN } from '../../cel/declarations/types.js';
import {
  type EvalResult,
  LazyVariables,
  OBJECT_COST_LIMIT,
  Program,
  SharedEffort,
  type Value,
} from '../../cel/program.js';
import { CelError, FILLED_IN_LATER, Unknown } from '../../cel/runtime/values.js';
import type { FieldPath } from '../../object/field-path.js';
import { type Release, releaseOf } from '../../release/release.js';
import type { admissionregistration } from '../../release/types.js';
import { asVariable, environmentOf } from '../kubernetes/admission/environment.js';
import { type Inputs, withSecretsHidden } from './secrets.js';

const MATCH_COST_LIMIT = 2_500_000;
const TOO_COSTLY = 'it costs more than the server allows';

export interface Breach {
  /**
   * `false`: a validation does not hold. `error`: an expression fails, so the failure policy decides. `fatal`: the same,
   * but it is a refusal whatever the binding's actions. `unknown`: Keelguard cannot tell.
   */
  cause: 'false' | 'error' | 'fatal' | 'unknown';
  /** Which part of the policy, such as `validations[1]`. */
  part: string;
  message: string;
  path?: FieldPath;
  /** Why it is not certain that the policy applies. */
  doubt?: string;
}

export interface Expression {
  part: string;
  source: string;
  program: Program;
}

interface ConditionMatch {
  isMatch: boolean;
  failure?: Breach;
  doubt?: string;
  /** A condition reads a value that is filled in later. */
  waits?: boolean;
}

type Preamble = Pick<admissionregistration.ValidatingAdmissionPolicySpec, 'variables' | 'matchConditions'>;

export class Expressions {
  readonly #types = new Map<string, CelType>();
  readonly #used = new Set<string>();
  readonly #variables: [name: string, program: Program][] = [];
  readonly #conditions: Expression[];

  constructor({ variables = [], matchConditions = [] }: Preamble) {
    for (const { name = '', expression } of variables) {
      const { program } = this.compile(name, expression);
      this.#variables.push([name, program]);
      this.#types.set(name, asVariable(program.type ?? DYN));
    }
    this.#conditions = matchConditions.map((one, index) => this.compile(`matchConditions[${index}]`, one.expression));
  }

  /** Among those that have been compiled. */
  get usesNamespace(): boolean {
    return this.#used.has('namespaceObject');
  }

  compile(part: string, source = '', hasPatchTypes = false): Expression {
    const scope = { stored: new Set<string>(), hasParams: true, hasPatchTypes, variables: this.#types };
    const program = new Program(source, environmentOf(scope, releaseOf()));
    for (const name of program.used) this.#used.add(name);
    return { part, source, program };
  }

  activate(inputs: Inputs, release: Release, budget = OBJECT_COST_LIMIT): Activation {
    return new Activation(inputs, this.#variables, release, budget);
  }

  /** One false condition wins over any error in the others. The server gives them no Namespace. */
  match(inputs: Inputs, release: Release): ConditionMatch {
    const match: ConditionMatch = { isMatch: true };
    if (this.#conditions.length === 0) return match;
    const activation = this.activate(
      new Map(inputs).set('namespaceObject', () => null),
      release,
      MATCH_COST_LIMIT,
    );
    for (const condition of this.#conditions) {
      const result = activation.run(condition.program);
      if (activation.isSpent) return { isMatch: true, failure: overBudget(condition), waits: match.waits };
      if (result.status === 'value' && result.value === false) return { isMatch: false };
      match.waits ||= waitsForValue(result);
      if (result.status === 'unevaluated')
        match.doubt ??= `${condition.part} was not evaluated, since ${result.reason}`;
      else if (result.status !== 'value') match.failure ??= failureOf(condition, result, activation);
    }
    return match;
  }
}

/** Expressions that share the policy's variables, and one budget. */
class Activation {
  readonly #scope: LazyVariables;
  readonly #effort = new SharedEffort();

  constructor(
    private readonly inputs: Inputs,
    private readonly variables: readonly [string, Program][],
    private readonly release: Release,
    private budget: number,
  ) {
    const own = new LazyVariables(
      new Map(variables.map(([name, program]) => [name, () => this.#define(name, program)])),
    );
    this.#scope = new LazyVariables(new Map(inputs).set('variables', () => own));
  }

  get isSpent(): boolean {
    return this.budget < 0;
  }

  run(program: Program): EvalResult {
    const result = program.evaluateOver(this.#scope, this.release, this.#effort);
    this.budget -= result.cost;
    return result;
  }

  /** The result as it may be shown: worked out again without a Secret's values, if the request has one. */
  withoutSecrets(program: Program, result: EvalResult): EvalResult {
    const inputs = withSecretsHidden(this.inputs);
    return inputs ? new Activation(inputs, this.variables, this.release, OBJECT_COST_LIMIT).run(program) : result;
  }

  #define(name: string, program: Program): Value {
    const result = this.isSpent ? undefined : this.run(program);
    if (result?.status === 'value') return result.value;
    if (result?.status === 'unevaluated') return new Unknown(result.reason);
    return new CelError(`in the variable ${name}, ${result?.status === 'error' ? result.reason : TOO_COSTLY}`);
  }
}

export function waitsForValue(result: EvalResult): boolean {
  return result.status === 'unevaluated' && result.reason === FILLED_IN_LATER.message;
}

export function failureOf(
  { part, source, program }: Expression,
  result: Exclude<EvalResult, { status: 'value' }>,
  activation: Activation,
): Breach {
  if (result.status === 'unevaluated')
    return { cause: 'unknown', part, message: `${part} was not evaluated, since ${result.reason}` };
  const reason = result.status === 'error' ? reasonIn(activation.withoutSecrets(program, result)) : TOO_COSTLY;
  return { cause: 'error', part, message: `${part} fails, since ${reason}: ${oneLine(source)}` };
}

function reasonIn(result: EvalResult): string {
  return result.status === 'error' ? result.reason : "a Secret's value does not fit it";
}

export function overBudget({ part }: Expression): Breach {
  return { cause: 'error', part, message: `by ${part}, the expressions together cost more than the server allows` };
}

export function oneLine(source: string): string {
  const line = source.trim().replace(/\s+/g, ' ');
  return line.length > 300 ? `${line.slice(0, 300)}...` : line;
}
