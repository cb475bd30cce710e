import type { RuleFinding } from '../object/finding.js';
import type { KindMatch } from '../object/rule.js';
import type { Stored } from '../schema/apply/requests.js';
import { type Holder, Ledger } from './ledger.js';
import type { Contribution, Inspection } from './pipeline.js';

export interface Resident extends Stored {
  holder: Holder;
  /** Whether an update can be compared with it. */
  isTyped: boolean;
  contribution: Contribution | undefined;
}

/** One set: the objects that exist there, and those of the input that replace or join them. */
export class Cluster {
  readonly #ledger: Ledger;
  readonly #replaced = new Set<string>();
  #isComplete = false;

  /** The residents are by their holder's key. */
  constructor(
    private readonly residents: ReadonlyMap<string, Resident>,
    unreadKinds: readonly KindMatch[],
  ) {
    this.#ledger = new Ledger(unreadKinds);
  }

  oldVersionOf({ key }: Holder): Resident | undefined {
    return this.residents.get(key);
  }

  add(holder: Holder, contribution: Contribution | undefined): void {
    if (this.residents.has(holder.key)) this.#replaced.add(holder.key);
    if (contribution) this.#ledger.add(holder, contribution);
  }

  /** To be asked once the whole input is added. */
  findingsAcross(holder: Holder, claims: Contribution['claims'], questions: Inspection['questions']): RuleFinding[] {
    if (!this.#isComplete) {
      for (const [key, resident] of this.residents) {
        if (resident.contribution && !this.#replaced.has(key)) this.#ledger.add(resident.holder, resident.contribution);
      }
      this.#isComplete = true;
    }
    const failures: RuleFinding[] = [];
    const answers = this.#ledger.answers(holder, questions, failures);
    return this.#ledger.conflicts(holder, claims).concat(answers, failures);
  }
}
