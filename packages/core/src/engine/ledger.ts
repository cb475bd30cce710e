// The facts and claims of one cluster's objects, and the findings that follow from them.

import { forbidden, type RuleFinding, under } from '../object/finding.js';
import { describeObject, type Identity, identityKey } from '../object/identity.js';
import type { Json } from '../object/json.js';
import { distinctBy, getOrCreate } from '../object/maps.js';
import { type Relay, Teller } from '../object/relay.js';
import {
  type Claim,
  type Index,
  type Inventory,
  type KindMatch,
  matchesKind,
  type Rule,
  type Witness,
} from '../object/rule.js';
import { listed } from '../object/show.js';
import type { FileLocation } from './crd-index.js';
import { type FactEntry, FactTable } from './fact-table.js';
import type { LocalFacts } from './local-facts.js';
import { OpenFacts } from './open-facts.js';
import { runRule } from './rule-failure.js';

/** Enough for every override that Fleet allows. */
const MAX_NAMED_RIVALS = 100;
export const IN_THE_CLUSTER = 'in the cluster';

export interface Holder {
  /** Equal for two definitions of one object, which are no rivals. */
  key: string;
  id: Identity;
  file: string;
  /** Only for an object of the input. */
  location?: FileLocation;
  isRemoved?: Witness<Json>['isRemoved'];
  isInvalid?: Witness<Json>['isInvalid'];
}

export type RuleClaim = Claim & { rule: string; kinds: readonly KindMatch[] };

/** What an object adds to the ledger. */
export interface Contribution {
  claims: RuleClaim[];
  /** `unknown` tells that a placeholder is in the key, or that more than that is not known. */
  facts: { index: string; key: string; fact: Json; unknown?: 'key' | 'fact' }[];
}

/** What a rule needs other objects to settle. */
export interface Question<Asker = Rule> {
  rule: Asker;
  question: Json;
  /** A `${NAME}` in it stands for a value that is not known. */
  hasPlaceholders?: boolean;
  /** For a question about a mutated object, or about what a controller would make from the asker. */
  relay?: Relay;
}

export interface Answers {
  findings: RuleFinding[];
  /** One finding for each rule that threw. */
  failures: RuleFinding[];
}

/** Enough of a contribution to take it out again. */
export interface Receipt {
  claimSlots: string[];
  factSlots: string[];
}

type ByHolder<Value> = Map<string, Value>;

export class Ledger {
  readonly #facts = new FactTable();
  #open: OpenFacts | undefined;
  /** Nearly every claim has one holder, and a map for each would be most of the memory. */
  readonly #claims = new Map<string, Holder | ByHolder<Holder>>();
  readonly #sortedClaims = new Map<string, Holder[]>();

  constructor(
    public unreadKinds: readonly KindMatch[],
    private readonly local?: LocalFacts,
  ) {}

  /** A later definition of an object replaces the facts that an earlier one gave under the same key. */
  add(holder: Holder, { claims, facts }: Contribution): Receipt {
    const claimSlots = claims.map(slotOfClaim);
    for (const slot of claimSlots) {
      const others = this.#claims.get(slot);
      const several = others instanceof Map ? others : others && new Map([[others.key, others]]);
      this.#claims.set(slot, several?.set(holder.key, holder) ?? holder);
      this.#sortedClaims.delete(slot);
    }
    const bySlot = new Map<string, FactEntry[]>();
    for (const { index, key, fact, unknown } of facts) {
      const slot = slotOf(index, key);
      if (unknown) this.#openFacts().add(slot, unknown);
      const entry = { id: holder.id, fact };
      const earlier = bySlot.get(slot);
      if (earlier) earlier.push(entry);
      else bySlot.set(slot, [entry]);
    }
    for (const [slot, entries] of bySlot) {
      this.#facts.set(slot, holder.key, entries);
      if (this.local?.indexes.has(slot.slice(0, slot.indexOf('\n')))) this.local.add(slot, holder, entries);
    }
    return { claimSlots, factSlots: [...bySlot.keys()] };
  }

  remove(holder: Holder, { claimSlots, factSlots }: Receipt): void {
    for (const slot of claimSlots) {
      const holders = this.#claims.get(slot);
      const wasLast =
        holders instanceof Map ? holders.delete(holder.key) && !holders.size : holders?.key === holder.key;
      if (wasLast) this.#claims.delete(slot);
      this.#sortedClaims.delete(slot);
    }
    for (const slot of factSlots) this.#facts.set(slot, holder.key, []);
  }

