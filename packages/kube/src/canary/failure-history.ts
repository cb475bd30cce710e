// What a CanaryWatch's status keeps of failures, through every later phase and every change of its spec.

import type { CanaryWatch, FailureStatus } from './canary-watch.js';
import type { Candidate } from './records.js';

/** Twice the revisions that a Deployment can be rolled back to by default. */
const MAX_TEMPLATES = 20;

type Template = Pick<Candidate, 'name' | 'templateHash'>;

export class FailureHistory {
  readonly fields: FailureStatus;

  constructor({ status }: CanaryWatch) {
    const { failedTemplates, heldReplicas, stillInvalidated } = status ?? {};
    this.fields = { failedTemplates, heldReplicas, stillInvalidated };
  }

  includes(candidate: Candidate): boolean {
    return this.#templates.some((template) => isTemplateOf(candidate, template));
  }

  /** The fields that are about this Deployment, to read and to change. Undefined if another one failed last. */
  of({ name }: Candidate): FailureStatus | undefined {
    return this.#templates.at(-1)?.name === name ? this.fields : undefined;
  }

  add(candidate: Candidate, isInvalidated: boolean): void {
    const { name, templateHash } = candidate;
    const others = this.#templates.filter((template) => !isTemplateOf(candidate, template));
    this.fields.heldReplicas = this.of(candidate)?.heldReplicas;
    this.fields.stillInvalidated = isInvalidated || undefined;
    this.fields.failedTemplates = [...others, { name, templateHash }].slice(-MAX_TEMPLATES);
  }

  get #templates(): Template[] {
    return this.fields.failedTemplates ?? [];
  }
}

function isTemplateOf(candidate: Candidate, { name, templateHash }: Template): boolean {
  return name === candidate.name && templateHash === candidate.templateHash;
}
