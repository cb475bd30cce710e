// What is secret: the data of a Secret, wherever in an object it stands, and a field that its CRD gives `format: password`.

import type { Secrets } from '../object/conceal.js';
import { groupOf } from '../object/identity.js';
import { isObject, type Json, type JsonObject, objectAt, stringAt } from '../object/json.js';
import { labelValueProblem } from '../object/label-syntax.js';
import { dnsSubdomainProblem } from '../object/names.js';
import { isReservedGroup } from '../release/kinds.js';

const DATA_FIELD = /^(?:string)?data$/i;
const SECRET_KIND = /^secrets?\b/i;
/** A Secret's data inside a string: in the copy that `kubectl apply` keeps, or in a value whose quote was closed some lines too late. */
const DATA_IN_TEXT = /\b(?:string)?data["']?\s*:/i;
/** A key that somebody meant, even if the server refuses it. */
const KEY_OR_PATH = /^[\p{L}\d_./ -]+$/u;
/** The values of a key that is really the tail of the value before it: none, or the last of its base64 padding, plain or encoded. */
const NO_OWN_VALUE: Json[] = [null, '', '=', 'PQ=='];
const OPEN_FIELDS = ['apiVersion', 'kind', 'metadata', 'type', 'immutable', 'spec', 'status', 'items'];
/** The fields of a Secret, and the keys that its types call for. They tell nothing, whatever else has the same text. */
const COMMON_NAMES = new Set([
  ...OPEN_FIELDS,
  ...['Secret', 'v1', 'data', 'stringData', 'name', 'namespace', 'labels', 'annotations', 'username', 'password'],
  ...['token', 'ca.crt', 'tls.crt', 'tls.key', 'ssh-privatekey', '.dockercfg', '.dockerconfigjson'],
]);

/** As much of a CRD's schema as tells where the passwords are. */
export interface PasswordSchema {
  format?: string;
  hasPasswords: boolean;
  preserveUnknownFields: boolean;
  properties: ReadonlyMap<string, PasswordSchema>;
  additionalProperties?: PasswordSchema | boolean;
  items?: PasswordSchema;
}

export interface Clues {
  /** The schema, if the object is a custom resource. */
  schema?: PasswordSchema;
  /** Whether the way in which the key is written suggests that it was torn from a value. */
  isTorn?(key: string): boolean;
}

export function isPassword({ format }: PasswordSchema | JsonObject): boolean {
  return format === 'password';
}

export function isCommonName(name: string): boolean {
  return COMMON_NAMES.has(name);
}

export function isDataField(name: string): boolean {
  return DATA_FIELD.test(name);
}

export function isDataKey(key: string): boolean {
  return /^[\w.-]+$/.test(key);
}

/** False for a reference to a Secret, which has the kind too. */
export function isEmbeddedSecret(value: Json): boolean {
  if (!isObject(value) || !(value.kind === 'Secret' || value.apiVersion === 'v1')) return false;
  return ('data' in value || 'stringData' in value || 'metadata' in value) && looksLikeSecret(value);
}

/** True also where a slip in the kind or in a field's name hides that the object is a Secret. */
export function looksLikeSecret(object: JsonObject): boolean {
  const isSecretField = (field: string): boolean =>
    DATA_FIELD.test(field) && !(field === 'data' && object.kind === 'ConfigMap');
  return SECRET_KIND.test(stringAt(object, 'kind')) || Object.keys(object).some(isSecretField);
}

/** The secrets in the versions of one object, or in the objects of one document. Undefined if there are none. */
export function secretsIn(objects: readonly (Json | undefined)[], clues: Clues = {}): Secrets | undefined {
  const search = new SecretFinder(clues);
  for (const object of objects) if (isObject(object)) search.visit(object);
  return search.result();
}

/** Every key and scalar. */
export function textsIn(value: Json | undefined): string[] {
  if (value === undefined || value === null) return [];
  if (typeof value !== 'object') return [String(value)];
  return [...(Array.isArray(value) ? [] : Object.keys(value)), ...Object.values(value).flatMap(textsIn)];
}

class SecretFinder {
  readonly #values: string[] = [];
  readonly #keys: string[] = [];
  /** Reports show these anyway, so to conceal a value that equals one would only give it away. */
  readonly #shown: string[] = [];

  constructor(private readonly clues: Clues) {}

  visit(object: JsonObject): void {
    const { schema } = this.clues;
    const isBuiltIn = isReservedGroup(groupOf(stringAt(object, 'apiVersion')));
    if (isBuiltIn && !looksLikeSecret(object)) return;
    if (isBuiltIn && object.kind !== 'ControllerRevision') this.#secret(object);
    else this.#embedded(object);
    if (schema) this.#passwords(object, schema);
    const names = ['name', 'namespace'].map((field) => stringAt(object, 'metadata', field));
    this.#shown.push(...names.filter((name) => !dnsSubdomainProblem(name)));
  }

  result(): Secrets | undefined {
    if (this.#values.length + this.#keys.length === 0) return undefined;
    const shown = new Set(this.#shown);
    const secret = (texts: string[]): string[] =>
      [...new Set(texts)].filter((text) => text !== '' && !shown.has(text) && !isCommonName(text));
    return { values: secret(this.#values), keys: secret(this.#keys) };
  }

  /** A field that a Secret does not have is likely to be data in the wrong place. */
  #secret(secret: JsonObject): void {
    const others = Object.entries(secret).filter(([field]) => !OPEN_FIELDS.includes(field));
    for (const [field, value = null] of others) {
      if (DATA_FIELD.test(field)) this.#data(value);
      else this.#entry(field, value);
    }
    for (const text of OPEN_FIELDS.flatMap((field) => textsIn(secret[field])))
      if (DATA_IN_TEXT.test(text)) this.#values.push(text);
    if (!others.some(([field, value]) => DATA_FIELD.test(field) && isObject(value))) this.#strayData(secret);
  }

  /** If the line `data:` is lost, its entries join the map above. */
  #strayData(secret: JsonObject): void {
    const metadata = objectAt(secret, 'metadata');
    for (const map of [metadata, objectAt(metadata, 'labels'), objectAt(metadata, 'annotations')])
      for (const [key, value = null] of Object.entries(map)) {
        if (value !== null && typeof value === 'object') continue;
        if (this.#isDoubtful(key, value)) this.#keys.push(key);
        if (typeof value !== 'string' || (map === metadata.labels && labelValueProblem(value))) this.#value(value);
      }
  }

  #embedded(value: Json | undefined): void {
    if (Array.isArray(value)) for (const item of value) this.#embedded(item);
    else if (isObject(value) && isEmbeddedSecret(value)) this.#secret(value);
    else if (isObject(value))
      for (const key in value) {
        if (key === 'stringData') this.#data(value[key]);
        else this.#embedded(value[key]);
      }
  }

  #passwords(value: Json | undefined, schema: PasswordSchema): void {
    if (isPassword(schema)) this.#value(value);
    else if (!schema.hasPasswords) return;
    else if (Array.isArray(value)) for (const item of value) this.#passwords(item, schema.items ?? schema);
    else if (!isObject(value) || schema.items) this.#value(value);
    else
      for (const [key, member = null] of Object.entries(value)) {
        if (!schema.properties.has(key)) this.#key(key, member);
        const inner = schema.properties.get(key) ?? schema.additionalProperties;
        if (typeof inner === 'object') this.#passwords(member, inner);
        else if (!schema.preserveUnknownFields && !OPEN_FIELDS.includes(key)) this.#unknown(member);
      }
  }

  #data(data: Json | undefined): void {
    if (!isObject(data)) this.#value(data);
    else {
      const hasValues = Object.values(data).some((value) => value !== '');
      // If no key has a value, none is the tail of one, and a key can hold a secret only by a missing space, as in a:b.
      for (const [key, value = null] of Object.entries(data))
        if (hasValues || key.includes(':')) this.#entry(key, value);
    }
  }

  #entry(key: string, value: Json): void {
    this.#key(key, value);
    this.#value(value);
  }

  #key(key: string, value: Json): void {
    if (this.#isDoubtful(key, value)) this.#keys.push(key);
    else if (isDataKey(key)) this.#shown.push(key);
  }

  #isDoubtful(key: string, value: Json): boolean {
    return NO_OWN_VALUE.includes(value) || !KEY_OR_PATH.test(key) || this.clues.isTorn?.(key) === true;
  }

  /** An unknown field may be a password whose name is misspelt, or which is indented wrongly. */
  #unknown(value: Json): void {
    if (Array.isArray(value)) for (const item of value) this.#unknown(item);
    else if (!isObject(value)) this.#value(value);
    else
      for (const [key, member = null] of Object.entries(value)) {
        this.#key(key, member);
        this.#unknown(member);
      }
  }

  #value(value: Json | undefined): void {
    if (typeof value !== 'object') this.#values.push(String(value ?? ''));
    else for (const text of textsIn(value)) this.#keys.push(text);
  }
}
