// Threads work from the far end of the input while the check works from the front. The check never waits for them, and
// reads itself whatever they have not delivered, so their number, speed and failures cannot change its result.

import type { Document } from '../../manifest/document.js';
import type { Entry } from '../../manifest/read.js';
import { WHOLE } from '../../object/field-path.js';
import { getOrCreate } from '../../object/maps.js';
import type { Rule } from '../../object/rule.js';
import type { Input } from '../load/load.js';
import type { CheckSettings } from './settings.js';
import { Backlog } from './thread-backlog.js';
import type { CheckedDocument, Thread, ThreadSettings } from './thread-messages.js';
import { type CheckedObject, withAskers } from './verdict.js';

/** So that a thread has the next at hand while the check is busy. */
const BATCHES_AHEAD = 3;
const CHARACTERS_BETWEEN_POLLS = 8192;

export type CheckedEntry = Pick<Entry, 'document' | 'path' | 'findings'> & { checked: CheckedObject };

export class ThreadPool {
  /** Each thread, with the count of its unanswered batches. */
  readonly #threads: Map<Thread, number>;
  /** By the index of the file, and the offset of the document. */
  readonly #delivered = new Map<number, Map<number, CheckedDocument>>();
  #untilPoll = 0;

  /** Undefined if the check is to work alone. */
  static start([input, ...others]: readonly Input[], settings: CheckSettings): ThreadPool | undefined {
    const threads =
      settings.startThreads?.(input && others.length === 0 ? threadSettingsFor(input, settings) : undefined) ?? [];
    return input && threads.length > 0
      ? new ThreadPool(threads, new Backlog(input.files), input.rules.enabled)
      : undefined;
  }

  private constructor(
    threads: readonly Thread[],
    private readonly backlog: Backlog,
    private readonly rules: readonly Rule[],
  ) {
    this.#threads = new Map(threads.map((thread) => [thread, 0]));
  }

  /** To be asked of each document, in input order. */
  resultFor(fileIndex: number, document: Document): CheckedEntry | undefined {
    const { start, end } = document;
    this.#untilPoll -= end - start;
    if (this.#untilPoll < 0) this.#poll(fileIndex, end);
    const ofFile = this.#delivered.get(fileIndex);
    const found = ofFile?.get(start);
    ofFile?.delete(start);
    if (found?.end !== end || !document.countAsRead()) return undefined;
    const checked = withAskers(found.checked, (place) => this.rules[place] as Rule);
    return { document, path: WHOLE, findings: [], checked };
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
        const chunks = this.backlog.takeAfter(fileIndex, offset);
        if (chunks.length === 0) break;
        thread.send(chunks);
      }
      this.#threads.set(thread, unanswered);
      if (unanswered > 0) continue;
      thread.stop();
      this.#threads.delete(thread);
    }
  }
}

/** Undefined if the verdict on one object depends on more than a thread is told. */
function threadSettingsFor(
  { rules: { kubernetesVersion, namespace }, crds, surroundings, environments, existing, base }: Input,
  { live, selector, skip, newOnly }: CheckSettings,
): ThreadSettings | undefined {
  return existing || base || newOnly || live || selector
    ? undefined
    : {
        kubernetesVersion,
        namespace,
        skip,
        crds: crds.added,
        surroundings,
        // Only the surroundings make a thread ask for it, so without them it need not be found.
        get layout() {
          return surroundings.length > 0 ? environments.layout : { parallel: [] };
        },
        asksBundledFirst: crds.catalogues[0]?.isBundled === true,
        hasOtherCatalogues: crds.catalogues.some(({ isBundled }) => !isBundled),
      };
}
