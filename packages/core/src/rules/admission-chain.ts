// The cluster's built-in admission. Each list is in the server's order.
import type { Mutator, Rule } from '../object/rule.js';
import { CLASS_MUTATORS, CLASS_RULES } from './admission/classes/index.js';
import { POD_RULES } from './admission/pod/index.js';
import { POD_SECURITY_RULES } from './admission/pod-security/index.js';
import { LIMIT_RANGE_MUTATORS, LIMIT_RANGE_RULES, QUOTA_RULES } from './admission/resources/index.js';

export const BUILT_IN_MUTATORS: readonly Mutator[] = [...LIMIT_RANGE_MUTATORS, ...CLASS_MUTATORS];

export const ADMISSION_RULES: readonly Rule[] = [
  ...POD_RULES,
  ...LIMIT_RANGE_RULES,
  ...POD_SECURITY_RULES,
  ...CLASS_RULES,
  ...QUOTA_RULES,
];
