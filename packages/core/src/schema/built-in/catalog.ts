// The embedded schemas, as one version of Kubernetes has them.

import type { Json } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import type { SchemaData, TypeExpression, Versioned } from '../../release/data-format.js';
import { BUILT_IN_KINDS, type ServedKind } from '../../release/kinds.js';
import embedded from '../../release/kubernetes.json' with { type: 'json' };
import { SCALARS, type Scalar } from './scalars.js';
import { zeroOf } from './zero-values.js';

const data = embedded as unknown as SchemaData;
const ATOMIC = new Set(data.atomic);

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

interface Members {
  fields: Map<string, Type>;
  /** By field, the value that means the same as leaving it out. */
  zeros: Map<string, Json>;
  /** The fields that are an empty struct if they are left out. */
  alwaysPresent: string[];
}

/** Its members are worked out when they are first read, since a manifest uses few of the structs that it could. */
export class Struct {
  readonly form = 'struct';
  #members: Members | undefined;

  constructor(
    readonly name: string,
    private readonly compile: () => Members,
  ) {}

  get fields(): Members['fields'] {
    return this.#compiled().fields;
  }

  get zeros(): Members['zeros'] {
    return this.#compiled().zeros;
  }

  get alwaysPresent(): Members['alwaysPresent'] {
    return this.#compiled().alwaysPresent;
  }

  /** Whether server-side apply replaces it whole. */
  get isAtomic(): boolean {
    return ATOMIC.has(this.name);
  }

  #compiled(): Members {
    this.#members ??= this.compile();
    return this.#members;
  }
}

export const TEXT: Type = { form: 'scalar', scalar: SCALARS.string as Scalar };

export class Catalog {
  readonly kinds: readonly ServedKind[];
  readonly #types = new Map<TypeExpression, Type>([['string', TEXT]]);

  constructor(readonly minor: number) {
    this.kinds = BUILT_IN_KINDS.filter(({ first, last }) => first <= minor && minor <= last);
  }

  type(expression: TypeExpression): Type {
    return getOrCreate(this.#types, expression, () => this.#compile(expression));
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
    // Only the name of a struct has dots.
    return expression.includes('.')
      ? new Struct(expression, () => this.#membersOf(expression))
      : ({ form: expression } as Type);
  }

  #membersOf(struct: string): Members {
    const declared = data.types[struct] ?? {};
    const members: Members = { fields: new Map(), zeros: new Map(), alwaysPresent: [] };
    for (const field of Object.keys(declared)) {
      const spans = declared[field] ?? [];
      const expression = typeof spans === 'string' ? spans : this.#pick(spans);
      if (!expression) continue;
      const isAlwaysPresent = expression.endsWith('!');
      members.fields.set(field, this.type(isAlwaysPresent ? expression.slice(0, -1) : expression));
      if (isAlwaysPresent) members.alwaysPresent.push(field);
      const zero = zeroOf(struct, field, expression);
      if (zero !== undefined) members.zeros.set(field, zero);
    }
    return members;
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
