// What is left out of the conformance suite of CEL: by the start of a case's id, or by a test of the case.
// Where `differs` is set, each id is one case, and a test makes sure that it still has another outcome.

const within = (section, ...names) => names.map((name) => `${section}/${name}`);

export const LEFT_OUT = [
  {
    why: 'Kubernetes does not turn these extensions on',
    ids: ['bindings_ext', 'block_ext', 'encoders_ext', 'math_ext', 'proto2_ext', 'fields/quoted_map_fields'],
  },
  {
    why: 'Kubernetes gives rules no protobuf messages, enums or wrappers',
    ids: ['dynamic', 'enums', 'proto2', 'proto3', 'wrappers'],
    when: ({ expr, bindings = {}, value = {} }) =>
      /TestAllTypes|google\.protobuf\.\w+\{|Value\{/.test(expr) ||
      JSON.stringify([bindings, value]).includes('objectValue'),
  },
  { why: 'Kubernetes resolves names in no container', when: ({ container }) => container !== undefined },
  { why: 'these only check types, and evaluate nothing', when: ({ checkOnly }) => checkOnly },
  {
    why: 'the server never runs an expression with an unknown name, and we warn that it was not evaluated',
    ids: [
      'parse/receiver_function_names',
      ...within('basic/variables', 'self_eval_unbound_lookup', 'unbound_is_runtime_error'),
      ...within('basic/functions', 'unbound', 'unbound_is_runtime_error'),
      'conversions/type/dyn_no_denotation',
      ...within(
        'string_ext/type_errors',
        'indexof_ternary_invalid_arguments',
        'replace_quaternary_invalid_argument',
        'split_ternary_invalid_argument',
        'substring_ternary_invalid_argument',
      ),
    ],
  },
  {
    why: 'the server forgives what the language calls an error',
    differs: true,
    ids: [
      ...within(
        'fields/qualified_identifier_resolution',
        'map_key_float',
        'map_value_repeat_key',
        'map_value_repeat_key_heterogeneous',
      ),
      ...within('optionals/optionals', 'map_null_entry_no_such_key', 'map_present_key_invalid_field'),
      ...within('string_ext/value_errors', 'indexof_out_of_range', 'lastindexof_out_of_range'),
    ],
  },
  {
    why: 'the server has an older edition of format()',
    differs: true,
    ids: within(
      'string_ext/format',
      'scientific notation formatting clause',
      'scientific notation formatting clause in a string variable',
      'default precision for scientific notation',
      ...['scientific notation', 'decimal', 'fixed-point'].flatMap((clause) => [
        `positive infinity support for ${clause}`,
        `negative infinity support for ${clause}`,
      ]),
      'NaN support for decimal',
      'list support for string',
      'map support for string',
      'map support (all key types)',
      'dyntype NaN/infinity support',
      ...['scientific notation', 'lists', 'maps'].map((subject) => `dyntype support for ${subject}`),
    ),
  },
];
