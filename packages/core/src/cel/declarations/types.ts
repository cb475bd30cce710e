// The types of CEL as a type checker sees them.

export type SimpleKind =
  'bool' | 'int' | 'uint' | 'double' | 'string' | 'bytes' | 'duration' | 'timestamp' | 'null' | 'dyn';

export type CelType =
  | { readonly kind: SimpleKind }
  | { readonly kind: 'list'; readonly element: CelType }
  | { readonly kind: 'map'; readonly key: CelType; readonly value: CelType }
  | { readonly kind: 'optional'; readonly value: CelType }
  /** The type of a type, such as that of `type(x)` or `int`. */
  | { readonly kind: 'type'; readonly of: CelType }
  /** Equal by name. Whoever declares it knows its fields; those of the libraries, such as a URL, have none. */
  | { readonly kind: 'object'; readonly name: string }
  /** Unlike an object, it is never null. */
  | { readonly kind: 'opaque'; readonly name: string }
  | { readonly kind: 'parameter'; readonly name: string };

export const BOOL: CelType = { kind: 'bool' };
export const INT: CelType = { kind: 'int' };
export const UINT: CelType = { kind: 'uint' };
export const DOUBLE: CelType = { kind: 'double' };
export const STRING: CelType = { kind: 'string' };
export const BYTES: CelType = { kind: 'bytes' };
export const DURATION: CelType = { kind: 'duration' };
export const TIMESTAMP: CelType = { kind: 'timestamp' };
export const NULL: CelType = { kind: 'null' };
export const DYN: CelType = { kind: 'dyn' };

export const listOf = (element: CelType): CelType => ({ kind: 'list', element });
export const mapOf = (key: CelType, value: CelType): CelType => ({ kind: 'map', key, value });
export const optionalOf = (value: CelType): CelType => ({ kind: 'optional', value });
export const typeOf = (of: CelType): CelType => ({ kind: 'type', of });
export const objectNamed = (name: string): CelType => ({ kind: 'object', name });
export const parameter = (name: string): CelType => ({ kind: 'parameter', name });

export const STRINGS = listOf(STRING);
export const URL_TYPE = objectNamed('kubernetes.URL');
export const QUANTITY = objectNamed('kubernetes.Quantity');
export const SEMVER = objectNamed('kubernetes.Semver');
export const FORMAT = objectNamed('kubernetes.NamedFormat');
export const IP: CelType = { kind: 'opaque', name: 'net.IP' };
export const CIDR: CelType = { kind: 'opaque', name: 'net.CIDR' };
export const AUTHORIZER = objectNamed('kubernetes.authorization.Authorizer');
export const PATH_CHECK = objectNamed('kubernetes.authorization.PathCheck');
export const GROUP_CHECK = objectNamed('kubernetes.authorization.GroupCheck');
export const RESOURCE_CHECK = objectNamed('kubernetes.authorization.ResourceCheck');
export const DECISION = objectNamed('kubernetes.authorization.Decision');

export function describeType(type: CelType): string {
  switch (type.kind) {
    case 'list':
      return `list(${describeType(type.element)})`;
    case 'map':
      return `map(${describeType(type.key)}, ${describeType(type.value)})`;
    case 'optional':
      return `optional(${describeType(type.value)})`;
    case 'type':
      return `type(${describeType(type.of)})`;
    case 'object':
    case 'opaque':
    case 'parameter':
      return type.name;
    default:
      return type.kind;
  }
}

/** The identifiers that stand for a type, and the type that each stands for. */
export const TYPE_NAMES: ReadonlyMap<string, CelType> = new Map([
  ['bool', BOOL],
  ['int', INT],
  ['uint', UINT],
  ['double', DOUBLE],
  ['string', STRING],
  ['bytes', BYTES],
  ['list', listOf(DYN)],
  ['map', mapOf(DYN, DYN)],
  ['null_type', NULL],
  ['type', typeOf(DYN)],
  ['optional_type', optionalOf(DYN)],
  ['google.protobuf.Duration', DURATION],
  ['google.protobuf.Timestamp', TIMESTAMP],
  ['net.IP', IP],
  ['net.CIDR', CIDR],
]);
