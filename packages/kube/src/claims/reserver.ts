// Takes the reservations of one write.
import { randomUUID } from 'node:crypto';
import {
  conflictOver,
  describeObject,
  distinctClaims,
  getOrCreate,
  identityKey,
  liveHolder,
  type RuleClaim,
  type RuleFinding,
  slotOfClaim,
  type Write,
} from '@keelguard/core/for-kube';
import { isLater, revisionOf, uidOf } from '../client/objects.js';
import { pause } from '../client/waiting.js';
import type { Departures } from './departures.js';
import type { Holders } from './holders.js';
import { type Entry, type Reservation, type Reservations, reservationName } from './reservation.js';
import { LAPSE_MS } from './terms.js';

/** A rival's write is usually stored or refused at once, and that makes for a better answer than "try again". */
const PATIENCE_MS = 1500;
const POLL_MS = 50;

/** `own` is this holder's, and an earlier write may depend on it. `pending` is a rival's, whose object may yet be stored. */
type Standing = 'free' | 'own' | 'pending' | 'held';

export class Reserver {
  /** Those that are this write's alone, and so its to release. */
  readonly taken: Reservation[] = [];
  /** By the request that made a reservation. The server's clock tells its age only to the second. */
  readonly #firstSeen = new Map<string, number>();

  constructor(
    private readonly reservations: Reservations,
    private readonly holders: Holders,
    private readonly departures: Departures,
  ) {}

  /**
   * Stops at the first claim that is another's, and gives the finding.
   * @throws ClusterError
   */
  async takeAll({ id, object, old }: Write, claims: readonly RuleClaim[]): Promise<RuleFinding | undefined> {
    const since = old ? revisionOf(old) : await this.holders.revisionNow(id);
    const entry = { holder: id, request: randomUUID(), uid: uidOf(object), since };
    // In one order for all, or two requests could each hold a key that the other wants, and both lose.
    for (const claim of distinctClaims(claims).sort((a, b) => (slotOfClaim(a) < slotOfClaim(b) ? -1 : 1))) {
      const refusal = await this.#take(claim, entry);
      if (refusal) return refusal;
    }
    return undefined;
  }

  async #take(claim: RuleClaim, entry: Entry): Promise<RuleFinding | undefined> {
    const name = reservationName(slotOfClaim(claim));
    const deadline = performance.now() + PATIENCE_MS;
    let standing: Standing = 'free';
    let current = await this.reservations.write(name, entry, undefined);
    while (current?.request !== entry.request) {
      const seen = await this.reservations.read(name);
      // If it is this request's, only the answer to the write was lost.
      if (seen?.request === entry.request) current = seen;
      else {
        standing = seen ? await this.#standingOf(seen, entry) : 'free';
        if (seen && standing === 'held') return conflictOver(claim, [liveHolder(seen.holder)]);
        if (seen && standing === 'pending') {
          if (performance.now() > deadline) return reservedFor(claim, seen);
          await pause(POLL_MS);
        } else
          current = await this.reservations.write(name, seen && standing === 'own' ? joined(entry, seen) : entry, seen);
      }
    }
    if (standing === 'free') this.taken.push(current);
    return undefined;
  }

  async #standingOf(seen: Reservation, { holder }: Entry): Promise<Standing> {
    const watchedMs = performance.now() - getOrCreate(this.#firstSeen, seen.request, () => performance.now());
    // In this order: whatever was stored before the reservation was spent shows in the read.
    const isSpent = this.departures.isSpent({ ...seen, ageMs: Math.max(seen.ageMs, watchedMs) });
    const isHeld = (await this.holders.heldBy(seen.holder)).has(seen.name);
    if (isSpent && !isHeld) return 'free';
    if (holder.name !== '' && identityKey(holder) === identityKey(seen.holder)) return 'own';
    return isHeld ? 'held' : 'pending';
  }
}

/** The holder enters again while its earlier write may still be stored. */
function joined(entry: Entry, earlier: Entry): Entry {
  return { ...entry, uid: '', since: isLater(earlier.since, entry.since) ? earlier.since : entry.since };
}

function reservedFor(claim: RuleClaim, { holder, ageMs }: Reservation): RuleFinding {
  const seconds = Math.ceil((LAPSE_MS - Math.max(ageMs, 0)) / 1000) + 1;
  const message = `${claim.subject ?? claim.key} is reserved for ${describeObject(holder)}, which was admitted and is not stored yet; if it never is, try again in ${seconds} s`;
  return { ...conflictOver(claim, []), message };
}
