// The facts that count only among objects which meet in one cluster, such as what they take of a quota.
import type { Identity } from '../object/identity.js';
import type { Json } from '../object/json.js';
import { getOrCreate, groupBy } from '../object/maps.js';
import type { Witness } from '../object/rule.js';
import { EVERYWHERE, type FileLocation } from './crd-index.js';
import { candidatesAmong, Definitions, MAX_WEIGHED } from './definitions.js';
import { type Environments, mayBeElsewhere } from './environments.js';
import type { FactEntry } from './fact-table.js';
import type { Holder } from './ledger.js';

/** What one definition of an object gave. */
interface Giving {
  holder: Holder;
  location: FileLocation;
  entries: readonly FactEntry[];
}

interface Rivals {
  input: Definitions<Giving>;
  stored: Giving[];
}

export interface LocalEntry {
  id: Identity;
  fact: Json;
  file: string;
  doubt?: string;
}

export class LocalFacts {
  /** By slot, and then by the object and its file. */
  readonly #slots = new Map<string, Map<string, Giving>>();
  readonly #rivals = new Map<string, Rivals>();
  readonly #digests = new Map<string, { result: unknown }>();

  /** @param indexes are the ids of those whose facts it takes */
  constructor(
    readonly indexes: ReadonlySet<string>,
    private readonly environments: Environments,
  ) {}

  add(slot: string, holder: Holder, entries: readonly FactEntry[]): void {
    const { location = EVERYWHERE } = holder;
    // A set is one cluster, where the later definition replaces the earlier.
    const key = location.set === undefined ? `${holder.key}\n${location.path}` : holder.key;
    getOrCreate(this.#slots, slot, () => new Map()).set(key, { holder, location, entries });
    this.#rivals.delete(slot);
    this.#digests.delete(slot);
  }

  /** One definition of each other object that may meet the asker. Of very many, it gives only the nearest. */
  entriesFor(slot: string, asker: Holder): LocalEntry[] {
    const { location = EVERYWHERE, id } = asker;
    const { input, stored } = this.#rivalsIn(slot);
    const told = ({ holder, entries }: Giving, doubt?: string): LocalEntry[] =>
      holder.key === asker.key ? [] : entries.map(({ fact }) => ({ id: holder.id, fact, file: holder.file, doubt }));
    const ofInput = [...groupBy(input.nearTo(location), ({ holder }) => holder.key).values()].flatMap((near) => {
      const shared = near[0]?.holder.id.namespace === id.namespace ? id.namespace : '';
      const { all, isSure } = candidatesAmong(near, location, this.environments, shared);
      const [nearest] = all;
      if (!nearest) return [];
      const isTogether = isSure && !this.environments.areAmongAlternatives(nearest.location, location);
      return told(nearest, isTogether ? undefined : mayBeElsewhere(nearest.holder.file));
    });
    return [...stored.flatMap((one) => told(one)), ...ofInput];
  }

  digest<Result>(slot: string, compute: (witnesses: readonly Witness<Json>[]) => Result): Result {
    const witnessesOf = ({
      holder: { id, file, location, isRemoved, isInvalid },
      entries,
    }: Giving): Witness<Json>[] => {
      const variant = location && this.environments.variantOf(location);
      return entries.map(({ fact }) => ({ id, fact, file, isStored: !location, isRemoved, isInvalid, variant }));
    };
    const digested = getOrCreate(this.#digests, slot, () => ({
      result: compute(this.#givingsIn(slot).flatMap(witnessesOf)),
    }));
    return digested.result as Result;
  }

  #rivalsIn(slot: string): Rivals {
    return getOrCreate(this.#rivals, slot, () => {
      const all = this.#givingsIn(slot);
      const stored = all.filter(({ holder }) => !holder.location).slice(0, MAX_WEIGHED);
      return { input: new Definitions(all.filter(({ holder }) => holder.location)), stored };
    });
  }

  #givingsIn(slot: string): Giving[] {
    return [...(this.#slots.get(slot)?.values() ?? [])];
  }
}
