import type { Defaults } from './defaulter.js';

export const NETWORK_DEFAULTS: Defaults = {};
