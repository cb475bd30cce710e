// Takes the reservations of one write.
import { randomUUID } from 'node:crypto';
import type { RuleClaim } from '@keelguard/core/engine/ledger';
import { conflictOver, distinctClaims, liveHolder, slotOfClaim } from '@keelguard/core/engine/ledger';
import type { RuleFinding } from '@keelguard/core/object/finding';
import { describeObject, identityKey } from '@keelguard/core/object/identity';
import { getOrCreate } from '@keelguard/core/object/maps';
import type { Write } from '@keelguard/core/workflows/admission/review';
import { assertWaiting, type Caller } from '../admission/caller.js';
import { attempt, ClusterError, INTERRUPTED } from '../client/errors.js';
import { isLater, revisionOf, uidOf } from '../client/objects.js';
import { pause } from '../client/waiting.js';
import type { Departures } from './departures.js';
import type { Holders } from './holders.js';
import { type Reservation, type ReservationSpec, type Reservations, reservationName } from './reservation.js';
import { LAPSE_MS } from './timing.js';

/** A rival's write is usually stored or refused at once, and that makes for a better answer than "try again". */
const RIVAL_WAIT_MS = 1500;
const POLL_MS = 50;
/** A holder that is retried without end must not fill its Lease. */
const MAX_REQUESTS = 20;

/** `own` is this holder's, and an earlier write may depend on it. `pending` is a rival's, whose object may yet be stored. */
type ReservationState = 'free' | 'own' | 'pending' | 'held';

export class Reserver {
  readonly #request = randomUUID();
  /** The reservations that this request has written, by name. Undefined while it is unknown whether the write was carried out. */
  readonly #taken = new Map<string, Reservation | undefined>();
  /** When each reservation was first read, by its request ids, since the server's clock tells its age only to the second. */
  readonly #firstSeen = new Map<string, number>();

  /** The signal cancels no write that is under way, since a reservation that is written unseen could not be released. */
  constructor(
    private readonly reservations: Reservations,
    private readonly holders: Holders,
    private readonly departures: Departures,
    private readonly signal: AbortSignal,
    private readonly caller: Caller,
  ) {}

  /**
   * Stops at the first claim that is another's, and gives the finding.
   * @throws ClusterError, or AbandonedError
   */
  async takeAll({ id, object, old }: Write, claims: readonly RuleClaim[]): Promise<RuleFinding | undefined> {
    const since = old ? revisionOf(old) : await this.holders.revisionNow(id);
    const wanted = { holder: id, requests: [this.#request], isUpdate: old !== undefined, uid: uidOf(object), since };
    // In one order for all, or two requests could each hold a key that the other wants, and both lose.
    for (const claim of distinctClaims(claims).sort((a, b) => (slotOfClaim(a) < slotOfClaim(b) ? -1 : 1))) {
      const refusal = await this.#take(claim, wanted);
      if (refusal) return refusal;
    }
    return undefined;
  }

  /** A failure is no error, since the reservation then lapses. */
  async releaseAll(): Promise<void> {
    await Promise.all([...this.#taken].map(([name, known]) => attempt(this.#release(name, known))));
  }

  async #take(claim: RuleClaim, wanted: ReservationSpec): Promise<RuleFinding | undefined> {
    const name = reservationName(slotOfClaim(claim));
    const deadline = performance.now() + RIVAL_WAIT_MS;
    let seen: Reservation | undefined;
    // A read shows this request if only the answer to its write was lost.
    while (!seen?.requests.includes(this.#request)) {
      if (this.signal.aborted) throw new ClusterError(INTERRUPTED);
      assertWaiting(this.caller);
      const state = seen ? await this.#stateOf(seen, wanted) : 'free';
      if (seen && state === 'held') return conflictOver(claim, [liveHolder(seen.holder)]);
      if (seen && state === 'pending') {
        if (performance.now() > deadline) return reservedFor(claim, seen);
        await pause(POLL_MS);
        seen = await this.reservations.read(name);
      } else {
        this.#taken.set(name, undefined);
        const written = await this.reservations.write(
          name,
          seen && state === 'own' ? joined(wanted, seen) : wanted,
          seen,
        );
        seen = written ?? (await this.reservations.read(name));
        this.#taken.set(name, seen);
      }
    }
    return undefined;
  }

  async #release(name: string, known: Reservation | undefined): Promise<void> {
    let seen = known ?? (await this.reservations.read(name));
    while (seen?.requests.includes(this.#request)) {
      const requests = seen.requests.filter((request) => request !== this.#request);
      const releasing =
        requests.length > 0
          ? this.reservations.write(name, { ...seen, requests }, seen)
          : this.reservations.remove(seen);
      seen = (await releasing) ? undefined : await this.reservations.read(name);
    }
  }

  async #stateOf(seen: Reservation, { holder }: ReservationSpec): Promise<ReservationState> {
    const watchedMs = performance.now() - getOrCreate(this.#firstSeen, seen.requests.join(), () => performance.now());
    // In this order: whatever was stored before the reservation was spent shows in the read.
    const isSpent = this.departures.isSpent({ ...seen, ageMs: Math.max(seen.ageMs, watchedMs) });
    const { names, revision } = await this.holders.read(seen.holder);
    // An update is stored only on top of the version that it was admitted on.
    const isOvertaken = seen.isUpdate && (revision === undefined || isLater(revision, seen.since));
    const isHeld = names.has(seen.name);
    if ((isSpent || isOvertaken) && !isHeld) return 'free';
    if (holder.name !== '' && identityKey(holder) === identityKey(seen.holder)) return 'own';
    return isHeld ? 'held' : 'pending';
  }
}

/** Adds a request to the same holder's reservation, whose earlier write may still be stored. */
function joined(wanted: ReservationSpec, earlier: ReservationSpec): ReservationSpec {
  return {
    holder: wanted.holder,
    requests: [...(earlier.requests.length < MAX_REQUESTS ? earlier.requests : ['many']), ...wanted.requests],
    isUpdate: wanted.isUpdate && earlier.isUpdate,
    uid: '',
    since: isLater(earlier.since, wanted.since) ? earlier.since : wanted.since,
  };
}

function reservedFor(claim: RuleClaim, { holder, ageMs }: Reservation): RuleFinding {
  const seconds = Math.ceil((LAPSE_MS - Math.max(ageMs, 0)) / 1000) + 1;
  const message = `${claim.subject ?? claim.key} is reserved for ${describeObject(holder)}, which was admitted and is not stored yet; if it never is, try again in ${seconds} s`;
  return { ...conflictOver(claim, []), message };
}
