import { CANARY_WATCH } from './canary-watch.js';
import type { OwnKind } from './definition.js';
import { SYNC_SOURCE } from './sync-source.js';

export const OWN_KINDS: readonly OwnKind[] = [CANARY_WATCH, SYNC_SOURCE];

export { CANARY_WATCH, SYNC_SOURCE };
