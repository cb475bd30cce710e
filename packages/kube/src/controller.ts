// What the controller is wired from, besides what both servers share.
export { Auditor } from './audit/auditor.js';
export { Canaries } from './canary/canaries.js';
export { ServedKinds } from './inventory/served-kinds.js';
export type { Duty } from './reconcile/duty.js';
export { Election, type Term } from './reconcile/election.js';
export { WorkQueue } from './reconcile/queue.js';
export { parseProtocols, withDefaultProtocol } from './sources/remote.js';
export { Sources } from './sources/sources.js';
export { Syncer } from './sources/syncer.js';
