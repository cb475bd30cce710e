import { type FieldPath, formatPath } from '../../../object/field-path.js';
import type { RuleFinding } from '../../../object/finding.js';
import * as rules from '../decoding.js';

/** Joins the findings of pruning and of validation. Where a value has the wrong type, one finding says so. */
export function mergeFindings(pruned: RuleFinding[], validated: RuleFinding[]): RuleFinding[] {
  if (pruned.length === 0) return validated;
  const wrongTypes = new Set(
    validated.filter(({ rule }) => rule === rules.type.id).map(({ field }) => formatPath(field)),
  );
  const isInWrongType = (field: FieldPath): boolean =>
    wrongTypes.has('') || field.some((_, end) => wrongTypes.has(formatPath(field.slice(0, end + 1))));
  return [...pruned.filter(({ field }) => !isInWrongType(field)), ...validated];
}
