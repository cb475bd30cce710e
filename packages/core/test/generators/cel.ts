// Generates CEL from the declared overloads, so that nearly all of it compiles and every function is run.
import { declaredFunctions } from '../../src/cel/declarations/index.js';
import {
  BOOL,
  DOUBLE,
  DYN,
  describeType,
  INT,
  listOf,
  mapOf,
  optionalOf,
  STRING,
  UINT,
} from '../../src/cel/declarations/types.js';
import { damagedText } from './damage.js';

export const CEL_PIECES = [
  ...'( ) [ ] { } . , ? : - ! + && || == in has all .? [? 0x 1u 1e null dyn( r" b" """ // self'.split(' '),
  ...["'", '\\', '\\x', '\\u', '\\0', '\n'],
];
export const SELF = { a: 1, b: 'x', c: [1, 2.5, 'a', null], d: { e: {} }, f: 2n ** 64n, g: null };

const TEXTS = {
  plain: ['', 'a', 'a,b', ' a ', 'é😀', '\0', '__proto__', 'constructor', 'true', '-1', '1e999', '0x1p-2', 'NaN'],
  pattern: ['(a*)*b', '(', '\\pL+', '(?P<n>a)|', '[z-a]', '', '\\1', 'a{1001}', '\\Q.', '(?i)É'],
  format: ['%s', '%d %d', '%.2f', '%e', '%.99f', '%x', '%X', '%b', '%o', '%', '%%', '%.f', '%.99999999999e'],
  zone: ['UTC', 'Europe/Paris', '+02:00', '-99:99', '99999999999999:00', 'Local', ':'],
  duration: ['1h1.5s', '0', '-2562047h', '2562047h47m16.854775807s', '1ns', '.5us'],
  timestamp: ['0001-01-01T00:00:00Z', '9999-12-31T23:59:59.999999999Z', '1969-12-31T23:59:59.5-23:59'],
  quantity: ['1', '-1.5Gi', '1n', '8Ei', '1e1000', '1e-1000', '9223372036854775808', '0e0'],
  url: ['https://u:p@a.b:80/c%20d?e=f&e=%zz#g', '/a', 'a://[::1%25e]:', 'mailto:a', '/%ff?%ff'],
  ip: ['1.2.3.4', '::', 'fe80::1', '255.255.255.255', '::ffff:1.2.3.4'],
  cidr: ['10.0.0.1/8', '::/0', '1.2.3.4/32', 'fe80::1/128'],
  semver: ['1.2.3', '0.0.0-a.1+b', '18446744073709551615.0.0', 'v01.2'],
};
const LITERALS = {
  bool: ['true', 'false'],
  int: ['0', '1', '2', '-1', '3', '64', '2147483648', '9223372036854775807', '-9223372036854775808'],
  uint: ['0u', '1u', '18446744073709551615u'],
  double: ['0.0', '-0.0', '1.5', '1e308', '5e-324', '(0.0 / 0.0)', '(1.0 / 0.0)', '9223372036854775808.0'],
  bytes: ["b''", "b'a'", "b'\\xff\\000'"],
  null: ['null'],
  type: ['int', 'list', 'type'],
};
const CONSTRUCTORS = {
  duration: 'duration',
  timestamp: 'timestamp',
  'kubernetes.Quantity': 'quantity',
  'kubernetes.URL': 'url',
  'kubernetes.Semver': 'semver',
  'net.IP': 'ip',
  'net.CIDR': 'cidr',
};
const SOME_TYPES = [BOOL, INT, UINT, DOUBLE, STRING, DYN, listOf(INT), mapOf(STRING, DYN), optionalOf(STRING)];
const MEMBERS = ['self', 'self.a', 'self.b', 'self.c', 'self.d', 'self.d.e', 'self.f', 'self.g', 'self.absent'];

/** Those of the authorizer need a variable that only a server has. */
const OVERLOADS = [...declaredFunctions().values()]
  .flat()
  .filter(({ name, parameters }) => !name.startsWith('@not') && !/authorization/.test(parameters.map(describeType)));

export class CelWriter {
  locals = [];

  constructor(random) {
    this.random = random;
  }

  any(depth) {
    const { pick, oneIn } = this.random;
    return oneIn(4) ? this.of(pick(SOME_TYPES), depth) : this.call(pick(OVERLOADS), new Map(), depth);
  }

