// What the cost estimate knows about how large the value of each node can be.

import { getOrCreate } from '../../object/maps.js';
import type { Release } from '../../release/release.js';
import type { CelType } from '../declarations/types.js';
import { ACCUMULATOR, type Comprehension, type Expr } from '../syntax/index.js';
import { exactly, type Operand, type Size, UNBOUNDED } from './call-costs.js';
import { type Checked, typeIn } from './checked.js';
import type { Extent } from './schema-types.js';
import { maxSizeAt, type SizePath, stepsOf } from './size-path.js';

interface Entries {
  readonly isList: boolean;
  readonly key: Size;
  readonly value: Size;
}

export interface Facts {
  path?: SizePath | undefined;
  size?: Size | undefined;
  /** A variable's size, for when neither the schema nor its type tells. */
  lastResort?: Size | undefined;
  entries?: Entries | undefined;
}

const UNKNOWN: Size = { min: 0, max: UNBOUNDED };
const SCALAR_KINDS = new Set(['bool', 'int', 'uint', 'double', 'duration', 'timestamp']);

export class Sizes {
  /** Whether sizes are followed through variables and into literals, and fixed when they are first asked for. */
  readonly followsVariables: boolean;
  readonly #facts = new Map<Expr, Facts>();

  constructor(
    private readonly checked: Checked,
    private readonly self: Extent,
    private readonly release: Release,
  ) {
    this.followsVariables = release.has('celEstimatesThroughVariables');
  }

  factsOf(expr: Expr): Facts {
    return getOrCreate(this.#facts, expr, () => ({}));
  }

  operand(expr: Expr): Operand {
    const type = typeIn(this.checked, expr);
    const computed = this.#computed(expr);
    const known = computed ?? this.#declared(expr);
    const steps = this.#stepsTo(expr);
    return {
      min: known?.min ?? 0,
      max: Math.min(known?.max ?? UNBOUNDED, UNBOUNDED),
      expr,
      type,
      isComputed: computed !== undefined,
      isScalar: !known && SCALAR_KINDS.has(type.kind),
      maxItemSize: () => (steps && maxSizeAt([...steps, '@items'], this.self)) ?? UNBOUNDED,
    };
  }

  /** Looks the size up now, before a later path can overwrite this one. */
  pin(expr: Expr): void {
    if (this.followsVariables) this.#computed(expr);
  }

  copy(to: Expr, from: Expr): void {
    if (this.followsVariables)
      Object.assign(this.factsOf(to), { size: this.#computed(from), entries: this.factsOf(from).entries });
  }

  asVariable(value: Expr): Facts {
    const { path, entries } = this.factsOf(value);
    return { path, entries, lastResort: this.#computed(value) };
  }

  addMember(literal: Expr, key: Expr | undefined, value: Expr): void {
    if (!this.followsVariables) return;
    const facts = this.factsOf(literal);
    const keySize = key ? (this.#computed(key) ?? UNKNOWN) : exactly(1);
    const member = { isList: !key, key: keySize, value: this.#computed(value) ?? UNKNOWN };
    facts.entries = unionOfEntries(member, facts.entries ?? member);
  }

  markEmpty(literal: Expr): void {
    const isList = literal.kind === 'list';
    if (this.followsVariables)
      this.factsOf(literal).entries = { isList, key: exactly(isList ? 1 : 0), value: exactly(0) };
  }

  concludeLoop(loop: Comprehension, rounds: Size): void {
    const facts = this.factsOf(loop);
    if (!this.followsVariables) facts.size = this.release.has('celEstimatesLoopSizes') ? rounds : undefined;
    else if (loop.purpose.is === 'bind') this.copy(loop, loop.result);
    else if (loop.initial.kind === 'literal') facts.size = exactly(1);
    else Object.assign(facts, { size: rounds, entries: this.factsOf(loop.step).entries });
  }

  #computed(expr: Expr): Size | undefined {
    const facts = this.factsOf(expr);
    facts.size ??= sizeOfLiteral(expr);
    if (facts.size || !this.followsVariables) return facts.size;
    facts.size = this.#declared(expr);
    return facts.size ?? (isScalar(typeIn(this.checked, expr)) ? exactly(1) : facts.lastResort);
  }

  #declared(expr: Expr): Size | undefined {
    const steps = this.#stepsTo(expr);
    const max = steps && maxSizeAt(steps, this.self);
    return max === undefined ? undefined : { min: 0, max };
  }

  #stepsTo(expr: Expr): string[] | undefined {
    const steps = stepsOf(this.factsOf(expr).path);
    return steps?.[0] === ACCUMULATOR ? undefined : steps;
  }
}

export function union(left: Size | undefined, right: Size): Size {
  return { min: Math.min(right.min, left?.min ?? right.min), max: Math.max(right.max, left?.max ?? 0) };
}

export function unionOfEntries(left: Entries | undefined, right: Entries | undefined): Entries | undefined {
  return (
    left && right && { isList: left.isList, key: union(left.key, right.key), value: union(left.value, right.value) }
  );
}

function isScalar(type: CelType): boolean {
  return type.kind === 'optional' ? isScalar(type.value) : SCALAR_KINDS.has(type.kind);
}

function sizeOfLiteral(expr: Expr): Size | undefined {
  if (expr.kind === 'list') return exactly(expr.elements.length);
  if (expr.kind === 'map') return exactly(expr.entries.length);
  if (expr.kind !== 'literal') return undefined;
  if (expr.type === 'string') return exactly([...expr.value].length);
  return exactly(expr.type === 'bytes' ? expr.value.length : 1);
}
