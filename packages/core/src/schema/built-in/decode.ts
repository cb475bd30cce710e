// Reads a value as the server's strict decoder does: finds what it would refuse, and gives a copy with its defaults.
// The copy has no null, no empty map, and no "", 0 or false where the server reads that as absent.
import type { FieldPath, PathSegment } from '../../object/field-path.js';
import { type Finding, invalid, type RuleFinding, typeInvalid } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isAbsent, isNumeric, isObject, type Json, type JsonObject, setOwn } from '../../object/json.js';
import { show } from '../../object/show.js';
import type { FeatureGate } from '../../release/feature-gates.js';
import { isBuiltInField } from '../../release/kinds.js';
import type { Release } from '../../release/release.js';
import { droppedByGate } from '../faults/dropped-field.js';
import { faultOf } from '../faults/rule-ids.js';
import { describeNearMiss, describeUnknownField } from '../faults/unknown-field.js';
import { describeWrongType } from '../faults/wrong-type.js';
import { type Catalog, type List, type Struct, TEXT, type Type } from './catalog.js';
import type { DefaultingContext } from './defaults/defaulter.js';
import { defaulterOf } from './defaults/index.js';
import { findUnmergeable } from './list-keys.js';
import type { Scalar } from './scalars.js';

export const OBJECT_META = 'meta.v1.ObjectMeta';
const CRD_SCHEMA = 'apiextensions.v1.JSONSchemaProps';
const SECRET = 'core.v1.Secret';

export interface Decoding {
  value: Json | undefined;
  findings: RuleFinding[];
  /** Whether every known field has its type and format. One that has not is copied as it is. */
  isTyped: boolean;
  /** The gates that are off, and so cost the value a field. */
  droppedBy: FeatureGate[];
}

interface DecodingOptions {
  path?: FieldPath;
  old?: KubeObject;
  /** The gates that are off, but whose fields the stored object has. */
  gatesInUse?: readonly FeatureGate[];
}

export function decodeBuiltIn(
  written: Json | undefined,
  typeName: string,
  catalog: Catalog,
  { path = [], old, gatesInUse = [] }: DecodingOptions = {},
): Decoding {
  const decoder = new Decoder(catalog, [...path], typeName, old, gatesInUse);
  const value = isAbsent(written) ? undefined : decoder.visit(written, catalog.type(typeName), undefined);
  return { value, findings: decoder.findings, isTyped: decoder.refusals === 0, droppedBy: decoder.droppedBy };
}

/** No CRD describes metadata, so that of any object is decoded as a built-in type. */
export function metadataDecoder(catalog: Catalog): (metadata: Json | undefined, path: FieldPath) => RuleFinding[] {
  return (metadata, path) => decodeBuiltIn(metadata, OBJECT_META, catalog, { path }).findings;
}

class Decoder implements DefaultingContext {
  readonly findings: RuleFinding[] = [];
  readonly droppedBy: FeatureGate[] = [];
  readonly release: Release;
  refusals = 0;
  #isStrict = true;

  constructor(
    private readonly catalog: Catalog,
    private readonly path: PathSegment[],
    readonly root: string,
    readonly old: KubeObject | undefined,
    private readonly gatesInUse: readonly FeatureGate[],
  ) {
    this.release = catalog.release;
  }

  noteDropped(gate: FeatureGate, ...path: PathSegment[]): void {
    // The server keeps no status that comes with a manifest, whatever its gates.
    if (this.path[0] === 'status') return;
    this.findings.push(droppedByGate([...this.path, ...path], gate, this.release));
    if (!this.droppedBy.includes(gate)) this.droppedBy.push(gate);
  }

  drops(gate: FeatureGate, ...path: PathSegment[]): boolean {
    if (this.release.has(gate) || this.gatesInUse.includes(gate)) return false;
    this.noteDropped(gate, ...path);
    return true;
  }

  visit(value: Json, type: Type, parent: Struct | undefined): Json {
    switch (type.form) {
      case 'any':
        return value;
      case 'scalar':
        return value === null ? type.scalar.zero : this.#scalar(value, type.scalar);
      case 'list':
        if (!Array.isArray(value)) return value === null ? [] : this.#wrongType('a list', value);
        return this.#list(value, type, parent);
      case 'map':
      case 'struct': {
        const members = value ?? {};
        if (!isObject(members)) return this.#wrongType('a map', value);
        return type.form === 'map' ? this.#map(members, type.of, parent) : this.#struct(members, type, parent);
      }
      default:
        return this.#schemaUnion(value, type.form);
    }
  }

