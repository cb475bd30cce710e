import type { Mutator, Rule } from '../../../object/rule.js';
import { allocation } from '../allocation/index.js';
import { defaultIngressClass, defaultStorageClass } from './default-class.js';
import { priority } from './priority.js';
import { runtime } from './runtime.js';

/** In the server's order. */
export const CLASS_MUTATORS: readonly Mutator[] = [priority, defaultStorageClass, runtime, defaultIngressClass];

export const CLASS_RULES: readonly Rule[] = [allocation];
