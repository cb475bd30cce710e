// Which types fit each other, and what that implies for type parameters.

import { type CelType, DYN, listOf, mapOf, optionalOf, parameter, typeOf } from '../declarations/types.js';
import { CompileError } from '../syntax/index.js';

const NULLABLE_KINDS = new Set(['null', 'object', 'opaque', 'optional', 'duration', 'timestamp']);
/** A short expression can have a type of exponential size, on which the server times out. */
const MAX_STEPS = 2_000_000;
const NO_PARTS: readonly CelType[] = [];

export class Unifier {
  readonly #bindings = new Map<string, CelType>();
  /** The bindings that the present attempt has replaced, so that a failed one leaves no trace. */
  #trail: [string, CelType | undefined][] = [];
  #count = 0;
  #steps = 0;

  fresh(): CelType {
    return parameter(`#${this.#count++}`);
  }

  /** The same types, with parameters that nothing else has. */
  instantiate(types: readonly CelType[]): CelType[] {
    const suffix = `#${this.#count++}`;
    const rename = (type: CelType): CelType =>
      type.kind === 'parameter' ? parameter(type.name + suffix) : withParts(type, rename);
    return types.map(rename);
  }

  /** Binds parameters only if every pair fits. */
  unify(left: readonly CelType[], right: readonly CelType[]): boolean {
    this.#trail = [];
    if (this.#allFit(left, right)) return true;
    for (const [name, before] of this.#trail.reverse()) {
      if (before) this.#bindings.set(name, before);
      else this.#bindings.delete(name);
    }
    return false;
  }

  resolve(type: CelType): CelType {
    this.#step();
    if (type.kind !== 'parameter') return withParts(type, (part) => this.resolve(part));
    const bound = this.#bindings.get(type.name);
    return bound ? this.resolve(bound) : type;
  }

  /** What is still open becomes dyn. */
  settle(type: CelType): CelType {
    this.#step();
    if (type.kind !== 'parameter') return withParts(type, (part) => this.settle(part));
    return this.settle(this.#bindings.get(type.name) ?? DYN);
  }

  #step(): void {
    if (++this.#steps > MAX_STEPS) throw new CompileError('its types are too large to check', 0);
  }

  #allFit(left: readonly CelType[], right: readonly CelType[]): boolean {
    return left.length === right.length && left.every((type, index) => this.#fits(type, right[index] as CelType));
  }

  #fits(left: CelType, right: CelType): boolean {
    this.#step();
    if (right.kind === 'parameter') {
      if (this.#bind(right.name, left)) return true;
      if (this.#bindings.has(right.name)) return false;
    }
    if (left.kind === 'parameter') return this.#bind(left.name, right);
    if (left.kind === 'dyn' || right.kind === 'dyn') return true;
    if (left.kind === 'null' || right.kind === 'null')
      return NULLABLE_KINDS.has(left.kind) && NULLABLE_KINDS.has(right.kind);
    return isSameSort(left, right) && (left.kind === 'type' || this.#allFit(partsOf(left), partsOf(right)));
  }

  #bind(name: string, type: CelType): boolean {
    if (type.kind === 'parameter' && type.name === name) return true;
    const bound = this.#bindings.get(name);
    if (bound && isSameType(type, bound)) return true;
    if (bound && !this.#fits(type, bound)) return false;
    const widened = bound ? moreGeneral(type, bound) : type;
    if (this.#occurs(name, widened)) return bound !== undefined;
    this.#trail.push([name, bound]);
    this.#bindings.set(name, widened);
    return true;
  }

  #occurs(name: string, type: CelType): boolean {
    this.#step();
    if (type.kind !== 'parameter') return partsOf(type).some((part) => this.#occurs(name, part));
    const bound = this.#bindings.get(type.name);
    return type.name === name || (bound !== undefined && this.#occurs(name, bound));
  }
}

export function isSameType(left: CelType, right: CelType): boolean {
  return isSameSort(left, right) && everyPair(left, right, isSameType);
}

export function moreGeneral(left: CelType, right: CelType): CelType {
  return covers(left, right) ? left : right;
}

function covers(left: CelType, right: CelType): boolean {
  if (left.kind === 'dyn' || left.kind === 'parameter') return true;
  return isSameSort(left, right) && (left.kind === 'type' || everyPair(left, right, covers));
}

function everyPair(left: CelType, right: CelType, holds: (left: CelType, right: CelType) => boolean): boolean {
  const others = partsOf(right);
  return partsOf(left).every((part, index) => holds(part, others[index] as CelType));
}

/** Compares only the outermost constructor, so that any two lists are of one sort. */
export function isSameSort(left: CelType, right: CelType): boolean {
  return left.kind === right.kind && (!('name' in left && 'name' in right) || left.name === right.name);
}

export function partsOf(type: CelType): readonly CelType[] {
  if (type.kind === 'list') return [type.element];
  if (type.kind === 'map') return [type.key, type.value];
  if (type.kind === 'optional') return [type.value];
  return type.kind === 'type' ? [type.of] : NO_PARTS;
}

function withParts(type: CelType, change: (part: CelType) => CelType): CelType {
  if (type.kind === 'list') return listOf(change(type.element));
  if (type.kind === 'map') return mapOf(change(type.key), change(type.value));
  if (type.kind === 'optional') return optionalOf(change(type.value));
  return type.kind === 'type' ? typeOf(change(type.of)) : type;
}
