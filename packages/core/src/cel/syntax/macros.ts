import type { CelLibrary } from '../../release/changes.js';
import { type Call, type Comprehension, dottedName, type Expr, OPERATORS, type Purpose } from './ast.js';
import { CompileError } from './compile-error.js';

/** No source can spell this name, so none can shadow it. */
export const ACCUMULATOR = '@result';
const SORT_INPUT = '@sortInput';

interface Macro {
  /** Absent if every supported release has it. */
  readonly library?: CelLibrary;
  expand(target: Expr, args: readonly Expr[], build: Builder): Expr;
}

/** Makes the nodes of one expansion, all at the place of the macro. */
class Builder {
  constructor(readonly offset: number) {}

  call(name: string, ...args: Expr[]): Expr {
    return { kind: 'call', name, target: undefined, args, offset: this.offset };
  }

  method(target: Expr, name: string, ...args: Expr[]): Expr {
    return { kind: 'call', name, target, args, offset: this.offset };
  }

  name(name: string = ACCUMULATOR): Expr {
    return { kind: 'identifier', name, offset: this.offset };
  }

  bool(value: boolean): Expr {
    return { kind: 'literal', type: 'bool', value, offset: this.offset };
  }

  int(value: bigint): Expr {
    return { kind: 'literal', type: 'int', value, offset: this.offset };
  }

  list(...values: Expr[]): Expr {
    return { kind: 'list', elements: values.map((value) => ({ value, optional: false })), offset: this.offset };
  }

  /** A loop over nothing, which gives `value` a name within `body`. */
  bind(name: string, value: Expr, body: Expr): Expr {
    return {
      kind: 'comprehension',
      range: this.list(),
      variable: '#unused',
      secondVariable: undefined,
      accumulator: name,
      initial: value,
      condition: this.bool(false),
      step: this.name(name),
      result: body,
      purpose: { is: 'bind', body },
      offset: this.offset,
    };
  }
}

type LoopKind = Exclude<Purpose['is'], 'bind'>;
type LoopParts = Pick<Comprehension, 'initial' | 'step'> & Partial<Pick<Comprehension, 'condition' | 'result'>>;

const LOOPS: Readonly<Record<LoopKind, (build: Builder, body: Expr, key: string) => LoopParts>> = {
  all: (build, body) => ({
    initial: build.bool(true),
    condition: build.call(OPERATORS.notStrictlyFalse, build.name()),
    step: build.call(OPERATORS.and, build.name(), body),
  }),
  exists: (build, body) => ({
    initial: build.bool(false),
    condition: build.call(OPERATORS.notStrictlyFalse, build.call(OPERATORS.not, build.name())),
    step: build.call(OPERATORS.or, build.name(), body),
  }),
  existsOne: (build, body) => ({
    initial: build.int(0n),
    step: build.call(OPERATORS.conditional, body, build.call(OPERATORS.add, build.name(), build.int(1n)), build.name()),
    result: build.call(OPERATORS.equals, build.name(), build.int(1n)),
  }),
  list: (build, body) => ({ initial: build.list(), step: build.call(OPERATORS.add, build.name(), build.list(body)) }),
  map: (build, body, key) => ({
    initial: { kind: 'map', entries: [], offset: build.offset },
    step: build.call(OPERATORS.mapInsert, build.name(), build.name(key), body),
  }),
  entries: (build, body) => ({
    initial: { kind: 'map', entries: [], offset: build.offset },
    step: build.call(OPERATORS.mapInsert, build.name(), body),
  }),
};

function variableOf(expr: Expr): string {
  if (expr.kind !== 'identifier') throw new CompileError('the variable of a macro must be a plain name', expr.offset);
  if (expr.name === '__result__') throw new CompileError('the name __result__ is reserved', expr.offset);
  return expr.name;
}

