import { NAMED_FORMATS } from './named-formats.js';
import { A, global, inLibrary, member, type Overload, SORTABLE_TYPES } from './overload.js';
import {
  AUTHORIZER,
  BOOL,
  type CelType,
  CIDR,
  DECISION,
  DOUBLE,
  DURATION,
  DYN,
  FORMAT,
  GROUP_CHECK,
  INT,
  IP,
  listOf,
  mapOf,
  optionalOf,
  PATH_CHECK,
  QUANTITY,
  RESOURCE_CHECK,
  SEMVER,
  STRING,
  STRINGS,
  UINT,
  URL_TYPE,
} from './types.js';

/** Methods with ids of the form `url_get_host`, which is the prefix and the name. */
function methods(
  prefix: string,
  names: readonly string[],
  parameters: readonly CelType[],
  result: CelType,
): Overload[] {
  const idOf = (name: string): string => `${prefix}_${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;
  return names.map((name) => member(name, idOf(name), parameters, result));
}

function comparisons(prefix: string, type: CelType): Overload[] {
  return [
    ...methods(prefix, ['isGreaterThan', 'isLessThan'], [type, type], BOOL),
    ...methods(prefix, ['compareTo'], [type, type], INT),
  ];
}

function urls(): Overload[] {
  return [
    global('url', 'string_to_url', [STRING], URL_TYPE),
    global('isURL', 'is_url_string', [STRING], BOOL),
    ...methods('url', ['getScheme', 'getHost', 'getHostname', 'getPort', 'getEscapedPath'], [URL_TYPE], STRING),
    ...methods('url', ['getQuery'], [URL_TYPE], mapOf(STRING, STRINGS)),
  ];
}

function regex(): Overload[] {
  return [
    member('find', 'string_find_string', [STRING, STRING], STRING),
    member('findAll', 'string_find_all_string', [STRING, STRING], STRINGS),
    member('findAll', 'string_find_all_string_int', [STRING, STRING, INT], STRINGS),
  ];
}

function lists(): Overload[] {
  return [
    ...SORTABLE_TYPES.flatMap((type) => [
      member('isSorted', `list_${type.kind}_is_sorted_bool`, [listOf(type)], BOOL),
      ...['min', 'max'].map((name) => member(name, `list_${type.kind}_${name}_${type.kind}`, [listOf(type)], type)),
    ]),
    ...[INT, UINT, DOUBLE, DURATION].map((type) =>
      member('sum', `list_${type.kind}_sum_${type.kind}`, [listOf(type)], type),
    ),
    member('indexOf', 'list_a_index_of_int', [listOf(A), A], INT),
    member('lastIndexOf', 'list_a_last_index_of_int', [listOf(A), A], INT),
    ...inLibrary('includes', [member('includes', 'list_includes_dyn_dyn', [DYN, DYN], BOOL)]),
  ];
}

function quantities(): Overload[] {
  return [
    global('quantity', 'string_to_quantity', [STRING], QUANTITY),
    global('isQuantity', 'is_quantity_string', [STRING], BOOL),
    // Documented as a method, and declared as a function.
    global('sign', 'quantity_sign', [QUANTITY], INT),
    ...comparisons('quantity', QUANTITY),
    member('asApproximateFloat', 'quantity_get_float', [QUANTITY], DOUBLE),
    member('asInteger', 'quantity_get_int', [QUANTITY], INT),
    member('isInteger', 'quantity_is_integer', [QUANTITY], BOOL),
    ...['add', 'sub'].flatMap((name) => [
      member(name, `quantity_${name}`, [QUANTITY, QUANTITY], QUANTITY),
      member(name, `quantity_${name}_int`, [QUANTITY, INT], QUANTITY),
    ]),
  ];
}

function addresses(): Overload[] {
  return [
    global('ip', 'string_to_ip', [STRING], IP),
    global('isIP', 'is_ip', [STRING], BOOL),
    global('ip.isCanonical', 'ip_is_canonical', [STRING], BOOL),
    global('string', 'ip_to_string', [IP], STRING),
    member('family', 'ip_family', [IP], INT),
    ...methods(
      'ip',
      ['isUnspecified', 'isLoopback', 'isLinkLocalMulticast', 'isLinkLocalUnicast', 'isGlobalUnicast'],
      [IP],
      BOOL,
    ),
    global('cidr', 'string_to_cidr', [STRING], CIDR),
    global('isCIDR', 'is_cidr', [STRING], BOOL),
    global('string', 'cidr_to_string', [CIDR], STRING),
    member('containsIP', 'cidr_contains_ip_string', [CIDR, STRING], BOOL),
    member('containsIP', 'cidr_contains_ip_ip', [CIDR, IP], BOOL),
    member('containsCIDR', 'cidr_contains_cidr_string', [CIDR, STRING], BOOL),
    member('containsCIDR', 'cidr_contains_cidr', [CIDR, CIDR], BOOL),
    member('ip', 'cidr_ip', [CIDR], IP),
    member('prefixLength', 'cidr_prefix_length', [CIDR], INT),
    member('masked', 'cidr_masked', [CIDR], CIDR),
  ];
}

function formats(): Overload[] {
  return [
    ...Object.keys(NAMED_FORMATS).map((name) => global(`format.${name}`, `format.${name}`, [], FORMAT)),
    global('format.named', 'format-named', [STRING], optionalOf(FORMAT)),
    member('validate', 'format-validate', [FORMAT, STRING], optionalOf(STRINGS)),
  ];
}

function versions(): Overload[] {
  return [
    global('semver', 'string_to_semver', [STRING], SEMVER),
    global('semver', 'string_bool_to_semver', [STRING, BOOL], SEMVER),
    global('isSemver', 'is_semver_string', [STRING], BOOL),
    global('isSemver', 'is_semver_string_bool', [STRING, BOOL], BOOL),
    ...comparisons('semver', SEMVER),
    ...methods('semver', ['major', 'minor', 'patch'], [SEMVER], INT),
  ];
}

function authorization(): Overload[] {
  return [
    member('path', 'authorizer_path', [AUTHORIZER, STRING], PATH_CHECK),
    member('group', 'authorizer_group', [AUTHORIZER, STRING], GROUP_CHECK),
    member('serviceAccount', 'authorizer_serviceaccount', [AUTHORIZER, STRING, STRING], AUTHORIZER),
    member('resource', 'groupcheck_resource', [GROUP_CHECK, STRING], RESOURCE_CHECK),
    ...methods('resourcecheck', ['subresource', 'namespace', 'name'], [RESOURCE_CHECK, STRING], RESOURCE_CHECK),
    member('check', 'pathcheck_check', [PATH_CHECK, STRING], DECISION),
    member('check', 'resourcecheck_check', [RESOURCE_CHECK, STRING], DECISION),
    ...methods('decision', ['errored', 'allowed'], [DECISION], BOOL),
    ...methods('decision', ['error', 'reason'], [DECISION], STRING),
    ...inLibrary('authorizerSelectors', [
      member('fieldSelector', 'authorizer_fieldselector', [RESOURCE_CHECK, STRING], RESOURCE_CHECK),
      member('labelSelector', 'authorizer_labelselector', [RESOURCE_CHECK, STRING], RESOURCE_CHECK),
    ]),
  ];
}

/** The libraries of Kubernetes itself. */
export function kubernetesOverloads(): Overload[] {
  return [
    ...urls(),
    ...regex(),
    ...lists(),
    ...authorization(),
    ...quantities(),
    ...inLibrary('addresses', addresses()),
    ...inLibrary('formats', formats()),
    ...inLibrary('semver', versions()),
  ];
}
