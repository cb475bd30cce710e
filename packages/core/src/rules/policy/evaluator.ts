// A policy's expressions, run on one request with one parameter.

import { type CelType, DYN } from '../../cel/declarations/types.js';
import {
  type EvalResult,
  LazyVariables,
  messageOf,
  OBJECT_COST_LIMIT,
  Program,
  SharedEffort,
  type Value,
} from '../../cel/program.js';
import { CelError, FILLED_IN_LATER, Unknown } from '../../cel/runtime/values.js';
import type { FieldPath } from '../../object/field-path.js';
import type { Release } from '../../release/release.js';
import { releaseOf } from '../../release/release.js';
import type { admissionregistration } from '../../release/types.js';
import { asVariable, environmentOf } from '../kubernetes/admission/environment.js';
import { pathReadBy } from './path-read.js';
import { type Inputs, withSecretsHidden } from './secrets.js';

const MATCH_COST_LIMIT = 2_500_000;
const TOO_COSTLY = 'it costs more than the server allows';

export type PolicySpec = admissionregistration.ValidatingAdmissionPolicySpec;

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

interface Expression {
  part: string;
  source: string;
  program: Program;
}

interface Validation extends Expression {
  message: string;
  messageProgram: Program | undefined;
  path: FieldPath | undefined;
}

export class Evaluator {
  readonly usesNamespace: boolean;
  readonly #variables: [name: string, program: Program][] = [];
  readonly #conditions: Expression[];
  readonly #validations: Validation[];
  readonly #annotations: Expression[];

  constructor({ variables = [], matchConditions = [], validations = [], auditAnnotations = [] }: PolicySpec) {
    const types = new Map<string, CelType>();
    const environment = environmentOf({ stored: new Set(), hasParams: true, variables: types }, releaseOf());
    const used = new Set<string>();
    const compile = (source = ''): Program => {
      const program = new Program(source, environment);
      for (const name of program.used) used.add(name);
      return program;
    };
    const expression = (part: string, source = ''): Expression => ({ part, source, program: compile(source) });
    for (const { name = '', expression: source } of variables) {
      const program = compile(source);
      this.#variables.push([name, program]);
      types.set(name, asVariable(program.type ?? DYN));
    }
    this.#conditions = matchConditions.map((one, index) => expression(`matchConditions[${index}]`, one.expression));
    this.#validations = validations.map(({ expression: source = '', message = '', messageExpression }, index) => ({
      ...expression(`validations[${index}]`, source),
      message: message.trim() || `this does not hold: ${oneLine(source)}`,
      messageProgram: messageExpression ? compile(messageExpression) : undefined,
      path: pathReadBy(source, variables),
    }));
    this.#annotations = auditAnnotations.map((one, index) =>
      expression(`auditAnnotations[${index}]`, one.valueExpression),
    );
    this.usesNamespace = used.has('namespaceObject');
  }

  judge(inputs: Inputs, release: Release): Breach[] {
    const { isMatch, failure, doubt } = this.#match(
      new Map(inputs).set('namespaceObject', () => null),
      release,
    );
    if (!isMatch) return [];
    const breaches = failure ? [failure] : this.#validate(inputs, release);
    return doubt ? breaches.map((breach) => ({ ...breach, doubt })) : breaches;
  }

  /** One false condition wins over any error in the others. */
  #match(inputs: Inputs, release: Release): { isMatch: boolean; failure?: Breach; doubt?: string } {
    if (this.#conditions.length === 0) return { isMatch: true };
    const activation = new Activation(inputs, this.#variables, release, MATCH_COST_LIMIT);
    let failure: Breach | undefined;
    let doubt: string | undefined;
    for (const condition of this.#conditions) {
      const result = activation.run(condition.program);
      if (activation.isSpent) return { isMatch: true, failure: overBudget(condition) };
      if ((result.status === 'value' && result.value === false) || waitsForValue(result)) return { isMatch: false };
      if (result.status === 'unevaluated') doubt ??= `${condition.part} was not evaluated, since ${result.reason}`;
      else if (result.status !== 'value') failure ??= failureOf(condition, result, activation);
    }
    return { isMatch: true, failure, doubt };
  }

  #validate(inputs: Inputs, release: Release): Breach[] {
    const activation = new Activation(inputs, this.#variables, release, OBJECT_COST_LIMIT);
    const breaches: Breach[] = [];
    for (const validation of this.#validations) {
      const { part, path, message: fixedMessage, messageProgram } = validation;
      const result = activation.run(validation.program);
      if (waitsForValue(result)) continue;
      if (result.status !== 'value') breaches.push({ ...failureOf(validation, result, activation), path });
      else if (result.value !== true) {
        const message =
          (messageProgram && messageOf(activation.withoutSecrets(messageProgram, activation.run(messageProgram)))) ||
          fixedMessage;
        breaches.push({ cause: 'false', part, message, path });
      }
      if (activation.isSpent) return [overBudget(validation)];
    }
    if (this.#annotations.length === 0) return breaches;
    const annotating = new Activation(inputs, this.#variables, release, OBJECT_COST_LIMIT);
    for (const annotation of this.#annotations) {
      const result = annotating.run(annotation.program);
      if (annotating.isSpent) return [overBudget(annotation)];
      if (result.status === 'error' || result.status === 'too-costly')
        breaches.push({ ...failureOf(annotation, result, annotating), cause: 'fatal' });
    }
    return breaches;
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

function waitsForValue(result: EvalResult): boolean {
  return result.status === 'unevaluated' && result.reason === FILLED_IN_LATER.message;
}

function failureOf(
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

function overBudget({ part }: Expression): Breach {
  return { cause: 'error', part, message: `by ${part}, the expressions together cost more than the server allows` };
}

function oneLine(source: string): string {
  const line = source.trim().replace(/\s+/g, ' ');
  return line.length > 300 ? `${line.slice(0, 300)}...` : line;
}
