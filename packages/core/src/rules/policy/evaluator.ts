// A validating policy's expressions, run on one request with one parameter.
import { messageOf, type Program } from '../../cel/program.js';
import type { FieldPath } from '../../object/field-path.js';
import type { Release } from '../../release/release.js';
import type { admissionregistration } from '../../release/types.js';
import {
  type Breach,
  type Expression,
  Expressions,
  failureOf,
  oneLine,
  overBudget,
  waitsForValue,
} from './expressions.js';
import { pathReadBy } from './path-read.js';
import type { Inputs } from './secrets.js';

export type { Breach } from './expressions.js';

export type PolicySpec = admissionregistration.ValidatingAdmissionPolicySpec;

interface Validation extends Expression {
  message: string;
  messageProgram: Program | undefined;
  path: FieldPath | undefined;
}

export class Evaluator {
  readonly usesNamespace: boolean;
  readonly #expressions: Expressions;
  readonly #validations: Validation[];
  readonly #annotations: Expression[];

  constructor(spec: PolicySpec) {
    const { variables = [], validations = [], auditAnnotations = [] } = spec;
    const expressions = new Expressions(spec);
    this.#validations = validations.map(({ expression: source = '', message = '', messageExpression }, index) => ({
      ...expressions.compile(`validations[${index}]`, source),
      message: message.trim() || `this does not hold: ${oneLine(source)}`,
      messageProgram: messageExpression
        ? expressions.compile('messageExpression', messageExpression).program
        : undefined,
      path: pathReadBy(source, variables),
    }));
    this.#annotations = auditAnnotations.map((one, index) =>
      expressions.compile(`auditAnnotations[${index}]`, one.valueExpression),
    );
    this.#expressions = expressions;
    this.usesNamespace = expressions.usesNamespace;
  }

  judge(inputs: Inputs, release: Release): Breach[] {
    const { isMatch, failure, doubt, waits } = this.#expressions.match(inputs, release);
    if (!isMatch || waits) return [];
    const breaches = failure ? [failure] : this.#validate(inputs, release);
    return doubt ? breaches.map((breach) => ({ ...breach, doubt })) : breaches;
  }

  #validate(inputs: Inputs, release: Release): Breach[] {
    const activation = this.#expressions.activate(inputs, release);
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
    const annotating = this.#expressions.activate(inputs, release);
    for (const annotation of this.#annotations) {
      const result = annotating.run(annotation.program);
      if (annotating.isSpent) return [overBudget(annotation)];
      if (result.status === 'error' || result.status === 'too-costly')
        breaches.push({ ...failureOf(annotation, result, annotating), cause: 'fatal' });
    }
    return breaches;
  }
}
