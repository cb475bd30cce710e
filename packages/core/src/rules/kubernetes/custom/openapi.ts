// The server's OpenAPI validation of a value that already has its defaults.

import { isEmbeddedSecret, isPassword } from '../../../manifest/secrets.js';
import { formatPath, type PathSegment } from '../../../object/field-path.js';
import {
  type Finding,
  forbidden,
  invalid,
  notSupported,
  type RuleFinding,
  required,
  typeInvalid,
  under,
} from '../../../object/finding.js';
import type { Format } from '../../../object/formats.js';
import { canonicalJson, isInt64, isNumeric, isObject, type Json, type JsonObject } from '../../../object/json.js';
import { listed, show } from '../../../object/show.js';
import { MAX_REQUEST_BYTES } from '../../../object/sizes.js';
import { type Release, releaseOf } from '../../../release/release.js';
import type { Correlation } from '../../../schema/custom/correlation.js';
import { memberSchema, type Structural } from '../../../schema/custom/structural.js';
import { describeWrongType } from '../../../schema/faults/wrong-type.js';
import * as rules from '../decoding.js';
import { checkCount, checkNumber, checkString, checkUniqueness, isNearlyWhole } from './bounds.js';
import { describeWrongChoice } from './choices.js';
import { checkEmbeddedResource } from './embedded.js';
import { checkRange, stringFormatOf } from './formats.js';

interface SchemaType {
  expected: string;
  accepts(value: Json, release: Release): boolean;
}

const INT_OR_STRING: SchemaType = {
  expected: 'an integer or a string',
  accepts: (value) => typeof value === 'string' || isInt64(value),
};
const TYPES = new Map<string, SchemaType>([
  ['string', { expected: 'a string', accepts: (value) => typeof value === 'string' }],
  ['boolean', { expected: 'a boolean', accepts: (value) => typeof value === 'boolean' }],
  [
    'integer',
    {
      expected: 'an integer',
      accepts: (value, release) => isInt64(value) || (typeof value === 'number' && isNearlyWhole(value, release)),
    },
  ],
  ['number', { expected: 'a number', accepts: isNumeric }],
  ['array', { expected: 'a list', accepts: Array.isArray }],
  ['object', { expected: 'a map', accepts: isObject }],
]);

interface ValidationOptions {
  release?: Release;
  /** With the old version. The faults of what is unchanged are then excused. */
  correlation?: Correlation | undefined;
  /** Whether the value is a default in a CRD. */
  isDefault?: boolean;
}

export function validateValue(value: Json, schema: Structural, options: ValidationOptions = {}): RuleFinding[] {
  const { release = releaseOf(), correlation, isDefault = false } = options;
  const validator = new Validator([], release, isDefault);
  validator.visit(value, schema, false, correlation);
  return validator.findings;
}

class Validator {
  readonly findings: RuleFinding[] = [];
  /** The findings that stand even where nothing has changed. */
  readonly #inexcusable = new Set<RuleFinding>();

  constructor(
    private readonly path: PathSegment[],
    private readonly release: Release,
    private readonly isDefault: boolean,
  ) {}

  /** `conceal` is for the members of an embedded Secret. */
  visit(value: Json, schema: Structural, conceal: boolean, correlation?: Correlation): void {
    const first = this.findings.length;
    this.#check(value, schema, conceal || isEmbeddedSecret(value), correlation);
    if (this.findings.length > first && correlation?.isUnchanged) {
      for (const finding of this.findings.splice(first))
        if (this.#inexcusable.has(finding)) this.findings.push(finding);
    }
    if (!conceal || typeof value === 'object') return;
    for (const finding of this.findings.slice(first))
      finding.message = 'this value of a Secret does not fit the schema';
  }

  #check(value: Json, schema: Structural, conceal: boolean, correlation: Correlation | undefined): void {
    const format = stringFormatOf(schema.format, this.release, this.isDefault);
    if (!this.#hasType(value, schema, format)) return;
    this.#enum(value, schema);
    if (value === null) return;

    if (typeof value === 'string') {
      if (schema.pattern || (schema.minLength ?? schema.maxLength) !== undefined)
        this.#add(checkString(value, schema, this.path));
      // A longer text is refused for its size, and would overflow the stack of an expression that V8 has not optimised.
      if (value.length <= MAX_REQUEST_BYTES && format?.accepts(value) === false) {
        this.findings.push(under(rules.format, typeInvalid(this.path, `${show(value)} is not ${format.description}`)));
      }
    } else if (isNumeric(value)) this.#number(value, schema);
    else if (Array.isArray(value)) this.#list(value, schema, conceal, correlation);
    else if (isObject(value)) this.#object(value, schema, conceal, correlation);
    if (schema.not || schema.allOf.length + schema.anyOf.length + schema.oneOf.length > 0)
      this.#combinations(value, schema, conceal);
  }

  #hasType(value: Json, schema: Structural, format: Format | undefined): boolean {
    const type = schema.intOrString ? INT_OR_STRING : TYPES.get(schema.type);
    if (!type) return this.#fitsBareFormat(value, schema, format);
    if (value === null ? schema.nullable : type.accepts(value, this.release)) return true;
    // The server's type check lets a list pass for a string that has a format.
    if (format && schema.type === 'string' && Array.isArray(value)) return true;
    // Server-side apply cannot read such an object at all, so it is never excused.
    this.#insist([typeInvalid(this.path, describeWrongType(type.expected, value, isPassword(schema)))], rules.type);
    return false;
  }

