import type { Defaults } from './defaulter.js';

export const CONFIG_DEFAULTS: Defaults = {};
