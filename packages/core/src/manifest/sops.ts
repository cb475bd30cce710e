// A document that SOPS has encrypted: its keys are plain, and some or all of its values are not.
import type { FieldPath } from '../object/field-path.js';
import { isObject, type Json, type JsonObject, objectAt, setOwn, stringAt } from '../object/json.js';

export const CIPHERTEXT_MARK = 'ENC[AES256_GCM,data:';
const ENCRYPTED = /^ENC\[AES256_GCM,data:[^,]*,iv:[^,]+,tag:[^,]+,type:(\w+)\]$/;
/** A name, a quantity and base64 at once. */
const STAND_IN_TEXT = '1111';
/** `{}` in base64, which suits every type of Secret. */
const STAND_IN_DATA = 'e30=';
const STAND_INS: Record<string, Json> = { int: 1, float: 1, bool: false };

export interface WithStandIns {
  value: JsonObject;
  /** The places of the stand-ins. */
  encrypted: FieldPath[];
}

export function isEncryptedDocument(value: Json): value is JsonObject {
  return isObject(value) && isObject(value.sops) && ['mac', 'version'].some((key) => key in (value.sops as JsonObject));
}

/** Whether a generator or a chart has copied encrypted values into it, with no `sops` key. */
export function holdsCiphertext(object: JsonObject, text: string): boolean {
  if (object.kind !== 'Secret') return text.includes(CIPHERTEXT_MARK) && withStandIns(object).encrypted.length > 0;
  const decoded = Object.values(objectAt(object, 'data')).map((value) => Buffer.from(`${value}`, 'base64').toString());
  return [...decoded, ...Object.values(objectAt(object, 'stringData'))].some((value) =>
    `${value}`.includes(CIPHERTEXT_MARK),
  );
}

/** Whether even its kind or its name is encrypted. */
export function isSealed(object: JsonObject): boolean {
  const places = [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']];
  return places.some((keys) => ENCRYPTED.test(stringAt(object, ...keys)));
}

/** Without its `sops` key, and with a value of the right type for each encrypted one, so that the rules can read it. */
export function withStandIns({ sops: _, ...object }: JsonObject): WithStandIns {
  const encrypted: FieldPath[] = [];
  function replace(value: Json, path: FieldPath): Json {
    if (Array.isArray(value))
      return value.filter((item) => typeOf(item) !== 'comment').map((item, index) => replace(item, [...path, index]));
    if (isObject(value)) {
      const copy: JsonObject = {};
      for (const [key, member = null] of Object.entries(value)) setOwn(copy, key, replace(member, [...path, key]));
      return copy;
    }
    const type = typeOf(value);
    if (type === undefined) return value;
    encrypted.push(path);
    if (path[0] === 'data') return STAND_IN_DATA;
    return path[0] === 'stringData' ? '{}' : (STAND_INS[type] ?? STAND_IN_TEXT);
  }
  return { value: replace(object, []) as JsonObject, encrypted };
}

function typeOf(value: Json): string | undefined {
  return typeof value === 'string' ? ENCRYPTED.exec(value)?.[1] : undefined;
}
