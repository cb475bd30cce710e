// Threads work from the far end of the input while the check works from the front. The check never waits for them, and
// reads itself whatever they have not delivered, so their number, speed and failures cannot change its result.

import type { Engine } from '../../../engine/setup.js';
import type { Document } from '../../../manifest/document.js';
import type { ManifestFile } from '../../../manifest/file.js';
import type { Entry } from '../../../manifest/read.js';
import { WHOLE } from '../../../object/field-path.js';
import { getOrCreate } from '../../../object/maps.js';
import type { Rule } from '../../../object/rule.js';
import type { CheckRequest } from '../check-files.js';
import { type Examined, withAskers } from '../examine.js';
import { Backlog } from './backlog.js';
import type { Briefing, ExaminedDocument, Thread } from './messages.js';

/** So that a thread has the next at hand while the check is busy. */
const BATCHES_AHEAD = 3;
const CHARACTERS_BETWEEN_POLLS = 8192;

export type ExaminedEntry = Pick<Entry, 'document' | 'path' | 'findings'> & { examined: Examined };

export class Crew {
  /** With the count of its unanswered batches. */
  readonly #threads: Map<Thread, number>;
  /** By file, and by start. */
  readonly #delivered = new Map<number, Map<number, ExaminedDocument>>();
  #untilPoll = 0;

  /** Undefined if the check is to work alone. */
  static start(request: CheckRequest, files: readonly ManifestFile[], engine: Engine): Crew | undefined {
    const { surroundings, pipeline } = engine;
    const threads = request.startThreads?.(briefingFor(request, surroundings.shelved)) ?? [];
    if (threads.length === 0) return undefined;
    return new Crew(threads, new Backlog(files, (file) => surroundings.whereaboutsOf(file)), pipeline.enabled);
  }

  private constructor(
    threads: readonly Thread[],
    private readonly backlog: Backlog,
    private readonly rules: readonly Rule[],
  ) {
    this.#threads = new Map(threads.map((thread) => [thread, 0]));
  }

  /** To be asked of each document, in input order. */
  resultFor(fileIndex: number, document: Document): ExaminedEntry | undefined {
    const { start, end } = document;
    this.#untilPoll -= end - start;
    if (this.#untilPoll < 0) this.#poll(fileIndex, end);
    const ofFile = this.#delivered.get(fileIndex);
    const found = ofFile?.get(start);
    ofFile?.delete(start);
    if (found?.end !== end || !document.countAsRead()) return undefined;
    const examined = withAskers(found.examined, (place) => this.rules[place] as Rule);
    return { document, path: WHOLE, findings: [], examined };
  }

  stop(): void {
    for (const thread of this.#threads.keys()) thread.stop();
    this.#threads.clear();
    this.#delivered.clear();
  }

  #poll(fileIndex: number, offset: number): void {
    this.#untilPoll = CHARACTERS_BETWEEN_POLLS;
    for (let [thread, unanswered] of this.#threads) {
      for (let answer = thread.receive(); answer; answer = thread.receive(), unanswered--)
        for (const one of answer) getOrCreate(this.#delivered, one.fileIndex, () => new Map()).set(one.start, one);
      for (; unanswered < BATCHES_AHEAD; unanswered++) {
        const pieces = this.backlog.takeAfter(fileIndex, offset);
        if (pieces.length === 0) break;
        thread.send(pieces);
      }
      this.#threads.set(thread, unanswered);
      if (unanswered > 0) continue;
      thread.stop();
      this.#threads.delete(thread);
    }
  }
}

/** Undefined if the verdict on one object depends on more than a thread is told. */
function briefingFor(request: CheckRequest, crds: Briefing['crds']): Briefing | undefined {
  const { existing, base, live, selector, leavesOut, kubernetesVersion, namespace, skip, now } = request;
  return existing || base || live || selector || leavesOut
    ? undefined
    : { kubernetesVersion, namespace, skip, now, crds };
}
