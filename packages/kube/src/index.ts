// What the apps use. The public library is library.ts.
export { formatGateJson, formatGateText, gateCanary } from './canary/gate.js';
export { withoutRepeats } from './client/warnings.js';
export { withClient } from './client/with-client.js';
export { type LoadedCheck, readClusterForCheck } from './live/check-input.js';
export { formatSyncJson, formatSyncText } from './sync/report.js';
export { type SyncFilesOptions, type SyncInput, syncFiles } from './sync/sync-files.js';
