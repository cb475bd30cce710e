import type { KindChecks } from '../checks/index.js';

export const FLOW_CONTROL_KINDS: KindChecks = {};
