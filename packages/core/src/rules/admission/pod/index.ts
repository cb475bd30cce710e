import type { Rule } from '../../../object/rule.js';

export const POD_RULES: readonly Rule[] = [];
