// Text with placeholders that nothing here can fill in.
import { orNothing } from '../object/attempt.js';
import { type Expansion, parseExpansion } from './envsubst/parse.js';

type IsPlaceholder = (name: string) => boolean;

/** Plain text at the even indexes, and a placeholder between each two. An even run of `$` is an escape. */
export function splitAtPlaceholders(text: string, isPlaceholder: IsPlaceholder = () => true): string[] {
  const parts: string[] = [];
  let end = 0;
  for (const { 0: opening, index } of text.includes('${') ? text.matchAll(/(?<!\$)(?:\$\$)*\$\{/g) : []) {
    const start = index + opening.length - '${'.length;
    const expansion = start < end ? undefined : orNothing(() => parseExpansion(text, start));
    if (!expansion || !isOpen(expansion, isPlaceholder)) continue;
    parts.push(text.slice(end, start), text.slice(start, expansion.end));
    end = expansion.end;
  }
  return [...parts, text.slice(end)];
}

function isOpen({ name, operands }: Expansion, isPlaceholder: IsPlaceholder): boolean {
  return isPlaceholder(name) || operands.some((one) => typeof one !== 'string' && isOpen(one, isPlaceholder));
}

/** False only if no values of their placeholders make two split texts equal. */
export function mayBeEqual(one: readonly string[], other: readonly string[]): boolean {
  if (one.length === 1) return fits(other, one[0] as string);
  if (other.length === 1) return fits(one, other[0] as string);
  const [first = '', otherFirst = '', last = '', otherLast = ''] = [one[0], other[0], one.at(-1), other.at(-1)];
  // Equal placeholders are equal values, so what both start or end with tells nothing.
  if (first === otherFirst && one[1] === other[1]) return mayBeEqual(one.slice(2), other.slice(2));
  if (last === otherLast && one.at(-2) === other.at(-2)) return mayBeEqual(one.slice(0, -2), other.slice(0, -2));
  return (
    (first.startsWith(otherFirst) || otherFirst.startsWith(first)) &&
    (last.endsWith(otherLast) || otherLast.endsWith(last))
  );
}

function fits(parts: readonly string[], text: string): boolean {
  const [first = '', ...others] = parts.filter((_, index) => index % 2 === 0);
  const last = others.pop();
  if (last === undefined) return first === text;
  let at = first.length;
  for (const part of others) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at + last.length <= text.length;
}
