import type { Identity } from '../object/identity.js';
import type { Json } from '../object/json.js';

export interface FactEntry {
  id: Identity;
  fact: Json;
}

interface Sole {
  holder: string;
  entries: FactEntry[];
}

interface Shared {
  byHolder: Map<string, FactEntry[]>;
  count: number;
}

/** Facts by slot and by the key of their holder. Most slots have one holder, and a map for each would be most of the memory. */
export class FactTable {
  readonly #slots = new Map<string, Sole | Shared>();

  /** Replaces what the holder had there. */
  set(slot: string, holder: string, entries: FactEntry[]): void {
    const held = this.#slots.get(slot);
    if (!held || ('holder' in held && held.holder === holder)) {
      if (entries.length > 0) this.#slots.set(slot, { holder, entries });
      else this.#slots.delete(slot);
      return;
    }
    const shared = 'holder' in held ? this.#share(slot, held) : held;
    shared.count += entries.length - (shared.byHolder.get(holder)?.length ?? 0);
    if (entries.length > 0) shared.byHolder.set(holder, entries);
    else shared.byHolder.delete(holder);
    if (shared.count === 0) this.#slots.delete(slot);
  }

  slots(): Iterable<string> {
    return this.#slots.keys();
  }

  entriesOfOthers(slot: string, asker: string): FactEntry[] {
    const held = this.#slots.get(slot);
    if (!held || 'holder' in held) return held && held.holder !== asker ? held.entries.slice() : [];
    const found: FactEntry[] = [];
    for (const [holder, entries] of held.byHolder) if (holder !== asker) for (const entry of entries) found.push(entry);
    return found;
  }

  countOfOthers(slot: string, asker: string): number {
    const held = this.#slots.get(slot);
    if (!held || 'holder' in held) return held && held.holder !== asker ? held.entries.length : 0;
    return held.count - (held.byHolder.get(asker)?.length ?? 0);
  }

  #share(slot: string, { holder, entries }: Sole): Shared {
    const shared = { byHolder: new Map([[holder, entries]]), count: entries.length };
    this.#slots.set(slot, shared);
    return shared;
  }
}
