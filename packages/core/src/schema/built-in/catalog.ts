// The embedded schemas, as one version of Kubernetes has them.
import { groupOf } from '../../object/identity.js';
import type { Json } from '../../object/json.js';
import type { KindData, SchemaData, TypeExpression, Versioned } from './data-format.js';
import embedded from './kubernetes.json' with { type: 'json' };
import { SCALARS, type Scalar } from './scalars.js';
import { zeroOf } from './zero-values.js';

const data = embedded as unknown as SchemaData;

export type Type =
  | { form: 'scalar'; scalar: Scalar }
  | List
  | { form: 'map'; of: Type; isAtomic: boolean }
  | { form: 'any' | 'schemaOrBoolean' | 'schemaOrSchemas' | 'schemaOrStrings' }
  | Struct;

export interface List {
  form: 'list';
  of: Type;
  /** What tells its items apart for server-side apply. Without it, the list is replaced whole. */
  keys?: ListKeys;
}

/** Fields, each with its default. With none, the list is a set. */
export type ListKeys = readonly (readonly [field: string, fallback: Json | undefined])[];

export interface Struct {
  form: 'struct';
  name: string;
  fields: Map<string, Type>;
  /** By field, the value that means the same as leaving it out. */
  zeros: Map<string, Json>;
  /** The fields that are an empty struct if they are left out. */
  alwaysPresent: string[];
  /** Whether server-side apply replaces it whole. */
  isAtomic: boolean;
}

export interface ServedKind extends KindData {
  apiVersion: string;
  kind: string;
  /** The minor versions that serve it. */
  first: number;
  last: number;
}

/** Of every supported version. */
export const BUILT_IN_KINDS: readonly ServedKind[] = Object.entries(data.kinds).flatMap(([key, spans]) => {
  const [apiVersion = '', kind = ''] = key.split(' ');
  return spans.map(([first, last, facts]) => ({ ...facts, apiVersion, kind, first, last }));
});

export const BUILT_IN_GROUPS: ReadonlySet<string> = new Set(
  BUILT_IN_KINDS.map(({ apiVersion }) => groupOf(apiVersion)),
);

export class Catalog {
  readonly kinds: readonly ServedKind[];
  readonly #types = new Map<TypeExpression, Type>();

  constructor(readonly minor: number) {
    this.kinds = BUILT_IN_KINDS.filter(({ first, last }) => first <= minor && minor <= last);
  }

  type(expression: TypeExpression): Type {
    const type = this.#types.get(expression) ?? this.#compile(expression);
    this.#types.set(expression, type);
    return type;
  }

  /** The minor versions that have a field which this one lacks. */
  versionsWith({ name }: Struct, field: string): { first: number; last: number } | undefined {
    const fields = data.types[name] ?? {};
    const spans = Object.hasOwn(fields, field) ? fields[field] : undefined;
    const span = Array.isArray(spans) ? spans[0] : undefined;
    return span && { first: span[0], last: span[1] };
  }

  #compile(expression: TypeExpression): Type {
    const [, opening, inside = '', item = ''] = /^([[{])(.*?)[\]}](.*)$/.exec(expression) ?? [];
    if (opening === '[') return { form: 'list', of: this.type(item), keys: readKeys(inside) };
    if (opening === '{') return { form: 'map', of: this.type(item), isAtomic: inside === '=' };
    const scalar = SCALARS[expression];
    if (scalar) return { form: 'scalar', scalar };
    const fields = data.types[expression];
    if (!fields) return { form: expression } as Type;

    // Registered before its fields, since a CRD's schema holds itself.
    const struct: Struct = {
      form: 'struct',
      name: expression,
      fields: new Map(),
      zeros: new Map(),
      alwaysPresent: [],
      isAtomic: data.atomic.includes(expression),
    };
    this.#types.set(expression, struct);
    for (const [field, spans] of Object.entries(fields)) {
      const inThisVersion = typeof spans === 'string' ? spans : this.#pick(spans);
      if (inThisVersion) this.#addField(struct, field, inThisVersion);
    }
    return struct;
  }

  #addField(struct: Struct, field: string, expression: TypeExpression): void {
    struct.fields.set(field, this.type(expression.replace(/!$/, '')));
    if (expression.endsWith('!')) struct.alwaysPresent.push(field);
    const zero = zeroOf(struct.name, field, expression);
    if (zero !== undefined) struct.zeros.set(field, zero);
  }

  #pick(spans: Versioned<TypeExpression>[]): TypeExpression | undefined {
    return spans.find(([first, last]) => first <= this.minor && this.minor <= last)?.[2];
  }
}

function readKeys(text: string): ListKeys | undefined {
  if (text === '') return undefined;
  if (text === '=') return [];
  return text.split(',').map((key) => {
    const [field = '', fallback] = key.split('=');
    return [field, fallback === undefined ? undefined : JSON.parse(fallback)];
  });
}
