// The embedded schemas, as one version of Kubernetes has them.
import { groupOf } from '../../object/identity.js';
import type { KindData, SchemaData, TypeExpression, Versioned } from './data-format.js';
import embedded from './kubernetes.json' with { type: 'json' };
import { SCALARS, type Scalar } from './scalars.js';

const data = embedded as unknown as SchemaData;

export type Type =
  | { form: 'scalar'; scalar: Scalar }
  | { form: 'list' | 'map'; of: Type }
  | { form: 'any' | 'schemaOrBoolean' | 'schemaOrSchemas' | 'schemaOrStrings' }
  | Struct;

export interface Struct {
  form: 'struct';
  name: string;
  fields: Map<string, Type>;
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
    if (expression.startsWith('[]')) return { form: 'list', of: this.type(expression.slice(2)) };
    if (expression.startsWith('{}')) return { form: 'map', of: this.type(expression.slice(2)) };
    const scalar = SCALARS[expression];
    if (scalar) return { form: 'scalar', scalar };
    const fields = data.types[expression];
    if (!fields) return { form: expression } as Type;

    // Registered before its fields, since a CRD's schema holds itself.
    const struct: Struct = { form: 'struct', name: expression, fields: new Map() };
    this.#types.set(expression, struct);
    for (const [field, spans] of Object.entries(fields)) {
      const inThisVersion = typeof spans === 'string' ? spans : this.#pick(spans);
      if (inThisVersion) struct.fields.set(field, this.type(inThisVersion));
    }
    return struct;
  }

  #pick(spans: Versioned<TypeExpression>[]): TypeExpression | undefined {
    return spans.find(([first, last]) => first <= this.minor && this.minor <= last)?.[2];
  }
}
