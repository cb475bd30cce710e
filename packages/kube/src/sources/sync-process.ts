// The process of one sync. A tenant's manifests are parsed only here, so no repository can stall the controller or use up its memory.
import { once } from 'node:events';
import { openConfig } from '@keelguard/core/host/config/load';
import { findFiles } from '@keelguard/core/host/find-files';
import { UserError } from '@keelguard/core/object/user-error';
import { impersonating } from '../client/adapters.js';
import { adapt } from '../client/client.js';
import { connect } from '../client/direct.js';
import { ClusterError, HaltError } from '../client/errors.js';
import { describeFailure } from '../service/failure.js';
import { toSyncReport } from '../sync/report.js';
import { syncFiles } from '../sync/sync-files.js';
import { type AttemptResult, resultOf } from './attempt-result.js';
import type { JobMessage, SyncJob } from './job.js';

/** Enough for the Lease of a killed run to expire. A longer wait would keep other sources from their turn. */
const LEASE_WAIT_LIMIT_MS = 12_000;

export async function runSyncProcess(): Promise<void> {
  if (!process.send) throw new Error('only keelguard-controller starts this program');
  const stopped = new AbortController();
  let leadsUntil = 0;
  process.on('disconnect', () => process.exit());
  // A signal to the whole group is the controller's to act on.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('message', (message: JobMessage) => {
    leadsUntil = message.leadsUntil;
    if (message.stop) stopped.abort();
  });
  const assertLeading = (): void => {
    if (Date.now() > leadsUntil) throw new HaltError('the controller may have lost its Lease');
  };
  const [{ job }] = (await once(process, 'message')) as [Required<JobMessage>];
  const result = await runSync(job, assertLeading, stopped.signal).catch(
    (error): AttemptResult => ({
      reason: error instanceof UserError && !(error instanceof ClusterError) ? 'Refused' : 'SyncFailed',
      message: describeFailure(error),
    }),
  );
  process.send(result, () => process.exit());
}

async function runSync(job: SyncJob, assertLeading: () => void, signal: AbortSignal): Promise<AttemptResult> {
  const { config: written } = await openConfig(job.config);
  // An exception by path is dropped, since any tenant could name a folder so that it matches.
  const config = { ...written, exceptions: written.exceptions.filter(({ match }) => !match.paths) };
  const { root, submodules } = job.checkout;
  const ignorePaths = [...config.ignorePaths, ...job.ignorePaths];
  const files = await findFiles([job.path], {
    cwd: root,
    root,
    confinedTo: root,
    submodules,
    ignorePaths,
    readsIgnored: true,
  });
  const client = adapt(impersonating(connect(job.connection), { user: job.user }), (request) => ({
    ...request,
    beforeSending: () => {
      assertLeading();
      request.beforeSending?.();
    },
  }));
  const synced = await syncFiles(
    client,
    { ...files, config, now: new Date() },
    { ...job.options, forceConflicts: true, waitLimitMs: LEASE_WAIT_LIMIT_MS, signal },
  );
  return resultOf(toSyncReport(synced));
}
