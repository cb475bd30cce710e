// Which old value the server sets beside each new one, for transition rules and to excuse the faults of what is unchanged.
import { canonicalJson, isObject, type Json } from '../../object/json.js';
import { memberSchema, type Structural } from './structural.js';

/** The server excuses no fault in the type of an object, and the metadata as a whole never counts as unchanged. */
const NEVER_UNCHANGED = ['apiVersion', 'kind', 'metadata'];

export class Correlation {
  #isUnchanged: boolean | undefined;
  #oldItems: Map<string | undefined, Json> | undefined;

  constructor(
    private readonly value: Json,
    readonly old: Json,
    private readonly schema: Structural,
    private readonly isRoot = true,
  ) {}

  /** Undefined if the old object has no such member, or the schema does not describe it. */
  key(name: string): Correlation | undefined {
    const { value, old } = this;
    const schema = memberSchema(this.schema, name);
    if (!schema || !isObject(value) || !isObject(old) || !Object.hasOwn(old, name) || old[name] === undefined)
      return undefined;
    const member = new Correlation(value[name] ?? null, old[name], schema, false);
    if (this.isRoot && NEVER_UNCHANGED.includes(name)) member.#isUnchanged = false;
    return member;
  }

  /** Only the items of a keyed list have counterparts. */
  index(index: number): Correlation | undefined {
    const { value, old, schema } = this;
    if (schema.listType !== 'map' || !schema.items || !Array.isArray(value) || !Array.isArray(old)) return undefined;
    // Reversed, so that the first of two with the same key wins.
    this.#oldItems ??= new Map(old.toReversed().map((item) => [keyOf(item, schema), item]));
    const item = value[index] ?? null;
    const key = keyOf(item, schema);
    const counterpart = key === undefined ? undefined : this.#oldItems.get(key);
    return counterpart === undefined ? undefined : new Correlation(item, counterpart, schema.items, false);
  }

  /** A map with a field that its schema does not describe never is. A keyed list may have another order. */
  get isUnchanged(): boolean {
    this.#isUnchanged ??= !this.isRoot && this.#compare();
    return this.#isUnchanged;
  }

  #compare(): boolean {
    const { value, old } = this;
    if (isObject(value) && isObject(old)) {
      const keys = Object.keys(value);
      return keys.length === Object.keys(old).length && keys.every((key) => this.key(key)?.isUnchanged);
    }
    if (this.schema.listType === 'map' && Array.isArray(value) && Array.isArray(old))
      return value.length === old.length && value.every((_, index) => this.index(index)?.isUnchanged);
    return canonicalJson(value) === canonicalJson(old);
  }
}

function keyOf(item: Json, { listMapKeys }: Structural): string | undefined {
  const parts = listMapKeys.map((key) => (isObject(item) && Object.hasOwn(item, key) ? item[key] : undefined) ?? null);
  return parts.some((part) => typeof part === 'object') ? undefined : canonicalJson(parts);
}
