// A field of an Application or an ApplicationSet: its value, its path for a finding, and the place where it is written.
import type { InputFinding } from '../../../manifest/read.js';
import type { Written } from '../../../manifest/written.js';
import type { FieldPath, PathSegment } from '../../../object/field-path.js';
import { invalid, under } from '../../../object/finding.js';
import { isAbsent, isObject, type Json } from '../../../object/json.js';
import type { RuleInfo } from '../../../object/rule.js';
import { notRendered } from '../../../rules/rendering.js';

export class Field {
  constructor(
    readonly written: Written,
    readonly path: FieldPath = [],
  ) {}

  get value(): Json | undefined {
    return this.written.value;
  }

  /** Empty for a map, a list or nothing. */
  get text(): string {
    return isAbsent(this.value) || typeof this.value === 'object' ? '' : String(this.value);
  }

  get isSet(): boolean {
    return !isAbsent(this.value);
  }

  get isOn(): boolean {
    return this.value === true;
  }

  at(...path: PathSegment[]): Field {
    return new Field(this.written.at(...path), [...this.path, ...path]);
  }

  items(): Field[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  entries(): [string, Field][] {
    return isObject(this.value) ? Object.keys(this.value).map((key) => [key, this.at({ key })]) : [];
  }

  fault(rule: RuleInfo, message: string): InputFinding {
    return { ...under(rule, invalid(this.path, message)), place: this.written.placeOf([]) };
  }

  /** A fault for which there are no objects. */
  refusal(rule: RuleInfo, message: string): InputFinding {
    return { ...this.fault(rule, message), isNotRendered: true };
  }

  /** Nothing is known to be wrong, but it cannot be followed. */
  unfollowed(reason: string): InputFinding {
    return this.refusal(notRendered, reason);
  }
}
