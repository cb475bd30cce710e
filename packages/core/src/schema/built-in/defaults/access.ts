import type { Defaults } from './defaulter.js';

export const ACCESS_DEFAULTS: Defaults = {};
