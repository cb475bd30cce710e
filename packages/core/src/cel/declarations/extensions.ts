import { OPERATORS } from '../syntax/ast.js';
import { A, B, global, inLibrary, LIST, MAP, member, type Overload, SORTABLE_TYPES } from './overload.js';
import { BOOL, DYN, INT, listOf, STRING, STRINGS } from './types.js';

function strings(): Overload[] {
  return [
    member('charAt', 'string_char_at_int', [STRING, INT], STRING),
    member('indexOf', 'string_index_of_string', [STRING, STRING], INT),
    member('indexOf', 'string_index_of_string_int', [STRING, STRING, INT], INT),
    member('lastIndexOf', 'string_last_index_of_string', [STRING, STRING], INT),
    member('lastIndexOf', 'string_last_index_of_string_int', [STRING, STRING, INT], INT),
    member('lowerAscii', 'string_lower_ascii', [STRING], STRING),
    member('upperAscii', 'string_upper_ascii', [STRING], STRING),
    member('replace', 'string_replace_string_string', [STRING, STRING, STRING], STRING),
    member('replace', 'string_replace_string_string_int', [STRING, STRING, STRING, INT], STRING),
    member('split', 'string_split_string', [STRING, STRING], STRINGS),
    member('split', 'string_split_string_int', [STRING, STRING, INT], STRINGS),
    member('substring', 'string_substring_int', [STRING, INT], STRING),
    member('substring', 'string_substring_int_int', [STRING, INT, INT], STRING),
    member('trim', 'string_trim', [STRING], STRING),
    member('join', 'list_join', [STRINGS], STRING),
    member('join', 'list_join_string', [STRINGS, STRING], STRING),
    ...inLibrary('stringFormatting', [
      member('format', 'string_format', [STRING, listOf(DYN)], STRING),
      global('strings.quote', 'strings_quote', [STRING], STRING),
    ]),
  ];
}

function lists(): Overload[] {
  return [
    member('slice', 'list_slice', [LIST, INT, INT], LIST),
    member('flatten', 'list_flatten', [listOf(LIST)], LIST),
    member('flatten', 'list_flatten_int', [listOf(DYN), INT], listOf(DYN)),
    member('reverse', 'list_reverse', [LIST], LIST),
    member('distinct', 'list_distinct', [LIST], LIST),
    global('lists.range', 'lists_range', [INT], listOf(INT)),
    ...SORTABLE_TYPES.flatMap((type) => [
      member('sort', `list_${type.kind}_sort`, [listOf(type)], listOf(type)),
      member(OPERATORS.sortByKeys, `list_${type.kind}_sortByAssociatedKeys`, [LIST, listOf(type)], LIST),
    ]),
  ];
}

/** The extensions of cel-go that Kubernetes turns on. */
export function extensionOverloads(): Overload[] {
  const sets = ['contains', 'equivalent', 'intersects'].map((name) =>
    global(`sets.${name}`, `list_sets_${name}_list`, [LIST, LIST], BOOL),
  );
  return [
    ...strings(),
    ...inLibrary('sets', sets),
    ...inLibrary('twoVariableComprehensions', [
      global(OPERATORS.mapInsert, '@mapInsert_map_key_value', [MAP, A, B], MAP),
      global(OPERATORS.mapInsert, '@mapInsert_map_map', [MAP, MAP], MAP),
    ]),
    ...inLibrary('lists', lists()),
  ];
}
