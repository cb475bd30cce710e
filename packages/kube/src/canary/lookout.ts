// What a replica holds in memory for one CanaryWatch: its view of the namespace, and the trial under way.
import { type KubeObject, UserError, type WatchSelectors } from '@keelguard/core/for-kube';
import { uidOf } from '../client/objects.js';
import { type Candidate, isSameCandidate } from './records.js';
import { statusOf, type Targets, targetsOf, termsOf } from './spec.js';
import { Trial } from './trial.js';
import type { WorkloadListener, Workloads } from './workloads.js';

export class Lookout {
  readonly uid: string;
  /** Of `performance.now()`: what happened before the CanaryWatch was made must have been seen. */
  readonly since: number;
  trial: Trial | undefined;
  /** Of the period that the trial is for. Undefined until it has begun to count. */
  startedAt: string | undefined;
  #targets: Targets;
  readonly #listener: WorkloadListener = {
    onDeployment: (name) => (name === this.#targets.canary || name === this.#targets.stable) && this.onChange(),
    onProgress: () => this.onChange(),
  };

  constructor(
    watch: KubeObject,
    readonly workloads: Workloads,
    private readonly onChange: () => void,
  ) {
    this.uid = uidOf(watch);
    this.#targets = targetsOf(watch);
    this.since = this.#freshMoment();
    workloads.listeners.add(this.#listener);
  }

  /** Takes up the period that the status tells of, unless that is the one in hand. */
  follow(watch: KubeObject): void {
    this.#targets = targetsOf(watch);
    const { phase, canary, startedAt } = statusOf(watch);
    const terms = termsOf(watch);
    const isInHand = canary && startedAt === this.startedAt && isSameCandidate(this.trial?.candidate, canary);
    if (phase !== 'Running' || !canary) this.dropTrial();
    else if (terms instanceof UserError) isInHand || this.dropTrial();
    else if (this.trial && isInHand) {
      this.trial.selectors = terms.selectors;
      this.trial.look();
    } else {
      this.begin(canary, terms.selectors, this.#freshMoment());
      this.startedAt = startedAt;
    }
  }

  begin(candidate: Candidate, selectors: WatchSelectors, since = this.since): Trial {
    this.dropTrial();
    this.trial = new Trial(this.workloads, { candidate, selectors, since, onEnd: this.onChange });
    return this.trial;
  }

  dropTrial(): void {
    this.trial?.stop();
    this.trial = undefined;
    this.startedAt = undefined;
  }

  close(): void {
    this.dropTrial();
    this.workloads.listeners.delete(this.#listener);
  }

  #freshMoment(): number {
    return this.workloads.isNew ? 0 : performance.now();
  }
}
