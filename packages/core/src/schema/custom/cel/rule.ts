import { Program } from '../../../cel/program.js';
import type { FieldPath } from '../../../object/field-path.js';
import type { FindingType } from '../../../object/finding.js';
import { type Json, stringAt, valueAt } from '../../../object/json.js';
import { namesIn } from '../../../rules/kubernetes/crd/schema/follow-path.js';
import type { Structural } from '../structural.js';

const REASONS: readonly FindingType[] = ['FieldValueRequired', 'FieldValueForbidden', 'FieldValueDuplicate'];
const VARIABLES = ['self', 'oldSelf'];

/** An entry of x-kubernetes-validations, compiled. */
export class ValidationRule {
  /** On one line. */
  readonly source: string;
  readonly message: string;
  readonly reason: FindingType;
  /** Below the value that the rule is on. */
  readonly fieldPath: FieldPath;
  readonly hasOptionalOldSelf: boolean;
  readonly program: Program;
  #messageProgram: Program | undefined;

  constructor(
    private readonly entry: Json,
    private readonly isTyped: boolean,
  ) {
    const source = stringAt(entry, 'rule');
    this.source = source
      .split('\n')
      .map((line) => line.trim())
      .join(' ')
      .trim();
    this.message = stringAt(entry, 'message').trim();
    this.reason = REASONS.find((reason) => reason === stringAt(entry, 'reason')) ?? 'FieldValueInvalid';
    this.fieldPath = namesIn(stringAt(entry, 'fieldPath'), true) ?? [];
    this.hasOptionalOldSelf = valueAt(entry, 'optionalOldSelf') === true;
    this.program = new Program(source, { variables: VARIABLES, isTyped });
  }

  get isTransition(): boolean {
    return this.program.used.has('oldSelf');
  }

  get messageProgram(): Program | undefined {
    const source = stringAt(this.entry, 'messageExpression');
    if (source) this.#messageProgram ??= new Program(source, { variables: VARIABLES, isTyped: this.isTyped });
    return this.#messageProgram;
  }
}

const compiled = new WeakMap<Structural, ValidationRule[]>();

/** Those on the value itself, compiled when they are first needed. */
export function rulesOf(schema: Structural): readonly ValidationRule[] {
  let rules = compiled.get(schema);
  if (!rules) {
    const isTyped = !hasIntOrString(schema);
    rules = schema.validations.map((entry) => new ValidationRule(entry, isTyped));
    compiled.set(schema, rules);
  }
  return rules;
}

function hasIntOrString({ intOrString, properties, items, additionalProperties }: Structural): boolean {
  return (
    intOrString ||
    [...properties.values(), items, additionalProperties].some(
      (inner) => typeof inner === 'object' && hasIntOrString(inner),
    )
  );
}
