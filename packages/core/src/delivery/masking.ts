// Puts a placeholder for each secret string of a chart's values, so that no finding and no renderer's complaint can show it.
import { placeholder } from '../manifest/envsubst/substitute.js';
import { isEncryptedDocument } from '../manifest/sops.js';
import { isNumeric, isObject, type Json, type JsonObject, setOwn } from '../object/json.js';

const ENCRYPTED = /^ENC\[.*,type:(\w+)\]$/;
/** Templates compute with counts and ports. A larger number in a Secret is more likely a password. */
const MAX_PORT = 65535;

export class Masking {
  readonly placeholders = new Set<string>();
  /** An encrypted number or boolean has no placeholder, so it is left out. */
  hasDropped = false;

  /** @param isSecret hides all strings, and not only those that SOPS has encrypted */
  of(values: JsonObject, isSecret: boolean): Json {
    const { sops: _, ...decrypted } = values;
    return this.#masked(isEncryptedDocument(values) ? decrypted : values, isSecret) ?? {};
  }

  #masked(value: Json | undefined, isSecret: boolean): Json | undefined {
    if (Array.isArray(value))
      return value.map((item) => this.#masked(item, isSecret)).filter((item) => item !== undefined);
    if (isObject(value)) {
      const copy: JsonObject = {};
      for (const [key, member] of Object.entries(value)) {
        const masked = this.#masked(member, isSecret);
        if (masked !== undefined) setOwn(copy, key, masked);
      }
      return copy;
    }
    if (isSecret && isNumeric(value) && value > MAX_PORT) return this.hidden();
    if (typeof value !== 'string' || value === '') return value;
    const type = ENCRYPTED.exec(value)?.[1];
    if (type === undefined || type === 'str') return type || isSecret ? this.hidden() : value;
    if (type !== 'comment') this.hasDropped = true;
    return undefined;
  }

  hidden(): string {
    const name = `SECRET_VALUE_${this.placeholders.size + 1}`;
    this.placeholders.add(name);
    return placeholder(name).text;
  }
}
