// Decides the claims of one request, so that of two at the same moment only one is admitted.
import {
  type Arbiter,
  conflictOver,
  distinctClaims,
  getOrCreate,
  type Holder,
  type Ledger,
  liveHolder,
  type RuleClaim,
  type RuleFinding,
  slotOfClaim,
  type Write,
} from '@keelguard/core/for-kube';
import { withSignal } from '../client/client.js';
import { attempt, ClusterError } from '../client/errors.js';
import { pause } from '../client/waiting.js';
import type { Inventory } from '../inventory/inventory.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Service } from '../service/service.js';
import type { Departures } from './departures.js';
import { Holders } from './holders.js';
import { type Reservation, Reservations, reservationName } from './reservation.js';
import { Reserver } from './reserver.js';
import { INVENTORY_LAG_MS } from './terms.js';

/** Together less than the time that the API server gives the webhook, so that the user learns why. */
const TIME_LIMIT_MS = 8000;
const RELEASE_LIMIT_MS = 1500;
const MAX_RIVALS_READ = 5;

export interface ClaimsContext {
  service: Service;
  served: ServedKinds;
  departures: Departures;
}

export class ClusterArbiter implements Arbiter {
  #timeLimit: AbortSignal | undefined;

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
      await this.#inTime(watch.catchUp(this.#signal, moment), `list ${watch.resource.plural}`);

    const findings: RuleFinding[] = [];
    const reads = new Map<string, Promise<Set<string> | ClusterError>>();
    for (const claim of distinctClaims(claims.filter((own) => this.ledger.rivalsOf(holder, own).count > 0))) {
      const { first, count } = this.ledger.rivalsOf(holder, claim);
      // The inventory may not have heard yet that a rival has let go.
      let gone = 0;
      for (const { key, id } of first.slice(0, MAX_RIVALS_READ)) {
        const held = await getOrCreate(reads, key, () => attempt(this.#holders.heldBy(id)));
        if (held instanceof ClusterError || held.has(reservationName(slotOfClaim(claim)))) break;
        gone++;
      }
      if (count > gone) findings.push(conflictOver(claim, first.slice(gone), count - gone));
    }
    return findings;
  }

  /** @throws ClusterError */
  async reserve(write: Write, claims: readonly RuleClaim[]): Promise<RuleFinding[]> {
    if (claims.length === 0) return [];
    const { service, departures } = this.context;
    const reservations = new Reservations(withSignal(service.client, this.#signal), service.namespace);
    const reserver = new Reserver(reservations, this.#holders, departures);
    let isAdmitted = false;
    try {
      const refusal = await this.#inTime(reserver.takeAll(write, claims), 'reserve its claims');
      // Only now is it certain that every holder has either a reservation or a place in the inventory.
      const findings = refusal ? [refusal] : await this.contest(liveHolder(write.id), claims);
      isAdmitted = findings.length === 0;
      return findings;
    } finally {
      if (!isAdmitted) await this.#release(reserver.taken);
    }
  }

  /** Made on demand, since most requests need nothing of the cluster. */
  get #signal(): AbortSignal {
    this.#timeLimit ??= AbortSignal.timeout(TIME_LIMIT_MS);
    return this.#timeLimit;
  }

  get #holders(): Holders {
    return new Holders(this.context.service.client, this.inventory, this.context.served, this.#signal);
  }

  /** It goes on after the answer, and what cannot be released lapses. */
  async #release(taken: readonly Reservation[]): Promise<void> {
    const { client, namespace } = this.context.service;
    const reservations = new Reservations(client, namespace);
    const releasing = Promise.all(taken.map((reservation) => attempt(reservations.remove(reservation))));
    await Promise.race([releasing, pause(RELEASE_LIMIT_MS)]);
  }

  async #inTime<Result>(work: Promise<Result>, task: string): Promise<Result> {
    const result = await attempt(work);
    if (!(result instanceof ClusterError)) return result;
    const why = this.#signal.aborted ? `the API server did not answer in ${TIME_LIMIT_MS / 1000} s` : result.message;
    throw new ClusterError(`cannot ${task}: ${why}`);
  }
}
