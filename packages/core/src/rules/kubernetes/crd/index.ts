import type { KindChecks } from '../checks/index.js';

export const CRD_KINDS: KindChecks = {};
