// Decides the claims of one request, so that of two at the same moment only one is admitted.

import type { RuleClaim } from '@keelguard/core/engine/ledger';
import {
  conflictOver,
  distinctClaims,
  type Holder,
  type Ledger,
  liveHolder,
  slotOfClaim,
} from '@keelguard/core/engine/ledger';
import type { RuleFinding } from '@keelguard/core/object/finding';
import { groupKind, type Identity, typeOf } from '@keelguard/core/object/identity';
import { getOrCreate } from '@keelguard/core/object/maps';
import { type KindMatch, matchesKind } from '@keelguard/core/object/rule';
import type { Write } from '@keelguard/core/workflows/admission/review';
import type { Arbiter } from '@keelguard/core/workflows/admission/validate';
import type { LimitFunction } from 'p-limit';
import { assertWaiting, type Caller } from '../admission/caller.js';
import { attempt, ClusterError } from '../client/errors.js';
import type { ListWatch } from '../client/list-watch.js';
import { pause, untilAborted } from '../client/waiting.js';
import { commandsToAggregate } from '../inventory/kind-rights.js';
import type { InForce } from '../inventory/live-rules.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import type { Service } from '../service/service.js';
import type { Departures } from './departures.js';
import { type HeldClaims, Holders } from './holders.js';
import { Reservations, reservationName } from './reservation.js';
import { Reserver } from './reserver.js';
import { INVENTORY_LAG_MS } from './timing.js';

/** These two limits add up to less than the API server gives the webhook, so that the user learns why a request failed. */
const TIME_LIMIT_MS = 8000;
const RELEASE_LIMIT_MS = 500;
const MAX_RIVALS_READ = 5;

export interface ClaimsContext {
  service: Service;
  served: ServedKinds;
  departures: Departures;
  /** Lets only a few requests reserve at once. In a burst they would otherwise all time out together. */
  limitReservers: LimitFunction;
}

export class ClusterArbiter implements Arbiter {
  #timeLimit: AbortSignal | undefined;

  constructor(
    private readonly context: ClaimsContext,
    private readonly inForce: InForce,
    private readonly caller: Caller,
  ) {}

  get ledger(): Ledger {
    return this.inForce.inventory.ledger;
  }

  /** @throws ClusterError */
  async catchUp(kinds: readonly KindMatch[], moment = performance.now()): Promise<void> {
    for (const watch of this.inForce.inventory.behind(moment)) {
      if (matchesKind(kinds, typeOf(watch.resource)))
        await this.#inTime((signal) => watch.catchUp(signal, moment), `list ${watch.resource.plural}`, watch);
    }
  }

  /** @throws ClusterError */
  async contest(holder: Holder, claims: readonly RuleClaim[]): Promise<RuleFinding[]> {
    if (claims.length === 0) return [];
    this.#assertGranted(holder.id);
    await this.catchUp(
      claims.flatMap(({ kinds }) => kinds),
      Math.max(performance.now() - INVENTORY_LAG_MS, 0),
    );

    const findings: RuleFinding[] = [];
    const reads = new Map<string, Promise<HeldClaims | ClusterError>>();
    for (const claim of distinctClaims(claims.filter((own) => this.ledger.rivalsOf(holder, own).count > 0))) {
      const { first, count } = this.ledger.rivalsOf(holder, claim);
      // The inventory may not have heard yet that a rival has let go.
      let gone = 0;
      for (const { key, id } of first.slice(0, MAX_RIVALS_READ)) {
        const held = await getOrCreate(reads, key, () => attempt(this.#holders.read(id)));
        if (held instanceof ClusterError || held.names.has(reservationName(slotOfClaim(claim)))) break;
        gone++;
      }
      if (count > gone) findings.push(conflictOver(claim, first.slice(gone), count - gone));
    }
    return findings;
  }

  /** @throws ClusterError, or AbandonedError */
  async reserve(write: Write, claims: readonly RuleClaim[]): Promise<RuleFinding[]> {
    if (claims.length === 0) return [];
    const { service, departures, limitReservers } = this.context;
    const reservations = new Reservations(service.client, service.namespace);
    const reserver = new Reserver(reservations, this.#holders, departures, this.#signal, this.caller);
    const taking = limitReservers(() => reserver.takeAll(write, claims));
    let isAdmitted = false;
    try {
      const refusal = await this.#inTime(() => taking, 'reserve its claims');
      // Only now is it certain that every holder has either a reservation or a place in the inventory.
      const findings = refusal ? [refusal] : await this.contest(liveHolder(write.id), claims);
      assertWaiting(this.caller);
      isAdmitted = findings.length === 0;
      return findings;
    } finally {
      // The release goes on after the answer, if it takes long.
      if (!isAdmitted)
        await Promise.race([Promise.allSettled([taking]).then(() => reserver.releaseAll()), pause(RELEASE_LIMIT_MS)]);
    }
  }

  /** Refuses a kind that the webhook may not list, since any of its stored objects may hold the claim. */
  #assertGranted(id: Identity): void {
    const { inventory } = this.inForce;
    const resource = inventory.ungrantedKinds.has(groupKind(id)) ? inventory.resourceOf(id) : undefined;
    if (resource)
      throw new ClusterError(
        `it has a claim, and the webhook may not list ${resource.plural}; to grant that, run: ${commandsToAggregate('webhook', resource)}`,
      );
  }

  /** Made on demand, since most requests need nothing of the cluster. */
  get #signal(): AbortSignal {
    this.#timeLimit ??= AbortSignal.timeout(TIME_LIMIT_MS);
    return this.#timeLimit;
  }

  get #holders(): Holders {
    return new Holders(this.context.service.client, this.inForce.inventory, this.context.served, this.#signal);
  }

  async #inTime<Result>(
    work: (signal: AbortSignal) => Promise<Result>,
    task: string,
    watch?: ListWatch,
  ): Promise<Result> {
    // The right to list a kind may have gone with the rules that read it.
    const result = await attempt(untilAborted([this.#signal, watch && this.inForce.replaced], work));
    if (!(result instanceof ClusterError)) return result;
    const failure = this.#signal.aborted ? watch?.failure : result;
    throw new ClusterError(`cannot ${task}: ${failure?.message ?? `it took over ${TIME_LIMIT_MS / 1000} s`}`, {
      cause: failure,
    });
  }
}
