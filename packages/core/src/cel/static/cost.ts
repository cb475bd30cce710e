// The server's estimate of the most that one evaluation can cost.

import type { Release } from '../../release/release.js';
import { type Call, type Comprehension, type Expr, OPERATORS } from '../syntax/index.js';
import { costOfCall, UNBOUNDED } from './call-costs.js';
import { type Checked, typeIn } from './checked.js';
import type { Extent } from './schema-types.js';
import { extend } from './size-path.js';
import { type Facts, Sizes, union, unionOfEntries } from './sizes.js';

const CREATION_COSTS = { list: 10, map: 30, struct: 40 };

/** `self` tells how large the values can be. */
export function estimateCost(checked: Checked, self: Extent, release: Release): number {
  return new Estimate(checked, self, release).of(checked.expr);
}

interface Local {
  readonly name: string;
  /** What a mention of it inherits. */
  facts(): Facts;
}

class Estimate {
  readonly #sizes: Sizes;
  readonly #costs = new Map<Expr, number>();
  readonly #locals: Local[] = [];

  constructor(
    private readonly checked: Checked,
    self: Extent,
    private readonly release: Release,
  ) {
    this.#sizes = new Sizes(checked, self, release);
  }

  of(expr: Expr): number {
    const cost = this.#costs.get(expr) ?? Math.min(this.#compute(expr), UNBOUNDED);
    this.#costs.set(expr, cost);
    return cost;
  }

  #compute(expr: Expr): number {
    const facts = this.#sizes.factsOf(expr);
    const name = this.checked.annotations.get(expr)?.name;
    if (name !== undefined) {
      const local = this.#locals.findLast((candidate) => candidate.name === name);
      Object.assign(facts, local ? local.facts() : { path: extend(undefined, name) });
      return 1;
    }
    switch (expr.kind) {
      case 'select': {
        const cost = this.of(expr.operand);
        if (expr.testOnly) return cost;
        facts.path = extend(this.#sizes.factsOf(expr.operand).path, expr.field);
        return cost + (['map', 'object'].includes(typeIn(this.checked, expr.operand).kind) ? 1 : 0);
      }
      case 'call':
        return this.#call(expr);
      case 'list':
        return CREATION_COSTS.list + this.#members(expr, expr.elements);
      case 'map':
        return CREATION_COSTS.map + this.#members(expr, expr.entries);
      case 'struct':
        return expr.fields.reduce((sum, { value }) => sum + this.of(value), CREATION_COSTS.struct);
      case 'comprehension':
        return this.#comprehension(expr);
      default:
        return 0;
    }
  }

  #members(literal: Expr, members: readonly { key?: Expr; value: Expr }[]): number {
    let cost = 0;
    for (const { key, value } of members) {
      cost += (key ? this.of(key) : 0) + this.of(value);
      this.#sizes.addMember(literal, key, value);
    }
    if (members.length === 0) this.#sizes.markEmpty(literal);
    return cost;
  }

  #call(call: Call): number {
    const sizes = this.#sizes;
    const { overloads = [], target } = this.checked.annotations.get(call) ?? {};
    const costs = [...call.args, ...(target ? [target] : [])].map((operand) => {
      const cost = this.of(operand);
      sizes.pin(operand);
      return cost;
    });
    const operands = [...(target ? [target] : []), ...call.args].map((operand) => sizes.operand(operand));
    const facts = sizes.factsOf(call);
    const [first = {}, second = {}, third = {}] = call.args.map((argument) => sizes.factsOf(argument));

    if (call.name === OPERATORS.conditional) {
      const [condition = 0, ...branches] = costs;
      facts.size = operands.slice(1).reduce(union, undefined);
      facts.entries = unionOfEntries(second.entries, third.entries);
      return condition + Math.max(...branches);
    }
    if (call.name === 'dyn') sizes.copy(call, call.args[0] as Expr);
    if (call.name === OPERATORS.add) facts.entries = unionOfEntries(first.entries, second.entries);
    let most = 0;
    for (const overload of overloads) {
      const { cost, size } = costOfCall(overload, operands, this.release);
      most = Math.max(most, cost);
      if (size) facts.size = union(facts.size, size);
      if (overload.id !== 'index_list' && overload.id !== 'index_map') continue;
      facts.path = extend(first.path, overload.id === 'index_list' ? '@items' : '@values');
      facts.size = first.entries?.value ?? facts.size;
      sizes.pin(call);
    }
    return costs.reduce((sum, cost) => sum + cost, most);
  }

  #comprehension(loop: Comprehension): number {
    const sizes = this.#sizes;
    const outer = this.#locals.length;
    const start = this.of(loop.range) + this.of(loop.initial);
    if (sizes.followsVariables) {
      const accumulator = sizes.asVariable(loop.initial);
      this.#locals.push({ name: loop.accumulator, facts: () => accumulator });
    }
    const inner = this.#locals.length;
    const isBinding = loop.purpose.is === 'bind';
    if (!isBinding) this.#declareVariables(loop);
    const round = isBinding ? 0 : this.of(loop.condition) + this.of(loop.step);
    this.#locals.length = inner;
    const end = this.of(loop.result);
    this.#locals.length = outer;

    const rounds = sizes.operand(loop.range);
    sizes.concludeLoop(loop, rounds);
    return start + end + rounds.max * round;
  }

  #declareVariables({ range, variable, secondVariable }: Comprehension): void {
    const { kind } = typeIn(this.checked, range);
    const { entries, path } = this.#sizes.factsOf(range);
    const isList = entries ? entries.isList : kind === 'list';
    if (!this.#sizes.followsVariables) {
      const step = isList ? '@items' : '@keys';
      const isCollection = kind === 'list' || kind === 'map';
      this.#locals.push({ name: variable, facts: () => (isCollection ? { path: extend(path, step) } : {}) });
      return;
    }
    const declare = (name: string, step: string, part: 'key' | 'value'): void => {
      const facts = { path: extend(path, step), lastResort: entries?.[part] };
      this.#locals.push({ name, facts: () => facts });
    };
    if (secondVariable) {
      declare(variable, isList ? '@indices' : '@keys', 'key');
      declare(secondVariable, isList ? '@items' : '@values', 'value');
    } else declare(variable, isList ? '@items' : '@keys', isList ? 'value' : 'key');
  }
}
