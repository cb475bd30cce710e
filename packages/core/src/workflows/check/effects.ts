import type { InputFinding } from '../../manifest/read.js';
import { isWithin } from '../../object/field-path.js';
import type { RuleFinding } from '../../object/finding.js';
import * as decoding from '../../rules/kubernetes/decoding.js';
import { renderFailed } from '../../rules/rendering.js';

const OF_SCHEMA = [decoding.unknownField.id, decoding.type.id, decoding.schema.id];
const DOUBTS = [decoding.catalogueField.id, decoding.catalogueValue.id];

/** @param errors are the other errors of its object */
export function withSeverityOfEffects(cause: InputFinding, errors: readonly RuleFinding[]): InputFinding {
  const isRefused = cause.explains?.some((field) => errors.some((one) => isWithin(one.writtenAt ?? one.field, field)));
  return isRefused ? { ...cause, severity: 'error' } : cause;
}

/** Whether the object's schema already refuses the field that Flux or Argo CD would stumble over. */
export function isFoundBySchema(remark: InputFinding, errors: readonly RuleFinding[]): boolean {
  return isRefusal(remark) && errors.some((one) => OF_SCHEMA.includes(one.rule) && isSameField(one, remark));
}

/** Whether a catalogue only doubts a field of which a remark tells more. */
export function isToldByRemark(finding: RuleFinding, remarks: readonly InputFinding[]): boolean {
  return DOUBTS.includes(finding.rule) && remarks.some((remark) => isRefusal(remark) && isSameField(remark, finding));
}

function isRefusal({ rule }: InputFinding): boolean {
  return rule.startsWith('gitops/') || rule === renderFailed.id;
}

function isSameField(one: RuleFinding, other: RuleFinding): boolean {
  return one.field.length === other.field.length && isWithin(one.field, other.field);
}
