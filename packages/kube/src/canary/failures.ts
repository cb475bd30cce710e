// What a CanaryWatch's status keeps of failures, through every later phase and every change of its spec.

import type { KubeObject } from '@keelguard/core/object/identity';
import { type JsonObject, objectAt } from '@keelguard/core/object/json';
import type { Candidate } from './records.js';

/** Twice the revisions that a Deployment can be rolled back to by default. */
const MAX_TEMPLATES = 20;

type Template = { name: string; templateHash: string };

interface Fields extends JsonObject {
  failedTemplates?: Template[];
  /** Like the next, of the Deployment that failed last. */
  heldReplicas?: number;
  stillInvalidated?: true;
}

export class Failures {
  readonly fields: Fields;

  constructor(watch: KubeObject) {
    const { failedTemplates, heldReplicas, stillInvalidated } = objectAt(watch, 'status') as Fields;
    this.fields = { failedTemplates, heldReplicas, stillInvalidated };
  }

  includes(candidate: Candidate): boolean {
    return this.#templates.some((template) => isTemplateOf(candidate, template));
  }

  /** The fields that are about this Deployment, to read and to change. Undefined if another one failed last. */
  of({ name }: Candidate): Fields | undefined {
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
