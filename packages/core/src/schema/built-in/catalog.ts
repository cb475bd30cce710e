// The schemas of one release, compiled for decoding.

import type { Json } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import type { TypeExpression } from '../../release/data-format.js';
import type { Release } from '../../release/release.js';
import { SCALARS, type Scalar } from './scalars.js';
import { zeroOf } from './zero-values.js';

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
    /** Whether server-side apply replaces it whole. */
    readonly isAtomic: boolean,
    private readonly compile: () => Members,
  ) {}

  get members(): Members {
    this.#members ??= this.compile();
    return this.#members;
  }
}

export const TEXT: Type = { form: 'scalar', scalar: SCALARS.string as Scalar };

export class Catalog {
  readonly #types = new Map<TypeExpression, Type>([['string', TEXT]]);

  constructor(readonly release: Release) {}

  type(expression: TypeExpression): Type {
    return getOrCreate(this.#types, expression, () => this.#compile(expression));
  }

  #compile(expression: TypeExpression): Type {
    const [, opening, inside = '', item = ''] = /^([[{])(.*?)[\]}](.*)$/.exec(expression) ?? [];
    if (opening === '[') return { form: 'list', of: this.type(item), keys: readKeys(inside) };
    if (opening === '{') return { form: 'map', of: this.type(item), isAtomic: inside === '=' };
    const scalar = SCALARS[expression];
    if (scalar) return { form: 'scalar', scalar };
    // Only the name of a struct has dots.
    return expression.includes('.')
      ? new Struct(expression, this.release.isAtomic(expression), () => this.#membersOf(expression))
      : ({ form: expression } as Type);
  }

  #membersOf(struct: string): Members {
    const members: Members = { fields: new Map(), zeros: new Map(), alwaysPresent: [] };
    for (const [field, expression] of this.release.fieldsOf(struct)) {
      const isAlwaysPresent = expression.endsWith('!');
      members.fields.set(field, this.type(isAlwaysPresent ? expression.slice(0, -1) : expression));
      if (isAlwaysPresent) members.alwaysPresent.push(field);
      const zero = zeroOf(struct, field, expression);
      if (zero !== undefined) members.zeros.set(field, zero);
    }
    return members;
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
