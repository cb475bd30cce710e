import type { Identity } from '@keelguard/core/object/identity';

export const ACTIONS = ['created', 'configured', 'unchanged', 'deleted', 'kept', 'failed'] as const;

/** The reason of an object that a halted run did not get to. The cause stands once, among the problems. */
export const STOPPED = 'the run was stopped';

export type Action = (typeof ACTIONS)[number];

export interface Verdict {
  action: Action;
  reason?: string;
}

export interface SyncedObject extends Verdict {
  apiVersion: string;
  kind: string;
  /** Absent for a cluster-scoped object. */
  namespace?: string;
  name: string;
}

export interface SyncResult {
  source: string;
  dryRun: boolean;
  /** After `refused`, no object has been written. */
  status: 'synced' | 'refused' | 'incomplete';
  /** The declared ones in their order, and then the others in the order of sweeping. Empty after a refusal. */
  objects: SyncedObject[];
  /** Why it was refused, or what failed besides objects. */
  problems: string[];
  warnings: string[];
}

export function toSyncedObject(
  apiVersion: string,
  { kind, namespace, name }: Identity,
  { action, reason }: Verdict,
): SyncedObject {
  return { apiVersion, kind, ...(namespace && { namespace }), name, action, ...(reason && { reason }) };
}

export function failed(reason: string): Verdict {
  return { action: 'failed', reason };
}

export type SyncOutcome = Pick<SyncResult, 'status' | 'objects' | 'problems'>;

export function refusal(problems: string[]): SyncOutcome {
  return { status: 'refused', objects: [], problems };
}
