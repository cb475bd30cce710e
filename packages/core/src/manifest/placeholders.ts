// `${NAME}` and Flux's other forms, for the names that have a value. All else stays as it is written.

import { evaluate } from './envsubst/evaluate.js';
import { DEFAULT_OPERATORS, type Expansion, ExpansionError, NAME, parseExpansion } from './envsubst/parse.js';
import { type Splice, withSplices } from './splice.js';

export type Variables = ReadonlyMap<string, string>;

export interface Filling extends Splice {
  /** Why the placeholder cannot be filled in. The splice then changes nothing. */
  problem?: string;
}

const OPENING = new RegExp(String.raw`(?<!\$)(\$+)\{#?(${NAME.source})`, 'gu');

/** The splices that fill the placeholders in, in order. Each `$$` before a given name's `{` becomes one `$`, as in Flux. */
export function splicesFor(text: string, variables: Variables): Filling[] {
  const fillings: Filling[] = [];
  for (const { 0: opening, 1: dollars = '', 2: name = '', index } of text.matchAll(OPENING)) {
    if (!variables.has(name) || index < (fillings.at(-1)?.end ?? 0)) continue;
    const escapes = Math.floor(dollars.length / 2);
    const start = index + 2 * escapes;
    if (escapes > 0) fillings.push({ start: index, end: start, text: '$'.repeat(escapes) });
    if (dollars.length % 2 === 0) continue;
    try {
      const expansion = parseExpansion(text, start);
      fillings.push({ start, end: expansion.end, text: expand(expansion, text, variables) });
    } catch (error) {
      if (!(error instanceof ExpansionError)) throw error;
      const end = index + opening.length;
      fillings.push({ start, end, text: text.slice(start, end), problem: error.message });
    }
  }
  return fillings;
}

/** The names in all of the text's placeholders, escaped or not. */
export function placeholderNamesIn(text: string): string[] {
  return [...text.matchAll(/\$\{#?(\w+)/g)].map(([, name = '']) => name);
}

/** The name in the text's first placeholder. */
export function placeholderIn(text: string): string | undefined {
  return /(?<!\$)\$\{([A-Za-z_]\w*)/.exec(text)?.[1];
}

/** @throws ExpansionError */
function expand(expansion: Expansion, text: string, variables: Variables): string {
  const { name, operator, operands, start, end } = expansion;
  const value = variables.get(name);
  if (value === undefined) {
    const inner = operands
      .filter((operand) => typeof operand !== 'string')
      .map((one) => ({ start: one.start - start, end: one.end - start, text: expand(one, text, variables) }));
    return withSplices(text.slice(start, end), inner);
  }
  // Flux would store the complaint as the value.
  if (operator === ':?' && value === '') throw new ExpansionError(`":?" asks for a value, and ${name} is empty`);
  const isDefault = DEFAULT_OPERATORS.includes(operator);
  return evaluate(expansion, value, (inner) => {
    if (isDefault && value !== '') return '';
    const missing = isDefault ? undefined : missingName(inner, variables);
    if (missing) throw new ExpansionError(`it needs the variable ${missing}, which was not given`);
    return expand(inner, text, variables);
  });
}

function missingName({ name, operands }: Expansion, variables: Variables): string | undefined {
  if (!variables.has(name)) return name;
  return operands.map((one) => (typeof one === 'string' ? undefined : missingName(one, variables))).find(Boolean);
}
