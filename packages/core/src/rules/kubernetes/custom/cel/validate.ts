// Runs the x-kubernetes-validations of a schema on an object that fits it.
import {
  type EvalResult,
  EXPRESSION_COST_LIMIT,
  messageOf,
  OBJECT_COST_LIMIT,
  type Program,
  SharedEffort,
} from '../../../../cel/program.js';
import { CelError, FILLED_IN_LATER, NONE, Optional, type Value } from '../../../../cel/runtime/values.js';
import { isEmbeddedSecret, isPassword, secretsIn } from '../../../../manifest/secrets.js';
import { Concealer } from '../../../../object/conceal.js';
import type { PathSegment } from '../../../../object/field-path.js';
import { type Finding, invalid, type RuleFinding, under } from '../../../../object/finding.js';
import { follow, isObject, type Json } from '../../../../object/json.js';
import { show } from '../../../../object/show.js';
import type { Release } from '../../../../release/release.js';
import type { Correlation } from '../../../../schema/custom/correlation.js';
import { memberSchema, type Structural } from '../../../../schema/custom/structural.js';
import { cel, celUnevaluated } from '../../cel.js';
import { subjects } from '../../subjects.js';
import { resourceSchema } from './maps.js';
import { rulesOf, type ValidationRule } from './rule.js';
import { typedValue } from './values.js';

const NO_OLD_VALUE = new CelError('there is no old value');

interface ValueNode {
  value: Json;
  schema: Structural;
  correlation: Correlation | undefined;
  /** The value's own correlation, or else that of the nearest value around it that has one. */
  nearest: Correlation | undefined;
  isConcealed: boolean;
}

export function validateRules(
  object: Json,
  schema: Structural,
  correlation: Correlation | undefined,
  release: Release,
): RuleFinding[] {
  const validator = new RuleValidator(release, () => Concealer.of([secretsIn([object, correlation?.old], { schema })]));
  validator.visit({ value: object, schema, correlation, nearest: correlation, isConcealed: false });
  return validator.findings;
}

class RuleValidator {
  readonly findings: RuleFinding[] = [];
  readonly #path: PathSegment[] = [];
  readonly #unevaluated = new Set<ValidationRule>();
  readonly #effort = new SharedEffort();
  /** Negative once the server would run no more rules. */
  #budget = OBJECT_COST_LIMIT;

  /** A budget of its own, so that what is run only to conceal a secret cannot change the verdict. */
  readonly #effortToConceal = new SharedEffort();
  #secrets: { concealer: Concealer | undefined } | undefined;

  constructor(
    private readonly release: Release,
    private readonly findSecrets: () => Concealer | undefined,
  ) {}

  visit(node: ValueNode): void {
    const { value, schema } = node;
    if (schema.validations.length > 0) this.#runRules(node);
    if (Array.isArray(value)) {
      if (schema.items?.hasValidations)
        for (const [index, item] of value.entries()) this.#member(index, item, schema.items, node);
    } else if (isObject(value)) {
      for (const key in value) {
        const member = memberSchema(schema, key);
        if (member?.hasValidations) this.#member(key, value[key] ?? null, member, node);
      }
    }
  }

  #member(segment: string | number, value: Json, schema: Structural, parent: ValueNode): void {
    if (value === null || this.#budget < 0) return;
    const correlation =
      typeof segment === 'number' ? parent.correlation?.index(segment) : parent.correlation?.key(segment);
    const isConcealed = parent.isConcealed || isPassword(schema) || isEmbeddedSecret(value);
    this.#path.push(segment);
    this.visit({ value, schema, correlation, nearest: correlation ?? parent.nearest, isConcealed });
    this.#path.pop();
  }

  #runRules(node: ValueNode): void {
    const isRoot = this.#path.length === 0;
    const old = node.correlation?.old ?? null;
    const variables = this.#variablesOf(node.value, old, node.schema);
    const withOptional = (name: string): Value =>
      name === 'self' ? variables(name) : old === null ? NONE : new Optional(variables(name));

    for (const rule of rulesOf(node.schema, isRoot)) {
      if (
        rule.isTransition &&
        old === null &&
        !(rule.hasOptionalOldSelf && this.release.has('CRDValidationRatcheting'))
      )
        continue;
      const result = this.#evaluate(rule.program, rule.hasOptionalOldSelf ? withOptional : variables);
      if (this.#budget < 0) this.#refuse(describeCost(result, rule));
      else if (result.status === 'unevaluated') this.#warnOnce(rule, result.reason);
      else if (result.status === 'error' && rule.program.typeProblem) this.#warnOnce(rule, rule.program.typeProblem);
      else if (result.status === 'error') this.#reportFailure(rule, result.reason, node);
      else if (result.status === 'value' && result.value !== true) this.#reportBreach(rule, node, variables);
      if (this.#budget < 0) return;
    }
  }

  #variablesOf(value: Json, old: Json, own: Structural): (name: string) => Value {
    const schema = this.#path.length === 0 ? resourceSchema(own) : own;
    const self = typedValue(value, schema);
    const oldSelf = old === null ? NO_OLD_VALUE : typedValue(old, schema);
    return (name) => (name === 'self' ? self : oldSelf);
  }

