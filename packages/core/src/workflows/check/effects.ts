import type { InputFinding } from '../../manifest/read.js';
import { isWithin } from '../../object/field-path.js';
import type { RuleFinding } from '../../object/finding.js';

/** @param errors are the other errors of its object */
export function withSeverityOfEffects(cause: InputFinding, errors: readonly RuleFinding[]): InputFinding {
  const isRefused = cause.explains?.some((field) => errors.some((one) => isWithin(one.writtenAt ?? one.field, field)));
  return isRefused ? { ...cause, severity: 'error' } : cause;
}

/** @param errors are the other errors of its object */
export function isFoundBySchema({ isOfSchema, field }: InputFinding, errors: readonly RuleFinding[]): boolean {
  return isOfSchema === true && errors.some((one) => one.field.length === field.length && isWithin(one.field, field));
}
