// One period of one pod template. Each event is judged as it arrives, and the first verdict stays.
import { counted, type Invalidation, lookAtCanary, type WatchSelectors } from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { Waiters } from '../client/waiting.js';
import { type Candidate, type DeploymentRecord, isCurrentFor, isSameCandidate, type PodRecord } from './records.js';
import { Workloads } from './workloads.js';

/** Far more than can be waiting for the event of their ReplicaSet. */
const MAX_SUSPECTS = 1000;
export const PERIOD_PASSED = 'PeriodPassed';
const GAP_NOTE = '; the API server lost some events, so a label that came and went then was missed';

export interface CanaryVerdict {
  phase: 'Succeeded' | 'Failed';
  reason: string;
  message: string;
  invalidations: Invalidation[];
}

export interface TrialOptions {
  namespace: string;
  candidate: Candidate;
  selectors: WatchSelectors;
  /** It has ended, or a watch has caught up or failed. */
  onChange?(): void;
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

/** It has watches of its own. Shared ones would take seconds to prove that they are not behind. */
export class Trial {
  readonly candidate: Candidate;
  selectors: WatchSelectors;
  verdict: CanaryVerdict | undefined;
  /** The Deployment is gone, or has another template. */
  isVoid = false;
  readonly #workloads: Workloads;
  /** Pods that matched, by the uid of their ReplicaSet. It and the Deployment come on other watches, perhaps later. */
  readonly #suspects = new Map<string, PodRecord>();
  readonly #stopped = new AbortController();
  readonly #waiters = new Waiters();

  constructor(
    client: Client,
    private readonly options: TrialOptions,
  ) {
    const { namespace, candidate, selectors } = options;
    this.candidate = candidate;
    this.selectors = selectors;
    this.#workloads = new Workloads(client, {
      namespace,
      deployment: candidate.name,
      signal: this.#stopped.signal,
      onDeployment: () => this.look(),
      onReplicaSet: (replicaSet) => {
        if (isCurrentFor(replicaSet, candidate)) this.look();
        else this.#suspects.delete(replicaSet.uid);
      },
      onPod: (pod) => this.#seePod(pod),
      onProgress: () => {
        this.look();
        this.#noteChange();
      },
    });
  }

  get hasEnded(): boolean {
    return this.isVoid || this.verdict !== undefined;
  }

  /** Why the cluster cannot be read just now. */
  get failure(): string | undefined {
    return this.#workloads.failure;
  }

  /** Waits for the first look. Gives the reason why a period cannot begin, if there is one. */
  async hindrance(): Promise<{ reason: 'ClusterUnreadable' | 'Paused'; message: string } | undefined> {
    const workloads = this.#workloads;
    const { signal } = this.#stopped;
    await this.#waiters.until(() => signal.aborted || workloads.isFilled || this.failure !== undefined, []);
    if (this.hasEnded) return undefined;
    if (this.failure) return { reason: 'ClusterUnreadable', message: this.failure };
    if (!workloads.deployment?.isPaused || workloads.replicaSetsOf(this.candidate).length > 0) return undefined;
    return {
      reason: 'Paused',
      message: `Deployment ${this.candidate.name} is paused, so its template has no pods yet`,
    };
  }

  /** A match of the Deployment is final even if its pods cannot be read. */
  look(): void {
    const { deployment, knowsDeployment } = this.#workloads;
    if (this.hasEnded || !knowsDeployment) return;
    if (!deployment || !isSameCandidate(deployment.candidate, this.candidate)) {
      this.isVoid = true;
      this.stop();
      return;
    }
    const pods = [
      ...this.#currentSuspects(),
      ...this.#workloads.podsOf(this.candidate).filter((pod) => this.#matches(pod)),
    ];
    const eachOnce = new Map(pods.map((pod) => [pod.metadata.name, pod]));
    this.#latch(judge(this.selectors, deployment, [...eachOnce.values()]));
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
    if (!this.#workloads.isCurrentAsOf(end) || this.failure) return;
    this.look();
    if (isSameCandidate(deployment.candidate, this.candidate)) this.#latch(this.#verdictOnReadiness(deployment));
  }

  stop(): void {
    this.#stopped.abort();
    this.#noteChange();
  }

  #verdictOnReadiness({ replicas }: DeploymentRecord): CanaryVerdict {
    const ready = this.#workloads.podsOf(this.candidate).filter(({ isReady }) => isReady).length;
    const subject = `Deployment ${this.candidate.name}`;
    if (replicas === 0)
      return failure('NotReady', `${subject} had no replicas at the end of the period, so nothing was tried`);
    const readiness = `${subject} had ${Math.min(ready, replicas)} of ${counted(replicas, 'replica')} ready at the end of the period`;
    if (ready < replicas) return failure('NotReady', readiness);
    return {
      phase: 'Succeeded',
      reason: PERIOD_PASSED,
      message: `${readiness}, and no label failed it${this.#workloads.hasGap ? GAP_NOTE : ''}`,
      invalidations: [],
    };
  }

  #seePod(pod: PodRecord): void {
    if (!pod.owner || !this.#matches(pod)) return;
    const owner = this.#workloads.replicaSet(pod.owner);
    if (owner && !isCurrentFor(owner, this.candidate)) return;
    this.#suspects.set(pod.owner, pod);
    const [oldest = ''] = this.#suspects.keys();
    if (this.#suspects.size > MAX_SUSPECTS) this.#suspects.delete(oldest);
    if (owner) this.look();
  }

  #currentSuspects(): PodRecord[] {
    return [...this.#suspects.values()].filter((pod) => {
      const replicaSet = this.#workloads.replicaSet(pod.owner);
      return replicaSet && isCurrentFor(replicaSet, this.candidate);
    });
  }

  #matches({ metadata }: PodRecord): boolean {
    return this.selectors.pods.matches(metadata.labels);
  }

  #latch(verdict: CanaryVerdict | undefined): void {
    if (!verdict || this.hasEnded) return;
    this.verdict = verdict;
    this.stop();
  }

  #noteChange(): void {
    this.#waiters.noteChange();
    this.options.onChange?.();
  }
}
