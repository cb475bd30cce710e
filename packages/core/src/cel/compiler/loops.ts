// The macros, run by their purpose. The charges are those of the accumulator that the server runs them with.

import { CelList, CelMap, PlainList, PlainMap } from '../runtime/collections.js';
import { type EvalState, LIST_COST, type Step } from '../runtime/eval-state.js';
import { CelError, mismatch, type Value } from '../runtime/values.js';
import type { Comprehension, Purpose } from '../syntax/index.js';
import type { Scope } from './compile.js';

interface Loop {
  count: number;
  /** Sets the variables, and returns the first. */
  enter(index: number): Value;
}

interface Parts {
  body: Step;
  filter: Step | undefined;
  isBodyConstant: boolean;
}

type Fold = (loop: Loop, parts: Parts, state: EvalState) => Value;

const FOLDS: Readonly<Record<Exclude<Purpose['is'], 'bind'>, Fold>> = {
  all: searchFor(false, 2),
  exists: searchFor(true, 3),
  existsOne,
  list: collectList,
  map: collectMap((map, key, value) => insert(map, key, value), 3),
  entries: collectMap((map, _, entries) => insertAll(map, entries), 2),
};

export function compileLoop(expr: Comprehension, scope: Scope): Step {
  const { purpose, variable, secondVariable } = expr;
  if (purpose.is === 'bind') return compileBinding(expr, scope);
  const range = scope.compile(expr.range);
  const [withFirst, slot] = scope.declare(variable);
  const [inner, secondSlot] = secondVariable === undefined ? [withFirst] : withFirst.declare(secondVariable);
  const body = inner.compile(purpose.body);
  const parts = {
    body,
    filter: purpose.filter && inner.compile(purpose.filter),
    isBodyConstant: scope.constantOf(body) !== undefined,
  };
  const fold = FOLDS[purpose.is];
  return (state) => {
    const collection = range(state);
    if (!(collection instanceof CelList || collection instanceof CelMap)) return mismatch(purpose.is, [collection]);
    if (collection instanceof CelMap && collection.unknown) return collection.unknown;
    const result = fold(loopOver(collection, state, slot, secondSlot), parts, state);
    state.charge(1);
    return result;
  };
}

function compileBinding({ accumulator, initial, purpose }: Comprehension, scope: Scope): Step {
  const value = scope.compile(initial);
  const [inner, slot] = scope.declare(accumulator);
  const body = inner.compile(purpose.body);
  return (state) => {
    state.slots[slot] = value(state);
    return body(state);
  };
}

function loopOver(collection: CelList | CelMap, state: EvalState, slot: number, secondSlot: number | undefined): Loop {
  const members = collection instanceof CelList ? collection.items : collection.keys();
  const enter = (index: number): Value => {
    state.strain(1);
    const member = members[index] as Value;
    const first = secondSlot !== undefined && collection instanceof CelList ? BigInt(index) : member;
    state.slots[slot] = first;
    if (secondSlot !== undefined)
      state.slots[secondSlot] = collection instanceof CelList ? member : (collection.find(member) ?? null);
    return first;
  };
  return { count: members.length, enter };
}

/** The deciding answer absorbs any error before it. */
function searchFor(deciding: boolean, conditionCost: number): Fold {
  return ({ count, enter }, { body }, state) => {
    let error: CelError | undefined;
    for (let index = 0; index < count; index++) {
      enter(index);
      state.charge(conditionCost + 1);
      const answer = body(state);
      if (answer === deciding) {
        if (index < count - 1) state.charge(conditionCost);
        return deciding;
      }
      if (answer !== !deciding) error ??= mismatch(deciding ? 'exists' : 'all', [answer]);
    }
    return error ?? !deciding;
  };
}

function existsOne({ count, enter }: Loop, { body }: Parts, state: EvalState): Value {
  let matches = 0;
  for (let index = 0; index < count; index++) {
    enter(index);
    const answer = body(state);
    if (typeof answer !== 'boolean') return mismatch('exists_one', [answer]);
    if (!answer) continue;
    state.charge(2);
    matches++;
  }
  state.charge(1);
  return matches === 1;
}

/** Undefined if the filter leaves the member out. */
function transformed({ body, filter }: Parts, state: EvalState): Value | undefined {
  const isKept = filter ? filter(state) : true;
  if (typeof isKept !== 'boolean') return mismatch('filter', [isKept]);
  return isKept ? body(state) : undefined;
}

function collectList({ count, enter }: Loop, parts: Parts, state: EvalState): Value {
  const items: Value[] = [];
  for (let index = 0; index < count; index++) {
    enter(index);
    const item = transformed(parts, state);
    if (item instanceof CelError) return item;
    if (item === undefined) continue;
    state.charge(parts.isBodyConstant ? 2 : 2 + LIST_COST);
    items.push(item);
  }
  return new PlainList(items);
}

function collectMap(add: (map: PlainMap, key: Value, result: Value) => CelError | undefined, cost: number): Fold {
  return ({ count, enter }, parts, state) => {
    const map = new PlainMap();
    for (let index = 0; index < count; index++) {
      const key = enter(index);
      const result = transformed(parts, state);
      if (result === undefined) continue;
      const error = result instanceof CelError ? result : add(map, key, result);
      if (error) return error;
      state.charge(cost);
    }
    return map;
  };
}

function insert(map: PlainMap, key: Value, value: Value): CelError | undefined {
  return map.find(key) === undefined ? map.set(key, value) : new CelError('two entries have the same key');
}

function insertAll(map: PlainMap, entries: Value): CelError | undefined {
  if (!(entries instanceof CelMap)) return mismatch('transformMapEntry', [entries]);
  for (const key of entries.keys()) {
    const error = insert(map, key, entries.find(key) ?? null);
    if (error) return error;
  }
  return undefined;
}