  #child(segment: PathSegment, value: Json, type: Type, parent: Struct | undefined): Json {
    this.path.push(segment);
    const decoded = this.visit(value, type, parent);
    this.path.pop();
    return decoded;
  }

  #list(items: Json[], { of, keys }: List, parent: Struct | undefined): Json[] {
    const refusalsBefore = this.refusals;
    const decoded = items.map((item, index) => this.#child(index, item ?? null, of, parent));
    if (keys && this.#isStrict && this.refusals === refusalsBefore)
      for (const finding of findUnmergeable(items, keys, this.path))
        this.findings.push(faultOf('create-only', finding));
    return decoded;
  }

  #map(value: JsonObject, type: Type, parent: Struct | undefined): JsonObject {
    const decoded: JsonObject = {};
    for (const key in value) {
      const member = value[key];
      if (member !== undefined)
        setOwn(decoded, key, isPlainText(member, type) ? member : this.#child({ key }, member, type, parent));
    }
    return decoded;
  }

  #struct(value: JsonObject, struct: Struct, parent: Struct | undefined): JsonObject {
    const refusalsBefore = this.refusals;
    const decoded: JsonObject = {};
    const { fields, alwaysPresent } = struct.members;
    for (const field in value) {
      const type = fields.get(field);
      const written = value[field];
      if (type && !isAbsent(written)) {
        const member = isPlainText(written, type) ? written : this.#child(field, written, type, struct);
        if (!meansAbsent(member, type, struct, field)) decoded[field] = member;
      } else if (!type && written !== undefined && this.#refusesUnknown(struct)) {
        this.findings.push(faultOf('unknown-field', this.#unknownField(field, struct, parent)));
        // A check serves several versions and like structs, and would take the unread value for one of its type.
        if (!isBuiltInField(field)) setOwn(decoded, field, written);
      }
    }
    for (const field of alwaysPresent) decoded[field] ??= this.visit({}, fields.get(field) as Type, struct);
    if (this.refusals === refusalsBefore) defaulterOf(struct.name)?.(decoded, this);
    return decoded;
  }

  /** Server-side apply takes a struct with no fields for a map that may hold anything. */
  #refusesUnknown({ members: { fields } }: Struct): boolean {
    return this.#isStrict && (fields.size > 0 || !this.old);
  }

  #unknownField(field: string, struct: Struct, parent: Struct | undefined): Finding {
    const { release } = this;
    const path = [...this.path, field];
    const other = release.versionWith(struct.name, field);
    if (other) {
      const history = `${other.isLater ? 'it came' : 'it was last'} in ${other.version}`;
      return invalid(path, `${release.serverName} has no field ${show(field)}; ${history}`);
    }
    const holders = [...struct.members.fields].filter(([, type]) => hasField(type, field)).map(([name]) => name);
    const siblings = [...struct.members.fields.keys()];
    const nearby = { siblings, inParent: parent?.members.fields.has(field) ?? false, holders };
    if (release.knowsAllFieldsOf(struct.name) || describeNearMiss(field, nearby))
      return invalid(path, describeUnknownField(field, nearby));
    const message = `${release.serverName} has no field ${show(field)}; ${release.targetVersion} may have it`;
    return { ...invalid(path, message), severity: 'warning' };
  }

  #scalar(value: Json, scalar: Scalar): Json {
    if (!scalar.accepts(value)) {
      const isOutOfRange = scalar.range && isNumeric(value) && Number.isInteger(Number(value));
      if (isOutOfRange && scalar.overflow && this.old && this.#isStrict)
        return this.#overflow(value, scalar.overflow(value));
      return this.#wrongType(isOutOfRange ? `an integer ${scalar.range}` : scalar.expected, value);
    }
    const problem = typeof value === 'string' && scalar.formatProblem?.(value);
    if (!problem) return scalar.normalize ? scalar.normalize(value) : value;
    const advice = this.root === SECRET && this.path[0] === 'data' ? '; encode it, or move it to stringData' : '';
    const message = `${this.#conceals() ? 'the value' : show(value)} ${problem}${advice}`;
    return this.#refuse(value, faultOf('format', invalid(this.path, message)));
  }

  #overflow(value: Json, result: Json): Json {
    const message = `${show(value)} is too large for the field, and server-side apply would make ${show(result)} of it`;
    this.findings.push(faultOf('dubious', invalid(this.path, message)));
    return result;
  }

  /** Go is not strict in the unions of a CRD's schema, and passes over most values of another type there. */
  #schemaUnion(value: Json, form: Type['form']): Json {
    if (form === 'schemaOrBoolean' && !isObject(value))
      return typeof value === 'boolean' ? value : this.#wrongType('a schema or a boolean', value);
    if (!isObject(value) && !Array.isArray(value)) return [];
    const list = form === 'schemaOrStrings' ? '[]string' : `[]${CRD_SCHEMA}`;
    const wasStrict = this.#isStrict;
    this.#isStrict = false;
    const decoded = this.visit(value, this.catalog.type(isObject(value) ? CRD_SCHEMA : list), undefined);
    this.#isStrict = wasStrict;
    return decoded;
  }

  /** A missing "---" line can put a Secret's data into a ConfigMap. */
  #conceals(): boolean {
    return this.root === SECRET || this.path[0] === 'data';
  }

  #wrongType(expected: string, value: Json): Json {
    return this.#refuse(
      value,
      faultOf('type', typeInvalid(this.path, describeWrongType(expected, value, this.#conceals()))),
    );
  }

  #refuse(value: Json, finding: RuleFinding): Json {
    this.findings.push(finding);
    this.refusals++;
    return value;
  }
}

/** Most values are plain strings, with which nothing can be wrong. */
function isPlainText(value: Json, type: Type): boolean {
  return typeof value === 'string' && type === TEXT;
}

function hasField(type: Type, field: string): boolean {
  return type.form === 'list' ? hasField(type.of, field) : type.form === 'struct' && type.members.fields.has(field);
}

function meansAbsent(value: Json, type: Type, struct: Struct, field: string): boolean {
  if (type.form === 'map') return isObject(value) && Object.keys(value).length === 0;
  return !value && value === struct.members.zeros.get(field);
}
