// The facts that rest on a value that is not known, and the lookups that they leave without an answer.
import { mayBeEqual, splitAtPlaceholders } from '../manifest/open-text.js';
import { getOrCreate } from '../object/maps.js';
import type { FactTable } from './fact-table.js';

export class OpenFacts {
  readonly #unknownFacts = new Set<string>();
  /** The slots with a placeholder in their key, split at those. */
  readonly #unknownSlots = new Map<string, string[]>();
  readonly #matches = new Map<string, boolean>();

  constructor(private readonly table: FactTable) {}

  add(slot: string, unknown: 'key' | 'fact'): void {
    if (unknown === 'fact') this.#unknownFacts.add(slot);
    const parts = splitAtPlaceholders(slot);
    if (parts.length > 1) this.#unknownSlots.set(slot, parts);
  }

  /**
   * To be asked once all facts are added.
   * @param hasPlaceholders tells whether a `${NAME}` in the slot is one
   */
  leaveOpen(slot: string, asker: string, hasPlaceholders: boolean): boolean {
    if (this.#unknownFacts.has(slot)) return true;
    if (this.table.countOfOthers(slot, asker) > 0) return false;
    const parts = hasPlaceholders ? splitAtPlaceholders(slot) : [slot];
    const mayBeAny = (slots: Iterable<string[]>): boolean => [...slots].some((other) => mayBeEqual(parts, other));
    return getOrCreate(
      this.#matches,
      parts.join('\n'),
      () =>
        mayBeAny(this.#unknownSlots.values()) ||
        (parts.length > 1 && mayBeAny(Array.from(this.table.slots(), (other) => [other]))),
    );
  }
}
