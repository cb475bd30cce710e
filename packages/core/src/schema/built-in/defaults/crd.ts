import type { Defaults } from './defaulter.js';

export const CRD_DEFAULTS: Defaults = {};
