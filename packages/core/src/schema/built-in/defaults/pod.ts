import type { Defaults } from './defaulter.js';

export const POD_DEFAULTS: Defaults = {};
