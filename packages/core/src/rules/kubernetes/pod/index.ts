import type { KindChecks } from '../checks/index.js';

export const POD_KINDS: KindChecks = {};
