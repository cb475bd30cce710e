// What the apps use. The public library is library.ts.
export { connect } from './client/direct.js';
export { formatSyncJson, formatSyncText } from './sync/report.js';
export { type SyncFilesOptions, syncFiles } from './sync/sync-files.js';
