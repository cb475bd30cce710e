// The operators that need not evaluate all their operands. They are free.

import type { Step } from '../runtime/eval-state.js';
import { mismatch, Optional } from '../runtime/values.js';
import { type Expr, OPERATORS } from '../syntax/index.js';
import type { Scope } from './compile.js';

/** Undefined for any other function. The target of a method is the first operand. */
export function compileLogic(name: string, operands: readonly Expr[], scope: Scope): Step | undefined {
  const [first, second, third] = operands as [Expr, Expr, Expr];
  if (name === OPERATORS.conditional)
    return choosing(scope.compile(first), scope.compileUncharged(second), scope.compileUncharged(third));
  if (name === OPERATORS.and || name === OPERATORS.or)
    return decidedBy(name === OPERATORS.or, scope.compile(first), scope.compile(second));
  if ((name === 'or' || name === 'orValue') && operands.length === 2)
    return fallingBack(name, scope.compile(first), scope.compile(second));
  return undefined;
}

function choosing(condition: Step, ifTrue: Step, ifFalse: Step): Step {
  return (state) => {
    const answer = condition(state);
    if (typeof answer !== 'boolean') return mismatch('? :', [answer]);
    return answer ? ifTrue(state) : ifFalse(state);
  };
}

/** The deciding answer on either side absorbs an error on the other. */
function decidedBy(deciding: boolean, left: Step, right: Step): Step {
  return (state) => {
    const first = left(state);
    if (first === deciding) return deciding;
    const second = right(state);
    if (second === deciding) return deciding;
    return first === !deciding && second === !deciding ? !deciding : mismatch(deciding ? '||' : '&&', [first, second]);
  };
}

function fallingBack(name: 'or' | 'orValue', preferred: Step, fallback: Step): Step {
  return (state) => {
    const optional = preferred(state);
    if (!(optional instanceof Optional))
      return state.release.has('celRefusesFallbacksOfValues') ? mismatch(name, [optional]) : optional;
    if (optional.value === undefined) return fallback(state);
    return name === 'or' ? optional : optional.value;
  };
}
