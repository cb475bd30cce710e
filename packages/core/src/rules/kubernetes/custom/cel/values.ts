// A value of a custom resource as a rule sees it: typed by its schema, and converted only when it is read.
import { parseRfc3339 } from '../../../../cel/library/time-text.js';
import { Bytes, CelError, Duration, FILLED_IN_LATER, type Value } from '../../../../cel/runtime/values.js';
import { isBase64 } from '../../../../object/base64.js';
import { nanosOfDuration } from '../../../../object/go-duration.js';
import { canonicalJson, isInt64, isNumeric, isObject, type Json } from '../../../../object/json.js';
import { UNKNOWN_VALUE } from '../../../../object/unknown-value.js';
import type { Structural } from '../../../../schema/custom/structural.js';
import { KeyedList, SetList, TypedList } from './lists.js';
import { resourceSchema, TypedMap } from './maps.js';

const MISFIT = new CelError('a value does not have the type that its schema gives it');

export function typedValue(json: Json, schema: Structural): Value {
  if (json === UNKNOWN_VALUE) return FILLED_IN_LATER;
  if (json === null) return schema.nullable ? null : MISFIT;
  if (schema.intOrString) return typeof json === 'string' ? json : integerOf(json);
  switch (schema.type) {
    case 'string':
      return typeof json === 'string' ? formatted(json, schema.format) : MISFIT;
    case 'integer':
      return integerOf(json);
    case 'number':
      return isNumeric(json) ? Number(json) : MISFIT;
    case 'boolean':
      return typeof json === 'boolean' ? json : MISFIT;
    case 'object':
      return isObject(json) ? new TypedMap(json, schema.embeddedResource ? resourceSchema(schema) : schema) : MISFIT;
    case 'array':
      return Array.isArray(json) && schema.items ? listOf(json, schema, schema.items) : MISFIT;
    default:
      return { kind: 'kubernetes.Preserved', identity: canonicalJson(json) };
  }
}

function integerOf(json: Json): Value {
  return isInt64(json) ? BigInt(json) : MISFIT;
}

function listOf(json: Json[], { listType, listMapKeys }: Structural, items: Structural): Value {
  const convert = (): Value[] => json.map((item) => typedValue(item, items));
  if (listType === 'map') return new KeyedList(json, convert, listMapKeys);
  return listType === 'set' ? new SetList(json, convert) : new TypedList(json, convert);
}

function formatted(text: string, format: string): Value {
  switch (format) {
    case 'duration': {
      const nanos = nanosOfDuration(text);
      return nanos === undefined ? MISFIT : new Duration(nanos);
    }
    case 'date':
      return parseRfc3339(`${text}T00:00:00Z`);
    case 'date-time':
      return parseRfc3339(text);
    case 'byte':
      // The schema demands the standard alphabet, and a rule the one for URLs.
      if (/[+/]/.test(text)) return new CelError('a rule cannot read base64 that has "+" or "/"');
      return isBase64(text) ? new Bytes(Buffer.from(text, 'base64')) : MISFIT;
    default:
      return text;
  }
}
