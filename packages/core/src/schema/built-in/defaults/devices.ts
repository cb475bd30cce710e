import type { Defaults } from './defaulter.js';

export const DEVICES_DEFAULTS: Defaults = {};
