// Writes a SyncSource's status, and an Event when there is news.
import { type KubeObject, objectAt, SYNC_SOURCE } from '@keelguard/core/for-kube';
import { conditionOf, recordEvent, writeStatus } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import type { Outcome } from './outcome.js';

export async function publish(service: Service, source: KubeObject, outcome: Outcome): Promise<undefined> {
  const { reason, message, commit, counts, warnings } = outcome;
  const old = objectAt(source, 'status');
  const isSynced = reason === 'Synced';
  const fields = {
    revision: isSynced ? commit : old.revision,
    attemptedRevision: commit,
    counts: counts ?? old.counts,
    warnings: warnings?.length ? warnings : undefined,
  };
  const otherwise = reason === 'Suspended' ? 'Unknown' : 'False';
  const ready = { type: 'Ready', status: isSynced ? 'True' : otherwise, reason, message } as const;
  await writeStatus(service.client, SYNC_SOURCE, source, fields, [ready]);

  const changed = counts ? counts.created + counts.configured + counts.deleted : 0;
  if (changed === 0 && reason === conditionOf(source, 'Ready')?.reason && commit === old.attemptedRevision) return;
  const summary =
    counts && isSynced
      ? `${commit}: ${counts.created} created, ${counts.configured} configured, ${counts.deleted} deleted`
      : message;
  await recordEvent(service, source, { isWarning: ready.status === 'False', reason, message: summary });
}
