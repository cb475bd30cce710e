// What the controller is wired from, besides what both servers share.
export { AuditReconciler } from './audit/reconciler.js';
export { CanaryReconciler } from './canary/reconciler.js';
export { ServedKinds } from './inventory/served-kinds.js';
export type { Duty } from './reconcile/duty.js';
export { Election, type Term } from './reconcile/election.js';
export { WorkQueue } from './reconcile/queue.js';
export { SourceReconciler } from './sources/reconciler.js';
export { parseProtocols, withDefaultProtocol } from './sources/remote.js';
export { Syncer } from './sources/syncer.js';
