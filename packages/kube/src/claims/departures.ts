// A holder that is absent may be gone, or not stored yet. Only having seen it give the claim up tells which.
import { identityKey } from '@keelguard/core/object/identity';
import { isLater } from '../client/objects.js';
import type { Departure } from '../inventory/inventory.js';
import { type Reservation, reservationName } from './reservation.js';
import { LAPSE_MS, SETTLING_MS } from './timing.js';

export class Departures {
  /** By reservation and holder, the oldest first. */
  readonly #recent = new Map<string, { uid: string; revision: string; at: number }>();

  record({ holder, uid, slots, revision }: Departure): void {
    const at = performance.now();
    for (const slot of slots) {
      const key = `${reservationName(slot)} ${holder.key}`;
      const known = this.#recent.get(key);
      if (known && isLater(known.revision, revision)) continue;
      this.#recent.delete(key);
      this.#recent.set(key, { uid, revision, at });
    }
    for (const [key, departure] of this.#recent) {
      if (at - departure.at < 2 * LAPSE_MS) break;
      this.#recent.delete(key);
    }
  }

  /** Whether none of the writes that the reservation was made for can still be stored. The holder may hold the claim all the same. */
  isSpent({ name, holder, uid, since, ageMs }: Reservation): boolean {
    if (ageMs >= LAPSE_MS) return true;
    const departure = this.#recent.get(`${name} ${identityKey(holder)}`);
    if (!departure || !isLater(departure.revision, since)) return false;
    return departure.uid === uid || ageMs >= SETTLING_MS;
  }
}
