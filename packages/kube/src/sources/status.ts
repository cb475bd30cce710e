// Writes a SyncSource's status, and an Event when there is news.

import { conditionOf, recordEvent, writeStatus } from '../reconcile/status.js';
import type { Service } from '../service/service.js';
import type { AttemptResult } from './attempt-result.js';
import { SYNC_SOURCES, type SyncSource } from './spec.js';

export async function writeResult(service: Service, source: SyncSource, result: AttemptResult): Promise<undefined> {
  const { reason, message, commit, counts, warnings } = result;
  const old = source.status ?? {};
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
  const written = await writeStatus(service.client, SYNC_SOURCES, source, fields, [ready]);

  const changed = counts ? counts.created + counts.configured + counts.deleted : 0;
  if (changed === 0 && newsIn(written) === newsIn(source)) return;
  const summary =
    counts && isSynced
      ? `${commit}: ${counts.created} created, ${counts.configured} configured, ${counts.deleted} deleted`
      : message;
  await recordEvent(service, source, { isWarning: ready.status === 'False', reason, message: summary });
}

function newsIn(source: SyncSource): string {
  const { reason, message } = conditionOf(source, 'Ready') ?? {};
  return [reason, message, source.status?.attemptedRevision].join('\n');
}
