import type { KindChecks } from '../checks/index.js';

export const CONFIG_KINDS: KindChecks = {};