  /** An expression can cut or recode a secret, which no search of the message would find. */
  #restsOnSecret(
    text: string,
    program: Program,
    { value, schema, correlation, isConcealed }: ValueNode,
    textOf: (result: EvalResult) => string,
  ): boolean {
    if (isConcealed) return true;
    this.#secrets ??= { concealer: this.findSecrets() };
    const { concealer } = this.#secrets;
    if (!concealer) return false;
    const variables = this.#variablesOf(concealer.masked(value), concealer.masked(correlation?.old ?? null), schema);
    return textOf(program.evaluate(variables, this.release, this.#effortToConceal)) !== text;
  }

  #evaluate(program: Program, variables: (name: string) => Value): EvalResult {
    const result = program.evaluate(variables, this.release, this.#effort);
    this.#budget = result.status === 'too-costly' ? -1 : this.#budget - result.cost;
    return result;
  }

  #reportBreach(rule: ValidationRule, node: ValueNode, variables: (name: string) => Value): void {
    const { messageProgram } = rule;
    const computed = messageOf(messageProgram && this.#evaluate(messageProgram, variables));
    const isShown = messageProgram && !this.#restsOnSecret(computed, messageProgram, node, messageOf);
    const message = (isShown && computed) || rule.message || describeBreach(rule, node);
    const finding: Finding = { type: rule.reason, field: [...this.#path, ...rule.fieldPath], message };
    if (readsAbsent(rule.source, node.value)) finding.restsOnAbsence = true;
    const isExcused = this.release.has('CRDValidationRatcheting') && !rule.isTransition && node.nearest?.isUnchanged;
    this.findings.push(
      isExcused
        ? under(subjects.dubious, {
            ...finding,
            message: `${message} (the server lets this stay, since it is unchanged)`,
          })
        : under(cel, finding),
    );
  }

  /** The reason may quote a value, as one that is missing among a map's keys. */
  #reportFailure({ message, source, program }: ValidationRule, reason: string, node: ValueNode): void {
    const cause = this.#restsOnSecret(reason, program, node, reasonOf) ? ' with an error' : `, because ${reason}`;
    this.#refuse(
      `${message && `${message}: `}the CRD's rule fails${cause}: ${source}`,
      readsAbsent(source, node.value),
    );
  }

  #refuse(message: string, restsOnAbsence = false): void {
    this.findings.push(under(cel, { ...invalid(this.#path, message), ...(restsOnAbsence && { restsOnAbsence }) }));
  }

  #warnOnce(rule: ValidationRule, reason: string): void {
    if (this.#unevaluated.has(rule) || reason === FILLED_IN_LATER.message) return;
    this.#unevaluated.add(rule);
    this.findings.push(
      under(celUnevaluated, invalid(this.#path, `the CRD's rule was not checked, because ${reason}: ${rule.source}`)),
    );
  }
}

/** Whether the rule names a field of `self` that is not there. */
function readsAbsent(source: string, self: Json): boolean {
  return [...source.matchAll(/\bself((?:\.\??\w+\b(?!\())+)/g)].some(
    ([, fields = '']) => follow(self, fields.split(/\.\??/).slice(1)) === undefined,
  );
}

function describeBreach({ source, isTransition }: ValidationRule, { value, isConcealed }: ValueNode): string {
  const subject = isConcealed || typeof value === 'object' ? 'this' : `the value ${show(value)}`;
  return `${subject} breaks the CRD's rule${isTransition ? ' for changes' : ''}: ${source}`;
}

function reasonOf(result: EvalResult): string {
  return result.status === 'error' ? result.reason : '';
}

function describeCost({ status }: EvalResult, { source }: ValidationRule): string {
  const excess =
    status === 'too-costly'
      ? `this rule of the CRD costs more than the server's limit of ${EXPRESSION_COST_LIMIT}`
      : `the CRD's rules together cost more than the server's limit of ${OBJECT_COST_LIMIT}, at this one`;
  return `the lists or strings must be shorter, because ${excess}: ${source}`;
}
