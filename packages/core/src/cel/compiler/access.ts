// Fields and indexes: `a.b`, `a[b]`, `a.?b`, `a[?b]` and `has(a.b)`.

import { show } from '../../object/show.js';
import { CelList, CelMap } from '../runtime/collections.js';
import type { EvalState, Step } from '../runtime/eval-state.js';
import { CelError, kindOf, mismatch, NONE, Optional, Uint, type Value } from '../runtime/values.js';
import { type Expr, OPERATORS } from '../syntax/index.js';
import type { Scope } from './compile.js';

const ACCESSES: readonly string[] = [OPERATORS.index, OPERATORS.optionalIndex, OPERATORS.optionalSelect];

export function isAccess(expr: Expr): boolean {
  return expr.kind === 'select' || (expr.kind === 'call' && ACCESSES.includes(expr.name));
}

/** The caller charges for the start of the path. */
export function compileAccess(expr: Expr, scope: Scope): Step {
  if (expr.kind === 'select') {
    const operand = compileOperand(expr.operand, scope);
    return expr.testOnly ? testing(operand, expr.field) : reading(operand, scope.constant(expr.field), false);
  }
  const { name, args } = expr as Extract<Expr, { kind: 'call' }>;
  const [operand, key] = args as [Expr, Expr];
  return reading(compileOperand(operand, scope), scope.compileUncharged(key), name !== OPERATORS.index);
}

function compileOperand(expr: Expr, scope: Scope): Step {
  const step = scope.compileUncharged(expr);
  return expr.kind === 'call' && !isAccess(expr) ? (state) => asStartOfPath(step(state), state) : step;
}

/** When a path starts at an optional, even a bare `oldSelf`, an older server forgets the schema of the list or map in it. */
export function asStartOfPath(value: Value, { release }: EvalState): Value {
  if (!(value instanceof Optional) || release.has('celKeepsSchemasInOptionals')) return value;
  return value.value instanceof CelMap || value.value instanceof CelList ? new Optional(value.value.untyped()) : value;
}

function reading(operand: Step, key: Step, isOptional: boolean): Step {
  return (state) => {
    const holder = operand(state);
    if (holder instanceof CelError) return holder;
    const container = holder instanceof Optional ? holder.value : holder;
    if (container === undefined) return NONE;
    const name = key(state);
    const found = name instanceof CelError ? name : lookUp(container, name);
    if (!isOptional && container === holder) {
      state.charge(1);
      return found === undefined ? missing(container, name) : found;
    }
    if (found === undefined) return NONE;
    state.charge(1);
    return found instanceof CelError ? found : new Optional(found);
  };
}

function testing(operand: Step, field: string): Step {
  return (state) => {
    const holder = operand(state);
    if (holder instanceof CelError) return holder;
    const container = holder instanceof Optional ? holder.value : holder;
    if (container === undefined) return false;
    const found = lookUp(container, field);
    if (found !== undefined || container === holder) state.charge(1);
    return found instanceof CelError ? found : found !== undefined;
  };
}

function lookUp(container: Value, key: Value): Value | undefined {
  if (container instanceof CelMap) return container.find(key);
  if (!(container instanceof CelList)) return undefined;
  const index = key instanceof Uint ? key.value : key;
  const isWhole = typeof index === 'bigint' || Number.isInteger(index);
  return isWhole ? container.items[Number(index)] : mismatch('[]', [container, key]);
}

function missing(container: Value, key: Value): CelError {
  const plain = key instanceof Uint ? key.value : key;
  const shown = typeof plain === 'object' ? `that ${kindOf(plain)}` : show(plain);
  if (container instanceof CelList) return new CelError(`a list of ${container.size} has no index ${shown}`);
  return new CelError(
    container instanceof CelMap ? `${shown} is not set` : `a ${kindOf(container)} has no field ${shown}`,
  );
}
