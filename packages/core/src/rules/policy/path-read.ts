// The server names no field for a policy's refusal, so a finding points at the field that the expression reads.
import type { FieldPath } from '../../object/field-path.js';

const READING = /(?<![\w.])(object|variables)((?:\s*\.\??\w+\b(?!\s*\())+)/g;

/** The longest path from `object`, also through the variables defined before. */
export function pathReadBy(
  source: string,
  variables: readonly { name?: string; expression?: string }[],
  known = new Map<number, FieldPath | undefined>(),
): FieldPath | undefined {
  let longest: FieldPath | undefined;
  for (const [, root, rest = ''] of source.matchAll(READING)) {
    const fields = rest.match(/\w+/g) ?? [];
    const index = root === 'variables' ? variables.findIndex(({ name }) => name === fields[0]) : -1;
    if (index >= 0 && !known.has(index))
      known.set(index, pathReadBy(variables[index]?.expression ?? '', variables.slice(0, index), known));
    const path = root === 'object' ? fields : known.get(index);
    if (path && path.length > (longest?.length ?? 0)) longest = path;
  }
  return longest;
}
