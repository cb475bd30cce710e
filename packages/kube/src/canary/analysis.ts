// The analysis of one pod template. Each event is judged as it arrives, and the first verdict stays.
import type { WatchSelectors } from '@keelguard/core/labels/watch';
import type { Client } from '../client/client.js';
import { backoffMs, pause, Waiters } from '../client/waiting.js';
import { Readiness, type ReadinessSummary } from './readiness.js';
import { type Candidate, type DeploymentRecord, isCurrentFor, isSameCandidate, type PodRecord } from './records.js';
import { type CanaryVerdict, failure, labelFailure, success } from './verdict.js';
import { type Revisions, WorkloadInformers } from './workload-informers.js';

/** Far more matching pods than can be waiting for the event of their ReplicaSet. */
const MAX_SUSPECTS = 1000;
export const EVENTS_LOST = 'the API server lost events';

export interface Criteria {
  selectors: WatchSelectors;
  periodMs: number;
}

/** A period that has been watched so far without a gap, up to those revisions at least. It depends on no two clocks agreeing. */
export interface HandOver extends ReadinessSummary {
  revisions: Revisions;
  elapsedMs: number;
}

export interface AnalysisOptions {
  namespace: string;
  candidate: Candidate;
  criteria: Criteria;
  /** The analysis has ended, a watch has caught up or failed, or the period has another length. */
  onChange?(): void;
}

/** It has watches of its own. Shared ones would take seconds to prove that they are not behind. */
export class Analysis {
  readonly candidate: Candidate;
  verdict: CanaryVerdict | undefined;
  /** The Deployment is gone, or has another template. */
  isVoid = false;
  /** How often the API server has lost events. Each time, the period starts again. */
  gaps = 0;
  /** The analysis began in the middle of a period, and cannot tell an added pod from a slow one. So only a label fails the canary. */
  isProvisional = false;
  #criteria: Criteria;
  #workloads: WorkloadInformers;
  /** Aborted from a gap until the new watches are opened. */
  #watches = new AbortController();
  /** Undefined until every watch is filled. Its start is a moment of `performance.now()`. */
  #period: { start: number; readiness: Readiness } | undefined;
  /** The length of the period when `onChange` was last called for it. */
  #foreseenMs: number | undefined;
  /** Pods whose labels matched, by the uid of their ReplicaSet. That and the Deployment come on other watches, perhaps later. */
  readonly #suspects = new Map<string, PodRecord>();
  readonly #stopped = new AbortController();
  readonly #waiters = new Waiters();

  constructor(
    private readonly client: Client,
    private readonly options: AnalysisOptions,
  ) {
    this.candidate = options.candidate;
    this.#criteria = options.criteria;
    this.#workloads = this.#open();
  }

  get hasEnded(): boolean {
    return this.isVoid || this.verdict !== undefined;
  }

  /** Why the cluster cannot be read just now. */
  get failure(): string | undefined {
    return this.#workloads.failure;
  }

  /** How much of the period has passed. Undefined until it has begun, or begun again. */
  get elapsedMs(): number | undefined {
    return this.#period && performance.now() - this.#period.start;
  }

  /** How long the period is if nothing more happens, with any extension. Undefined until it has begun. */
  get lengthMs(): number | undefined {
    return this.#period?.readiness.forecast(this.#replicas).at;
  }

  /** Waits for the first look. Gives the reason why a period cannot begin, if there is one. */
  async obstacle(): Promise<{ reason: 'ClusterUnreadable' | 'Paused'; message: string } | undefined> {
    const workloads = this.#workloads;
    const { signal } = this.#watches;
    await this.#waiters.until(() => signal.aborted || workloads.isFilled || this.failure !== undefined, []);
    if (signal.aborted) return undefined;
    if (this.failure) return { reason: 'ClusterUnreadable', message: this.failure };
    if (!workloads.deployment?.isPaused || workloads.replicaSetsOf(this.candidate).length > 0) return undefined;
    return {
      reason: 'Paused',
      message: `Deployment ${this.candidate.name} is paused, so its template has no pods yet`,
    };
  }

  amend(criteria: Criteria): void {
    this.#criteria = criteria;
    this.#period?.readiness.changePeriod(criteria.periodMs, this.elapsedMs ?? 0);
    this.#evaluate();
  }

  /** Checks the labels of a Deployment that was read just now, ahead of its event. */
  see(deployment: DeploymentRecord): void {
    if (isSameCandidate(deployment.candidate, this.candidate))
      this.#settle(labelFailure(this.#criteria.selectors, deployment));
  }

