// From the result of a mutation's expression to a patch. The server converts less than CEL can build.
import { CelList, CelMap, JoinedList, PlainList, PlainMap, StructValue } from '../../../cel/runtime/collections.js';
import { Bytes, CelError, kindOf, Optional, Uint, Unknown, type Value } from '../../../cel/runtime/values.js';
import type { Patch, PatchOperation, Setback } from '../../../object/invocation.js';
import { type Json, type JsonObject, setOwn } from '../../../object/json.js';
import { MAX_REQUEST_BYTES } from '../../../object/sizes.js';
import type { Release } from '../../../release/release.js';

class Unconvertible extends Error {
  constructor(
    message: string,
    readonly kind: Setback['cause'] = 'error',
  ) {
    super(message);
  }
}

export function patchOf(result: Value, release: Release): Patch | Setback {
  const converter = new Converter(release, result instanceof CelList);
  try {
    if (result instanceof CelList) return { operations: result.items.map((item) => converter.operation(item)) };
    if (!(result instanceof StructValue)) throw new Unconvertible(`it gives a ${kindOf(result)}`);
    checkTypeNames(result, result.typeName);
    return { configuration: converter.struct(result) };
  } catch (error) {
    if (error instanceof Unconvertible) return { cause: error.kind, message: error.message };
    throw error;
  }
}

/** The server does not look into a sum of lists. */
function checkTypeNames(value: Value | undefined, expected: string): void {
  if (value instanceof StructValue && value.typeName !== expected)
    throw new Unconvertible(`it has the type ${value.typeName} in the place of ${expected}`);
  if (value instanceof PlainMap)
    for (const key of value.keys())
      checkTypeNames(value.find(key), value instanceof StructValue ? `${expected}.${key}` : expected);
  else if (value instanceof PlainList && !(value instanceof JoinedList))
    for (const item of value.items) checkTypeNames(item, expected);
}

/** At least so many, as JSON. */
function bytesOf(value: Value): number {
  return 2 + (typeof value === 'string' ? value.length : value instanceof Bytes ? value.bytes.length : 0);
}

class Converter {
  #bytes = 0;

  constructor(
    private readonly release: Release,
    private readonly isJsonPatch: boolean,
  ) {}

  operation(item: Value): PatchOperation {
    if (!(item instanceof StructValue) || item.typeName !== 'JSONPatch')
      throw new Unconvertible(`it gives a ${kindOf(item)} in the place of a JSONPatch`);
    const [op = '', path = '', from] = ['op', 'path', 'from'].map((field) => {
      const text = item.find(field);
      if (text === undefined || typeof text === 'string') return text;
      throw new Unconvertible(`the ${field} of a JSONPatch is a ${kindOf(text)}`);
    });
    const value = item.find('value');
    if (value === undefined && op === 'test' && !this.release.has('testsWithoutValue'))
      throw new Unconvertible(`${this.release.serverName} breaks off at a test that has no value`, 'fatal');
    if (value === undefined) return { op, path, from };
    if (!(value instanceof StructValue)) return { op, path, from, value: this.#plain(value) };
    checkTypeNames(value, value.typeName);
    return { op, path, from, value: this.struct(value) };
  }

  struct(struct: StructValue): JsonObject {
    const inCollection = (member: Value, isConverted: boolean): Json => {
      if (isConverted || member instanceof StructValue || !(member instanceof PlainMap || member instanceof PlainList))
        return inField(member);
      throw new Unconvertible(
        `${struct.typeName}{...} has a ${kindOf(member)} directly in a list or map, which the server cannot convert`,
      );
    };
    const inField = (value: Value): Json => {
      if (value instanceof StructValue) return this.struct(value);
      if (value instanceof Optional) return value.value === undefined ? null : inField(value.value);
      if (value === null)
        throw new Unconvertible(`${struct.typeName}{...} holds a null, which the server cannot convert`);
      if (value instanceof PlainMap) return this.#map(value, (member) => inCollection(member, false));
      if (!(value instanceof PlainList)) return this.#plain(value);
      const isConverted = value instanceof JoinedList && this.release.has('convertsNestedPatchValues');
      return value.items.map((item) => inCollection(item, isConverted));
    };
    return this.#map(struct, inField);
  }

  #plain(value: Value): Json {
    // A few steps of CEL can put one list or text into another many times over.
    this.#bytes += bytesOf(value);
    if (this.#bytes > MAX_REQUEST_BYTES) throw new Unconvertible('its result is too large to store');
    if (typeof value === 'bigint') return this.#integer(value);
    if (value === null || typeof value !== 'object') return value;
    if (value instanceof Uint) return this.#integer(value.value);
    if (value instanceof StructValue) return this.#nestedStruct(value);
    if (value instanceof CelList) return value.items.map((item) => this.#plain(item));
    if (value instanceof CelMap) return this.#map(value, (member) => this.#plain(member));
    if (value instanceof CelError)
      throw new Unconvertible(value.message, value instanceof Unknown ? 'unknown' : 'error');
    if (value instanceof Bytes && this.isJsonPatch) return Buffer.from(value.bytes).toString('base64');
    if (value instanceof Optional && value.value !== undefined) return this.#plain(value.value);
    const mayConvert = this.isJsonPatch && (value.kind === 'timestamp' || value.kind === 'duration');
    throw new Unconvertible(
      `its result holds a ${value.kind}; turn that into a string`,
      mayConvert ? 'unknown' : 'error',
    );
  }

  #nestedStruct(struct: StructValue): Json {
    if (this.release.has('convertsNestedPatchValues')) return this.struct(struct);
    const problem = `${this.release.serverName} cannot convert ${struct.typeName}{...} in a list or map that is a patch's value`;
    throw new Unconvertible(`${problem}; write it as a map`, 'fatal');
  }

  #map(map: CelMap, convert: (member: Value) => Json): JsonObject {
    const object: JsonObject = {};
    for (const key of map.keys()) {
      if (typeof key !== 'string') throw new Unconvertible(`its result has a ${kindOf(key)} as the key of a map`);
      this.#bytes += key.length;
      setOwn(object, key, convert(map.find(key) ?? null));
    }
    return object;
  }

  #integer(value: bigint): Json {
    return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  }
}
