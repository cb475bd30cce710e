import type { PathSegment } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { roundedUpToMilli } from '../../../object/quantity.js';
import type { FeatureGate } from '../../../release/feature-gates.js';
import type { Release } from '../../../release/release.js';
import type { Structs } from '../../../release/types.js';

export interface DefaultingContext {
  release: Release;
  /** The struct of the whole object, such as core.v1.Pod. */
  root: string;
  /** The stored version of the whole object, with its defaults, if this is an update. */
  old: KubeObject | undefined;
  /** Warns of what the server drops because the gate is off. The path starts at the struct. */
  noteDropped(gate: FeatureGate, ...path: PathSegment[]): void;
  /** Whether the server drops what is at the path: the gate is off, and the stored object makes no use of it. Warns if so. */
  drops(gate: FeatureGate, ...path: PathSegment[]): boolean;
}

/**
 * Does to a struct what the server does before it validates: fills in defaults, and drops the fields of features that
 * are off. The struct is decoding's own copy, and its members have had their turn.
 */
export type Defaulter<T> = (value: T, context: DefaultingContext) => void;

export type Defaults = { readonly [Name in keyof Structs]?: Defaulter<Structs[Name]> };

/** Gives these values to the fields that are absent. */
export function fill<T>(defaults: NoInfer<Partial<T>>): Defaulter<T> {
  const entries = Object.entries(defaults) as [keyof T, T[keyof T]][];
  return (value) => {
    for (const [field, fallback] of entries)
      value[field] ??= typeof fallback === 'object' ? structuredClone(fallback) : fallback;
  };
}

/** For the fields that the server never keeps. */
export function drop<T>(...fields: NoInfer<keyof T>[]): Defaulter<T> {
  return (value) => {
    for (const field of fields) if (value[field] !== undefined) delete value[field];
  };
}

/** For the fields that the server keeps only while their gate is on, or the stored object already uses it. */
export function dropUnless<T>(gate: FeatureGate, ...fields: NoInfer<keyof T & string>[]): Defaulter<T> {
  return (value, context) => {
    for (const field of fields) {
      const member = value[field];
      if (member === undefined) continue;
      if (isEmptyList(member) ? !context.release.has(gate) : context.drops(gate, field)) delete value[field];
    }
  };
}

/** Nothing is lost with it, so dropping it deserves no warning. */
export function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}

export function inTurn<T>(...defaulters: NoInfer<Defaulter<T>>[]): Defaulter<T> {
  return (value, context) => {
    for (const defaulter of defaulters) defaulter(value, context);
  };
}

export function roundResources(resources: Record<string, string> | undefined): void {
  for (const [name, amount] of Object.entries(resources ?? {})) {
    const rounded = roundedUpToMilli(amount);
    if (resources && rounded !== amount) resources[name] = rounded;
  }
}
