import { CelMap } from '../../../../cel/runtime/collections.js';
import { equals } from '../../../../cel/runtime/compare.js';
import type { EvalState } from '../../../../cel/runtime/eval-state.js';
import { JsonMap, LazyMap } from '../../../../cel/runtime/json-values.js';
import { type CelError, mismatch, type Value } from '../../../../cel/runtime/values.js';
import { escapeProperty } from '../../../../cel/static/escape.js';
import { canonicalJson, type Json, type JsonObject } from '../../../../object/json.js';
import { getOrCreate } from '../../../../object/maps.js';
import { memberSchema, Structural } from '../../../../schema/custom/structural.js';
import { typedValue } from './values.js';

const TEXT = { type: 'string' };
const RESOURCE = new Structural({
  properties: {
    apiVersion: TEXT,
    kind: TEXT,
    metadata: { type: 'object', properties: { name: TEXT, generateName: TEXT } },
  },
});

const resourceSchemas = new WeakMap<Structural, Structural>();
const spellings = new WeakMap<Structural, Map<string, string>>();

/** Unless the schema of a resource declares all of these fields itself, the server's declarations replace its own. */
export function resourceSchema(schema: Structural): Structural {
  return getOrCreate(resourceSchemas, schema, () =>
    declares(schema, RESOURCE) ? schema : schema.withProperties(RESOURCE.properties),
  );
}

function declares(schema: Structural, fields: Structural): boolean {
  return [...fields.properties].every(([name, field]) => {
    const own = schema.properties.get(name);
    return own?.type === field.type && declares(own, field);
  });
}

/** The property that a rule means by `max__dash__size`. */
function unescaped(spelling: string, schema: Structural): string {
  if (!spelling.includes('__')) return spelling;
  const names = getOrCreate(
    spellings,
    schema,
    () => new Map([...schema.properties.keys()].map((name) => [escapeProperty(name) ?? name, name])),
  );
  return names.get(spelling) ?? spelling;
}

/** An object with properties, in which a null is absent, or a map of values. */
export class TypedMap extends LazyMap {
  private count: number | undefined;

  constructor(
    readonly json: JsonObject,
    private readonly schema: Structural,
  ) {
    super();
  }

  /** Also the fields that a rule cannot read count. */
  override get size(): number {
    this.count ??= Object.keys(this.json).length;
    return this.count;
  }

  override untyped(): CelMap {
    return new JsonMap(this.json);
  }

  override equals(other: Value, state: EvalState): boolean | CelError {
    if (!(other instanceof CelMap)) return mismatch('==', [this, other]);
    if (other.size !== this.size) return false;
    for (const key of Object.keys(this.json)) {
      const outcome = memberSchema(this.schema, key)
        ? this.hasSame(key, other, state)
        : this.preservesSame(key, other, state);
      if (outcome !== true) return outcome;
    }
    return true;
  }

  protected listKeys(): string[] {
    const { schema } = this;
    const keys = Object.keys(this.json).filter((key) => memberSchema(schema, key));
    return schema.properties.size > 0 ? keys.map((key) => escapeProperty(key) ?? key) : keys;
  }

  protected compute(key: string): Value | undefined {
    const isObject = this.schema.properties.size > 0;
    const name = isObject ? unescaped(key, this.schema) : key;
    const member = this.own(name);
    const schema = memberSchema(this.schema, name);
    return !schema || member === undefined || (member === null && isObject) ? undefined : typedValue(member, schema);
  }

  private own(key: string): Json | undefined {
    return Object.hasOwn(this.json, key) ? this.json[key] : undefined;
  }

  private hasSame(key: string, other: CelMap, state: EvalState): boolean | CelError {
    const [ours, theirs] = [this.find(key), other.find(key)];
    // In older releases, an object with a null field is equal to none, not even to itself.
    if (ours === undefined) return theirs === undefined ? state.release.has('celEquatesNullFields') : false;
    return theirs !== undefined && equals(ours, theirs, state);
  }

  /** A preserved field that the other lacks makes no difference. */
  private preservesSame(key: string, other: CelMap, state: EvalState): boolean | CelError {
    if (!(other instanceof TypedMap)) return mismatch('==', [this, other]);
    const theirs = other.own(key);
    if (theirs === undefined) return true;
    const text = canonicalJson(theirs);
    state.strain(text.length);
    return text === canonicalJson(this.own(key));
  }
}
