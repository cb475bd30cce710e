// A review in, its answer out, with the metrics and the log of it. It knows no HTTP, and never throws.

import type { JsonObject } from '@keelguard/core/object/json';
import { UserError } from '@keelguard/core/object/user-error';
import { mutate, mutateByPolicies } from '@keelguard/core/workflows/admission/mutate';
import { respond, respondUndecided } from '@keelguard/core/workflows/admission/response';
import type { Review, Write } from '@keelguard/core/workflows/admission/review';
import { type Arbiter, validate } from '@keelguard/core/workflows/admission/validate';
import { isError, type Verdict } from '@keelguard/core/workflows/admission/verdict';
import type { WebhookName } from '@keelguard/core/workflows/admission/warnings';
import { Counter, Histogram } from 'prom-client';
import { ClusterError, isForbidden } from '../client/errors.js';
import { pause } from '../client/waiting.js';
import type { InForce } from '../inventory/live-rules.js';
import { describeFailure } from '../service/failure.js';
import type { Service } from '../service/service.js';
import { AbandonedError, type Caller } from './caller.js';
import { featuresOf } from './features.js';
import { type QueueItem, ReviewQueue } from './queue.js';

export const WEBHOOK_NAMES = ['validate', 'mutate'] as const;

const RESULTS = ['allowed', 'warned', 'patched', 'refused', 'failed', 'malformed', 'abandoned'] as const;
type Result = (typeof RESULTS)[number];

/** How long a review waits for new rules. Less than the time that the API server gives the webhook, so that the user learns why. */
const NEW_RULES_LIMIT_MS = 8000;

export interface ReviewerOptions {
  warnOnly: boolean;
  inForce(): InForce;
  /** The cluster's claims, as one review checks and reserves them. */
  claimsFor(inForce: InForce, caller: Caller): Arbiter;
}

export class Reviewer {
  readonly #reviews: Counter;
  readonly #findings: Counter;
  readonly #mutations: Counter;
  readonly #latency: Histogram;
  readonly #queue = new ReviewQueue(() => this.#unanswered);
  #unanswered = 0;

  constructor(
    private readonly service: Pick<Service, 'log' | 'metrics'>,
    private readonly options: ReviewerOptions,
  ) {
    const registers = [service.metrics];
    this.#reviews = new Counter({
      name: 'keelguard_admission_reviews_total',
      help: 'Admission reviews, by result',
      labelNames: ['webhook', 'result'],
      registers,
    });
    for (const webhook of WEBHOOK_NAMES) for (const result of RESULTS) this.#reviews.inc({ webhook, result }, 0);
    this.#findings = new Counter({
      name: 'keelguard_admission_findings_total',
      help: 'Findings in admission reviews, by rule',
      labelNames: ['rule', 'severity'],
      registers,
    });
    this.#mutations = new Counter({
      name: 'keelguard_admission_mutations_total',
      help: 'Objects that a mutating policy changed in admission reviews',
      labelNames: ['rule'],
      registers,
    });
    this.#latency = new Histogram({
      name: 'keelguard_admission_duration_seconds',
      help: 'The time to answer an admission review, with the wait for its turn',
      labelNames: ['webhook'],
      buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2, 10],
      registers,
    });
  }

  async answer(webhook: WebhookName, review: Review, caller: Caller): Promise<JsonObject> {
    const started = performance.now();
    const { uid, write } = review;
    this.#unanswered++;
    try {
      const verdict = write ? await this.#judge(webhook, write, caller, started) : { findings: [] };
      const answer = respond(webhook, review, verdict);
      this.#record(webhook, review, verdict);
      return answer;
    } catch (error) {
      if (error instanceof AbandonedError) {
        this.#reviews.inc({ webhook, result: 'abandoned' });
        return respondUndecided(review, 'its time ran out', this.options.warnOnly);
      }
      this.#reviews.inc({ webhook, result: 'failed' });
      this.service.log.error({ webhook, uid, ...write?.id }, describeFailure(error));
      const why = error instanceof UserError ? error.message : `internal error: ${error}`;
      return respondUndecided(review, why, this.options.warnOnly);
    } finally {
      this.#unanswered--;
      this.#latency.observe({ webhook }, (performance.now() - started) / 1000);
    }
  }

  noteUnread(webhook: WebhookName, result: 'malformed' | 'abandoned'): void {
    this.#reviews.inc({ webhook, result });
  }

  /** If the rules cannot read the cluster and are then replaced, the new ones judge the write. */
  async #judge(webhook: WebhookName, write: Write, caller: Caller, started: number): Promise<Verdict> {
    const { inForce, claimsFor, warnOnly } = this.options;
    const item: QueueItem = { caller, features: () => featuresOf(webhook, write) };
    for (;;) {
      let used: InForce | undefined;
      try {
        return await this.#queue.inTurn(item, () => {
          used = inForce();
          const terms = { rules: used.rules, now: new Date(), warnOnly };
          if (webhook === 'mutate' && used.rules.mutatingPolicies.length === 0) return mutate(write, terms);
          const judge = webhook === 'mutate' ? mutateByPolicies : validate;
          return judge(write, terms, claimsFor(used, caller), (work) => this.#queue.inTurn(item, work));
        });
      } catch (error) {
        if (!(used && error instanceof ClusterError)) throw error;
        // An upgrade takes a rule's rights away a moment before the config that turns it off.
        if (isForbidden(error.cause))
          await pause(Math.max(started + NEW_RULES_LIMIT_MS - performance.now(), 0), used.replaced);
        if (!used.replaced.aborted) throw error;
      }
    }
  }

  #record(webhook: WebhookName, { uid, write }: Review, verdict: Verdict): void {
    const { findings, failedRules = [], changedBy } = verdict;
    const result = resultOf(verdict);
    this.#reviews.inc({ webhook, result });
    if (changedBy && !findings.some(isError)) for (const rule of changedBy) this.#mutations.inc({ rule });
    if (findings.length === 0) return;
    for (const { rule, severity } of findings) this.#findings.inc({ rule, severity });
    const details = { webhook, uid, ...write?.id, dryRun: write?.dryRun };
    if (failedRules.length > 0) this.service.log.error({ ...details, rules: failedRules }, 'a rule failed');
    else this.service.log.info({ ...details, rules: [...new Set(findings.map(({ rule }) => rule))] }, result);
  }
}

function resultOf({ findings, patch = [], failedRules = [] }: Verdict): Result {
  if (failedRules.length > 0) return 'failed';
  if (findings.some(isError)) return 'refused';
  if (patch.length > 0) return 'patched';
  return findings.length > 0 ? 'warned' : 'allowed';
}
