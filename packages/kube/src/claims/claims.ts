// A server's part in the claims: an arbiter for each request, and the removal of reservations that have done their job.

import { identityKey } from '@keelguard/core/object/identity';
import { getOrCreate } from '@keelguard/core/object/maps';
import type { Arbiter } from '@keelguard/core/workflows/admission/validate';
import pLimit from 'p-limit';
import type { Caller } from '../admission/caller.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import type { Departure } from '../inventory/inventory.js';
import type { InForce, LiveRules } from '../inventory/live-rules.js';
import { ControlLoop } from '../service/control-loop.js';
import type { Service } from '../service/service.js';
import { ClusterArbiter } from './arbiter.js';
import { Departures } from './departures.js';
import { type HeldClaims, Holders } from './holders.js';
import { type Reservation, Reservations, reservationName } from './reservation.js';
import { RETIREMENT_MS } from './timing.js';

const MAX_CONCURRENT_RESERVERS = 24;
const CLEANUP_AFTER_DEPARTURE_MS = 500;
const CLEANUP_MS = 5000;
const CLEANUP_WHEN_EMPTY_MS = 30_000;
/** The cleanup's share of the client's concurrent requests. Admission needs the rest. */
const CONCURRENCY = 4;

export class Claims {
  readonly #departures = new Departures();
  readonly #limitReservers = pLimit(MAX_CONCURRENT_RESERVERS);
  readonly #loop: ControlLoop;
  #cleanupTimer: NodeJS.Timeout | undefined;
  #mayHaveReservations = true;

  constructor(
    private readonly service: Service,
    private readonly live: () => LiveRules,
  ) {
    this.#loop = new ControlLoop(service, 'clean up the reservations of claims', () => this.#cleanUpIfNeeded());
  }

  /** Schedules a cleanup, since a replica that starts later has not seen the holder go, and would wait for the reservation to lapse. */
  readonly noteDeparture = (departure: Departure): void => {
    this.#departures.record(departure);
    this.#cleanupTimer ??= setTimeout(() => {
      this.#cleanupTimer = undefined;
      this.#loop.trigger();
    }, CLEANUP_AFTER_DEPARTURE_MS);
  };

  /** Waits until the reservations can be read. */
  reachable(): Promise<void> {
    return this.#loop.done();
  }

  arbiter(inForce: InForce, caller: Caller): Arbiter {
    const { served } = this.live();
    return new ClusterArbiter(
      { service: this.service, served, departures: this.#departures, limitReservers: this.#limitReservers },
      inForce,
      caller,
    );
  }

  async #cleanUpIfNeeded(): Promise<number> {
    const { hasClaims } = this.live().inventory.rules.needs;
    const count = hasClaims || this.#mayHaveReservations ? await attempt(this.#cleanUp()) : 0;
    // An account that is set up by hand, for rules with no claims, may have no rights on Leases.
    if (count instanceof ClusterError && (hasClaims || !hasStatus(count, 403))) throw count;
    this.#mayHaveReservations = hasClaims || (typeof count === 'number' && count > 0);
    return typeof count === 'number' && count > 0 ? CLEANUP_MS : CLEANUP_WHEN_EMPTY_MS;
  }

  /** Deletes the reservations that are no longer needed, and gives how many there were in all. */
  async #cleanUp(): Promise<number> {
    const { client, namespace, signal } = this.service;
    const { served, inventory } = this.live();
    const reservations = new Reservations(client, namespace);
    const holders = new Holders(client, inventory, served, signal);
    let count = 0;
    for await (const page of reservations.pages()) {
      const reads = new Map<string, Promise<HeldClaims>>();
      const isDone = async (reservation: Reservation): Promise<boolean> => {
        const { holder, name, ageMs } = reservation;
        if (ageMs >= RETIREMENT_MS) return true;
        if (!this.#departures.isSpent(reservation) || !inventory.resourceOf(holder)) return false;
        if (inventory.claimSlotsOf(holder).some((slot) => reservationName(slot) === name)) return false;
        const held = await attempt(getOrCreate(reads, identityKey(holder), () => holders.read(holder)));
        return !(held instanceof ClusterError || held.names.has(name));
      };
      count += page.length;
      await pLimit(CONCURRENCY).map(page, async (reservation) => {
        if (await isDone(reservation)) await reservations.remove(reservation);
      });
    }
    return count;
  }
}
