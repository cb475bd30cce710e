// A lock on the API server. It depends on no two clocks agreeing.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { type JsonObject, objectAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { adapt, type Client } from './client.js';
import { attempt, HaltError } from './errors.js';
import { idleByServerClock, microTime, writeLease } from './lease-object.js';
import { deleteObject, getObject, readObject } from './objects.js';
import { type Address, LEASES, objectPath } from './resource.js';
import { pause } from './waiting.js';

const DURATION_SECONDS = 10;
const RENEWAL_MS = 1500;
/** The holder stops writing this long after its last renewal, well before anyone may take the Lease from it. */
const HOLD_MS = 8000;
const REQUEST_LIMIT_MS = 4000;
const POLL_MS = 250;

const holderOf = (lease: JsonObject | undefined): string => stringAt(lease, 'spec', 'holderIdentity');

/** A Lease that was seen to be free, or to be absent. */
export interface Vacancy {
  lease: JsonObject | undefined;
  /** Its holder never let go, and may have writes under way. */
  isAbandoned: boolean;
}

export class Lease {
  readonly #address: Address;
  readonly #identity = `${hostname()}_${randomUUID()}`;
  readonly #urgent: Client;
  readonly #ended = new AbortController();
  #held: JsonObject | undefined;
  #renewed = { monotonic: 0, wall: 0 };
  #renewing: Promise<void> | undefined;

  constructor(
    private readonly client: Client,
    namespace: string,
    name: string,
  ) {
    this.#address = { resource: LEASES, namespace, name };
    this.#urgent = adapt(client, (request) => ({ ...request, urgent: true, timeLimitMs: REQUEST_LIMIT_MS }));
  }

  /** Polls until the Lease is free or has expired, and writes nothing. */
  async awaitVacancy(reader: Client, onWait: (holder: string) => void, pollMs = POLL_MS): Promise<Vacancy> {
    let last = { renewal: '', since: 0 };
    for (;;) {
      const response = await readObject(reader, this.#address);
      if (!response) return { lease: undefined, isAbandoned: false };
      const { body: lease, serverTime } = response;
      const renewal = `${holderOf(lease)} ${stringAt(lease, 'spec', 'renewTime')}`;
      if (renewal !== last.renewal) last = { renewal, since: performance.now() };
      const idleMs = Math.max(performance.now() - last.since, idleByServerClock(lease, serverTime) ?? 0);
      const seconds = Number(valueAt(lease, 'spec', 'leaseDurationSeconds') ?? DURATION_SECONDS);
      if (!holderOf(lease) || idleMs > seconds * 1000) return { lease, isAbandoned: holderOf(lease) !== '' };
      onWait(holderOf(lease));
      await pause(pollMs);
    }
  }

  /** False if anyone has held the Lease since the vacancy was seen. Otherwise it is renewed until it is released. */
  async take({ lease }: Vacancy): Promise<boolean> {
    if (!(await this.#write(this.client, lease))) return false;
    this.#renewing = this.#keepRenewing();
    return true;
  }

  /** How much longer the Lease is certain to be ours, if it is not renewed. Once that has run out, it is lost for good. */
  get remainingMs(): number {
    // The monotonic clock stands still while a laptop sleeps.
    const age = Math.max(performance.now() - this.#renewed.monotonic, Date.now() - this.#renewed.wall);
    if (age >= HOLD_MS) this.#held = undefined;
    return this.#held ? HOLD_MS - age : 0;
  }

  isOwn(lease: JsonObject | undefined): boolean {
    return holderOf(lease) === this.#identity;
  }

  /** @throws HaltError once the Lease may be another's */
  readonly assertHeld = (): void => {
    if (this.remainingMs > 0) return;
    const { namespace, name } = this.#address;
    throw new HaltError(`this run lost the Lease ${namespace}/${name}, and stopped writing`);
  };

  /** A failure is no error, since the Lease then expires. */
  async release({ remove }: { remove: boolean }): Promise<void> {
    this.#ended.abort();
    await this.#renewing;
    const held = this.#held;
    this.#held = undefined;
    if (!held) return;
    const body = { ...held, spec: { ...objectAt(held, 'spec'), holderIdentity: undefined } };
    const removal = remove && (await attempt(deleteObject(this.#urgent, this.#address, held)));
    if (!remove || removal) await attempt(this.#urgent.send({ method: 'PUT', path: objectPath(this.#address), body }));
  }

  async #keepRenewing(): Promise<void> {
    const { signal } = this.#ended;
    while (this.#held) {
      await pause(RENEWAL_MS, signal);
      if (signal.aborted || this.remainingMs === 0) return;
      if ((await attempt(this.#write(this.#urgent, this.#held))) === false) this.#held = undefined;
    }
  }

  /** Takes or renews the Lease. False if it is another's, or gone. */
  async #write(client: Client, seen: JsonObject | undefined): Promise<boolean> {
    const started = { monotonic: performance.now(), wall: Date.now() };
    const renewTime = microTime();
    const spec = { holderIdentity: this.#identity, leaseDurationSeconds: DURATION_SECONDS, renewTime };
    const response = await writeLease(client, this.#address, seen, { spec });

    // A conflict may be with our own write, whose answer was lost.
    const lease = response ? response.body : await getObject(client, this.#address);
    // A renewal that is answered too late must not start the writing again.
    if (!this.isOwn(lease) || (this.#renewing && this.remainingMs === 0)) return false;
    this.#held = lease;
    if (stringAt(lease, 'spec', 'renewTime') === renewTime) this.#renewed = started;
    return true;
  }
}
