// Gives each node of an expression its type, by the rules of CEL's gradual typing.

import { show } from '../../object/show.js';
import { didYouMean } from '../../object/suggest.js';
import type { CelLibrary } from '../../release/changes.js';
import { firstVersionAllowing } from '../../release/release.js';
import {
  BOOL,
  type CelType,
  DYN,
  describeType,
  INT,
  listOf,
  mapOf,
  objectNamed,
  optionalOf,
  TYPE_NAMES,
  typeOf,
} from '../declarations/types.js';
import {
  type Call,
  CompileError,
  type Comprehension,
  dottedName,
  type Expr,
  type MapLiteral,
  OPERATORS,
  type StructLiteral,
} from '../syntax/index.js';
import { overloadsNamed, resolveCall } from './calls.js';
import { type Annotation, allows, type Checked, type Environment } from './checked.js';
import { escapeProperty } from './escape.js';
import { moreGeneral, Unifier } from './unifier.js';

/** The well-known messages of Protocol Buffers, which are at hand but which nothing here describes. */
const WELL_KNOWN_MESSAGE = /^\.?google\.protobuf\.\w/;
const LIBRARIES_OF_TYPES = new Map<string, CelLibrary>([
  ['net.IP', 'addresses'],
  ['net.CIDR', 'addresses'],
  ['optional_type', 'optionalTypeName'],
]);

export class Checker {
  readonly #unifier = new Unifier();
  readonly #annotations = new Map<Expr, Annotation>();
  readonly #names = new Set<string>();
  readonly #locals: [name: string, type: CelType][] = [];
  #formatDepth = 0;

  constructor(private readonly environment: Environment) {}

