// What the apps use. The public library is library.ts.
export { parseKindName } from './config/kind-name.js';
export { matchesWildcard } from './config/wildcard.js';
export { checkFiles } from './engine/check-files.js';
export type { CheckResult } from './engine/result.js';
export { parseSelector, type Selector } from './labels/selector.js';
export { parseNamespace } from './object/namespace.js';
export { formatJson } from './report/json.js';
export { assertFoundDocuments, noticesOf } from './report/notices.js';
export { formatRuleDetails, formatRuleList, formatRulesJson, formatRulesMarkdown } from './report/rule-reference.js';
export { reachesSeverity } from './report/summary.js';
export { printable } from './report/terminal.js';
export { formatText } from './report/text.js';
export { RULES, suggestRule } from './rules/index.js';
export type { KindMatch, RuleInfo, Severity } from './rules/rule.js';
export { DEFAULT_KUBERNETES_VERSION, parseKubernetesVersion } from './schema/version.js';
export { UserError } from './user-error.js';
export { listed, show } from './wording/show.js';
