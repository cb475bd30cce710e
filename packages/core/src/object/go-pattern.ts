import { RE2JS, RE2JSException } from 're2js';

const MAX_CACHED = 5000;
const compiled = new Map<string, RE2JS | null>();

/** It searches as Go does, in linear time. Null if Go has no such pattern. */
export function goPattern(pattern: string): RE2JS | null {
  let expression = compiled.get(pattern);
  if (expression === undefined) {
    if (compiled.size >= MAX_CACHED) compiled.clear();
    expression = compile(pattern);
    compiled.set(pattern, expression);
  }
  return expression;
}

function compile(pattern: string): RE2JS | null {
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof RE2JSException) return null;
    throw error;
  }
}
