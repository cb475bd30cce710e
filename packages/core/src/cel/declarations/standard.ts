import { OPERATORS } from '../syntax/ast.js';
import { A, B, global, inLibrary, LIST, MAP, member, ORDERED_TYPES, type Overload } from './overload.js';
import {
  BOOL,
  BYTES,
  type CelType,
  DOUBLE,
  DURATION,
  DYN,
  INT,
  listOf,
  optionalOf,
  STRING,
  TIMESTAMP,
  typeOf,
  UINT,
} from './types.js';

const NUMBERS = [INT, UINT, DOUBLE];
const OPTIONAL = optionalOf(A);

/** As the ids of overloads spell a type. */
function idOf({ kind }: CelType): string {
  return kind === 'int' || kind === 'uint' ? `${kind}64` : kind;
}

function arithmetic(name: string, verb: string, types: readonly CelType[]): Overload[] {
  return types.map((type) => global(name, `${verb}_${idOf(type)}`, [type, type], type));
}

function ordering(name: string, verb: string): Overload[] {
  return ORDERED_TYPES.flatMap((left) => [
    global(name, `${verb}_${idOf(left)}`, [left, left], BOOL),
    ...(NUMBERS.includes(left) ? NUMBERS : [])
      .filter((right) => right !== left)
      .map((right) => global(name, `${verb}_${idOf(left)}_${idOf(right)}`, [left, right], BOOL)),
  ]);
}

function conversion(to: CelType, sources: readonly CelType[]): Overload[] {
  return [to, ...sources].map((from) => global(to.kind, `${idOf(from)}_to_${idOf(to)}`, [from], to));
}

function operators(): Overload[] {
  return [
    global(OPERATORS.conditional, 'conditional', [BOOL, A, A], A),
    global(OPERATORS.and, 'logical_and', [BOOL, BOOL], BOOL),
    global(OPERATORS.or, 'logical_or', [BOOL, BOOL], BOOL),
    global(OPERATORS.not, 'logical_not', [BOOL], BOOL),
    global(OPERATORS.notStrictlyFalse, 'not_strictly_false', [BOOL], BOOL),
    global(OPERATORS.equals, 'equals', [A, A], BOOL),
    global(OPERATORS.notEquals, 'not_equals', [A, A], BOOL),
    ...arithmetic('_+_', 'add', [...NUMBERS, STRING, BYTES, LIST]),
    global('_+_', 'add_duration_duration', [DURATION, DURATION], DURATION),
    global('_+_', 'add_duration_timestamp', [DURATION, TIMESTAMP], TIMESTAMP),
    global('_+_', 'add_timestamp_duration', [TIMESTAMP, DURATION], TIMESTAMP),
    ...arithmetic('_-_', 'subtract', NUMBERS),
    global('_-_', 'subtract_duration_duration', [DURATION, DURATION], DURATION),
    global('_-_', 'subtract_timestamp_duration', [TIMESTAMP, DURATION], TIMESTAMP),
    global('_-_', 'subtract_timestamp_timestamp', [TIMESTAMP, TIMESTAMP], DURATION),
    ...arithmetic('_*_', 'multiply', NUMBERS),
    ...arithmetic('_/_', 'divide', NUMBERS),
    ...arithmetic('_%_', 'modulo', [INT, UINT]),
    ...[DOUBLE, INT].map((type) => global(OPERATORS.negate, `negate_${idOf(type)}`, [type], type)),
    ...ordering('_<_', 'less'),
    ...ordering('_<=_', 'less_equals'),
    ...ordering('_>_', 'greater'),
    ...ordering('_>=_', 'greater_equals'),
    global(OPERATORS.index, 'index_list', [LIST, INT], A),
    global(OPERATORS.index, 'index_map', [MAP, A], B),
    global(OPERATORS.in, 'in_list', [A, LIST], BOOL),
    global(OPERATORS.in, 'in_map', [A, MAP], BOOL),
  ];
}

