import { type CelType, DYN } from '../../../../cel/declarations/types.js';
import { type Declarations, Program } from '../../../../cel/program.js';
import { SchemaTypes } from '../../../../cel/static/index.js';
import type { FieldPath } from '../../../../object/field-path.js';
import type { FindingType } from '../../../../object/finding.js';
import { type Json, stringAt, valueAt } from '../../../../object/json.js';
import { getOrCreate } from '../../../../object/maps.js';
import { releaseOf } from '../../../../release/release.js';
import type { apiextensions } from '../../../../release/types.js';
import type { Structural } from '../../../../schema/custom/structural.js';
import { namesIn } from './json-path.js';

const REASONS: readonly FindingType[] = ['FieldValueRequired', 'FieldValueForbidden', 'FieldValueDuplicate'];

/** An entry of x-kubernetes-validations, compiled. */
export class ValidationRule {
  /** The expression, on one line. */
  readonly source: string;
  readonly message: string;
  readonly reason: FindingType;
  /** Where a finding points, below the value that the rule is on. */
  readonly fieldPath: FieldPath;
  readonly hasOptionalOldSelf: boolean;
  readonly program: Program;
  readonly #declarations: Declarations;
  #messageProgram: Program | undefined;

  constructor(
    private readonly entry: Json,
    self: CelType,
    types: SchemaTypes,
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
    this.#declarations = types.declarationsFor(self, this.hasOptionalOldSelf);
    this.program = new Program(source, this.#declarations);
  }

  get isTransition(): boolean {
    return this.program.used.has('oldSelf');
  }

  get messageProgram(): Program | undefined {
    const source = stringAt(this.entry, 'messageExpression');
    if (source) this.#messageProgram ??= new Program(source, this.#declarations);
    return this.#messageProgram;
  }
}

const compiled = new WeakMap<Structural, ValidationRule[]>();

/** The rules on the value itself, compiled when they are first needed. */
export function rulesOf(schema: Structural, isRoot: boolean): readonly ValidationRule[] {
  return getOrCreate(compiled, schema, () => {
    const types = new SchemaTypes(releaseOf());
    const self = types.of(outlineOf(schema), 'self', isRoot || schema.embeddedResource)?.type ?? DYN;
    return schema.validations.map((entry) => new ValidationRule(entry, self, types));
  });
}

/** The parts of a schema that bear on types. The CRD's own text will not do, since it may be malformed. */
function outlineOf(schema: Structural): apiextensions.JSONSchemaProps {
  const { type, format, items, additionalProperties: values } = schema;
  return {
    type,
    format,
    items: items && outlineOf(items),
    additionalProperties: typeof values === 'object' ? outlineOf(values) : values,
    get properties() {
      return Object.fromEntries([...schema.properties].map(([name, property]) => [name, outlineOf(property)]));
    },
    'x-kubernetes-int-or-string': schema.intOrString,
    'x-kubernetes-embedded-resource': schema.embeddedResource,
  };
}
