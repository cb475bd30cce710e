import type { Defaults } from './defaulter.js';

export const ADMISSION_DEFAULTS: Defaults = {};
