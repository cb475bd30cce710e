// The facts and claims of one cluster's objects, and the findings that follow from them.

import { forbidden, type RuleFinding, under } from '../object/finding.js';
import { describeObject, type Identity } from '../object/identity.js';
import type { Json } from '../object/json.js';
import { type Index, type Inventory, type KindMatch, matchesKind } from '../rules/rule.js';
import { listed } from '../wording/show.js';
import { getOrCreate } from './maps.js';
import type { Contribution, Inspection } from './pipeline.js';

/** Enough for every override that Fleet allows. */
const MAX_NAMED_RIVALS = 100;

export interface Holder {
  /** Equal for two definitions of one object, which are no rivals. */
  key: string;
  id: Identity;
  file: string;
}

type ByHolder<Value> = Map<string, Value>;

export class Ledger {
  readonly #facts = new Map<string, ByHolder<{ id: Identity; fact: Json }[]>>();
  readonly #factCounts = new Map<string, number>();
  readonly #claims = new Map<string, ByHolder<string>>();
  readonly #sortedClaims = new Map<string, { key: string; name: string }[]>();

  constructor(private readonly unreadKinds: readonly KindMatch[]) {}

  /** A later definition of an object replaces the facts that an earlier one gave under the same key. */
  add({ key: holder, id, file }: Holder, { claims, facts }: Contribution): void {
    for (const { rule, key } of claims) {
      getOrCreate(this.#claims, slotOf(rule, key), () => new Map()).set(holder, `${describeObject(id)} (${file})`);
      this.#sortedClaims.delete(slotOf(rule, key));
    }
    const seen = new Set<string>();
    for (const { index, key, fact } of facts) {
      const slot = slotOf(index, key);
      const holders = getOrCreate(this.#facts, slot, () => new Map());
      const earlier = holders.get(holder) ?? [];
      const kept = seen.has(slot) ? earlier : [];
      seen.add(slot);
      holders.set(holder, [...kept, { id, fact }]);
      this.#factCounts.set(slot, (this.#factCounts.get(slot) ?? 0) - earlier.length + kept.length + 1);
    }
  }

  /** One finding for each key that others hold too, however often this object claims it. */
  conflicts(holder: Holder, claims: Contribution['claims']): RuleFinding[] {
    const seen = new Set<string>();
    return claims.flatMap(({ rule, key, field, subject }) => {
      const slot = slotOf(rule, key);
      const rivals = seen.has(slot) ? undefined : this.#describeRivals(slot, holder);
      seen.add(slot);
      return rivals ? [under({ id: rule }, forbidden(field, `${subject ?? key} is also claimed by ${rivals}`))] : [];
    });
  }

  answers(asker: Holder, questions: Inspection['questions']): RuleFinding[] {
    const inventory = this.#without(asker.key);
    return questions.flatMap(({ rule, question }) =>
      (rule.across?.answer(question, inventory) ?? []).map((finding) => under(rule, finding)),
    );
  }

  #describeRivals(slot: string, holder: Holder): string | undefined {
    const holders = this.#claims.get(slot) ?? new Map<string, string>();
    const count = holders.size - Number(holders.has(holder.key));
    if (count === 0) return undefined;
    const sorted = getOrCreate(this.#sortedClaims, slot, () =>
      [...holders]
        .map(([key, name]) => ({ key, name }))
        .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name)),
    );
    const rivals = sorted.slice(0, MAX_NAMED_RIVALS + 1).filter(({ key }) => key !== holder.key);
    const names = rivals.slice(0, MAX_NAMED_RIVALS).map(({ name }) => name);
    return listed(count > names.length ? [...names, `${count - names.length} more`] : names, 'and', Infinity);
  }

  #without(asker: string): Inventory {
    const isUnread = ({ kinds }: Index<Json>): boolean => this.unreadKinds.some((kind) => matchesKind(kinds, kind));
    return {
      get: <Fact extends Json>(index: Index<Fact>, key: string) =>
        isUnread(index)
          ? undefined
          : [...(this.#facts.get(slotOf(index.id, key)) ?? [])].flatMap(([holder, entries]) =>
              holder === asker ? [] : (entries as { id: Identity; fact: Fact }[]),
            ),
      count: (index, key) => {
        if (isUnread(index)) return undefined;
        const slot = slotOf(index.id, key);
        return (this.#factCounts.get(slot) ?? 0) - (this.#facts.get(slot)?.get(asker)?.length ?? 0);
      },
    };
  }
}

function slotOf(owner: string, key: string): string {
  return `${owner}\n${key}`;
}
