import { firstVersionWith } from '../../release/release.js';
import { dottedName, type Expr, type Literal, OPERATORS } from './ast.js';
import { CompileError } from './compile-error.js';
import { type Token, tokenize } from './lexer.js';
import { type Dialect, expandMacro } from './macros.js';
import { RESERVED_WORDS } from './reserved.js';

const MAX_CODE_POINTS = 100_000;
const MAX_DEPTH = 250;
/** From the loosest to the tightest. */
const BINARY_SIGNS = [
  ['<', '<=', '>', '>=', '==', '!=', 'in'],
  ['+', '-'],
  ['*', '/', '%'],
];

/** Throws a `CompileError` at the first fault. */
export function parse(source: string, dialect: Dialect = {}): Expr {
  if (source.length > MAX_CODE_POINTS && [...source].length > MAX_CODE_POINTS)
    throw new CompileError(`the expression is longer than ${MAX_CODE_POINTS} characters`, 0);
  return new Parser(tokenize(source), dialect).whole();
}

class Parser {
  private index = 0;
  private nesting = 0;
  /** The server limits both the nesting of brackets and the height of chains such as `a + b + c` and `a.b.c`. */
  private readonly heights = new Map<Expr, number>();

  constructor(
    private readonly tokens: readonly Token[],
    private readonly dialect: Dialect,
  ) {}

  whole(): Expr {
    const expr = this.expression();
    if (this.peek().kind !== 'end') this.fail('an operator or the end');
    return expr;
  }

  private expression(): Expr {
    if (++this.nesting > MAX_DEPTH) throw tooDeep(this.peek().offset);
    let expr = this.logic('||');
    const { offset } = this.peek();
    if (this.take('?')) {
      const ifTrue = this.logic('||');
      this.expect(':');
      expr = this.operator(OPERATORS.conditional, [expr, ifTrue, this.expression()], offset, 1);
    }
    this.nesting--;
    return expr;
  }

  private logic(sign: '||' | '&&'): Expr {
    const terms: Expr[] = [];
    do terms.push(sign === '||' ? this.logic('&&') : this.binary(0));
    while (this.take(sign));
    return this.balanced(`_${sign}_`, terms);
  }

  /** Joins the terms by halves, so that a long chain makes a shallow tree. */
  private balanced(name: string, terms: readonly Expr[]): Expr {
    if (terms.length === 1) return terms[0] as Expr;
    const middle = Math.ceil(terms.length / 2);
    const halves = [this.balanced(name, terms.slice(0, middle)), this.balanced(name, terms.slice(middle))];
    return this.operator(name, halves, (terms[middle] as Expr).offset, 0);
  }

  private binary(level: number): Expr {
    const signs = BINARY_SIGNS[level];
    if (!signs) return this.unary();
    let expr = this.binary(level + 1);
    while (signs.includes(this.peek().text)) {
      const { text, offset } = this.next();
      expr = this.operator(text === 'in' ? OPERATORS.in : `_${text}_`, [expr, this.binary(level + 1)], offset, 1);
    }
    return expr;
  }

  private unary(): Expr {
    const { text, offset } = this.peek();
    if ((text !== '!' && text !== '-') || this.isAtNegativeNumber()) return this.member();
    let count = 0;
    while (this.take(text)) count++;
    const operand = this.member();
    return count % 2 === 0 ? operand : this.operator(`${text}_`, [operand], offset, 0);
  }

  private member(): Expr {
    let expr = this.primary();
    for (;;) {
      const { offset } = this.peek();
      if (this.take('.')) {
        expr = this.afterDot(expr, offset);
      } else if (this.take('[')) {
        const name = this.take('?') ? OPERATORS.optionalIndex : OPERATORS.index;
        expr = this.operator(name, [expr, this.expression()], offset, 1);
        this.expect(']');
      } else {
        const typeName = this.peek().text === '{' ? dottedName(expr) : undefined;
        if (typeName === undefined) return expr;
        expr = this.struct(typeName);
      }
    }
  }

  private afterDot(operand: Expr, offset: number): Expr {
    const isOptional = this.take('?');
    const isQuoted = this.peek().kind === 'quotedName';
    const field = this.field();
    if (isOptional) {
      const literal: Expr = { kind: 'literal', type: 'string', value: field, offset };
      return this.operator(OPERATORS.optionalSelect, [operand, literal], offset, 1);
    }
    if (!isQuoted && this.take('(')) return this.call(field, operand, offset);
    return this.above([operand], 1, { kind: 'select', operand, field, testOnly: false, offset });
  }

