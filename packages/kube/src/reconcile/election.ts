// One replica writes. The others wait for its Lease, and so does one that has lost it.
import { setMaxListeners } from 'node:events';
import { Gauge } from 'prom-client';
import { adapt, withSignal } from '../client/client.js';
import { Lease } from '../client/lease.js';
import { ListWatch } from '../client/list-watch.js';
import { LEASES } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { backoffMs, pause } from '../client/waiting.js';
import { describeFailure } from '../service/failure.js';
import type { Service } from '../service/service.js';

/** The Leases of syncs start with `keelguard-`, so no source's name can clash with it. */
const LEASE_NAME = 'controller.keelguard.dev';
const VACANCY_POLL_MS = 1000;
const HEAD_START_MS = 2 * VACANCY_POLL_MS;
const HOLD_POLL_MS = 100;
const TASK = 'take part in the election';

/** The time for which this replica leads. Its signal aborts at the end, and its client then writes nothing. */
export interface Term extends Service {
  /** How much longer the Lease is certain to be held. */
  remainingMs(): number;
}

export function electionRights(namespace: string): Right[] {
  return [
    // RBAC cannot narrow a create to one name.
    { ...rightOn(LEASES, ['create']), namespace },
    { ...rightOn(LEASES, ['get', 'list', 'watch', 'update']), namespace, name: LEASE_NAME },
  ];
}

export class Election {
  /** Why this replica is neither the leader nor ready to take over. */
  problem: string | undefined = 'the Lease has not been read yet';
  readonly #resigned = new AbortController();
  readonly #isLeader: Gauge;
  readonly #running: Promise<void>;

  constructor(
    private readonly service: Service,
    private readonly onElected: (term: Term) => void,
    /** True if another replica may be fitter to succeed the leader. The others then get a head start. */
    private readonly defers: () => boolean,
  ) {
    this.#isLeader = new Gauge({
      name: 'keelguard_leader',
      help: '1 while this replica holds the Lease, else 0',
      registers: [service.metrics],
    });
    this.#running = this.#run();
  }

  /** Frees the Lease, so that another replica takes over without waiting for it to expire. */
  async resign(): Promise<void> {
    this.#resigned.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    const { client, namespace, log } = this.service;
    const { signal } = this.#resigned;
    let leader: string | undefined;
    const onWait = (holder: string): void => {
      this.#noteFailure(undefined);
      if (holder !== leader) log.info({ leader: holder }, 'standing by');
      leader = holder;
    };
    for (let failures = 0; !signal.aborted; ) {
      try {
        const lease = new Lease(client, namespace, LEASE_NAME);
        const vacancy = await lease.awaitVacancy(withSignal(client, signal), onWait, VACANCY_POLL_MS);
        // If another takes it meanwhile, this vacancy is outdated, and taking it fails.
        if (leader !== undefined && this.defers()) await pause(HEAD_START_MS, signal);
        if (!signal.aborted && (await lease.take(vacancy))) await this.#lead(lease);
        failures = 0;
      } catch (error) {
        if (!signal.aborted) this.#noteFailure(error);
        await pause(backoffMs(++failures), signal);
      }
    }
  }

  async #lead(lease: Lease): Promise<void> {
    const { client, namespace, log } = this.service;
    const ended = new AbortController();
    const { signal } = ended;
    setMaxListeners(0, signal);
    // A renewal would notice another holder too, but only at its next turn.
    new ListWatch(client, LEASES, {
      namespace,
      name: LEASE_NAME,
      signal,
      onChange: ({ object }) => lease.isOwn(object) || ended.abort(),
      onTrouble: (error) => log.trouble('watch the Lease', error),
    });
    const beforeSending = (): void => {
      signal.throwIfAborted();
      lease.assertHeld();
    };
    this.#noteFailure(undefined);
    this.#isLeader.set(1);
    log.info('leading');
    try {
      this.onElected({
        ...this.service,
        signal,
        client: adapt(client, (request) => ({ ...request, signal: request.signal ?? signal, beforeSending })),
        remainingMs: () => lease.remainingMs,
      });
      while (lease.remainingMs > 0 && !signal.aborted && !this.#resigned.signal.aborted)
        await pause(HOLD_POLL_MS, signal);
    } finally {
      ended.abort();
      this.#isLeader.set(0);
      if (!this.#resigned.signal.aborted) log.warn('lost the Lease, and stopped writing');
      await lease.release({ remove: false });
    }
  }

  #noteFailure(error: unknown): void {
    this.service.log.trouble(TASK, error);
    this.problem = error === undefined ? undefined : `cannot ${TASK}: ${describeFailure(error)}`;
  }
}
