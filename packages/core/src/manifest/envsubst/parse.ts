// The grammar of a `${...}` in Flux's envsubst, which is narrower than a shell's.

export interface Expansion {
  name: string;
  /** As it is written. Empty for a bare name, and `length` for `${#NAME}`. */
  operator: string;
  operands: Operand[];
  /** The offset of its `$`. */
  start: number;
  /** The offset after its `}`. */
  end: number;
}

export type Operand = string | Expansion;

/** Flux would fail on this expansion too. The message never quotes an operand or a value, which may be secret. */
export class ExpansionError extends Error {}

export const NAME = /[\p{L}\p{Nd}_]+/uy;
export const DEFAULT_OPERATORS: readonly string[] = ['=', ':=', ':-', ':?', ':+'];

const MAX_NESTING = 100;
const OPERATOR = /:[-=?+]?|=|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
/** Flux misreads a position that starts with a character of several bytes. */
const POSITION_START = /(?=\p{ASCII})/uy;
const ESCAPE = /\$\$|\\[/\\]/y;

/**
 * Parses the one whose `${` is at `start`.
 * @throws ExpansionError
 */
export function parseExpansion(text: string, start: number): Expansion {
  return new ExpansionParser(text, start).expansion(1);
}

class ExpansionParser {
  constructor(
    private readonly text: string,
    private at: number,
  ) {}

  expansion(depth: number): Expansion {
    if (depth > MAX_NESTING) throw new ExpansionError(`it is nested deeper than the limit of ${MAX_NESTING} levels`);
    const start = this.at;
    this.at += '${'.length;
    const wantsLength = this.#take(/#/y) !== undefined;
    const name = this.#expect(NAME, 'a name');
    const operator = wantsLength ? 'length' : (this.#take(OPERATOR) ?? '');
    const operands = this.#operandsOf(operator, depth);
    this.#expect(/\}/y, operator ? '"}"' : '"}" or an operator that Flux has, such as ":-"');
    return { name, operator, operands, start, end: this.at };
  }

  #operandsOf(operator: string, depth: number): Operand[] {
    const operands: Operand[] = [];
    const add = (what: string, stops: string): void => {
      operands.push(this.#sees('${') ? this.expansion(depth + 1) : this.#literal(what, stops, operator[0] === '/'));
    };
    // Only a default may join text and expansions.
    if (DEFAULT_OPERATORS.includes(operator)) while (!this.#sees('}')) add('"}"', '}');
    else if (operator === ':') {
      this.#expect(POSITION_START, 'a position');
      add('a position', ':}');
      if (this.#take(/:+/y)) add('a length', '}');
    } else if (operator[0] === '/') {
      add('the text to replace', '/');
      this.#expect(/\/+/y, 'a "/" before the replacement');
      if (!this.#sees('}')) add('a replacement', '}');
    } else if (/^[#%]/.test(operator)) add('a pattern', '}');
    return operands;
  }

  #literal(what: string, stops: string, hasEscapes: boolean): string {
    let literal = '';
    while (this.at < this.text.length && !stops.includes(this.text.charAt(this.at)) && !this.#sees('${'))
      literal += (hasEscapes && this.#take(ESCAPE)?.[1]) || this.text.charAt(this.at++);
    if (literal === '') throw new ExpansionError(`expected ${what}`);
    return literal;
  }

  #sees(text: string): boolean {
    return this.text.startsWith(text, this.at);
  }

  #take(sticky: RegExp): string | undefined {
    sticky.lastIndex = this.at;
    const found = sticky.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  #expect(sticky: RegExp, what: string): string {
    const found = this.#take(sticky);
    if (found === undefined) throw new ExpansionError(`expected ${what}`);
    return found;
  }
}
