import type { Implementation } from '../library/define.js';
import { implementationsOf } from '../library/index.js';
import { CelList } from '../runtime/collections.js';
import { type EvalState, type Step, Unevaluable } from '../runtime/eval-state.js';
import { CelError, kindOf, mismatch, Unfinished, type Value } from '../runtime/values.js';
import { type Call, dottedName, type Expr, OPERATORS } from '../syntax/index.js';
import type { Scope } from './compile.js';
import { folded } from './literals.js';
import { compileLogic } from './logic.js';

export const CONVERSIONS = new Set([
  'bool',
  'bytes',
  'double',
  'duration',
  'dyn',
  'int',
  'string',
  'timestamp',
  'uint',
]);
const AUTHORIZATION = /^(?:authorizer|groupcheck|resourcecheck|pathcheck|decision)_/;

export function compileCall(call: Call, scope: Scope): Step {
  const [name, operands] = resolve(call);
  const logic = compileLogic(name, operands, scope);
  if (logic) return logic;

  const overload = scope.overloadOf(call);
  // No authorizer is ever at hand, so the result is the Unknown that stands for it.
  if (overload && AUTHORIZATION.test(overload)) return scope.compile(operands[0] as Expr);
  const candidates = implementationsOf(name).filter(
    ({ kinds, onlyFor = overload }) => kinds.length === operands.length && onlyFor === overload,
  );
  if (candidates.length === 0)
    throw new Unevaluable(
      `there is no function ${name} for ${call.args.length === 1 ? '1 argument' : `${call.args.length} arguments`}`,
    );
  const steps = operands.map((operand) => scope.compile(operand));
  const lookup = name === OPERATORS.in ? lookingUp(steps as [Step, Step], scope) : undefined;
  if (lookup) return lookup;
  const step = dispatching(name, candidates, steps, overload === undefined);
  return CONVERSIONS.has(name) || name === 'type' ? folded(step, steps, scope) : step;
}

/** `sets.contains(a, b)` is a function with a dotted name, and `a.size()` one whose first operand is `a`. */
function resolve({ name, target, args }: Call): [name: string, operands: readonly Expr[]] {
  if (!target) return [name.replace(/^\./, ''), args];
  const qualified = `${dottedName(target)}.${name}`.replace(/^\./, '');
  return implementationsOf(qualified).length > 0 ? [qualified, args] : [name, [target, ...args]];
}

function dispatching(
  name: string,
  candidates: readonly Implementation[],
  steps: readonly Step[],
  isDynamic: boolean,
): Step {
  return (state) => {
    const operands = new Array<Value>(steps.length);
    for (let index = 0; index < steps.length; index++) {
      const operand = (steps[index] as Step)(state);
      if (operand instanceof CelError) {
        if (!(operand instanceof Unfinished && name === 'startsWith' && index === 0)) return operand;
        const start = (steps[1] as Step)(state);
        return typeof start === 'string' ? operand.startsWith(start) : operand;
      }
      operands[index] = operand;
    }
    for (const candidate of candidates)
      if (fits(operands, candidate)) return invoke(candidate, operands, state, isDynamic);
    return mismatch(name, operands);
  };
}

function fits(operands: readonly Value[], { kinds }: Implementation): boolean {
  for (let index = 0; index < kinds.length; index++) {
    if (kinds[index] !== 'any' && kinds[index] !== kindOf(operands[index] as Value)) return false;
  }
  return true;
}

/** Charges first, so that what is too costly is never computed. */
function invoke(
  { cost, needsTypes, compute }: Implementation,
  operands: readonly Value[],
  state: EvalState,
  isDynamic: boolean,
): Value {
  const price = cost ? cost(operands, state) : 1;
  if (needsTypes && isDynamic) {
    state.strain(price);
    state.charge(Math.min(price, 1));
  } else state.charge(price);
  return compute(operands, state);
}

/** The server turns a constant list of plain values into a set, and charges nothing for looking into it. */
function lookingUp([element, collection]: [Step, Step], scope: Scope): Step | undefined {
  const list = scope.constantOf(collection);
  if (!(list instanceof CelList)) return undefined;
  if (list.size === 0) return scope.constant(false);
  if (!list.items.every((item) => typeof item !== 'object' || item?.kind === 'uint')) return undefined;
  const members = new Set(list.items);
  return (state) => {
    const value = element(state);
    if (value instanceof CelError) return value;
    return typeof value === 'string' ? members.has(value) : list.includes(value, state);
  };
}