  private primary(): Expr {
    const { kind, constant, offset } = this.peek();
    if (constant) {
      this.next();
      return { kind: 'literal', ...constant, offset };
    }
    if (kind === 'int' || kind === 'uint' || kind === 'double' || this.isAtNegativeNumber())
      return numberOf(this.take('-'), this.next());
    if (this.take('(')) {
      const inner = this.expression();
      this.expect(')');
      return inner;
    }
    if (this.take('[')) return this.list(offset);
    if (this.take('{')) return this.map(offset);

    const dot = this.take('.') ? '.' : '';
    const name = this.name('a value');
    if (RESERVED_WORDS.has(name)) throw new CompileError(`${name} is a reserved word`, offset);
    return this.take('(') ? this.call(dot + name, undefined, offset) : { kind: 'identifier', name: dot + name, offset };
  }

  private call(name: string, target: Expr | undefined, offset: number): Expr {
    const args: Expr[] = [];
    if (!this.take(')')) {
      do args.push(this.expression());
      while (this.take(','));
      this.expect(')');
    }
    const expanded = expandMacro({ kind: 'call', name, target, args, offset }, this.dialect);
    return target ? this.above([target, ...args], 1, expanded) : this.above(args, 0, expanded);
  }

  private list(offset: number): Expr {
    const elements = this.items(']', (optional) => ({ value: this.expression(), optional }));
    return this.holding(elements, { kind: 'list', elements, offset });
  }

  private map(offset: number): Expr {
    const entries = this.items('}', (optional) => ({ key: this.expression(), value: this.afterColon(), optional }));
    return this.holding(entries, { kind: 'map', entries, offset });
  }

  private struct(typeName: string): Expr {
    const { offset } = this.next();
    const fields = this.items('}', (optional) => ({ name: this.field(), value: this.afterColon(), optional }));
    return this.holding(fields, { kind: 'struct', typeName, fields, offset });
  }

  private holding(members: readonly { key?: Expr; value: Expr }[], literal: Expr): Expr {
    const children = members.flatMap(({ key, value }) => (key ? [key, value] : [value]));
    return this.above(children, 0, literal);
  }

  private afterColon(): Expr {
    this.expect(':');
    return this.expression();
  }

  /** A comma may follow the last item, and may stand alone. */
  private items<Item>(closing: string, read: (optional: boolean) => Item): Item[] {
    const items: Item[] = [];
    if (!this.take(',')) {
      while (this.peek().text !== closing) {
        items.push(read(this.take('?')));
        if (!this.take(',')) break;
      }
    }
    this.expect(closing);
    return items;
  }

  private operator(name: string, args: readonly Expr[], offset: number, levels: 0 | 1): Expr {
    return this.above(args, levels, { kind: 'call', name, target: undefined, args, offset });
  }

  private above(children: readonly Expr[], levels: 0 | 1, expr: Expr): Expr {
    const height = levels + children.reduce((most, child) => Math.max(most, this.heights.get(child) ?? 0), 0);
    if (height > MAX_DEPTH) throw tooDeep(expr.offset);
    this.heights.set(expr, height);
    return expr;
  }

  private isAtNegativeNumber(): boolean {
    const following = this.tokens[this.index + 1]?.kind;
    return this.peek().text === '-' && (following === 'int' || following === 'double');
  }

  private field(): string {
    const { kind, text, offset } = this.peek();
    if (kind !== 'quotedName') return this.name();
    if (this.dialect.hasQuotedFields === false)
      throw new CompileError(
        `a name in backticks needs Kubernetes ${firstVersionWith('celAllowsQuotedFields')}`,
        offset,
      );
    this.next();
    return text.slice(1, -1);
  }

  private name(expected = 'a name'): string {
    if (this.peek().kind !== 'name') this.fail(expected);
    return this.next().text;
  }

  private peek(): Token {
    return this.tokens[this.index] as Token;
  }

  private next(): Token {
    return this.tokens[this.index++] as Token;
  }

  private take(sign: string): boolean {
    const isThere = this.peek().text === sign;
    if (isThere) this.index++;
    return isThere;
  }

  private expect(sign: string): void {
    if (!this.take(sign)) this.fail(`"${sign}"`);
  }

  private fail(expected: string): never {
    const { kind, text, offset } = this.peek();
    throw new CompileError(
      `expected ${expected}, found ${kind === 'end' ? 'the end' : JSON.stringify(text.slice(0, 40))}`,
      offset,
    );
  }
}

function tooDeep(offset: number): CompileError {
  return new CompileError(`the expression is nested more than ${MAX_DEPTH} deep`, offset);
}

function numberOf(isNegative: boolean, { kind, text, offset }: Token): Literal {
  if (kind === 'double') {
    const value = isNegative ? -Number(text) : Number(text);
    if (Number.isFinite(value)) return { kind: 'literal', type: 'double', value, offset };
  } else if (kind === 'uint') {
    const value = BigInt(text.slice(0, -1));
    if (BigInt.asUintN(64, value) === value) return { kind: 'literal', type: 'uint', value, offset };
  } else {
    const value = isNegative ? -BigInt(text) : BigInt(text);
    if (BigInt.asIntN(64, value) === value) return { kind: 'literal', type: 'int', value, offset };
  }
  throw new CompileError(`${text.slice(0, 40)} is out of the range of ${kind}`, offset);
}
