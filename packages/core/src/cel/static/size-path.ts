// The way from a variable to a value, by which the server looks up the value's largest size.
import type { Extent } from './schema-types.js';

/**
 * The server keeps these in Go slices, and two paths that grow from one share their storage while it has room. The later
 * then overwrites the earlier, and its size is taken for both. Estimates only agree if that happens here too.
 */
export interface SizePath {
  readonly storage: string[];
  readonly length: number;
}

export function extend(path: SizePath | undefined, step: string): SizePath {
  const { storage = [], length = 0 } = path ?? {};
  const room = length < storage.length ? storage : [...storage, ...Array<string>(Math.max(1, length)).fill('')];
  room[length] = step;
  return { storage: room, length: length + 1 };
}

export function stepsOf(path: SizePath | undefined): string[] | undefined {
  return path?.storage.slice(0, path.length);
}

/** The first step is taken to be `self`, whatever it is. */
export function maxSizeAt(steps: readonly string[], self: Extent): number | undefined {
  let extent: Extent | undefined = self;
  for (const step of steps.slice(1)) {
    if (step === '@items' || step === '@values') extent = extent?.element;
    else extent = step === '@keys' ? extent?.key : extent?.fields?.().get(step);
  }
  return extent?.maxSize;
}
