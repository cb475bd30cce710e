import type { RuleInfo } from './rule.js';

export const RENDERING_RULES: readonly RuleInfo[] = [];
