// Writes a SyncSource's status, and an Event when there is news.
import type { KubeObject } from '@keelguard/core/object/identity';
import { objectAt, stringAt } from '@keelguard/core/object/json';
import { SYNC_SOURCE } from '@keelguard/core/schema/own/index';
import { conditionOf, recordEvent, writeStatus } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import type { Outcome } from './outcome.js';

export async function publish(service: Service, source: KubeObject, outcome: Outcome): Promise<undefined> {
  const { reason, message, commit, counts, warnings } = outcome;
  const old = objectAt(source, 'status');
  const isSynced = reason === 'Synced';
  const isSuspended = reason === 'Suspended';
  const attempt = isSuspended ? old : { attemptedRevision: commit, warnings: warnings?.length ? warnings : undefined };
  const fields = {
    revision: isSynced ? commit : old.revision,
    attemptedRevision: attempt.attemptedRevision,
    counts: counts ?? old.counts,
    warnings: attempt.warnings,
  };
  const otherwise = isSuspended ? 'Unknown' : 'False';
  const ready = { type: 'Ready', status: isSynced ? 'True' : otherwise, reason, message } as const;
  const written = await writeStatus(service.client, SYNC_SOURCE, source, fields, [ready]);

  const changed = counts ? counts.created + counts.configured + counts.deleted : 0;
  if (changed === 0 && newsIn(written) === newsIn(source)) return;
  const summary =
    counts && isSynced
      ? `${commit}: ${counts.created} created, ${counts.configured} configured, ${counts.deleted} deleted`
      : message;
  await recordEvent(service, source, { isWarning: ready.status === 'False', reason, message: summary });
}

function newsIn(source: KubeObject): string {
  const { reason, message } = conditionOf(source, 'Ready') ?? {};
  return [reason, message, stringAt(source, 'status', 'attemptedRevision')].join('\n');
}
