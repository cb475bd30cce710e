import type { Defaults } from './defaulter.js';

export const STORAGE_DEFAULTS: Defaults = {};
