import type { Defaults } from './defaulter.js';

export const FLOW_CONTROL_DEFAULTS: Defaults = {};
