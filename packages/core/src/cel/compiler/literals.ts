import { releaseOf } from '../../release/release.js';
import { PlainList, PlainMap, StructValue } from '../runtime/collections.js';
import { EvalState, LIST_COST, type Step } from '../runtime/eval-state.js';
import { Bytes, CelError, mismatch, Optional, Uint, type Value } from '../runtime/values.js';
import type { ListLiteral, Literal, MapLiteral, StructLiteral } from '../syntax/index.js';
import type { Scope } from './compile.js';

const MAP_COST = 30;
const STRUCT_COST = 40;

export function valueOfLiteral(literal: Literal): Value {
  if (literal.type === 'uint') return new Uint(literal.value);
  return literal.type === 'bytes' ? new Bytes(literal.value) : literal.value;
}

/** The server computes a collection or a conversion of constants in advance, and never charges for it. */
export function folded(step: Step, operands: readonly Step[], scope: Scope): Step {
  if (operands.some((operand) => scope.constantOf(operand) === undefined)) return step;
  // Such a value is the same in every release.
  return scope.constant(step(new EvalState(() => null, releaseOf())));
}

export function compileList({ elements }: ListLiteral, scope: Scope): Step {
  const steps = elements.map(({ value }) => scope.compile(value));
  const build: Step = (state) => {
    const items: Value[] = [];
    for (const [index, step] of steps.entries()) {
      const item = entryOf(step(state), elements[index]?.optional);
      if (item instanceof CelError) return item;
      if (item !== undefined) items.push(item);
    }
    state.charge(LIST_COST);
    return new PlainList(items);
  };
  return folded(build, steps, scope);
}

export function compileMap({ entries }: MapLiteral, scope: Scope): Step {
  const steps = entries.map(({ key, value, optional }) => ({
    key: scope.compile(key),
    value: scope.compile(value),
    optional,
  }));
  const build: Step = (state) => {
    const map = new PlainMap();
    for (const step of steps) {
      const key = step.key(state);
      const value = key instanceof CelError ? key : entryOf(step.value(state), step.optional);
      if (value === undefined) continue;
      const error = value instanceof CelError ? value : map.set(key, value);
      if (error) return error;
    }
    state.charge(MAP_COST);
    return map;
  };
  return folded(
    build,
    steps.flatMap(({ key, value }) => [key, value]),
    scope,
  );
}

export function compileStruct({ typeName, fields }: StructLiteral, scope: Scope): Step {
  const steps = fields.map(({ name, value, optional }) => ({ name, value: scope.compile(value), optional }));
  return (state) => {
    const struct = new StructValue(typeName.replace(/^\./, ''));
    for (const step of steps) {
      const value = entryOf(step.value(state), step.optional);
      if (value instanceof CelError) return value;
      if (value !== undefined) struct.set(step.name, value);
    }
    state.charge(STRUCT_COST);
    return struct;
  };
}

/** Undefined for an optional entry that is empty. */
function entryOf(value: Value, isOptional: boolean | undefined): Value | undefined {
  if (!isOptional) return value;
  return value instanceof Optional ? value.value : mismatch('?', [value]);
}
