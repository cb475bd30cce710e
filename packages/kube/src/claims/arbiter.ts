// Decides the claims of one request, so that of two at the same moment only one is admitted.
import { randomUUID } from 'node:crypto';
import {
  type Arbiter,
  conflictOver,
  describeObject,
  distinctClaims,
  type Holder,
  identityKey,
  type Ledger,
  liveHolder,
  type RuleClaim,
  type RuleFinding,
  slotOfClaim,
  type Write,
} from '@keelguard/core/for-kube';
import { withSignal } from '../client/client.js';
import { attempt, ClusterError } from '../client/errors.js';
import { isLater, revisionOf, uidOf } from '../client/objects.js';
import { pause } from '../client/waiting.js';
import type { Inventory } from '../inventory/inventory.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Service } from '../service/service.js';
import type { Departures } from './departures.js';
import { Holders } from './holders.js';
import { type Entry, type Reservation, Reservations, reservationName } from './reservation.js';
import { INVENTORY_LAG_MS, LAPSE_MS } from './terms.js';

/** Less than the time that the API server gives the webhook, so that the user learns why. */
const TIME_LIMIT_MS = 8000;
/** A rival's write is usually stored or refused at once, and that makes for a better answer than "try again". */
const PATIENCE_MS = 1500;
const POLL_MS = 50;
const MAX_RIVALS_READ = 5;

export interface ClaimsContext {
  service: Service;
  served: ServedKinds;
  departures: Departures;
}

export class ClusterArbiter implements Arbiter {
  #live: { holders: Holders; reservations: Reservations; signal: AbortSignal } | undefined;

  constructor(
    private readonly context: ClaimsContext,
    private readonly inventory: Inventory,
  ) {}

  get ledger(): Ledger {
    return this.inventory.ledger;
  }

  /** @throws ClusterError */
  async contest(holder: Holder, claims: readonly RuleClaim[]): Promise<RuleFinding[]> {
    if (claims.length === 0) return [];
    const moment = Math.max(performance.now() - INVENTORY_LAG_MS, 0);
    for (const watch of this.inventory.behind(this.inventory.rules.needs.claimed, moment))
      await this.#inTime(watch.catchUp(this.#cluster.signal, moment), `list ${watch.resource.plural}`);

    const findings: RuleFinding[] = [];
    const reads = new Map<string, Promise<Set<string> | ClusterError>>();
    for (const claim of distinctClaims(claims.filter((own) => this.ledger.rivalsOf(holder, own).count > 0))) {
      const { first, count } = this.ledger.rivalsOf(holder, claim);
      // The inventory may not have heard yet that a rival has let go.
      let gone = 0;
      for (const { key, id } of first.slice(0, MAX_RIVALS_READ)) {
        if (!reads.has(key)) reads.set(key, attempt(this.#cluster.holders.heldBy(id)));
        const held = await reads.get(key);
        if (held instanceof ClusterError || held?.has(reservationName(slotOfClaim(claim)))) break;
        gone++;
      }
      if (count > gone) findings.push(conflictOver(claim, first.slice(gone), count - gone));
    }
    return findings;
  }

  /** @throws ClusterError */
  async reserve(write: Write, claims: readonly RuleClaim[]): Promise<RuleFinding[]> {
    if (claims.length === 0) return [];
    const taken: Reservation[] = [];
    let isAdmitted = false;
    try {
      const refusal = await this.#inTime(this.#takeAll(write, claims, taken), 'reserve its claims');
      // Only now is it certain that every holder has either a reservation or a place in the inventory.
      const findings = refusal ? [refusal] : await this.contest(liveHolder(write.id), claims);
      isAdmitted = findings.length === 0;
      return findings;
    } finally {
      if (!isAdmitted) await this.#release(taken);
    }
  }

  /** Made on demand, since most requests need nothing of the cluster. */
  get #cluster(): { holders: Holders; reservations: Reservations; signal: AbortSignal } {
    if (this.#live) return this.#live;
    const { service, served } = this.context;
    const signal = AbortSignal.timeout(TIME_LIMIT_MS);
    const holders = new Holders(service.client, this.inventory, served, signal);
    this.#live = {
      holders,
      reservations: new Reservations(withSignal(service.client, signal), service.namespace),
      signal,
    };
    return this.#live;
  }

  async #takeAll(
    { id, object, old }: Write,
    claims: readonly RuleClaim[],
    taken: Reservation[],
  ): Promise<RuleFinding | undefined> {
    const since = old ? revisionOf(old) : await this.#cluster.holders.revisionNow(id);
    const entry = { holder: id, request: randomUUID(), uid: uidOf(object), since };
    // In one order for all, or two requests could each hold a key that the other wants, and both lose.
    const inOrder = distinctClaims(claims).sort((a, b) => (slotOfClaim(a) < slotOfClaim(b) ? -1 : 1));
    for (const claim of inOrder) {
      const refusal = await this.#take(claim, entry, taken);
      if (refusal) return refusal;
    }
    return undefined;
  }

  /** Adds the reservation to `taken` if it is this request's alone, and so its to release. */
  async #take(claim: RuleClaim, entry: Entry, taken: Reservation[]): Promise<RuleFinding | undefined> {
    const { holders, reservations, signal } = this.#cluster;
    const name = reservationName(slotOfClaim(claim));
    const started = performance.now();
    let firstSeen = { request: '', at: started };
    let seen: Reservation | undefined;
    let isShared = false;
    for (;;) {
      let written = seen?.request === entry.request ? seen : undefined;
      if (!seen) {
        isShared = false;
        written = await reservations.write(name, entry, undefined);
      } else if (!written) {
        if (seen.request !== firstSeen.request) firstSeen = { request: seen.request, at: performance.now() };
        const ageMs = Math.max(seen.ageMs, performance.now() - firstSeen.at);
        // In this order: a write that was stored before the reservation was spent shows in the read.
        const isSpent = this.context.departures.isSpent({ ...seen, ageMs });
        const isOwn = entry.holder.name !== '' && identityKey(seen.holder) === identityKey(entry.holder);
        const isHeld = (await holders.heldBy(seen.holder)).has(name);
        if (isHeld && !isOwn) return conflictOver(claim, [liveHolder(seen.holder)]);
        isShared = isHeld || !isSpent;
        if (isSpent || isOwn) written = await reservations.write(name, isShared ? joined(entry, seen) : entry, seen);
        else if (performance.now() - started > PATIENCE_MS) return reservedFor(claim, seen);
        else await pause(POLL_MS, signal);
      }
      if (written) {
        if (!isShared) taken.push(written);
        return undefined;
      }
      seen = await reservations.read(name);
    }
  }

  /** What cannot be released lapses. */
  async #release(taken: readonly Reservation[]): Promise<void> {
    const { client, namespace } = this.context.service;
    const reservations = new Reservations(client, namespace);
    const releasing = Promise.all(taken.map((reservation) => attempt(reservations.remove(reservation))));
    await Promise.race([releasing, pause(PATIENCE_MS)]);
  }

  async #inTime<Result>(work: Promise<Result>, task: string): Promise<Result> {
    const result = await attempt(work);
    if (!(result instanceof ClusterError)) return result;
    const why = this.#cluster.signal.aborted
      ? `the API server did not answer in ${TIME_LIMIT_MS / 1000} s`
      : result.message;
    throw new ClusterError(`cannot ${task}: ${why}`);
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
