// What a replica holds in memory for one CanaryWatch: the trial under way.
import { type KubeObject, UserError, type WatchSelectors } from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { namespaceOf, uidOf } from '../client/objects.js';
import { type Candidate, isSameCandidate } from './records.js';
import { PROMOTING, statusOf, type Targets, targetsOf, termsOf } from './spec.js';
import { Trial } from './trial.js';

export class Lookout {
  readonly uid: string;
  readonly namespace: string;
  /** Of the last event. */
  heardGeneration = 0;
  trial: Trial | undefined;
  /** Of the period that the trial is for. Undefined until it has begun to count. */
  startedAt: string | undefined;
  #targets: Targets;

  constructor(
    private readonly client: Client,
    watch: KubeObject,
    private readonly onChange: () => void,
  ) {
    this.uid = uidOf(watch);
    this.namespace = namespaceOf(watch);
    this.#targets = targetsOf(watch);
  }

  noteDeployment(name: string): void {
    if (name === this.#targets.canary || name === this.#targets.stable) this.onChange();
  }

  /** Takes up the period that the status tells of, unless that is the one in hand. */
  follow(watch: KubeObject): void {
    this.#targets = targetsOf(watch);
    const { phase, reason, canary, startedAt } = statusOf(watch);
    const terms = termsOf(watch);
    const isInHand = canary && startedAt === this.startedAt && isSameCandidate(this.trial?.candidate, canary);
    if (phase !== 'Running' || reason === PROMOTING || !canary) this.dropTrial();
    else if (terms instanceof UserError) isInHand || this.dropTrial();
    else if (this.trial && isInHand) {
      this.trial.selectors = terms.selectors;
      this.trial.look();
    } else {
      this.begin(canary, terms.selectors);
      this.startedAt = startedAt;
    }
  }

  begin(candidate: Candidate, selectors: WatchSelectors): Trial {
    this.dropTrial();
    // Until the period counts, whoever began the trial is waiting on it, and a failure is left to the backoff.
    const onChange = (): unknown => this.startedAt && this.onChange();
    this.trial = new Trial(this.client, { namespace: this.namespace, candidate, selectors, onChange });
    return this.trial;
  }

  dropTrial(): void {
    this.startedAt = undefined;
    this.trial?.stop();
    this.trial = undefined;
  }
}
