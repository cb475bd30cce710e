import type { KindChecks } from '../checks/index.js';

export const ACCESS_KINDS: KindChecks = {};