  /** Throws a `CompileError` at the first fault. */
  whole(expr: Expr): Checked {
    const type = this.#check(expr);
    for (const annotation of this.#annotations.values()) annotation.type = this.#unifier.settle(annotation.type);
    return { expr, type: this.#unifier.settle(type), names: this.#names, annotations: this.#annotations };
  }

  #check(expr: Expr): CelType {
    // A macro may use a node twice, so a chain of them would double the work at each link.
    const annotation = this.#annotations.get(expr) ?? this.#annotate(expr);
    annotation.isFormatted = this.#formatDepth > 0;
    this.#annotations.set(expr, annotation);
    return annotation.type;
  }

  #annotate(expr: Expr): Annotation {
    switch (expr.kind) {
      case 'literal':
        return { type: { kind: expr.type } };
      case 'identifier':
        return this.#variable(expr.name) ?? this.#refuseName(expr.name, expr);
      case 'select': {
        const variable = this.#variable(dottedName(expr));
        if (variable) return variable;
        const type = this.#field(expr.operand, expr.field, expr, false);
        return { type: expr.testOnly ? BOOL : type };
      }
      case 'call':
        return this.#call(expr);
      case 'list':
        return { type: listOf(this.#common(expr.elements.map((element) => this.#member(element)))) };
      case 'map':
        return { type: this.#map(expr) };
      case 'struct':
        return { type: this.#struct(expr) };
      case 'comprehension':
        return { type: this.#comprehension(expr) };
    }
  }

  #variable(written: string | undefined): Annotation | undefined {
    if (written === undefined) return undefined;
    const name = written.replace(/^\./, '');
    const named = allows(this.environment, LIBRARIES_OF_TYPES.get(name)) ? TYPE_NAMES.get(name) : undefined;
    const type =
      this.#locals.findLast(([local]) => local === name)?.[1] ??
      this.environment.variables.get(name) ??
      (named ? typeOf(named) : WELL_KNOWN_MESSAGE.test(name) ? DYN : undefined);
    if (type) this.#names.add(name);
    return type && { type, name };
  }

  #refuseName(name: string, at: Expr): never {
    const known = [...this.environment.variables.keys(), ...this.#locals.map(([local]) => local)];
    throw new CompileError(`there is no variable ${show(name)}${didYouMean(name, known)}`, at.offset);
  }

  #field(operand: Expr, field: string, at: Expr, isOptional: boolean): CelType {
    const written = this.#unifier.resolve(this.#check(operand));
    const holder = written.kind === 'optional' ? written.value : written;
    let type = DYN;
    if (holder.kind === 'map') type = holder.value;
    else if (holder.kind === 'object') type = this.#declaredField(holder.name, field, at);
    else if (!this.#isOpen(holder))
      throw new CompileError(`a value of type ${describeType(holder)} has no fields, so no ${show(field)}`, at.offset);
    return isOptional || holder !== written ? optionalOf(type) : type;
  }

  #declaredField(typeName: string, field: string, at: Expr): CelType {
    const fields = this.environment.fieldsOf?.(typeName);
    const escaped = escapeProperty(field) === `__${field}__` ? fields?.get(`__${field}__`) : undefined;
    const type =
      fields?.get(field) ??
      this.environment.initializerOf?.(typeName)?.(field) ??
      (allows(this.environment, 'bareKeywords') ? escaped : undefined);
    if (type) return type;
    if (at.kind === 'select' && at.testOnly && this.environment.initializerOf?.(typeName)) return DYN;
    const advice = escaped
      ? `; before Kubernetes ${firstVersionAllowing('bareKeywords')}, write __${field}__`
      : didYouMean(field, fields?.keys() ?? []);
    throw new CompileError(`${typeName} has no field ${show(field)}${advice}`, at.offset);
  }

  /** Whether only the value will tell. A parameter is dyn from here on. */
  #isOpen(type: CelType): boolean {
    return type.kind === 'dyn' || (type.kind === 'parameter' && this.#unifier.unify([DYN], [type]));
  }

  #call(call: Call): Annotation {
    const [operand, field] = call.args;
    if (call.name === OPERATORS.optionalSelect && operand && field?.kind === 'literal') {
      this.#check(field);
      const type = this.#field(operand, String(field.value), call, true);
      return { type, overloads: overloadsNamed(call.name, this.environment) };
    }
    const namespace = call.target && dottedName(call.target);
    const qualified = `${namespace}.${call.name}`.replace(/^\./, '');
    const isQualified = namespace !== undefined && this.#isFunction(qualified, namespace);
    const name = isQualified ? qualified : call.name.replace(/^\./, '');
    const target = isQualified ? undefined : call.target;

    if (name === 'format') this.#formatDepth++;
    const types = call.args.map((argument) => this.#check(argument));
    if (target) types.unshift(this.#check(target));
    if (name === 'format') this.#formatDepth--;
    const invocation = { call, name, isMember: target !== undefined, types };
    return { ...resolveCall(invocation, this.environment, this.#unifier), target };
  }

  /** A function of a later release counts too, for a better message, unless a variable has the name of its namespace. */
  #isFunction(name: string, namespace: string): boolean {
    return overloadsNamed(name, this.environment).some(
      ({ library }) => allows(this.environment, library) || !this.#variable(namespace),
    );
  }

  #member({ value, optional }: { value: Expr; optional: boolean }): CelType {
    const type = this.#check(value);
    if (!optional || type.kind === 'dyn') return type;
    if (type.kind === 'optional') return type.value;
    throw new CompileError(`what follows "?" must be an optional, not ${describeType(type)}`, value.offset);
  }

  #common([first = this.#unifier.fresh(), ...others]: CelType[]): CelType {
    return others.reduce(
      (common, type) => (this.#unifier.unify([common], [type]) ? moreGeneral(common, type) : DYN),
      first,
    );
  }

  #map({ entries }: MapLiteral): CelType {
    const keys = entries.map(({ key }) => this.#check(key));
    return mapOf(this.#common(keys), this.#common(entries.map((entry) => this.#member(entry))));
  }

  #struct(struct: StructLiteral): CelType {
    const typeName = struct.typeName.replace(/^\./, '');
    const typeOfField = this.environment.initializerOf?.(typeName);
    if (typeOfField) {
      for (const field of struct.fields) this.#initialize(typeName, field, typeOfField(field.name));
      return objectNamed(typeName);
    }
    if (!WELL_KNOWN_MESSAGE.test(struct.typeName))
      throw new CompileError(`there is no type ${show(struct.typeName)} to build`, struct.offset);
    for (const field of struct.fields) this.#member(field);
    return DYN;
  }

  /** The server lets a dyn into any field, even one that the type does not have. */
  #initialize(typeName: string, field: StructLiteral['fields'][number], expected: CelType | undefined): void {
    const given = this.#member(field);
    if (expected ? this.#unifier.unify([expected], [given]) : this.#unifier.resolve(given).kind === 'dyn') return;
    const fault = expected
      ? `the field ${show(field.name)} of ${typeName} takes ${describeType(expected)}, not ${describeType(this.#unifier.settle(given))}`
      : `${typeName} has no field ${show(field.name)}`;
    throw new CompileError(fault, field.value.offset);
  }

  #comprehension(loop: Comprehension): CelType {
    const range = this.#unifier.resolve(this.#check(loop.range));
    const accumulator = this.#check(loop.initial);
    const [key, value] = this.#entryOf(range, loop);
    const outer = this.#locals.length;
    this.#locals.push([loop.accumulator, accumulator]);
    if (loop.secondVariable) this.#locals.push([loop.variable, key], [loop.secondVariable, value]);
    else this.#locals.push([loop.variable, range.kind === 'list' ? value : key]);
    this.#check(loop.condition);
    this.#unifier.unify([accumulator], [this.#check(loop.step)]);
    this.#locals.length = outer + 1;
    const result = this.#check(loop.result);
    this.#locals.length = outer;
    return this.#unifier.resolve(result);
  }

  #entryOf(range: CelType, at: Expr): [key: CelType, value: CelType] {
    if (range.kind === 'list') return [INT, range.element];
    if (range.kind === 'map') return [range.key, range.value];
    if (this.#isOpen(range)) return [DYN, DYN];
    throw new CompileError(`only a list or a map can be gone through, not ${describeType(range)}`, at.offset);
  }
}