  of(type, depth) {
    const { pick, oneIn } = this.random;
    const local = this.locals.findLast((known) => describeType(known.type) === describeType(type));
    if (local && oneIn(2)) return local.name;
    if (depth <= 0 || oneIn(3)) return this.literal(type, depth - 1);
    // It passes the type check whatever it holds, so each function also meets values of the wrong type.
    if (type.kind === 'dyn' || oneIn(12)) return `dyn(${this.any(depth - 1)})`;
    const macro = oneIn(3) && this.macro(type, depth - 1);
    if (macro) return macro;
    const fitting = OVERLOADS.map((overload) => [overload, new Map()]).filter(([{ result }, bound]) =>
      fits(result, type, bound),
    );
    return this.call(...pick(fitting), depth - 1);
  }

  call({ name, isMember, parameters }, bound, depth) {
    const [first, ...rest] = parameters.map((parameter) => this.of(this.concrete(parameter, bound), depth));
    const all = [first ?? [], ...rest].flat();
    if (name === '@in') return `(${first} in ${rest[0]})`;
    if (name === '_?._') return `(${first}).?a`;
    if (name.startsWith('_')) return `(${name.replace(/_/g, () => ` (${all.shift()}) `)})`;
    if (name.endsWith('_')) return `${name.slice(0, -1)}(${first})`;
    return isMember ? `(${first}).${name}(${rest.join(', ')})` : `${name}(${all.join(', ')})`;
  }

  macro(type, depth) {
    const { pick } = this.random;
    const local = { name: `v${this.locals.length}`, type: pick(SOME_TYPES) };
    const over = (range, call, ...results) => {
      const target = this.of(range, depth);
      this.locals.push(local);
      const body = results.map((result) => this.of(result, depth)).join(', ');
      this.locals.pop();
      return `(${target}).${call}${local.name}, ${body})`;
    };
    const list = listOf(local.type);
    if (type.kind === 'optional') return over(optionalOf(local.type), 'optMap(', type.value);
    if (type.kind === 'map') return over(pick([list, mapOf(type.key, local.type)]), 'transformMap(i, ', type.value);
    if (type.kind === 'bool')
      return over(list, pick(['all(', 'exists(', 'exists_one(', 'all(i, ', 'existsOne(i, ']), BOOL);
    if (type.kind !== 'list') return undefined;
    return pick([
      () => over(list, 'map(', type.element),
      () => over(list, 'transformList(i, ', BOOL, type.element),
      () => over(type, 'filter(', BOOL),
      () => over(type, 'sortBy(', pick([INT, STRING, DYN])),
    ])();
  }

  literal(type, depth) {
    const { pick, upTo } = this.random;
    const maker = CONSTRUCTORS[type.name ?? type.kind];
    if (maker) return `${maker}(${this.text(TEXTS[maker])})`;
    switch (type.kind) {
      case 'string':
        return this.text(pick(Object.values(TEXTS)));
      case 'list':
        return `[${upTo(3, () => this.of(type.element, depth))}]`;
      case 'map':
        return `{${upTo(2, () => `${this.of(type.key, depth)}: ${this.of(type.value, depth)}`)}}`;
      case 'optional':
        return pick([`optional.of(${this.of(type.value, depth)})`, 'optional.none()']);
      case 'object':
        return `format.${pick(['dns1123Label', 'uri', 'uuid', 'byte', 'datetime'])}()`;
      default:
        return pick(LITERALS[type.kind] ?? MEMBERS);
    }
  }

  text(choices) {
    const text = this.random.pick(choices);
    return JSON.stringify(this.random.oneIn(5) ? damagedText(this.random, text).toWellFormed() : text);
  }

  concrete(type, bound) {
    if (type.kind === 'parameter')
      return bound.get(type.name) ?? bound.set(type.name, this.random.pick(SOME_TYPES)).get(type.name);
    return { ...type, ...Object.fromEntries(partsOf(type).map((part) => [part, this.concrete(type[part], bound)])) };
  }
}

const partsOf = (type) => ['element', 'key', 'value', 'of'].filter((part) => part in type);

function fits(declared, wanted, bound) {
  if (declared.kind === 'parameter') return Boolean(bound.set(declared.name, wanted));
  if (declared.kind !== wanted.kind || declared.name !== wanted.name) return false;
  return partsOf(declared).every((part) => fits(declared[part], wanted[part], bound));
}
