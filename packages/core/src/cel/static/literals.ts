// The faults that the server finds in the constant parts of an expression whose types are right.

import { isGoPattern } from '../../object/go-pattern.js';
import { counted, show } from '../../object/show.js';
import { CONVERSIONS } from '../compiler/calls.js';
import { Compilation } from '../compiler/compile.js';
import { type CelType, describeType } from '../declarations/types.js';
import { EvalState, Unevaluable } from '../runtime/eval-state.js';
import { CelError } from '../runtime/values.js';
import { type Call, CompileError, type Expr } from '../syntax/index.js';
import { allows, type Checked, type Environment, typeIn } from './checked.js';
import { isSameType } from './unifier.js';

type Member = { readonly value: Expr; readonly optional: boolean };

const PATTERN_FUNCTIONS = new Set(['matches', 'find', 'findAll']);
const INTEGERS = ['int', 'uint'];
/** The kinds of value that each verb of `format` takes. */
const VERBS: Readonly<Record<string, readonly string[]>> = {
  s: [...INTEGERS, 'double', 'bool', 'string', 'bytes', 'list', 'map', 'timestamp', 'duration', 'type', 'null'],
  d: INTEGERS,
  o: INTEGERS,
  b: [...INTEGERS, 'bool'],
  x: [...INTEGERS, 'string', 'bytes'],
  X: [...INTEGERS, 'string', 'bytes'],
  f: ['double', 'string'],
  e: ['double', 'string'],
};

export function checkLiterals(checked: Checked, environment: Environment): void {
  for (const [expr, { isFormatted, target }] of checked.annotations) {
    if (expr.kind === 'list' && !isFormatted) checkAlike(expr.elements, 'items of a list', checked);
    else if (expr.kind === 'map' && !isFormatted) {
      const keys = expr.entries.map(({ key }) => ({ value: key, optional: false }));
      checkAlike(keys, 'keys of a map', checked);
      checkAlike(expr.entries, 'values of a map', checked);
    } else if (expr.kind === 'call' && PATTERN_FUNCTIONS.has(expr.name)) {
      checkPattern(expr.args[target ? 0 : 1], environment);
      // The server takes the first argument for the pattern, even where it is the text.
      if (!target && allows(environment, 'literalValidators')) checkPattern(expr.args[0], environment);
    } else if (expr.kind === 'call' && expr.name === 'format' && environment.release.has('celChecksFormatStrings'))
      checkFormat(expr, checked);
    else if (expr.kind === 'call' && isConstant(expr)) checkConversion(expr, environment);
  }
}

function checkAlike(members: readonly Member[], subject: string, checked: Checked): void {
  let first: CelType | undefined;
  for (const { value, optional } of members) {
    const written = typeIn(checked, value);
    const type = optional && written.kind === 'optional' ? written.value : written;
    first ??= type;
    if (isSameType(first, type)) continue;
    const types = `${describeType(first)} and ${describeType(type)}`;
    throw new CompileError(
      `the ${subject} must have one type, not ${types}; wrap each in dyn() to mix them`,
      value.offset,
    );
  }
}

/** The server works out such conversions as it compiles. */
function isConstant(expr: Expr): boolean {
  if (expr.kind !== 'call') return expr.kind === 'literal';
  return CONVERSIONS.has(expr.name) && expr.args.every(isConstant);
}

function checkConversion(call: Call, { release }: Environment): void {
  try {
    const value = new Compilation([], undefined).compile(call)(new EvalState(() => null, release));
    if (value instanceof CelError) throw new CompileError(value.message, call.offset);
  } catch (error) {
    if (!(error instanceof Unevaluable)) throw error;
  }
}

function checkPattern(pattern: Expr | undefined, { release }: Environment): void {
  const allowsAliases = release.has('allowsUnicodeClassAliases');
  if (pattern?.kind === 'literal' && pattern.type === 'string' && !isGoPattern(pattern.value, allowsAliases))
    throw new CompileError(`${show(pattern.value)} is not a regular expression in Go's syntax (RE2)`, pattern.offset);
}

function checkFormat({ target, args: [list] }: Call, checked: Checked): void {
  if (target?.kind !== 'literal' || target.type !== 'string' || list?.kind !== 'list') return;
  const clauses = [...target.value.matchAll(/%(?:%|(?:\.\d+)?(.?))/gs)].filter(([clause]) => clause !== '%%');
  for (const [index, [clause, verb = '']] of clauses.entries()) {
    const kinds = VERBS[verb];
    if (!kinds)
      throw new CompileError(`${show(clause)} is no clause of format(); write "%%" for a percent sign`, target.offset);
    const value = list.elements[index]?.value;
    const unfit = value && findUnfit(value, kinds, checked);
    if (unfit)
      throw new CompileError(`${show(clause)} cannot format ${describeType(typeIn(checked, unfit))}`, unfit.offset);
  }
  if (clauses.length !== list.elements.length) {
    const counts = `${counted(clauses.length, 'clause')}, but is given ${counted(list.elements.length, 'value')}`;
    throw new CompileError(`the format has ${counts}`, list.offset);
  }
}

function findUnfit(value: Expr, kinds: readonly string[], checked: Checked): Expr | undefined {
  const { kind } = typeIn(checked, value);
  if (kind !== 'dyn' && !kinds.includes(kind)) return value;
  const members = value.kind === 'list' ? value.elements : value.kind === 'map' ? value.entries : [];
  return members.map((member) => findUnfit(member.value, kinds, checked)).find(Boolean);
}
