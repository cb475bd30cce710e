import type { Mutator } from '../../../object/rule.js';
import { defaultIngressClass, defaultStorageClass } from './default-class.js';
import { priority } from './priority.js';
import { runtime } from './runtime.js';

/** In the server's order. */
export const CLASS_MUTATORS: readonly Mutator[] = [priority, defaultStorageClass, runtime, defaultIngressClass];
