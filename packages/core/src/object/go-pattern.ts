import { RE2JS, RE2JSException } from 're2js';
import { getOrCreate } from './maps.js';
import { withStandardClassNames } from './unicode-classes.js';

const MAX_CACHED = 5000;
const compiled = new Map<string, RE2JS | null>();

/** It searches as Go does, in linear time. Null if Go has no such pattern. */
export function goPattern(pattern: string): RE2JS | null {
  if (compiled.size >= MAX_CACHED && !compiled.has(pattern)) compiled.clear();
  return getOrCreate(compiled, pattern, () => compile(pattern) ?? compile(withStandardClassNames(pattern)));
}

/** `allowsAliases` is for a Go that knows a class by other names too, such as `\p{Letter}`. */
export function isGoPattern(pattern: string, allowsAliases: boolean): boolean {
  const read = goPattern(pattern);
  return read !== null && (allowsAliases || read.pattern() === pattern);
}

function compile(pattern: string): RE2JS | null {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof RE2JSException) return null;
    throw error;
  }
}
