import type { Defaults } from './defaulter.js';

export const WORKLOADS_DEFAULTS: Defaults = {};