  /** Gives the verdict if the period is over and all its events have been judged. Otherwise, call it again after a change. */
  conclude(): void {
    if (!this.#period || this.hasEnded) return;
    const { at, passes, message } = this.#period.readiness.forecast(this.#replicas);
    const end = this.#period.start + at;
    if (performance.now() < end || !this.#workloads.isCurrentAsOf(end) || this.failure) return;
    const finding = `Deployment ${this.candidate.name} ${message}`;
    this.#settle(passes ? success(`${finding}, and no label failed it`) : failure('NotReady', finding));
  }

  /**
   * What another replica needs to carry on. Undefined if the period ends, or starts again, meanwhile.
   * @throws ClusterError
   */
  async handOver(signal: AbortSignal): Promise<HandOver | undefined> {
    const period = this.#period;
    const revisions = await this.#workloads.catchUp(signal);
    if (!period || period !== this.#period || this.hasEnded) return undefined;
    return { ...period.readiness.summary(), revisions, elapsedMs: Math.floor(performance.now() - period.start) };
  }

  /** Carries on another replica's period, if no event lies between that and its own. `heardAt` is a moment of `performance.now()`. */
  takeOver(handOver: HandOver, heardAt: number): boolean {
    const period = this.#period;
    if (!period || !this.#workloads.beganBy(handOver.revisions)) return false;
    const start = Math.min(heardAt - handOver.elapsedMs, period.start);
    period.readiness.prepend(handOver, period.start - start);
    period.start = start;
    this.confirm();
    return true;
  }

  /** From now on its period is the one in the status, so readiness can fail the canary too. */
  confirm(): void {
    this.isProvisional = false;
    this.#evaluate();
  }

  stop(): void {
    this.#stopped.abort();
    this.#watches.abort();
    this.#noteChange();
  }

  get #replicas(): number {
    return this.#workloads.deployment?.replicas ?? 0;
  }

  #open(): WorkloadInformers {
    const { namespace, candidate } = this.options;
    this.#watches = new AbortController();
    return new WorkloadInformers(this.client, {
      namespace,
      deployment: candidate.name,
      signal: this.#watches.signal,
      onDeployment: () => this.#evaluate(),
      onReplicaSet: (replicaSet) => {
        if (!replicaSet || isCurrentFor(replicaSet, candidate)) this.#evaluate();
        else this.#suspects.delete(replicaSet.uid);
      },
      onPod: (pod, before) => {
        const isSuspect = pod !== undefined && this.#suspect(pod);
        if ((isSuspect || this.#period) && (this.#isOwn(pod) || this.#isOwn(before))) this.#evaluate();
      },
      onGap: () => void this.#startAgain(),
      onProgress: () => {
        this.#evaluate();
        this.#noteChange();
      },
    });
  }

  /** All the watches are replaced, so that one restart of the API server is one gap. */
  async #startAgain(): Promise<void> {
    this.gaps++;
    this.#period = undefined;
    this.#watches.abort();
    this.#noteChange();
    await pause(backoffMs(this.gaps), this.#stopped.signal);
    if (!this.#stopped.signal.aborted) this.#workloads = this.#open();
  }

  /** A match of the Deployment is final even if its pods cannot be read. */
  #evaluate(): void {
    const { deployment, knowsDeployment } = this.#workloads;
    if (this.#watches.signal.aborted || !knowsDeployment) return;
    if (!deployment || !isSameCandidate(deployment.candidate, this.candidate)) {
      this.isVoid = true;
      this.stop();
      return;
    }
    const pods = this.#workloads.podsOf(this.candidate);
    const suspects = [...this.#suspects.values()].filter((pod) => this.#isOwn(pod));
    const matching = [...suspects, ...pods.filter((pod) => this.#matches(pod))];
    const eachOnce = new Map(matching.map((pod) => [pod.metadata.name, pod]));
    this.#settle(labelFailure(this.#criteria.selectors, deployment, [...eachOnce.values()]));
    if (this.#workloads.isFilled) this.#observe(pods, deployment);
  }

  #observe(pods: PodRecord[], { replicas }: DeploymentRecord): void {
    const { periodMs } = this.#criteria;
    this.#period ??= { start: performance.now(), readiness: new Readiness(periodMs, pods, replicas) };
    const { start, readiness } = this.#period;
    const lengthBefore = this.#foreseenMs;
    const latest = performance.now() - start;
    readiness.observe(pods, replicas, { earliest: Math.max(this.#workloads.lagsTo - start, 0), latest });
    this.#foreseenMs = this.lengthMs;
    const { fault } = readiness;
    if (fault && !this.isProvisional) this.#settle(failure('NotReady', fault));
    else if (this.#foreseenMs !== lengthBefore) this.#noteChange();
  }

  /** Remembers a pod whose labels match, and tells whether it did. */
  #suspect(pod: PodRecord): boolean {
    if (!pod.owner || !this.#matches(pod)) return false;
    const owner = this.#workloads.replicaSet(pod.owner);
    if (owner && !isCurrentFor(owner, this.candidate)) return false;
    this.#suspects.set(pod.owner, pod);
    const [oldest = ''] = this.#suspects.keys();
    if (this.#suspects.size > MAX_SUSPECTS) this.#suspects.delete(oldest);
    return true;
  }

  #isOwn(pod: PodRecord | undefined): boolean {
    const replicaSet = pod && this.#workloads.replicaSet(pod.owner);
    return replicaSet !== undefined && isCurrentFor(replicaSet, this.candidate);
  }

  #matches({ metadata }: PodRecord): boolean {
    return this.#criteria.selectors.pods.matches(metadata.labels);
  }

  #settle(verdict: CanaryVerdict | undefined): void {
    if (!verdict || this.hasEnded) return;
    this.verdict = verdict;
    this.stop();
  }

  #noteChange(): void {
    this.#waiters.noteChange();
    this.options.onChange?.();
  }
}
