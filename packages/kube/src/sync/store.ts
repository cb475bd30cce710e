import type { Client } from '../client/client.js';
import { applyPlan, planWhenVacant, untilApplied } from './apply.js';
import { type Addition, snapshotOf } from './declared.js';
import type { StoreOptions } from './options.js';
import type { SyncResult } from './result.js';
import { type SyncRun, startRun } from './run.js';

/** Create it for a source, add each valid object, and apply it to sweep the rest. */
export class ValidatorStore {
  readonly #run: SyncRun;
  readonly #additions: Addition[] = [];

  /** @throws UserError for a bad option */
  constructor(client: Client, options: StoreOptions) {
    this.#run = startRun(client, options);
  }

  /**
   * A bad object does not throw here, where a caller might go on without it, but makes `apply` refuse.
   * @param place names the object in messages, such as by its file and line
   */
  add(object: object, place = `object ${this.#additions.length + 1}`): this {
    this.#additions.push({ object: snapshotOf(object), place });
    return this;
  }

  /**
   * Under the source's Lease, applies the objects, and deletes the members that are not among them.
   * @throws ClusterError if the cluster cannot be read
   */
  apply(): Promise<SyncResult> {
    const run = this.#run;
    return untilApplied(run, async () => applyPlan(run, await planWhenVacant(run, { additions: this.#additions })));
  }
}
