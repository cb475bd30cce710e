// Live reads of the objects that hold claims.

import { slotOfClaim } from '@keelguard/core/engine/ledger';
import type { Identity } from '@keelguard/core/object/identity';
import { type Client, withSignal } from '../client/client.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { currentRevision, getObject, revisionOf } from '../client/objects.js';
import type { Resource } from '../client/resource.js';
import type { Inventory } from '../inventory/inventory.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import { reservationName } from './reservation.js';

export interface HeldClaims {
  /** The names of the reservations for what the stored object claims. */
  names: Set<string>;
  /** Undefined if there is no such object. */
  revision: string | undefined;
}

/** Each method throws ClusterError. */
export class Holders {
  readonly #client: Client;

  constructor(
    client: Client,
    private readonly inventory: Inventory,
    private readonly served: ServedKinds,
    private readonly signal: AbortSignal,
  ) {
    this.#client = withSignal(client, signal);
  }

  async read(id: Identity): Promise<HeldClaims> {
    const resource = id.name ? await this.#resourceOf(id) : undefined;
    const object = resource && (await getObject(this.#client, { resource, ...id }));
    const claims = (object && this.inventory.contributionOf(object)?.claims) ?? [];
    const names = new Set(claims.map((claim) => reservationName(slotOfClaim(claim))));
    return { names, revision: object && revisionOf(object) };
  }

  /** The present resource version of the holder's kind. Whatever is stored from now on has a later one. */
  async revisionNow(id: Identity): Promise<string> {
    const resource = await this.#resourceOf(id);
    if (!resource) return '0';
    const revision = await attempt(currentRevision(this.#client, resource, id));
    if (hasStatus(revision, 404)) return '0';
    if (revision instanceof ClusterError) throw revision;
    return revision;
  }

  /** Runs discovery again for an unknown kind, since another replica may have learnt of a new CRD first. */
  async #resourceOf(id: Identity): Promise<Resource | undefined> {
    if (!this.inventory.resourceOf(id)) await this.served.refresh(this.signal);
    return this.inventory.resourceOf(id);
  }
}
