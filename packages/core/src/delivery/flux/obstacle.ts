import type { InputFinding } from '../../manifest/read.js';
import type { Written } from '../../manifest/written.js';
import type { FieldPath } from '../../object/field-path.js';
import { invalid, under } from '../../object/finding.js';
import type { RuleInfo } from '../../object/rule.js';

/** Ends the following of one object. */
export class Obstacle extends Error {
  /**
   * @param rule is undefined for a reference that leads nowhere, which `inspect` reports
   * @param cause is the value to mend, if that is in another object
   */
  constructor(
    readonly rule?: RuleInfo,
    message = '',
    override readonly cause?: Written,
  ) {
    super(message);
  }

  /** @param field is the one that led to it */
  findingsAt(field: FieldPath): InputFinding[] {
    if (!this.rule) return [];
    return [{ ...remark(this.rule, field, this.message), place: this.cause?.placeOf([]), isNotRendered: true }];
  }
}

export async function orObstacle<Result>(work: Promise<Result>): Promise<Result | Obstacle> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Obstacle) return error;
    throw error;
  }
}

export function remark(rule: RuleInfo, field: FieldPath, message: string): InputFinding {
  return under(rule, invalid(field, message));
}
