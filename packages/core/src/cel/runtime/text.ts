// CEL counts and orders a string by code points, and JavaScript by UTF-16 units.

const SURROGATE = /[\ud800-\udfff]/;

export function lengthOf(text: string): number {
  return SURROGATE.test(text) ? [...text].length : text.length;
}

/** Something that `length` and `slice` treat by code points. */
function charactersOf(text: string): string | string[] {
  return SURROGATE.test(text) ? [...text] : text;
}

export function sliceOf(text: string, start: number, end?: number): string {
  const part = charactersOf(text).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

export function compareText(left: string, right: string): number {
  if (left === right) return 0;
  if (SURROGATE.test(left) || SURROGATE.test(right)) return Buffer.compare(Buffer.from(left), Buffer.from(right));
  return left < right ? -1 : 1;
}