  /** The first by name of the others that hold it, and the count of them all. */
  rivalsOf(holder: Holder, claim: RuleClaim): { first: Holder[]; count: number } {
    const slot = slotOfClaim(claim);
    const holders = this.#claims.get(slot);
    if (!(holders instanceof Map))
      return holders && holders.key !== holder.key ? { first: [holders], count: 1 } : { first: [], count: 0 };
    const sorted = getOrCreate(this.#sortedClaims, slot, () => sortedByName([...holders.values()]));
    const first = sorted.slice(0, MAX_NAMED_RIVALS + 1).filter(({ key }) => key !== holder.key);
    return { first: first.slice(0, MAX_NAMED_RIVALS), count: holders.size - Number(holders.has(holder.key)) };
  }

  /** One finding for each key that others hold too, however often this object claims it. */
  conflicts(holder: Holder, claims: readonly RuleClaim[]): RuleFinding[] {
    if (claims.length === 0) return [];
    return distinctClaims(claims).flatMap((claim) => {
      const { first, count } = this.rivalsOf(holder, claim);
      return count > 0 ? [conflictOver(claim, first, count)] : [];
    });
  }

  /** Given a set, it adds each slot that an answer reads. */
  answer(asker: Holder, questions: readonly Question[], read?: Set<string>): Answers {
    const hasPlaceholders = questions.some((one) => one.hasPlaceholders);
    const inventory = this.#without(asker, read, hasPlaceholders);
    const findings: RuleFinding[] = [];
    const failures: RuleFinding[] = [];
    const teller = new Teller();
    for (const { rule, question, relay } of questions) {
      runRule(rule, asker.id, failures, () => {
        for (const finding of teller.tell(rule, rule.across?.answer(question, inventory) ?? [], relay))
          findings.push(finding);
      });
    }
    return { findings, failures };
  }

  /** What one object may read of the others. */
  inventoryFor(asker: Holder): Inventory {
    return this.#without(asker, undefined, false);
  }

  #openFacts(): OpenFacts {
    this.#open ??= new OpenFacts(this.#facts);
    return this.#open;
  }

  #without(holder: Holder, read: Set<string> | undefined, hasPlaceholders: boolean): Inventory {
    const { local } = this;
    const asker = holder.key;
    const open = hasPlaceholders ? this.#openFacts() : this.#open;
    const slotRead = (index: Index<Json>, key: string): string => {
      const slot = slotOf(index.id, key);
      read?.add(slot);
      return slot;
    };
    const isUnread = ({ id, kinds }: Index<Json>, key: string): boolean =>
      this.unreadKinds.some((kind) => matchesKind(kinds, kind)) ||
      open?.leaveOpen(slotOf(id, key), asker, hasPlaceholders) === true;
    return {
      get: <Fact extends Json>(index: Index<Fact>, key: string) => {
        if (isUnread(index, key)) return undefined;
        const slot = slotRead(index, key);
        const entries =
          index.isOfOneCluster && local ? local.entriesFor(slot, holder) : this.#facts.entriesOfOthers(slot, asker);
        return entries as { id: Identity; fact: Fact }[];
      },
      digest: <Fact extends Json, Result>(
        index: Index<Fact>,
        key: string,
        compute: (all: readonly Witness<Fact>[]) => Result,
      ) =>
        isUnread(index, key)
          ? undefined
          : local?.digest(slotRead(index, key), compute as (all: readonly Witness<Json>[]) => Result),
      count: (index, key) =>
        isUnread(index, key) ? undefined : this.#facts.countOfOthers(slotRead(index, key), asker),
    };
  }
}

export function liveHolder(id: Identity): Holder {
  return { key: identityKey(id), id, file: IN_THE_CLUSTER };
}

/** Equal for claims that exclude each other. */
export function slotOfClaim({ rule, key }: RuleClaim): string {
  return slotOf(rule, key);
}

/** The first of each. */
export function distinctClaims(claims: readonly RuleClaim[]): RuleClaim[] {
  return distinctBy(claims, slotOfClaim);
}

export function conflictOver(claim: RuleClaim, rivals: readonly Holder[], count = rivals.length): RuleFinding {
  const { rule, key, field, subject = key } = claim;
  const names = [...rivals.map(nameOf), ...(count > rivals.length ? [`${count - rivals.length} more`] : [])];
  const message = `${subject} is also claimed by ${listed(names, 'and', Infinity)}`;
  return under({ id: rule }, { ...forbidden(field, message), offences: [key] });
}

function nameOf({ id, file }: Holder): string {
  return `${describeObject(id)} (${file})`;
}

function sortedByName(holders: Holder[]): Holder[] {
  return holders
    .map((holder) => ({ holder, name: nameOf(holder) }))
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
    .map(({ holder }) => holder);
}

/** Joined, since V8 would keep a template as a tree of its parts, at several times the size. */
export function slotOf(owner: string, key: string): string {
  return [owner, key].join('\n');
}
