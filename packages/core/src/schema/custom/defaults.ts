import { LIMITS } from '../../manifest/limits.js';
import { copyOf, countValues, isObject, type Json, type JsonObject, setOwn } from '../../object/json.js';
import { memberSchema, type Structural } from './structural.js';

/**
 * Fills in defaults, and drops the nulls that the schema does not allow. Copies only what changes.
 * Undefined past the limit on values: a default of a list, whose items have defaults, multiplies at each level.
 */
export function withDefaults(value: Json, schema: Structural): Json | undefined {
  const filler = new Filler();
  const filled = filler.fill(value, schema);
  return filler.isSpent ? undefined : filled;
}

class Filler {
  #added = 0;

  get isSpent(): boolean {
    return this.#added > LIMITS.objectValues;
  }

  fill(value: Json, schema: Structural): Json {
    if (isObject(value)) return this.#object(value, schema);
    const { items } = schema;
    if (!Array.isArray(value) || !items) return value;
    const filled = value.map((item) =>
      item === null && !items.nullable ? (this.#defaultOf(items) ?? null) : this.fill(item, items),
    );
    return filled.every((item, index) => item === value[index]) ? value : filled;
  }

  #object(object: JsonObject, schema: Structural): JsonObject {
    let result = object;
    const change = (key: string, value: Json | undefined): void => {
      if (result === object) result = copyOf(object);
      if (value === undefined) delete result[key];
      else setOwn(result, key, value);
    };

    for (const key in object) {
      const member = memberSchema(schema, key);
      const written = object[key];
      if (!member || written === undefined) continue;
      const filled = written === null && !member.nullable ? this.#defaultOf(member) : this.fill(written, member);
      if (filled !== written) change(key, filled);
    }
    for (const [key, property] of schema.defaulted)
      if (!Object.hasOwn(object, key)) change(key, this.#defaultOf(property));
    return result;
  }

  #defaultOf(schema: Structural): Json | undefined {
    if (schema.default === undefined || this.isSpent) return undefined;
    this.#added += countValues(schema.default);
    return this.fill(schema.default, schema);
  }
}
