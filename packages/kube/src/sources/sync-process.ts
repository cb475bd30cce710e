// The process of one sync. A tenant's manifests are parsed only here, so no repository can stall the controller or use up its memory.
import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { configIn, type InputFiles, Source, show, UserError } from '@keelguard/core/for-kube';
import { findFiles } from '@keelguard/core/host';
import { impersonating } from '../client/adapters.js';
import { adapt } from '../client/client.js';
import { connect } from '../client/direct.js';
import { ClusterError } from '../client/errors.js';
import { describeFailure } from '../service/log.js';
import { toSyncReport } from '../sync/report.js';
import { syncFiles } from '../sync/sync-files.js';
import type { Order, SyncJob } from './job.js';
import { type Outcome, outcomeOf } from './outcome.js';

export async function runSyncProcess(): Promise<void> {
  if (!process.send) throw new Error('only keelguard-controller starts this program');
  const stopped = new AbortController();
  let leadsUntil = 0;
  process.on('disconnect', () => process.exit());
  // A signal to the whole group is the controller's to act on.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('message', (order: Order) => {
    leadsUntil = order.leadsUntil;
    if (order.stop) stopped.abort();
  });
  const assertLeading = (): void => {
    if (Date.now() > leadsUntil) throw new ClusterError('the controller may have lost its Lease');
  };
  const [{ job }] = (await once(process, 'message')) as [Required<Order>];
  const outcome = await carryOut(job, assertLeading, stopped.signal).catch(
    (error): Outcome => ({
      reason: error instanceof UserError && !(error instanceof ClusterError) ? 'Refused' : 'SyncFailed',
      message: describeFailure(error),
    }),
  );
  process.send(outcome, () => process.exit());
}

async function carryOut(job: SyncJob, assertLeading: () => void, signal: AbortSignal): Promise<Outcome> {
  const written = configIn(job.config && new Source(job.config.file, job.config.text));
  // Any tenant could name a folder so that it matches.
  const config = { ...written, exceptions: written.exceptions.filter(({ match }) => !match.paths) };
  const files = await readManifests(job, config.ignorePaths);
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
    { ...job.options, forceConflicts: true, signal },
  );
  return outcomeOf(toSyncReport(synced));
}

function readManifests({ checkout, path }: SyncJob, ignorePaths: readonly string[]): Promise<InputFiles> {
  const { root, submodules } = checkout;
  const location = join(root, path);
  const folder = existsSync(location) ? relative(root, realpathSync(location)) : path;
  // Its objects would look as if they had been taken out.
  const submodule = submodules.find((other) => folder === '' || `${other}/`.startsWith(`${folder}/`));
  if (submodule !== undefined)
    throw new UserError(`${show(submodule)} is a submodule, and none is fetched; choose a spec.git.path that has none`);
  return findFiles([path], { cwd: root, root, confinedTo: root, ignorePaths, forSync: true });
}