function functions(): Overload[] {
  return [
    ...[BYTES, LIST, MAP, STRING].flatMap((type) => [
      global('size', `size_${type.kind}`, [type], INT),
      member('size', `${type.kind}_size`, [type], INT),
    ]),
    global('type', 'type', [A], typeOf(A)),
    global('dyn', 'to_dyn', [A], DYN),
    ...conversion(BOOL, [STRING]),
    ...conversion(BYTES, [STRING]),
    ...conversion(DOUBLE, [INT, STRING, UINT]),
    ...conversion(DURATION, [STRING]),
    { ...global('duration', 'int64_to_duration', [INT], DURATION), removedBy: 'celRefusesDurationOfInt' },
    ...conversion(INT, [DOUBLE, DURATION, STRING, TIMESTAMP, UINT]),
    ...conversion(STRING, [BOOL, BYTES, DOUBLE, DURATION, INT, TIMESTAMP, UINT]),
    ...conversion(TIMESTAMP, [INT, STRING]),
    ...conversion(UINT, [DOUBLE, INT, STRING]),
    member('contains', 'contains_string', [STRING, STRING], BOOL),
    member('endsWith', 'ends_with_string', [STRING, STRING], BOOL),
    member('startsWith', 'starts_with_string', [STRING, STRING], BOOL),
    global('matches', 'matches', [STRING, STRING], BOOL),
    member('matches', 'matches_string', [STRING, STRING], BOOL),
  ];
}

function partsOfTime(): Overload[] {
  const ofClock = { getHours: 'hours', getMinutes: 'minutes', getSeconds: 'seconds', getMilliseconds: 'milliseconds' };
  const ofCalendar = {
    getFullYear: 'year',
    getMonth: 'month',
    getDayOfYear: 'day_of_year',
    getDayOfMonth: 'day_of_month',
    getDate: 'day_of_month_1_based',
    getDayOfWeek: 'day_of_week',
  };
  return [
    ...Object.entries({ ...ofCalendar, ...ofClock }).flatMap(([name, part]) => [
      member(name, `timestamp_to_${part}`, [TIMESTAMP], INT),
      member(name, `timestamp_to_${part}_with_tz`, [TIMESTAMP, STRING], INT),
    ]),
    ...Object.entries(ofClock).map(([name, part]) => member(name, `duration_to_${part}`, [DURATION], INT)),
  ];
}

function optionals(): Overload[] {
  return [
    global('optional.of', 'optional_of', [A], OPTIONAL),
    global('optional.ofNonZeroValue', 'optional_ofNonZeroValue', [A], OPTIONAL),
    global('optional.none', 'optional_none', [], OPTIONAL),
    member('value', 'optional_value', [OPTIONAL], A),
    member('hasValue', 'optional_hasValue', [OPTIONAL], BOOL),
    member('or', 'optional_or_optional', [OPTIONAL, OPTIONAL], OPTIONAL),
    member('orValue', 'optional_orValue_value', [OPTIONAL, A], A),
    global(OPERATORS.optionalSelect, 'select_optional_field', [DYN, STRING], OPTIONAL),
    global(OPERATORS.optionalIndex, 'list_optindex_optional_int', [LIST, INT], OPTIONAL),
    global(OPERATORS.optionalIndex, 'optional_list_optindex_optional_int', [optionalOf(LIST), INT], OPTIONAL),
    global(OPERATORS.optionalIndex, 'map_optindex_optional_value', [MAP, A], optionalOf(B)),
    global(OPERATORS.optionalIndex, 'optional_map_optindex_optional_value', [optionalOf(MAP), A], optionalOf(B)),
    global(OPERATORS.index, 'optional_list_index_int', [optionalOf(LIST), INT], OPTIONAL),
    global(OPERATORS.index, 'optional_map_index_value', [optionalOf(MAP), A], optionalOf(B)),
    ...inLibrary('optionalLists', [
      member('first', 'list_first', [LIST], OPTIONAL),
      member('last', 'list_last', [LIST], OPTIONAL),
      global('optional.unwrap', 'optional_unwrap', [listOf(OPTIONAL)], LIST),
      member('unwrapOpt', 'optional_unwrapOpt', [listOf(OPTIONAL)], LIST),
    ]),
  ];
}

/** The language itself. */
export function standardOverloads(): Overload[] {
  return [...operators(), ...functions(), ...partsOfTime(), ...optionals()];
}
