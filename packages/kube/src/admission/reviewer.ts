// A review in, its answer out, with the metrics and the log of it. It knows no HTTP, and never throws.
import {
  type Arbiter,
  isError,
  mutate,
  type Review,
  respond,
  respondUndecided,
  type Verdict,
  validate,
  type WebhookName,
  type Write,
} from '@keelguard/core/admission';
import { type JsonObject, type ServerRules, UserError } from '@keelguard/core/for-kube';
import { Counter, Histogram } from 'prom-client';
import { describeFailure } from '../service/log.js';
import type { Service } from '../service/service.js';

export const WEBHOOK_NAMES = ['validate', 'mutate'] as const;

const RESULTS = ['allowed', 'warned', 'patched', 'refused', 'failed', 'malformed'] as const;
type Result = (typeof RESULTS)[number];

export interface ReviewerOptions {
  warnOnly: boolean;
  rules(): ServerRules;
  arbiter(): Arbiter;
}

export class Reviewer {
  readonly #reviews: Counter;
  readonly #findings: Counter;
  readonly #latency: Histogram;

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
    this.#latency = new Histogram({
      name: 'keelguard_admission_duration_seconds',
      help: 'The time to judge an admission review',
      labelNames: ['webhook'],
      buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2, 10],
      registers,
    });
  }

  async answer(webhook: WebhookName, review: Review): Promise<JsonObject> {
    const started = performance.now();
    const { uid, write } = review;
    try {
      const verdict = write ? await this.#judge(webhook, write) : { findings: [] };
      const answer = respond(webhook, review, verdict);
      this.#record(webhook, review, verdict);
      return answer;
    } catch (error) {
      this.#reviews.inc({ webhook, result: 'failed' });
      this.service.log.error(describeFailure(error), { webhook, uid, ...write?.id });
      const why = error instanceof UserError ? error.message : `internal error: ${error}`;
      return respondUndecided(review, why, this.options.warnOnly);
    } finally {
      this.#latency.observe({ webhook }, (performance.now() - started) / 1000);
    }
  }

  noteMalformed(webhook: WebhookName): void {
    this.#reviews.inc({ webhook, result: 'malformed' });
  }

  #judge(webhook: WebhookName, write: Write): Promise<Verdict> | Verdict {
    const { rules, arbiter, warnOnly } = this.options;
    const terms = { rules: rules(), now: new Date(), warnOnly };
    return webhook === 'validate' ? validate(write, terms, arbiter()) : mutate(write, terms);
  }

  #record(webhook: WebhookName, { uid, write }: Review, verdict: Verdict): void {
    const { findings, failedRules = [] } = verdict;
    const result = resultOf(verdict);
    this.#reviews.inc({ webhook, result });
    if (findings.length === 0) return;
    for (const { rule, severity } of findings) this.#findings.inc({ rule, severity });
    const details = { webhook, uid, ...write?.id, dryRun: write?.dryRun };
    if (failedRules.length > 0) this.service.log.error('a rule failed', { ...details, rules: failedRules });
    else this.service.log.info(result, { ...details, rules: [...new Set(findings.map(({ rule }) => rule))] });
  }
}

function resultOf({ findings, patch = [], failedRules = [] }: Verdict): Result {
  if (failedRules.length > 0) return 'failed';
  if (findings.some(isError)) return 'refused';
  if (patch.length > 0) return 'patched';
  return findings.length > 0 ? 'warned' : 'allowed';
}
