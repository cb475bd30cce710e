// A claim's Lease: who was admitted with it, and when.
import { createHash } from 'node:crypto';
import { type Identity, identityKey, parseIdentityKey } from '@keelguard/core/object/identity';
import { type JsonObject, stringAt } from '@keelguard/core/object/json';
import { annotationOn } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import { attempt, hasStatus } from '../client/errors.js';
import { idleByServerClock, microTime, writeLease } from '../client/lease-object.js';
import { deleteObject, nameOf, pagesOf, readObject } from '../client/objects.js';
import { type Address, LEASES } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { LAPSE_MS } from './timing.js';

const LABEL = 'keelguard.dev/claim';
const REQUESTS = 'keelguard.dev/requests';
const OPERATION = 'keelguard.dev/operation';
const UID = 'keelguard.dev/uid';
const SINCE = 'keelguard.dev/since';

/** What a reservation records of the requests that were admitted for one holder and one claim. */
export interface ReservationSpec {
  holder: Identity;
  /** The ids of the requests that rely on the reservation. A refused one removes its id, and the last deletes the Lease. */
  requests: string[];
  /** Whether all of those requests are updates. */
  isUpdate: boolean;
  /** The admitted object's uid. Empty if other writes of that name may be under way. */
  uid: string;
  /** A resource version of the holder's kind, from before the write can be stored. */
  since: string;
}

export interface Reservation extends ReservationSpec {
  name: string;
  /** A lower bound of the time since the Lease was last written. */
  ageMs: number;
  lease: JsonObject;
}

export function reservationRight(namespace: string): Right {
  return { ...rightOn(LEASES, ['get', 'list', 'create', 'update', 'delete']), namespace };
}

export function reservationName(slot: string): string {
  return `keelguard-claim-${createHash('sha256').update(slot).digest('hex').slice(0, 40)}`;
}

/** Every write is conditional on the reservation as it was seen. Each method throws ClusterError. */
export class Reservations {
  constructor(
    private readonly client: Client,
    private readonly namespace: string,
  ) {}

  async read(name: string): Promise<Reservation | undefined> {
    const response = await readObject(this.client, this.#addressOf(name));
    return response && toReservation(response.body, response.serverTime);
  }

  async *pages(): AsyncGenerator<Reservation[]> {
    const pages = pagesOf(this.client, LEASES, { namespace: this.namespace, labelSelector: LABEL });
    for await (const { objects, serverTime } of pages) yield objects.map((lease) => toReservation(lease, serverTime));
  }

  /** Undefined if another write came first. */
  async write(name: string, wanted: ReservationSpec, seen: Reservation | undefined): Promise<Reservation | undefined> {
    const response = await writeLease(this.client, this.#addressOf(name), seen?.lease, {
      labels: { [LABEL]: 'reserved' },
      annotations: {
        [REQUESTS]: wanted.requests.join(','),
        [OPERATION]: wanted.isUpdate ? 'update' : 'create',
        [UID]: wanted.uid,
        [SINCE]: wanted.since,
      },
      spec: {
        holderIdentity: identityKey(wanted.holder),
        leaseDurationSeconds: LAPSE_MS / 1000,
        renewTime: microTime(),
      },
    });
    return response && toReservation(response.body, response.serverTime);
  }

  /** False if the Lease has been written since it was read. */
  async remove({ name, lease }: Reservation): Promise<boolean> {
    const failure = await attempt(deleteObject(this.client, this.#addressOf(name), lease));
    if (failure && !hasStatus(failure, 409)) throw failure;
    return !failure;
  }

  #addressOf(name: string): Address {
    return { resource: LEASES, namespace: this.namespace, name };
  }
}

function toReservation(lease: JsonObject, serverTime: number | undefined): Reservation {
  const annotation = (key: string): string => annotationOn(lease, key);
  const byOwnClock = (): number => Date.now() - Date.parse(stringAt(lease, 'spec', 'renewTime')) || 0;
  return {
    name: nameOf(lease),
    holder: parseIdentityKey(stringAt(lease, 'spec', 'holderIdentity')),
    requests: annotation(REQUESTS).split(','),
    isUpdate: annotation(OPERATION) === 'update',
    uid: annotation(UID),
    since: annotation(SINCE),
    ageMs: idleByServerClock(lease, serverTime) ?? byOwnClock(),
    lease,
  };
}
