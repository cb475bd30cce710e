// One period of one pod template. Each event is judged as it arrives, and the first verdict stays.
import { counted, type Invalidation, lookAtCanary, type WatchSelectors } from '@keelguard/core/for-kube';
import { type Candidate, type DeploymentRecord, isCurrentFor, isSameCandidate, type PodRecord } from './records.js';
import type { WorkloadListener, Workloads } from './workloads.js';

/** Far more than can be waiting for the event of their ReplicaSet. */
const MAX_SUSPECTS = 1000;

export interface CanaryVerdict {
  phase: 'Succeeded' | 'Failed';
  reason: string;
  message: string;
  invalidations: Invalidation[];
}

export interface TrialOptions {
  candidate: Candidate;
  selectors: WatchSelectors;
  /** Of `performance.now()`. Nothing is judged by a view that is older. */
  since: number;
  /** It has a verdict, or is void. */
  onEnd(): void;
}

export function failure(reason: string, message: string, invalidations: Invalidation[] = []): CanaryVerdict {
  return { phase: 'Failed', reason, message, invalidations };
}

/** Undefined if it has not failed so far. */
export function judge(
  selectors: WatchSelectors,
  deployment: DeploymentRecord,
  pods?: PodRecord[],
): CanaryVerdict | undefined {
  const { failed, message, invalidations } = lookAtCanary(selectors, { deployment, pods });
  return failed ? failure('Invalidated', message, invalidations) : undefined;
}

export class Trial {
  readonly candidate: Candidate;
  selectors: WatchSelectors;
  verdict: CanaryVerdict | undefined;
  /** The Deployment is gone, or has another template. */
  isVoid = false;
  /** Pods that matched before their ReplicaSet was known, by its uid. The two come on separate watches. */
  readonly #suspects = new Map<string, PodRecord>();
  readonly #listener: WorkloadListener = {
    onDeployment: (name) => name === this.candidate.name && this.look(),
    onReplicaSet: (replicaSet) => {
      if (isCurrentFor(replicaSet, this.candidate)) this.look();
      else this.#suspects.delete(replicaSet.uid);
    },
    onPod: (pod) => this.#seePod(pod),
    onProgress: () => this.look(),
  };

  constructor(
    private readonly workloads: Workloads,
    private readonly options: TrialOptions,
  ) {
    this.candidate = options.candidate;
    this.selectors = options.selectors;
    workloads.listeners.add(this.#listener);
    this.look();
  }

  /** The Deployment and its pods have been seen, so the period can count. */
  get hasLooked(): boolean {
    return this.workloads.isCurrentAsOf(this.options.since);
  }

  get hasEnded(): boolean {
    return this.isVoid || this.verdict !== undefined;
  }

  /** A match of the Deployment is final even if its pods cannot be read. */
  look(): void {
    if (this.hasEnded) return;
    // Asked first, so that all three watches catch up side by side.
    const { workloads, candidate, hasLooked } = this;
    if (!workloads.hasDeploymentsAsOf(this.options.since)) return;
    const deployment = workloads.deployments.get(candidate.name);
    if (!deployment || !isSameCandidate(deployment.candidate, candidate)) {
      this.isVoid = true;
      this.#end();
      return;
    }
    const suspects = this.#currentSuspects();
    const pods = suspects.length > 0 ? suspects : workloads.podsOf(candidate);
    this.#latch(judge(this.selectors, deployment, hasLooked ? pods : []));
  }

  /** For a Deployment that was read just now. */
  see(deployment: DeploymentRecord): void {
    if (isSameCandidate(deployment.candidate, this.candidate)) this.#latch(judge(this.selectors, deployment));
  }

  /**
   * For a period that ended at that moment of `performance.now()`, with the Deployment as it was read just now. It gives no
   * verdict until every event of the period has been judged, so call it again when the workloads have made progress.
   */
  conclude(deployment: DeploymentRecord, end: number): void {
    this.see(deployment);
    if (!this.workloads.isCurrentAsOf(Math.max(end, this.options.since)) || this.workloads.failure) return;
    this.look();
    if (isSameCandidate(deployment.candidate, this.candidate)) this.#latch(this.#verdictOnReadiness(deployment));
  }

  stop(): void {
    this.workloads.listeners.delete(this.#listener);
  }

  #verdictOnReadiness({ replicas }: DeploymentRecord): CanaryVerdict {
    const ready = this.workloads.podsOf(this.candidate).filter(({ isReady }) => isReady).length;
    const subject = `Deployment ${this.candidate.name}`;
    if (replicas === 0)
      return failure('NotReady', `${subject} had no replicas at the end of the period, so nothing was tried`);
    const readiness = `${subject} had ${Math.min(ready, replicas)} of ${counted(replicas, 'replica')} ready at the end of the period`;
    if (ready < replicas) return failure('NotReady', readiness);
    return {
      phase: 'Succeeded',
      reason: 'PeriodPassed',
      message: `${readiness}, and no label failed it`,
      invalidations: [],
    };
  }

  #seePod(pod: PodRecord): void {
    if (!pod.owner || !this.selectors.pods.matches(pod.metadata.labels) || !this.hasLooked) return;
    const owner = this.workloads.replicaSet(pod.owner);
    if (owner && isCurrentFor(owner, this.candidate)) this.look();
    if (owner) return;
    this.#suspects.set(pod.owner, pod);
    const [oldest = ''] = this.#suspects.keys();
    if (this.#suspects.size > MAX_SUSPECTS) this.#suspects.delete(oldest);
  }

  #currentSuspects(): PodRecord[] {
    return [...this.#suspects.values()].filter(({ owner, metadata }) => {
      const replicaSet = this.workloads.replicaSet(owner);
      return replicaSet && isCurrentFor(replicaSet, this.candidate) && this.selectors.pods.matches(metadata.labels);
    });
  }

  #latch(verdict: CanaryVerdict | undefined): void {
    if (!verdict || this.hasEnded) return;
    this.verdict = verdict;
    this.#end();
  }

  #end(): void {
    this.stop();
    this.options.onEnd();
  }
}
