// Wires the program: three controllers, one queue, and the election that lets them write.
import { loadConfig } from '@keelguard/core/host/config/load';
import { AuditReconciler } from '@keelguard/kube/audit/reconciler';
import { CanaryReconciler } from '@keelguard/kube/canary/reconciler';
import { ServedKinds } from '@keelguard/kube/inventory/served-kinds';
import type { Controller } from '@keelguard/kube/reconcile/controller';
import { Election, type Term } from '@keelguard/kube/reconcile/election';
import { WorkQueue } from '@keelguard/kube/reconcile/queue';
import { followConfig } from '@keelguard/kube/service/config-reload';
import type { Started } from '@keelguard/kube/service/server-program';
import type { Service } from '@keelguard/kube/service/service';
import { SourceReconciler } from '@keelguard/kube/sources/reconciler';
import { Syncer } from '@keelguard/kube/sources/syncer';
import type { ControllerFlags } from './flags.js';

/** The time to write a verdict that has been reached, and for syncs to free their Leases. */
const DRAIN_LIMIT_MS = 5000;

export async function start(
  flags: ControllerFlags & { syncProgram: URL },
  service: Service,
  waitingFor: (what: string) => void,
): Promise<Started> {
  const { config, files } = await loadConfig({ file: flags.config, cwd: process.cwd() });

  const queue = new WorkQueue(service);
  const served = new ServedKinds(service, () => {
    for (const controller of controllers) controller.followServedKinds();
  });
  const syncer = new Syncer(
    {
      git: { protocols: flags.allowGitProtocols, timeLimitMs: flags.gitTimeLimit, sizeLimitBytes: flags.gitSizeLimit },
      connection: { kubeconfig: flags.kubeconfig, context: flags.context },
      program: flags.syncProgram,
    },
    files,
  );
  const auditor = new AuditReconciler(service, queue, served, config);
  const sources = new SourceReconciler(service, queue, served, syncer);
  const canaries = new CanaryReconciler(service, queue, served);
  const controllers: Controller[] = [auditor, canaries, sources];
  followConfig(service, files, (changed) => {
    auditor.adopt(changed.config);
    syncer.config = changed.files;
  });

  waitingFor('the kinds that the cluster serves');
  await served.refresh();
  const lead = (term: Term): void => {
    queue.open(term);
    for (const controller of controllers) controller.lead(term);
  };
  const election = new Election(service, lead, () => canaries.hasMissedSome);
  return {
    whyNotReady: () => election.problem,
    async drain() {
      sources.stop();
      await canaries.handOver();
      await queue.idle(DRAIN_LIMIT_MS);
      await election.resign();
    },
  };
}
