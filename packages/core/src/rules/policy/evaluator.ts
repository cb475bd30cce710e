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

/** An expression reads a value that is filled in later. */
const WAITS = 'waits';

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

  /** @param sample gives the inputs with likely values for what the cluster generates, on which a breach is only a warning */
  judge(inputs: Inputs, release: Release, sample?: () => Inputs): Breach[] {
    const all = this.#breaches(inputs, release);
    const breaches = all.filter((one) => one !== WAITS);
    if (!sample || breaches.length === all.length) return breaches;
    const likely = this.#breaches(sample(), release)
      .filter((one) => one !== WAITS)
      .filter(({ part }) => !breaches.some((one) => one.part === part));
    return [...breaches, ...likely.map(onSample)];
  }

  #breaches(inputs: Inputs, release: Release): (Breach | typeof WAITS)[] {
    const { isMatch, failure, doubt, waits } = this.#expressions.match(inputs, release);
    if (!isMatch) return [];
    if (waits) return [WAITS];
    const breaches = failure ? [failure] : this.#validate(inputs, release);
    return doubt ? breaches.map((breach) => (breach === WAITS ? breach : { ...breach, doubt })) : breaches;
  }

  #validate(inputs: Inputs, release: Release): (Breach | typeof WAITS)[] {
    const activation = this.#expressions.activate(inputs, release);
    const breaches: (Breach | typeof WAITS)[] = [];
    for (const validation of this.#validations) {
      const { part, path, message: fixedMessage, messageProgram } = validation;
      const result = activation.run(validation.program);
      if (waitsForValue(result)) breaches.push(WAITS);
      else if (result.status !== 'value') breaches.push({ ...failureOf(validation, result, activation), path });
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

function onSample(breach: Breach): Breach {
  const why = 'it reads what the cluster generates or adds, such as the end of a name';
  if (breach.cause === 'false') return { ...breach, doubt: why };
  if (breach.cause === 'unknown') return breach;
  return { ...breach, cause: 'unknown', message: `${breach.part} was not evaluated, since ${why}` };
}
