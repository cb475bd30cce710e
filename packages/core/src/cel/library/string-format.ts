// `'%s: %d'.format([...])`, in the first edition of cel-go's, which Kubernetes keeps.
import { CONTROL_ESCAPES } from '../../object/go-escapes.js';
import type { CelMap } from '../runtime/collections.js';
import { type EvalState, Unevaluable } from '../runtime/eval-state.js';
import { compareText } from '../runtime/text.js';
import { Bytes, CelError, kindOf, Uint, type Value } from '../runtime/values.js';
import { decodeUtf8, formatDouble } from './conversions.js';
import { formatDuration, formatTimestamp } from './time-text.js';

const CLAUSE = /%(?:\.(\d+))?(.?)/gs;
const DEFAULT_PRECISION = 6;
const MAX_PRECISION = 20;
const BASES: Readonly<Record<string, number>> = { d: 10, b: 2, o: 8, x: 16, X: 16 };
const ESCAPES = new Map(Object.entries(CONTROL_ESCAPES).map(([letter, control]) => [control, `\\${letter}`]));

export function quote(text: string): string {
  return `"${text.replace(/[\\"]/g, '\\$&').replace(/\p{Cc}/gu, (control) => ESCAPES.get(control) ?? control)}"`;
}

export function formatString(template: string, values: readonly Value[], state: EvalState): Value {
  let next = 0;
  let error: CelError | undefined;
  const text = template.replace(CLAUSE, (clause, precision: string | undefined, verb: string) => {
    if (clause === '%%') return '%';
    const value = values[next++];
    const formatted =
      value === undefined ? undefined : formatClause(verb, Number(precision ?? DEFAULT_PRECISION), value, state);
    if (formatted === undefined)
      error ??= new CelError(
        `clause ${next} of a format cannot show ${value === undefined ? 'a missing value' : `a ${kindOf(value)}`}`,
      );
    return formatted ?? '';
  });
  return error ?? text;
}

function formatClause(verb: string, precision: number, value: Value, state: EvalState): string | undefined {
  if (verb === 's') return asText(value, state);
  if (verb === 'f' || verb === 'e') {
    const isSpecial = value === 'NaN' || value === 'Infinity' || value === '-Infinity';
    return typeof value === 'number' || isSpecial ? asLocalNumber(Number(value), verb, precision) : undefined;
  }
  const base = BASES[verb];
  const digits = base === undefined ? undefined : asDigits(value, base);
  return verb === 'X' ? digits?.toUpperCase() : digits;
}

function asDigits(value: Value, base: number): string | undefined {
  if (typeof value === 'bigint') return value.toString(base);
  if (value instanceof Uint) return value.value.toString(base);
  if (typeof value === 'boolean' && base === 2) return value ? '1' : '0';
  if (base !== 16) return undefined;
  if (typeof value === 'string') return Buffer.from(value).toString('hex');
  return value instanceof Bytes ? Buffer.from(value.bytes).toString('hex') : undefined;
}

/** The server formats for American English, with groups of digits and a raised exponent. */
function asLocalNumber(value: number, verb: 'f' | 'e', precision: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '-∞';
  if (precision > MAX_PRECISION) throw new Unevaluable(`it formats a number with more than ${MAX_PRECISION} decimals`);
  if (verb === 'f') {
    const options = {
      minimumFractionDigits: precision,
      maximumFractionDigits: precision,
      roundingMode: 'halfEven',
    } as const;
    return new Intl.NumberFormat('en-US', options).format(exactly(value));
  }
  // For %e, the server takes the precision as a width.
  const [digits, exponent = ''] = value.toExponential(DEFAULT_PRECISION).split('e');
  const raised = exponent
    .slice(1)
    .padStart(2, '0')
    .replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)));
  return `${digits}×10${exponent.startsWith('-') ? '⁻' : ''}${raised}`.padStart(precision);
}

/** The exact decimal of a double, so that what only looks like a tie, such as 2.675, is rounded by its true value. */
function exactly(value: number): Intl.StringNumericLiteral {
  return value.toFixed(100) as Intl.StringNumericLiteral;
}

function asText(value: Value, state: EvalState): string | undefined {
  state.strain(10);
  if (typeof value === 'number') return formatDouble(value);
  if (value === null || typeof value !== 'object') return String(value);
  switch (value.kind) {
    case 'uint':
      return String(value.value);
    case 'type':
      return value.name;
    case 'duration':
      return formatDuration(value);
    case 'timestamp':
      return formatTimestamp(value);
    case 'bytes': {
      const text = decodeUtf8(value);
      return text instanceof CelError ? undefined : text;
    }
    case 'list': {
      const items = value.items.map((item) => asMember(item, state));
      return items.includes(undefined) ? undefined : `[${items.join(', ')}]`;
    }
    case 'map':
      return asEntries(value, state);
    default:
      return undefined;
  }
}

function asEntries(map: CelMap, state: EvalState): string | undefined {
  const entries = map
    .keys()
    .map((key) => [asMember(key, state) ?? '', asMember(map.find(key) ?? null, state)] as const);
  entries.sort(([left], [right]) => compareText(left, right));
  if (entries.some(([, value]) => value === undefined)) return undefined;
  return `{${entries.map(([key, value]) => `${key}:${value}`).join(', ')}}`;
}

/** A member of a list or a map is formatted as it would be written in CEL. */
function asMember(value: Value, state: EvalState): string | undefined {
  if (typeof value === 'number')
    return Number.isFinite(value) ? value.toFixed(DEFAULT_PRECISION) : quote(formatDouble(value));
  const text = asText(value, state);
  if (text === undefined) return undefined;
  const kind = kindOf(value);
  if (kind === 'duration' || kind === 'timestamp') return `${kind}(${quote(text)})`;
  if (kind === 'bytes') return `b${quote(text)}`;
  return kind === 'string' ? quote(text) : text;
}
