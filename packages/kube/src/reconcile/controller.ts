import type { Term } from './election.js';

/** One of the controllers that keelguard-controller runs. */
export interface Controller {
  /** This replica has become the leader, and the queue takes work until the term ends. */
  lead(term: Term): void;
  /** The kinds that the cluster serves have changed. */
  followServedKinds(): void;
}
