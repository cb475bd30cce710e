import type { Rule } from '../../../object/rule.js';

export const POD_SECURITY_RULES: readonly Rule[] = [];
