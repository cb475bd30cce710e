// The values of CEL. An int is a bigint and a double is a number; every class names its kind.
import type { CelList, CelMap } from './collections.js';

/** A value like any other, not an exception, since `&&`, `||`, `all` and `exists` can absorb it. It never quotes a string of the data, which may be secret. */
export class CelError {
  readonly kind = 'error';
  constructor(readonly message: string) {}
}

/** Stands for a value that only a cluster has. An expression that can do without it still has a result. */
export class Unknown extends CelError {}

/** A rule that cannot do without such a value is passed over. */
export const FILLED_IN_LATER = new Unknown('it reads a value that is filled in later');

/** A string of which only the start is known, such as a name that the server completes. */
export class Unfinished extends Unknown {
  constructor(private readonly start: string) {
    super(FILLED_IN_LATER.message);
  }

  startsWith(text: string): boolean | Unknown {
    return this.start.startsWith(text) || (text.startsWith(this.start) && this);
  }
}

export class Uint {
  readonly kind = 'uint';
  constructor(readonly value: bigint) {}
}

export class Duration {
  readonly kind = 'duration';
  constructor(readonly nanos: bigint) {}
}

export class Timestamp {
  readonly kind = 'timestamp';
  /** `nanos` are since 1970. The offset from UTC shows only when it is turned into text. */
  constructor(
    readonly nanos: bigint,
    readonly offsetMinutes = 0,
  ) {}
}

export class Bytes {
  readonly kind = 'bytes';
  constructor(readonly bytes: Uint8Array) {}
}

export class Optional {
  readonly kind = 'optional';
  constructor(readonly value: Value | undefined) {}
}

export const NONE = new Optional(undefined);

export class TypeValue {
  readonly kind = 'type';
  constructor(readonly name: string) {}
}

/** A value of a library, such as a URL. Two of a kind are equal if their identities are. */
export interface Opaque {
  readonly kind: 'net.IP' | 'net.CIDR' | `kubernetes.${'URL' | 'Quantity' | 'Semver' | 'NamedFormat' | 'Preserved'}`;
  readonly identity: string | bigint;
}

export type Value =
  | null
  | boolean
  | bigint
  | number
  | string
  | Uint
  | Bytes
  | Duration
  | Timestamp
  | Optional
  | TypeValue
  | CelList
  | CelMap
  | Opaque
  | CelError;

export type Kind = 'null' | 'bool' | 'int' | 'double' | 'string' | Extract<Value, object>['kind'];

export function kindOf(value: Value): Kind {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'object') return value === null ? 'null' : value.kind;
  if (typeof value === 'bigint') return 'int';
  return typeof value === 'boolean' ? 'bool' : 'double';
}

const TYPE_NAMES: Partial<Record<Kind, string>> = {
  null: 'null_type',
  optional: 'optional_type',
  duration: 'google.protobuf.Duration',
  timestamp: 'google.protobuf.Timestamp',
};

export function typeValueOf(value: Value): TypeValue {
  const kind = kindOf(value);
  return new TypeValue(TYPE_NAMES[kind] ?? kind);
}

export const OVERFLOW = new CelError('a number or a time is out of range');

export function checkedInt(value: bigint): bigint | CelError {
  return BigInt.asIntN(64, value) === value ? value : OVERFLOW;
}

export function checkedUint(value: bigint): Uint | CelError {
  return BigInt.asUintN(64, value) === value ? new Uint(value) : OVERFLOW;
}

/** The first error among the operands, or else one that says that their types do not fit. */
export function mismatch(name: string, operands: readonly Value[]): CelError {
  const shown = name === '@in' ? 'in' : name.replace(/^_|_$/g, '');
  return (
    operands.find((operand) => operand instanceof Unknown) ??
    operands.find((operand) => operand instanceof CelError) ??
    new CelError(`"${shown}" cannot be used on ${operands.map(kindOf).join(' and ')}`)
  );
}
