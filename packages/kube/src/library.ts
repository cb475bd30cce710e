// The public library: what `import ... from 'keelguard/kube'` gives.
export type { Client } from './client/client.js';
export { type ConnectOptions, connect } from './client/direct.js';
export { ClusterError } from './client/errors.js';
export type { Progress, StoreOptions } from './sync/options.js';
export type { SyncReport } from './sync/report.js';
export type { Action, SyncedObject, SyncResult } from './sync/result.js';
export { ValidatorStore } from './sync/store.js';
export { type SyncOptions, sync } from './sync/sync.js';
