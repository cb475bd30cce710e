import type { KindChecks } from '../checks/index.js';

export const NETWORK_KINDS: KindChecks = {};
