import type { Mutator, Rule } from '../../../object/rule.js';

export const CLASS_MUTATORS: readonly Mutator[] = [];

export const CLASS_RULES: readonly Rule[] = [];
