// Finds what the server's strict decoder would refuse. Null is always fine: it reads as absent.
import type { FieldPath, PathSegment } from '../../object/field-path.js';
import { invalid, type RuleFinding, typeInvalid, under } from '../../object/finding.js';
import { isNumeric, isObject, type Json, type JsonObject } from '../../object/json.js';
import * as rules from '../../rules/kubernetes/decoding.js';
import { show } from '../../wording/show.js';
import { describeWrongType } from '../messages.js';
import { describeUnknownField } from '../unknown-field.js';
import type { Catalog, Struct, Type } from './catalog.js';
import type { Scalar } from './scalars.js';

const CRD_SCHEMA = 'apiextensions.v1.JSONSchemaProps';
const SECRET = 'core.v1.Secret';

export function decodeBuiltIn(
  value: Json | undefined,
  typeName: string,
  catalog: Catalog,
  path: FieldPath = [],
): RuleFinding[] {
  const decoder = new Decoder(catalog, [...path], typeName === SECRET);
  decoder.visit(value, catalog.type(typeName), undefined);
  return decoder.findings;
}

class Decoder {
  readonly findings: RuleFinding[] = [];
  #isStrict = true;

  constructor(
    private readonly catalog: Catalog,
    private readonly path: PathSegment[],
    private readonly isSecret: boolean,
  ) {}

  visit(value: Json | undefined, type: Type, parent: Struct | undefined): void {
    if (value === null || value === undefined || type.form === 'any') return;
    if (type.form === 'scalar') this.#scalar(value, type.scalar);
    else if (type.form === 'struct' || type.form === 'map') {
      if (!isObject(value)) this.#wrongType('a map', value);
      else if (type.form === 'struct') this.#struct(value, type, parent);
      else for (const key of Object.keys(value)) this.#child({ key }, value[key], type.of, parent);
    } else if (type.form === 'list') {
      if (!Array.isArray(value)) this.#wrongType('a list', value);
      else for (let index = 0; index < value.length; index++) this.#child(index, value[index], type.of, parent);
    } else this.#schemaUnion(value, type.form);
  }

  #child(segment: PathSegment, value: Json | undefined, type: Type, parent: Struct | undefined): void {
    this.path.push(segment);
    this.visit(value, type, parent);
    this.path.pop();
  }

  #struct(value: JsonObject, struct: Struct, parent: Struct | undefined): void {
    for (const field of Object.keys(value)) {
      const type = struct.fields.get(field);
      if (type) this.#child(field, value[field], type, struct);
      else if (this.#isStrict && value[field] !== undefined) {
        this.findings.push(
          under(rules.unknownField, invalid([...this.path, field], this.#describeUnknown(field, struct, parent))),
        );
      }
    }
  }

  #describeUnknown(field: string, struct: Struct, parent: Struct | undefined): string {
    const { minor } = this.catalog;
    const versions = this.catalog.versionsWith(struct, field);
    if (versions) {
      const history = versions.first > minor ? `it came in 1.${versions.first}` : `it was last in 1.${versions.last}`;
      return `Kubernetes 1.${minor} has no field ${show(field)}; ${history}`;
    }
    const holders = [...struct.fields].filter(([, type]) => hasField(type, field)).map(([name]) => name);
    return describeUnknownField(field, {
      siblings: [...struct.fields.keys()],
      inParent: parent?.fields.has(field) ?? false,
      holders,
    });
  }

  #scalar(value: Json, scalar: Scalar): void {
    if (!scalar.accepts(value)) {
      const isOutOfRange = scalar.range && isNumeric(value) && Number.isInteger(Number(value));
      this.#wrongType(isOutOfRange ? `an integer ${scalar.range}` : scalar.expected, value);
      return;
    }
    const problem = typeof value === 'string' && scalar.formatProblem?.(value);
    if (!problem) return;
    const advice = this.isSecret && this.path[0] === 'data' ? '; encode it, or move it to stringData' : '';
    this.findings.push(
      under(rules.format, invalid(this.path, `${this.#conceals() ? 'the value' : show(value)} ${problem}${advice}`)),
    );
  }

  /** These decode themselves in Go, which is not strict there, and passes over most values of another type. */
  #schemaUnion(value: Json, form: Type['form']): void {
    const wasStrict = this.#isStrict;
    this.#isStrict = false;
    if (isObject(value)) this.visit(value, this.catalog.type(CRD_SCHEMA), undefined);
    else if (form === 'schemaOrBoolean') {
      if (typeof value !== 'boolean') this.#wrongType('a schema or a boolean', value);
    } else if (Array.isArray(value)) {
      this.visit(value, this.catalog.type(form === 'schemaOrStrings' ? '[]string' : `[]${CRD_SCHEMA}`), undefined);
    }
    this.#isStrict = wasStrict;
  }

  /** A missing "---" line can put a Secret's data into a ConfigMap. */
  #conceals(): boolean {
    return this.isSecret || this.path[0] === 'data';
  }

  #wrongType(expected: string, value: Json): void {
    this.findings.push(under(rules.type, typeInvalid(this.path, describeWrongType(expected, value, this.#conceals()))));
  }
}

function hasField(type: Type, field: string): boolean {
  return type.form === 'list' ? hasField(type.of, field) : type.form === 'struct' && type.fields.has(field);
}
