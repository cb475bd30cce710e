// The format of kubernetes.json, which `npm run generate:schemas` writes.

/**
 * A scalar (`string`, `boolean`, `int32`, `int64`, `number`, `bytes`, `quantity`, `intOrString`, `time`, `microTime`),
 * `any`, a list, a map, one of the unions of a CRD's schema, or the name of an entry in `types`.
 *
 * The brackets tell how server-side apply merges: `[]TYPE` and `{=}TYPE` are replaced whole, `{}TYPE` goes by key,
 * `[=]TYPE` is a set, and `[port,protocol="TCP"]TYPE` goes by those fields, with their defaults.
 * A field with `!` after its type is never absent on the server: left out, it is an empty struct.
 */
export type TypeExpression = string;

/** What holds from one minor version to another, both included: `[30, 34, ...]` is 1.30 to 1.34. */
export type Versioned<Value> = [first: number, last: number, value: Value];

export interface KindData {
  type: string;
  plural: string;
  namespaced: boolean;
}

export interface SchemaData {
  /** The kinds that can be created, by `APIVERSION KIND`. */
  kinds: Record<string, Versioned<KindData>[]>;
  /** A plain expression holds in every version that has the type. */
  types: Record<string, Record<string, TypeExpression | Versioned<TypeExpression>[]>>;
  /** The types that server-side apply replaces whole. */
  atomic: string[];
}
