// Flux's envsubst on a whole text, where the values of some variables are not known.
import { evaluate } from './evaluate.js';
import { DEFAULT_OPERATORS, type Expansion, ExpansionError, parseExpansion } from './parse.js';

/** As much of a faulty expansion as surely lies within one string of the YAML. */
const UNREADABLE = /\$\{(?:[^}\n'"]*\})?/y;

export interface Value {
  text: string;
  /** The names of the placeholders in it, which stand for what is not known. */
  unknown: readonly string[];
}

export interface Substitution {
  /** In order. */
  splices: { start: number; end: number; text: string }[];
  /** The names of the placeholders that the splices put in. */
  unknown: Set<string>;
  /** The expansions that have neither a value nor a default. */
  unset: Expansion[];
  /** The expansions that Flux fails on. Each counts as a value that is not known. */
  faults: { start: number; message: string }[];
}

export function known(text: string): Value {
  return { text, unknown: [] };
}

export function placeholder(name: string): Value {
  return { text: `\${${name}}`, unknown: [name] };
}

/**
 * @param lookUp gives undefined for a variable that is not set
 * @param fillIn gives what stands for one of those, where it has no default
 */
export function substitute(
  text: string,
  lookUp: (name: string) => Value | undefined,
  fillIn: (expansion: Expansion) => Value = () => known(''),
): Substitution {
  const result: Substitution = { splices: [], unknown: new Set(), unset: [], faults: [] };

  function expand(expansion: Expansion): Value {
    const { name, operator } = expansion;
    // Flux expands a default even if it has no use for it.
    const operands = expansion.operands.map((one) => (typeof one === 'string' ? known(one) : expand(one)));
    const [texts, unknown] = [operands.map((one) => one.text), operands.flatMap((one) => one.unknown)];
    const found = lookUp(name);
    if (DEFAULT_OPERATORS.includes(operator)) return found?.text ? found : { text: texts.join(''), unknown };
    if (!found) result.unset.push(expansion);
    const value = found ?? fillIn(expansion);
    if (operator === '') return value;
    if (value.unknown.length + unknown.length > 0) return placeholder(name);
    return known(evaluate({ ...expansion, operands: texts }, value.text, () => ''));
  }

  const opening = /\$[${]/g;
  function put(start: number, end: number, value: Value): void {
    result.splices.push({ start, end, text: value.text });
    for (const name of value.unknown) result.unknown.add(name);
    opening.lastIndex = end;
  }

  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const start = match.index;
    if (match[0] === '$$') {
      put(start, opening.lastIndex, known('$'));
      continue;
    }
    try {
      const expansion = parseExpansion(text, start);
      put(start, expansion.end, expand(expansion));
    } catch (error) {
      if (!(error instanceof ExpansionError)) throw error;
      result.faults.push({ start, message: error.message });
      UNREADABLE.lastIndex = start;
      put(start, start + (UNREADABLE.exec(text)?.[0].length ?? 0), placeholder('UNREADABLE'));
    }
  }
  return result;
}
