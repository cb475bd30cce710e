import type { KindChecks } from '../checks/index.js';

export const ADMISSION_KINDS: KindChecks = {};
