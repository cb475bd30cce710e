import type { KindChecks } from '../checks/index.js';

export const DEVICES_KINDS: KindChecks = {};
