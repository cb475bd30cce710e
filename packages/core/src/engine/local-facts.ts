// The facts that count only among objects which meet in one cluster, such as what they take of a quota.
import type { Identity } from '../object/identity.js';
import type { Json } from '../object/json.js';
import { getOrCreate, groupBy } from '../object/maps.js';
import type { Witness } from '../object/rule.js';
import { EVERYWHERE, type FileLocation } from './crd-index.js';
import { Definitions } from './definitions.js';
import { type Environments, mayBeElsewhere } from './environments.js';
import type { FactEntry } from './fact-table.js';
import type { Holder } from './ledger.js';

/** What one definition of an object gave. */
interface Giving {
  holder: Holder;
  location: FileLocation;
  entries: readonly FactEntry[];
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
  readonly #definitions = new Map<string, [key: string, Definitions<Giving>][]>();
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
    this.#definitions.delete(slot);
    this.#digests.delete(slot);
  }

  /** One definition of each other object that may meet the asker. */
  entriesFor(slot: string, asker: Holder, needsProof = false): LocalEntry[] {
    const { location = EVERYWHERE, id } = asker;
    return this.#definitionsIn(slot)
      .flatMap(([key, definitions]): LocalEntry[] => {
        if (key === asker.key) return [];
        const { all, isSure } = definitions.meeting(location, this.environments, ({ holder }) =>
          holder.id.namespace === id.namespace ? id.namespace : '',
        );
        const [nearest] = all;
        if (!nearest) return [];
        const { holder, entries } = nearest;
        const isTogether = isSure && (!needsProof || this.environments.areProvenToMeet(nearest.location, location));
        const doubt = isTogether ? undefined : mayBeElsewhere(holder.file);
        return entries.map(({ fact }) => ({ id: holder.id, fact, file: holder.file, doubt }));
      })
      .concat(this.#storedIn(slot, asker));
  }

  digest<Result>(slot: string, compute: (witnesses: readonly Witness<Json>[]) => Result): Result {
    const witnessesOf = ({ holder: { id, file, location }, entries }: Giving): Witness<Json>[] => {
      const variant = location && this.environments.variantOf(location);
      return entries.map(({ fact }) => ({ id, fact, file, isStored: !location, variant }));
    };
    const digested = getOrCreate(this.#digests, slot, () => ({
      result: compute(this.#givingsIn(slot).flatMap(witnessesOf)),
    }));
    return digested.result as Result;
  }

  #storedIn(slot: string, asker: Holder): LocalEntry[] {
    return this.#givingsIn(slot)
      .filter(({ holder }) => !holder.location && holder.key !== asker.key)
      .flatMap(({ holder: { id, file }, entries }) => entries.map(({ fact }) => ({ id, fact, file })));
  }

  #definitionsIn(slot: string): [string, Definitions<Giving>][] {
    return getOrCreate(this.#definitions, slot, () => {
      const ofInput = this.#givingsIn(slot).filter(({ holder }) => holder.location);
      return [...groupBy(ofInput, ({ holder }) => holder.key)].map(([key, givings]) => [key, new Definitions(givings)]);
    });
  }

  #givingsIn(slot: string): Giving[] {
    return [...(this.#slots.get(slot)?.values() ?? [])];
  }
}
