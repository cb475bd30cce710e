// What packages/kube uses.
export type { Write } from './admission/review.js';
export type { Arbiter } from './admission/validate.js';
export { type Config, EMPTY_CONFIG } from './config/config.js';
export { noticesAboutConfig } from './config/kind-name.js';
export { globProblem } from './config/path-patterns.js';
export { withClusterPolicies } from './config/policies.js';
export { Audit, type AuditListener, type AuditVerdict } from './engine/audit.js';
export { type CheckRequest, checkFiles } from './engine/check-files.js';
export { readDeclarations } from './engine/declarations.js';
export { HiddenObjects } from './engine/hidden.js';
export {
  conflictOver,
  distinctClaims,
  type Holder,
  Ledger,
  liveHolder,
  type Receipt,
  slotOfClaim,
} from './engine/ledger.js';
export type { LiveCluster } from './engine/live-cluster.js';
export { lookupsFor } from './engine/lookups.js';
export { type Contribution, kindsReadBy, type Needs, type RuleClaim } from './engine/pipeline.js';
export type { CheckResult } from './engine/result.js';
export { dayOf, ServerRules } from './engine/server-rules.js';
export type { Settings } from './engine/setup.js';
export { labelOf } from './labels/instance/mark.js';
export { appOfTrackingId, formatTrackingId } from './labels/instance/tracking-id.js';
export { namesKind } from './labels/spared/kinds.js';
export { CONTROLLER_MANAGERS, INSTALLED_LABEL, SIGNS, type Sign } from './labels/spared/signs.js';
export {
  type Invalidation,
  type LabelWatch,
  lookAtCanary,
  parseLabelWatch,
  type WatchSelectors,
} from './labels/watch.js';
export { assertKnownOptions, type Manifest, type RuleOptions, toInput } from './library-input.js';
export type { Blank } from './manifest/blank.js';
export type { ManifestFile, RenderedInput, ServedApi, UnrenderedInput } from './manifest/file.js';
export { usesVariable } from './manifest/filled-source.js';
export { ReadFault } from './manifest/read-fault.js';
export { Source } from './manifest/source.js';
export { splitDocuments } from './manifest/split.js';
export { getOrCreate, groupBy } from './maps.js';
export { durationBetween } from './object/duration.js';
export { applyEdits } from './object/edit.js';
export { formatPath } from './object/field-path.js';
export type { RuleFinding } from './object/finding.js';
export {
  CRD,
  describeObject,
  groupKind,
  groupKindOf,
  groupOf,
  type Identity,
  identityKey,
  identityOf,
  isKubeObject,
  type KubeObject,
  parseIdentityKey,
  typeOf,
  versionOf,
} from './object/identity.js';
export {
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  parseEmbeddedJson,
  stringAt,
  valueAt,
} from './object/json.js';
export { LAST_APPLIED, mayBeReplaced, REPLACE } from './object/live.js';
export { annotationOn, controllerOf, isTerminating, labelOn } from './object/metadata.js';
export { dnsLabelProblem, dnsSubdomainProblem, pathSegmentProblem } from './object/names.js';
export { parseNamespace } from './object/namespace.js';
export { SYNC_PARENT_LABEL, SYNC_PARENT_PREFIX } from './object/provided.js';
export { stringifyJson } from './object/stringify.js';
export { toReport } from './report/json.js';
export { noticesOf } from './report/notices.js';
export { type PolicyReportContent, toPolicyReport } from './report/policy-report.js';
export type { ReportedObject } from './report/report.js';
export { summarize } from './report/summary.js';
export { painter, printable, printableJson } from './report/terminal.js';
export { dataNamedBy } from './rules/references/data-uses.js';
export { isReadForReferences, type Lookup } from './rules/references/reference.js';
export { type Interception, type KindMatch, matchesKind } from './rules/rule.js';
export { BUILT_IN_GROUPS } from './schema/built-in/catalog.js';
export { isReservedGroup } from './schema/built-in/unserved.js';
export { customKindOf } from './schema/custom/custom-kind.js';
export { CANARY_WATCH, OWN_KINDS, SYNC_SOURCE } from './schema/own/index.js';
export { builtInKindsUnder, pluralOf } from './schema/plural.js';
export { nearestKubernetesVersion } from './schema/version.js';
export { Concealer } from './secrets/conceal.js';
export { type Secrets, schemaOf, secretsIn } from './secrets/find.js';
export { parsedAs, UserError } from './user-error.js';
export { counted, listed, show } from './wording/show.js';
export { didYouMean } from './wording/suggest.js';
