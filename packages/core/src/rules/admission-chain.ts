// The cluster's built-in admission. Each list is in the server's order.
import type { Mutator, Rule } from '../object/rule.js';
import { allocation } from './admission/allocation/index.js';
import { CLASS_MUTATORS } from './admission/classes/index.js';
import { madePod } from './admission/pod/index.js';
import { podSecurity } from './admission/pod-security/index.js';
import { limitRange, limitRangeDefaults, quota } from './admission/resources/index.js';

export const BUILT_IN_MUTATORS: readonly Mutator[] = [limitRangeDefaults, ...CLASS_MUTATORS];

export const ADMISSION_RULES: readonly Rule[] = [madePod, limitRange, podSecurity, allocation, quota];
