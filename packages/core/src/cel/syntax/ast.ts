// The tree has the shape of cel-go's, macros expanded, because the server's types and costs are defined on that shape.

interface Located {
  /** In the source, in UTF-16 units. `positionOf` turns it into a line and a column. */
  readonly offset: number;
}

export type Constant =
  | { readonly type: 'int' | 'uint'; readonly value: bigint }
  | { readonly type: 'double'; readonly value: number }
  | { readonly type: 'string'; readonly value: string }
  | { readonly type: 'bytes'; readonly value: Uint8Array }
  | { readonly type: 'bool'; readonly value: boolean }
  | { readonly type: 'null'; readonly value: null };

export type Literal = Located & { readonly kind: 'literal' } & Constant;

export interface Identifier extends Located {
  readonly kind: 'identifier';
  /** With its leading dot, if it was written with one. */
  readonly name: string;
}

export interface Select extends Located {
  readonly kind: 'select';
  readonly operand: Expr;
  readonly field: string;
  /** Written as `has(operand.field)`. */
  readonly testOnly: boolean;
}

/** Also an operator, by its name in `OPERATORS`. `sets.contains(a, b)` is parsed as a call on the target `sets`. */
export interface Call extends Located {
  readonly kind: 'call';
  readonly name: string;
  readonly target: Expr | undefined;
  readonly args: readonly Expr[];
}

export interface ListLiteral extends Located {
  readonly kind: 'list';
  readonly elements: readonly { readonly value: Expr; readonly optional: boolean }[];
}

export interface MapLiteral extends Located {
  readonly kind: 'map';
  readonly entries: readonly { readonly key: Expr; readonly value: Expr; readonly optional: boolean }[];
}

export interface StructLiteral extends Located {
  readonly kind: 'struct';
  readonly typeName: string;
  readonly fields: readonly { readonly name: string; readonly value: Expr; readonly optional: boolean }[];
}

/** What a loop is for, so that it can be run without its accumulator. `body` and `filter` are nodes of its step or result. */
export interface Purpose {
  readonly is: 'all' | 'exists' | 'existsOne' | 'list' | 'map' | 'entries' | 'bind';
  readonly body: Expr;
  readonly filter?: Expr | undefined;
}

export interface Comprehension extends Located {
  readonly kind: 'comprehension';
  readonly range: Expr;
  /** The element or the key; with a second variable, the index or the key. */
  readonly variable: string;
  readonly secondVariable: string | undefined;
  readonly accumulator: string;
  readonly initial: Expr;
  readonly condition: Expr;
  readonly step: Expr;
  readonly result: Expr;
  readonly purpose: Purpose;
}

/** A node may occur twice in a tree: `optMap` uses its target twice. */
export type Expr = Literal | Identifier | Select | Call | ListLiteral | MapLiteral | StructLiteral | Comprehension;

/** The operators that are not listed here are named after their sign: `_+_`, `_<=_`, `_==_`. */
export const OPERATORS = {
  conditional: '_?_:_',
  and: '_&&_',
  or: '_||_',
  not: '!_',
  negate: '-_',
  add: '_+_',
  equals: '_==_',
  notEquals: '_!=_',
  in: '@in',
  index: '_[_]',
  optionalIndex: '_[?_]',
  /** Its second argument is the name of the field, as a string literal. */
  optionalSelect: '_?._',
  notStrictlyFalse: '@not_strictly_false',
  mapInsert: 'cel.@mapInsert',
  sortByKeys: '@sortByAssociatedKeys',
} as const;

/** `a.b.c` as one name, if the expression is nothing else. */
export function dottedName(expr: Expr): string | undefined {
  if (expr.kind === 'identifier') return expr.name;
  if (expr.kind !== 'select' || expr.testOnly) return undefined;
  const start = dottedName(expr.operand);
  return start === undefined ? undefined : `${start}.${expr.field}`;
}
