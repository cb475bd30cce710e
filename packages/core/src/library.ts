// The public library: what `import ... from 'keelguard'` gives.

export { getInstance, removeInstance, setInstance } from './labels/instance/instance.js';
export type { Mark, Method, Tracking } from './labels/instance/mark.js';
export { type LabelSelector, parseSelector, type Selector } from './labels/selector.js';
export type { Labels, Operator, Requirement } from './labels/syntax/requirement.js';
export {
  type CanaryObjects,
  type Invalidation,
  type Labelled,
  type LabelVerdict,
  type LabelWatch,
  watchLabels,
} from './labels/watch.js';
export { type FieldPath, fieldPath, type PathSegment } from './object/field-path.js';
export {
  duplicate,
  type Finding,
  type FindingType,
  forbidden,
  invalid,
  notFound,
  notSupported,
  required,
  tooLong,
  tooMany,
  typeInvalid,
} from './object/finding.js';
export type { Identity, KubeObject } from './object/identity.js';
export type { Json, JsonObject } from './object/json.js';
export {
  type AdmissionRequest,
  type Claim,
  type Context,
  defineRule,
  type Index,
  type Interception,
  type Inventory,
  type KindMatch,
  type Level,
  type Rule,
  type Severity,
} from './object/rule.js';
export { UserError } from './object/user-error.js';
export type { Report, ReportedFinding, ReportedObject, Status, Summary } from './report/report.js';
export { type CheckOptions, check, type Manifest, type NamedText } from './workflows/check/check-text.js';
