// Puts a value of the right type in the place of each placeholder, so that the rules can read the rest.
import type { KubeObject } from '../../../object/identity.js';
import { isObject, type Json, type JsonObject, setOwn } from '../../../object/json.js';
import { getOrCreate } from '../../../object/maps.js';
import type { Type } from '../../../schema/built-in/catalog.js';
import type { Splitter } from './gaps.js';

/** Gives what stands for a text that has placeholders. `type` is undefined where only a CRD, or nothing, tells it. */
export type Choice = (text: string, type: Type | undefined) => Json;

/** Valid as a port, and unlikely in a message by chance. Each is odd, so that no quantity is spelt another way. */
const FIRST_NUMBER = 21_301;

export class StandIns {
  /** The number of each placeholder, and of each whole text that has to be a number. */
  readonly #numbers = new Map<string, number>();
  readonly #written = new Map<string, string>();
  /** By text, the type of the first field that has it. */
  readonly types = new Map<string, Type | undefined>();
  #next = FIRST_NUMBER;

  /** @param taken is text in which no stand-in may occur */
  constructor(
    readonly split: Splitter,
    private readonly taken: string,
    private readonly typeOf: (object: KubeObject) => Type,
  ) {}

  /** A name in place of each placeholder. */
  readonly plain: Choice = (text, type) => this.#typed(text, type, 0) ?? this.#named(text);

  /** Strings stay as they are written, and every other value differs from the plain one. */
  readonly literal: Choice = (text, type) => this.#typed(text, type, 1) ?? text;

  fill(object: KubeObject, choose: Choice): KubeObject {
    const { apiVersion, kind } = object;
    return { ...(this.#filled(object, this.typeOf(object), choose) as JsonObject), apiVersion, kind };
  }

  /** The text with its placeholders back in place of their stand-ins. */
  restored(text: string): string {
    return text.replace(/z?\d{5}/g, (found) => this.#written.get(found.replace('z', '')) ?? found);
  }

  #filled(value: Json, type: Type | undefined, choose: Choice): Json {
    if (typeof value === 'string') return this.split(value).length > 1 ? choose(value, type) : value;
    if (Array.isArray(value))
      return value.map((item) => this.#filled(item, type?.form === 'list' ? type.of : undefined, choose));
    if (!isObject(value)) return value;
    const copy: JsonObject = {};
    for (const [key, member = null] of Object.entries(value)) {
      const inner = type?.form === 'struct' ? type.members.fields.get(key) : type?.form === 'map' ? type.of : undefined;
      const name = key.includes('${') ? this.#filled(key, undefined, choose) : key;
      setOwn(copy, String(name), this.#filled(member, inner, choose));
    }
    return copy;
  }

  #named(text: string): string {
    return this.split(text)
      .map((part, index) => (index % 2 === 0 ? part : `z${this.#numberOf(part)}`))
      .join('');
  }

  /** Undefined where any string will do. */
  #typed(text: string, type: Type | undefined, variant: 0 | 1): Json | undefined {
    if (!this.types.has(text)) this.types.set(text, type);
    if (type?.form === 'list') return [];
    if (type?.form !== 'scalar') return type && type.form !== 'any' ? {} : undefined;
    const { accepts, formatProblem } = type.scalar;
    if (accepts('') && !accepts(0) && !formatProblem) return undefined;
    const number = this.#numberOf(text) + variant;
    const time = `200${variant}-01-01T00:00:00.000000Z`;
    const samples = [number, variant === 1, Buffer.from(`${number}`).toString('base64'), time];
    return samples.find((one) => accepts(one) && !(typeof one === 'string' && formatProblem?.(one)));
  }

  #numberOf(text: string): number {
    return getOrCreate(this.#numbers, text, () => {
      do this.#next += 2;
      while (this.taken.includes(`${this.#next}`));
      this.#written.set(`${this.#next}`, text);
      return this.#next;
    });
  }
}
