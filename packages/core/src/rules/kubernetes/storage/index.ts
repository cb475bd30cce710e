import type { KindChecks } from '../checks/index.js';

export const STORAGE_KINDS: KindChecks = {};
