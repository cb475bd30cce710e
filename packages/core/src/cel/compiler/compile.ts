// Turns a tree into closures.

import type { Overload } from '../declarations/index.js';
import { TYPE_NAMES } from '../declarations/types.js';
import { type Step, Unevaluable } from '../runtime/eval-state.js';
import { TypeValue, type Value } from '../runtime/values.js';
import { type Call, dottedName, type Expr, OPERATORS } from '../syntax/index.js';
import { asStartOfPath, compileAccess, isAccess } from './access.js';
import { compileCall } from './calls.js';
import { compileList, compileMap, compileStruct, valueOfLiteral } from './literals.js';
import { compileLoop } from './loops.js';

/** What holds for a whole expression. */
export class Compilation {
  /** Those of the variables that the expression mentions. */
  readonly used = new Set<string>();
  readonly constants = new Map<Step, Value>();
  /** `optMap` uses its target twice, so a chain of them would otherwise double at each link. */
  readonly compiled = new Map<Expr, Step>();
  slotCount = 0;

  constructor(
    readonly variables: readonly string[],
    /** From the type checker, if the expression passed it. */
    readonly annotations: ReadonlyMap<Expr, { overloads?: readonly Overload[] }> | undefined,
  ) {}

  compile(expr: Expr): Step {
    return new Scope(this, new Map()).compile(expr);
  }
}

/** What the parts of the compiler share, at one place of an expression. */
export class Scope {
  constructor(
    private readonly whole: Compilation,
    private readonly slots: ReadonlyMap<string, number>,
  ) {}

  /** The id of a call's overload, if static types leave just one. */
  overloadOf(call: Expr): string | undefined {
    const overloads = this.whole.annotations?.get(call)?.overloads;
    return overloads?.length === 1 ? overloads[0]?.id : undefined;
  }

  compile(expr: Expr): Step {
    const step = this.compileUncharged(expr);
    if (this.constantOf(step) !== undefined || !isChargedPath(expr)) return step;
    return (state) => {
      state.charge(1);
      return step(state);
    };
  }

  /** For where the server does not charge for reading the variable that a path starts at. */
  compileUncharged(expr: Expr): Step {
    const step = this.whole.compiled.get(expr) ?? this.named(expr) ?? this.composed(expr);
    this.whole.compiled.set(expr, step);
    return step;
  }

  /** The value of a step that is the same in every run. Such a step is free. */
  constantOf(step: Step): Value | undefined {
    return this.whole.constants.get(step);
  }

  constant(value: Value): Step {
    const step: Step = () => value;
    this.whole.constants.set(step, value);
    return step;
  }

  /** The scope within a macro, and the slot of its variable. */
  declare(name: string): [inner: Scope, slot: number] {
    const slot = this.whole.slotCount++;
    return [new Scope(this.whole, new Map(this.slots).set(name, slot)), slot];
  }

  /** A variable or a type, whose name may have dots. */
  private named(expr: Expr): Step | undefined {
    const written = dottedName(expr);
    if (written === undefined) return undefined;
    const slot = this.slots.get(written);
    if (slot !== undefined) return (state) => asStartOfPath(state.slots[slot] as Value, state);
    const name = written.replace(/^\./, '');
    if (!this.whole.variables.includes(name))
      return TYPE_NAMES.has(name) ? this.constant(new TypeValue(name)) : undefined;
    this.whole.used.add(name);
    return (state) => asStartOfPath(state.variable(name), state);
  }

  private composed(expr: Expr): Step {
    switch (expr.kind) {
      case 'literal':
        return this.constant(valueOfLiteral(expr));
      case 'list':
        return compileList(expr, this);
      case 'map':
        return compileMap(expr, this);
      case 'comprehension':
        return compileLoop(expr, this);
      case 'select':
        return compileAccess(expr, this);
      case 'call':
        return isAccess(expr) ? compileAccess(expr, this) : compileCall(expr, this);
      case 'identifier':
        throw new Unevaluable(`there is no variable ${expr.name}`);
      case 'struct':
        // Only the type checker knows which types there are.
        if (this.whole.annotations) return compileStruct(expr, this);
        throw new Unevaluable(`there is no type ${expr.typeName} to build`);
    }
  }
}

/** A path costs 1 for its start, unless it is only tested or starts at a choice. */
function isChargedPath(expr: Expr): boolean {
  if (expr.kind === 'identifier') return true;
  if (!isAccess(expr) || (expr.kind === 'select' && expr.testOnly)) return false;
  let start: Expr | undefined = expr;
  while (start && isAccess(start)) start = start.kind === 'select' ? start.operand : (start as Call).args[0];
  return start?.kind !== 'call' || start.name !== OPERATORS.conditional;
}