  /** With a format and no type, the server takes only a string or a list. In a default, an unknown format counts too. */
  #fitsBareFormat(value: Json, schema: Structural, format: Format | undefined): boolean {
    const hasFormat = this.isDefault ? schema.format !== '' : format !== undefined;
    if (!hasFormat || value === null || typeof value === 'string' || Array.isArray(value)) return true;
    const message = `the schema has the format ${show(schema.format)} and no type, so the value must be a string`;
    this.#add([typeInvalid(this.path, message)]);
    return false;
  }

  /** Null is in no enum, even where the field is nullable. */
  #enum(value: Json, schema: Structural): void {
    if (!schema.enum || (value !== null && schema.enum.has(canonicalJson(value)))) return;
    // The server converts the value to the type of each choice, which cuts off a fraction.
    if (typeof value === 'number' && schema.enum.has(String(Math.trunc(value)))) return;
    this.#add([notSupported(this.path, describeWrongChoice(value, schema))]);
  }

  #number(value: number | bigint, schema: Structural): void {
    const outOfRange = this.release.has('validatesNumberRanges') ? checkRange(value, schema, this.path) : [];
    this.#add(outOfRange.length > 0 ? outOfRange : checkNumber(value, schema, this.path, this.release));
  }

  #list(items: Json[], schema: Structural, conceal: boolean, correlation: Correlation | undefined): void {
    this.#add(checkCount(items.length, 'item', schema.minItems, schema.maxItems, this.path));
    this.#insist(checkUniqueness(items, schema, this.path));
    for (let index = 0; schema.items && index < items.length; index++)
      this.#member(index, items[index] as Json, schema.items, conceal, correlation?.index(index));
  }

  #object(object: JsonObject, schema: Structural, conceal: boolean, correlation: Correlation | undefined): void {
    const keys = Object.keys(object);
    this.#add(checkCount(keys.length, 'key', schema.minProperties, schema.maxProperties, this.path));
    if (schema.embeddedResource) this.#insist(checkEmbeddedResource(object, this.path));
    for (const key of schema.required) {
      if (!Object.hasOwn(object, key))
        this.#add([required([...this.path, key], `the required field ${show(key)} is missing`)]);
    }
    for (const key of keys) {
      const member = memberSchema(schema, key);
      if (member) this.#member(key, object[key] ?? null, member, conceal, correlation?.key(key));
      else if (schema.additionalProperties === false)
        this.#add([forbidden([...this.path, key], `the key ${show(key)} is not allowed here`)]);
    }
  }

  #member(
    segment: PathSegment,
    value: Json,
    schema: Structural,
    conceal: boolean,
    correlation: Correlation | undefined,
  ): void {
    this.path.push(segment);
    this.visit(value, schema, conceal, correlation);
    this.path.pop();
  }

  #combinations(value: Json, { allOf, anyOf, oneOf, not }: Structural, conceal: boolean): void {
    const faultsUnder = (schema: Structural): RuleFinding[] => {
      const trial = new Validator(this.path, this.release, this.isDefault);
      trial.visit(value, schema, conceal);
      return trial.findings;
    };
    for (const schema of allOf) this.visit(value, schema, conceal);
    for (const alternatives of [anyOf, oneOf]) {
      if (alternatives.length === 0) continue;
      const faults = alternatives.map(faultsUnder);
      const fitting = alternatives.filter((_, index) => faults[index]?.length === 0);
      if (fitting.length === 0) this.#refuseAll(faults);
      else if (fitting.length > 1 && alternatives === oneOf) this.#add([this.#fitsSeveral(fitting)]);
    }
    if (not && faultsUnder(not).length === 0) {
      const fields = not.required.length > 0 ? ` (it sets ${listed(not.required.map(show))})` : '';
      this.#add([invalid(this.path, `this has a form that the schema rules out${fields}`)]);
    }
  }

  /** Only a catalogue's alternatives have types. The value's own type then tells which of them was meant. */
  #refuseAll(faults: RuleFinding[][]): void {
    const isOfType = ({ rule, field }: RuleFinding): boolean =>
      rule === rules.type.id && field.length === this.path.length;
    const [meant, another] = faults.filter((findings) => !findings.some(isOfType));
    if (!meant) this.#insist([typeInvalid(this.path, this.#fitsNone(faults).message)], rules.type);
    else if (another || faults.length === 1) this.#add([this.#fitsNone(faults)]);
    else for (const finding of meant) this.findings.push(finding);
  }

  #fitsNone(faults: Finding[][]): Finding {
    const reasons = faults
      .flatMap((findings) => findings.slice(0, 1))
      .map(({ field, message, type }) => {
        const inner = formatPath(field.slice(this.path.length));
        return inner && type !== 'FieldValueRequired' ? `in ${inner}, ${message}` : message;
      });
    const message = `this fits none of the forms that the schema allows: ${[...new Set(reasons)].slice(0, 5).join('; or ')}`;
    const restsOnAbsence = faults.some((findings) => findings.every(({ type }) => type === 'FieldValueRequired'));
    return { ...invalid(this.path, message), ...(restsOnAbsence && { restsOnAbsence }) };
  }

  #fitsSeveral(fitting: Structural[]): Finding {
    const fields = [...new Set(fitting.flatMap((schema) => schema.required))];
    const advice = fields.length > 1 ? `; choose among ${listed(fields.map(show))}` : '';
    return invalid(
      this.path,
      `this fits ${fitting.length} of the forms that the schema allows, but must fit exactly one${advice}`,
    );
  }

  #insist(findings: Finding[], rule = rules.schema): void {
    for (const finding of findings) {
      const standing = under(rule, finding);
      this.findings.push(standing);
      this.#inexcusable.add(standing);
    }
  }

  #add(findings: Finding[]): void {
    for (const finding of findings) this.findings.push(under(rules.schema, finding));
  }
}
