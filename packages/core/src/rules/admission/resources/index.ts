import type { Mutator, Rule } from '../../../object/rule.js';

export const LIMIT_RANGE_MUTATORS: readonly Mutator[] = [];

export const LIMIT_RANGE_RULES: readonly Rule[] = [];

export const QUOTA_RULES: readonly Rule[] = [];
