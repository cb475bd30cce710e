import { isInt64 } from '../../object/json.js';
import { UserError } from '../../object/user-error.js';

/** A null value is an empty one, as the API server reads it. */
export type Labels = Readonly<Record<string, unknown>>;

export type Operator = 'In' | 'NotIn' | 'Exists' | 'DoesNotExist' | 'Gt' | 'Lt';

/** One term of a selector, already validated. */
export interface Requirement {
  readonly key: string;
  readonly operator: Operator;
  readonly values: readonly string[];
}

export function labelValue(labels: Labels, key: string): string | undefined {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  if (value === undefined) return undefined;
  return typeof value === 'object' ? '' : String(value);
}

export function parseLabelInteger(text: string): bigint | undefined {
  const value = /^[+-]?\d+$/.test(text) ? BigInt(text) : undefined;
  return isInt64(value) ? value : undefined;
}

export function meets(labels: Labels, { key, operator, values }: Requirement): boolean {
  const value = labelValue(labels, key);
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  switch (operator) {
    case 'In':
      return values.includes(value);
    case 'NotIn':
      return !values.includes(value);
    case 'Exists':
      return true;
    case 'DoesNotExist':
      return false;
    default: {
      const [number, bound] = [value, values[0] ?? ''].map(parseLabelInteger);
      return number !== undefined && bound !== undefined && (operator === 'Gt' ? number > bound : number < bound);
    }
  }
}

/** As in a selector's string form, such as `tier in (web,db)`. */
export function formatRequirement({ key, operator, values: written }: Requirement): string {
  // Repeated empty values would be doubled commas, which no list may end in.
  const values = [...new Set(written)];
  switch (operator) {
    case 'In':
      return values.length === 1 ? `${key}=${values[0]}` : `${key} in (${values.join(',')})`;
    case 'NotIn':
      return values.length === 1 ? `${key}!=${values[0]}` : `${key} notin (${values.join(',')})`;
    case 'Exists':
      return key;
    case 'DoesNotExist':
      return `!${key}`;
    default:
      return `${key}${operator === 'Gt' ? '>' : '<'}${values[0]}`;
  }
}

export class SelectorError extends UserError {
  override name = 'SelectorError';
}
