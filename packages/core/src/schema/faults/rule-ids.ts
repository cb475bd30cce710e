import type { Finding, RuleFinding } from '../../object/finding.js';

/** The rules whose faults decoding comes upon as it reads. rules/ describes them, and runs all the others. */
type DecodingRule =
  | 'api-version'
  | 'unknown-kind'
  | 'unknown-field'
  | 'type'
  | 'format'
  | 'size'
  | 'dropped-field'
  | 'create-only'
  | 'dubious';

export function faultOf(rule: DecodingRule, finding: Finding): RuleFinding {
  return { rule: `kubernetes/${rule}`, ...finding };
}
