// Selectors as text: `tier in (web,db),!canary`.

import { describeBadKey, describeBadValue } from '../../object/label-syntax.js';
import { show } from '../../object/show.js';
import { type Operator, parseLabelInteger, type Requirement, SelectorError } from './requirement.js';

const TOKEN = /==|!=|[=!<>(),]|[^=!<>(), \t\r\n]+/g;
const WORD = /^[^=!<>(),]/;
const OPERATORS = new Map<string | undefined, Operator>([
  ['=', 'In'],
  ['==', 'In'],
  ['in', 'In'],
  ['!=', 'NotIn'],
  ['notin', 'NotIn'],
  ['>', 'Gt'],
  ['<', 'Lt'],
]);

export function parseStringForm(text: string): Requirement[] {
  const tokens = new Tokens(text);
  const requirements: Requirement[] = [];
  if (tokens.next === undefined) return requirements;
  do requirements.push(validated(readTerm(tokens), tokens));
  while (tokens.skip(','));
  if (tokens.next !== undefined) throw tokens.expected('a comma between terms');
  return requirements;
}

function readTerm(tokens: Tokens): Requirement {
  const isNegated = tokens.skip('!');
  const key = tokens.takeWord();
  if (key === undefined) throw tokens.expected('a label key');
  if (isNegated) return { key, operator: 'DoesNotExist', values: [] };

  const symbol = tokens.next;
  if (symbol === undefined || symbol === ',') return { key, operator: 'Exists', values: [] };
  const operator = OPERATORS.get(symbol);
  if (!operator) throw tokens.expected(`=, !=, in, notin, < or > after ${show(key)}`);
  tokens.skip(symbol);
  return { key, operator, values: WORD.test(symbol) ? readList(tokens) : [tokens.takeWord() ?? ''] };
}

function readList(tokens: Tokens): string[] {
  if (!tokens.skip('(')) throw tokens.expected('a list in parentheses');
  const values: string[] = [];
  do values.push(tokens.takeWord() ?? '');
  while (tokens.skip(','));
  if (!tokens.skip(')')) throw tokens.expected('a comma or ")"');

  // Kubernetes' parser takes commas in pairs, and then cannot end the list.
  const closingCommas = values.length - 1 - Math.max(0, values.findLastIndex(Boolean));
  if (closingCommas > 0 && closingCommas % 2 === 0) throw tokens.fault('a list cannot end in doubled commas');
  return [...new Set(values)];
}

function validated(requirement: Requirement, tokens: Tokens): Requirement {
  const { key, operator, values } = requirement;
  const problem = describeBadKey(key) ?? values.map((value) => describeBadValue(key, value)).find(Boolean);
  if (problem) throw tokens.fault(problem);
  if ((operator === 'Gt' || operator === 'Lt') && parseLabelInteger(values[0] ?? '') === undefined) {
    throw tokens.fault(`the bound ${show(values[0])} is not a whole number within 64 bits`);
  }
  return requirement;
}

class Tokens {
  readonly #tokens: string[];
  #position = 0;

  constructor(private readonly text: string) {
    this.#tokens = text.match(TOKEN) ?? [];
  }

  get next(): string | undefined {
    return this.#tokens[this.#position];
  }

  skip(token: string): boolean {
    const found = this.next === token;
    if (found) this.#position++;
    return found;
  }

  takeWord(): string | undefined {
    return WORD.test(this.next ?? '') ? this.#tokens[this.#position++] : undefined;
  }

  expected(what: string): SelectorError {
    return this.fault(`expected ${what}, but found ${this.next === undefined ? 'the end' : show(this.next)}`);
  }

  fault(problem: string): SelectorError {
    return new SelectorError(`invalid selector ${show(this.text)}: ${problem}`);
  }
}
