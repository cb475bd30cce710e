// What a replica holds in memory for one CanaryWatch: the trial under way, and whether it covers the period in the status.
import type { KubeObject } from '@keelguard/core/object/identity';
import { UserError } from '@keelguard/core/object/user-error';
import type { Client } from '../client/client.js';
import { namespaceOf, uidOf } from '../client/objects.js';
import { type Candidate, isSameCandidate } from './records.js';
import { PROMOTING, statusOf, type Targets, targetsOf, termsOf } from './spec.js';
import { type Criteria, EVENTS_LOST, type HandOver, Trial } from './trial.js';

export class Lookout {
  readonly uid: string;
  readonly namespace: string;
  /** Like `heardAt` below, a moment of `performance.now()`. */
  readonly createdAt = performance.now();
  /** Of the last event. */
  heardGeneration = 0;
  trial: Trial | undefined;
  /** Of the period that the trial is for. Undefined until it has begun to count. */
  startedAt: string | undefined;
  /** What this replica leaves to the next leader. */
  handOver: HandOver | undefined;
  /** What an earlier leader left. */
  #inherited: { handOver: HandOver; heardAt: number } | undefined;
  /** The trial's count of gaps when the period began. Undefined if this replica came later. */
  #gapsAtStart: number | undefined;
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

  /**
   * Takes up the period that the status tells of, unless that is the one in hand. With `isNews`, the status was written
   * just now. The trial then counts a whole period of its own, so it needs nobody's word for the moment in between.
   */
  follow(watch: KubeObject, isNews = false): void {
    this.#targets = targetsOf(watch);
    const { phase, reason, canary, startedAt, handOver } = statusOf(watch);
    const terms = termsOf(watch);
    const isInHand = canary && startedAt === this.startedAt && isSameCandidate(this.trial?.candidate, canary);
    if (phase !== 'Running' || reason === PROMOTING || !canary) this.dropTrial();
    else if (terms instanceof UserError) isInHand || this.dropTrial();
    else if (this.trial && isInHand) this.trial.amend(terms);
    else {
      this.begin(canary, terms).isProvisional = !isNews;
      this.startedAt = startedAt;
      this.#gapsAtStart = isNews ? 0 : undefined;
    }
    if (handOver && handOver.elapsedMs !== this.#inherited?.handOver.elapsedMs)
      this.#inherited = { handOver, heardAt: performance.now() };
  }

  begin(candidate: Candidate, criteria: Criteria): Trial {
    this.dropTrial();
    // Until the period counts, whoever began the trial is waiting on it, and a failure is left to the backoff.
    const onChange = (): unknown => this.startedAt && this.onChange();
    this.trial = new Trial(this.client, { namespace: this.namespace, candidate, criteria, onChange });
    return this.trial;
  }

  /** The period in the status is the one that the trial began after so many gaps. */
  count(startedAt: string, gaps: number): void {
    this.#forgetPeriod();
    this.startedAt = startedAt;
    this.#gapsAtStart = gaps;
    this.trial?.confirm();
  }

  /** Joins the trial to the period in the status, by a hand-over if need be. Gives the gap between them, if one remains. */
  closeGap(trial: Trial): string | undefined {
    const inherited = this.#inherited;
    if (trial.gaps !== this.#gapsAtStart && inherited && trial.takeOver(inherited.handOver, inherited.heardAt))
      this.#gapsAtStart = trial.gaps;
    if (trial.gaps === this.#gapsAtStart) return undefined;
    return this.#gapsAtStart === undefined ? 'the controller did not watch all of it' : EVENTS_LOST;
  }

  /** @throws ClusterError */
  async prepareHandOver(signal: AbortSignal): Promise<void> {
    const { trial } = this;
    if (!trial || this.closeGap(trial)) return;
    const handOver = await trial.handOver(signal);
    if (trial === this.trial) this.handOver = handOver;
  }

  dropTrial(): void {
    this.#forgetPeriod();
    this.trial?.stop();
    this.trial = undefined;
  }

  #forgetPeriod(): void {
    this.startedAt = undefined;
    this.handOver = undefined;
    this.#inherited = undefined;
    this.#gapsAtStart = undefined;
  }
}
