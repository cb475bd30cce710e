// What the apps use. The public library is library.ts.
export { connect } from './client/direct.js';
export type { Progress } from './sync/options.js';
export { formatSyncJson, formatSyncText } from './sync/report.js';
export { syncFiles } from './sync/sync-files.js';