/** The arguments are the variables, perhaps a filter, and the body. */
function loop(is: LoopKind, variableCount: 1 | 2): Macro['expand'] {
  return (range, args, build) => {
    const [variable = '', secondVariable] = args.slice(0, variableCount).map(variableOf);
    if (variable === secondVariable) throw new CompileError(`both variables are named ${variable}`, build.offset);
    const body = args.at(-1) as Expr;
    const filter = args.length > variableCount + 1 ? args[variableCount] : undefined;
    const { initial, step, condition = build.bool(true), result = build.name() } = LOOPS[is](build, body, variable);
    return {
      kind: 'comprehension',
      range,
      variable,
      secondVariable,
      accumulator: ACCUMULATOR,
      initial,
      condition,
      step: filter ? build.call(OPERATORS.conditional, filter, step, build.name()) : step,
      result,
      purpose: { is, body, filter },
      offset: build.offset,
    };
  };
}

const mapList = loop('list', 1);

function mapOptional(wraps: boolean): Macro['expand'] {
  return (target, args, build) => {
    const [variable, body] = args as [Expr, Expr];
    const mapped = build.bind(variableOf(variable), build.method(target, 'value'), body);
    const present = wraps ? build.call('optional.of', mapped) : mapped;
    return build.call(OPERATORS.conditional, build.method(target, 'hasValue'), present, build.call('optional.none'));
  };
}

function sortBy(target: Expr, args: readonly Expr[], build: Builder): Expr {
  const keys = mapList(build.name(SORT_INPUT), args, build);
  return build.bind(SORT_INPUT, target, build.method(build.name(SORT_INPUT), OPERATORS.sortByKeys, keys));
}

/** By name and number of arguments. */
const MACROS: Readonly<Record<string, Macro>> = {
  'all/2': { expand: loop('all', 1) },
  'exists/2': { expand: loop('exists', 1) },
  'exists_one/2': { expand: loop('existsOne', 1) },
  'existsOne/2': { library: 'existsOne', expand: loop('existsOne', 1) },
  'map/2': { expand: mapList },
  'map/3': { expand: mapList },
  'filter/2': { expand: (range, args, build) => mapList(range, [...args, args[0] as Expr], build) },
  'optMap/2': { expand: mapOptional(true) },
  'optFlatMap/2': { expand: mapOptional(false) },
  'all/3': { library: 'twoVariableComprehensions', expand: loop('all', 2) },
  'exists/3': { library: 'twoVariableComprehensions', expand: loop('exists', 2) },
  'exists_one/3': { library: 'twoVariableComprehensions', expand: loop('existsOne', 2) },
  'existsOne/3': { library: 'twoVariableComprehensions', expand: loop('existsOne', 2) },
  'transformList/3': { library: 'twoVariableComprehensions', expand: loop('list', 2) },
  'transformList/4': { library: 'twoVariableComprehensions', expand: loop('list', 2) },
  'transformMap/3': { library: 'twoVariableComprehensions', expand: loop('map', 2) },
  'transformMap/4': { library: 'twoVariableComprehensions', expand: loop('map', 2) },
  'transformMapEntry/3': { library: 'twoVariableComprehensions', expand: loop('entries', 2) },
  'transformMapEntry/4': { library: 'twoVariableComprehensions', expand: loop('entries', 2) },
  'sortBy/2': { library: 'lists', expand: sortBy },
};

/** Which macros and spellings there are. */
export interface Dialect {
  /** Whether the macros of a library are there. Default: all are. */
  readonly allows?: (library: CelLibrary | undefined) => boolean;
  /** Whether `cel.bind(name, value, body)` is a macro. */
  readonly hasBindings?: boolean | undefined;
  /** Whether the name of a field may stand between backticks. Default: it may. */
  readonly hasQuotedFields?: boolean;
}

/** The call itself, unless it is a macro of the dialect. */
export function expandMacro(call: Call, { allows = () => true, hasBindings }: Dialect): Expr {
  const { name, target, args, offset } = call;
  if (hasBindings && name === 'bind' && args.length === 3 && target && dottedName(target) === 'cel') {
    const [variable, value, body] = args as [Expr, Expr, Expr];
    return new Builder(offset).bind(variableOf(variable), value, body);
  }
  if (target) {
    const macro = MACROS[`${name}/${args.length}`];
    return macro && allows(macro.library) ? macro.expand(target, args, new Builder(offset)) : call;
  }
  const [tested] = args;
  if (name !== 'has' || !tested || args.length > 1) return call;
  if (tested.kind !== 'select') throw new CompileError('has() takes a field, as in has(self.name)', tested.offset);
  return { ...tested, testOnly: true };
}
