// What a replica holds in memory for one CanaryWatch: the analysis under way, and whether it covers the period in the status.
import { UserError } from '@keelguard/core/object/user-error';
import type { Client } from '../client/client.js';
import { namespaceOf, uidOf } from '../client/objects.js';
import { Analysis, type Criteria, EVENTS_LOST, type HandOver } from './analysis.js';
import { type CanaryWatch, type DeploymentRefs, PROMOTING, parseSpec, refsOf, statusOf } from './canary-watch.js';
import { type Candidate, isSameCandidate } from './records.js';

export class PeriodTracker {
  readonly uid: string;
  readonly namespace: string;
  /** A moment of `performance.now()`. */
  readonly createdAt = performance.now();
  /** The CanaryWatch's generation in the last event. */
  heardGeneration = 0;
  analysis: Analysis | undefined;
  /** The status's start of the period that the analysis is for. Undefined until that period counts. */
  startedAt: string | undefined;
  /** What this replica leaves to the next leader. */
  handOver: HandOver | undefined;
  /** What an earlier leader left, and the moment of `performance.now()` at which it arrived. */
  #inherited: { handOver: HandOver; heardAt: number } | undefined;
  /** The analysis's count of gaps when the period began. Undefined if this replica came later. */
  #gapsAtStart: number | undefined;
  #refs: DeploymentRefs;

  constructor(
    private readonly client: Client,
    watch: CanaryWatch,
    private readonly onChange: () => void,
  ) {
    this.uid = uidOf(watch);
    this.namespace = namespaceOf(watch);
    this.#refs = refsOf(watch);
  }

  noteDeployment(name: string): void {
    if (name === this.#refs.canary || name === this.#refs.stable) this.onChange();
  }

  /**
   * Starts an analysis for the period in the status, unless it has one for that already. With `isNews`, the status was written
   * just now: the analysis then watches a whole period itself, and needs no hand-over for the time before it began.
   */
  follow(watch: CanaryWatch, isNews = false): void {
    this.#refs = refsOf(watch);
    const { phase, reason, canary, startedAt, handOver } = statusOf(watch);
    const spec = parseSpec(watch);
    const isTracked = canary && startedAt === this.startedAt && isSameCandidate(this.analysis?.candidate, canary);
    if (phase !== 'Running' || reason === PROMOTING || !canary) this.stopAnalysis();
    else if (spec instanceof UserError) isTracked || this.stopAnalysis();
    else if (this.analysis && isTracked) this.analysis.amend(spec);
    else {
      this.begin(canary, spec).isProvisional = !isNews;
      this.startedAt = startedAt;
      this.#gapsAtStart = isNews ? 0 : undefined;
    }
    if (handOver && handOver.elapsedMs !== this.#inherited?.handOver.elapsedMs)
      this.#inherited = { handOver, heardAt: performance.now() };
  }

  begin(candidate: Candidate, criteria: Criteria): Analysis {
    this.stopAnalysis();
    // Until the period counts, whoever began the analysis is waiting on it, and a failure is left to the backoff.
    const onChange = (): unknown => this.startedAt && this.onChange();
    this.analysis = new Analysis(this.client, { namespace: this.namespace, candidate, criteria, onChange });
    return this.analysis;
  }

  /** Notes that the period in the status is the analysis's own, which began after this many gaps. */
  count(startedAt: string, gaps: number): void {
    this.#forgetPeriod();
    this.startedAt = startedAt;
    this.#gapsAtStart = gaps;
    this.analysis?.confirm();
  }

  /** Joins the analysis to the period in the status, by a hand-over if need be. Gives the gap between them, if one remains. */
  closeGap(analysis: Analysis): string | undefined {
    const inherited = this.#inherited;
    if (analysis.gaps !== this.#gapsAtStart && inherited && analysis.takeOver(inherited.handOver, inherited.heardAt))
      this.#gapsAtStart = analysis.gaps;
    if (analysis.gaps === this.#gapsAtStart) return undefined;
    return this.#gapsAtStart === undefined ? 'the controller did not watch all of it' : EVENTS_LOST;
  }

  /** @throws ClusterError */
  async prepareHandOver(signal: AbortSignal): Promise<void> {
    const { analysis } = this;
    if (!analysis || this.closeGap(analysis)) return;
    const handOver = await analysis.handOver(signal);
    if (analysis === this.analysis) this.handOver = handOver;
  }

  stopAnalysis(): void {
    this.#forgetPeriod();
    this.analysis?.stop();
    this.analysis = undefined;
  }

  #forgetPeriod(): void {
    this.startedAt = undefined;
    this.handOver = undefined;
    this.#inherited = undefined;
    this.#gapsAtStart = undefined;
  }
}
