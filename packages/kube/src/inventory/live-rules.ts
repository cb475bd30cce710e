// The rules in force, with the inventory that they read. A new config takes effect only once its inventory is filled.
import { setMaxListeners } from 'node:events';
import type { Config } from '@keelguard/core/config/config';
import { ServerRules } from '@keelguard/core/engine/server-rules';
import { listed } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import { Gauge } from 'prom-client';
import { attempt, ClusterError } from '../client/errors.js';
import { findMissingRights, keyOfRight, type Right } from '../client/rights.js';
import { pause, untilAborted } from '../client/waiting.js';
import type { Service } from '../service/service.js';
import { remainingRules, rulesWhileMutationsSpread } from './interim-rules.js';
import { type Departure, Inventory } from './inventory.js';
import { ServedKinds } from './served-kinds.js';

const FILL_LIMIT_MS = 60_000;
const REGISTRATION_LIMIT_MS = 60_000;
/** Requests that began under the old rules finish with their inventory. */
const HANDOVER_MS = 10_000;
/** The time for the other replicas to reload, and the API server to read the registration. */
const MUTATION_UPTAKE_MS = 2000;

export interface LiveRulesOptions {
  rightsFor(rules: ServerRules): Right[];
  /** The rules, or the served kinds, have changed. */
  onChange(): void;
  /** Waits until the webhook configurations fit the rules. */
  registered(signal: AbortSignal): Promise<void>;
  onDeparture(departure: Departure): void;
}

/** What a review is judged by. */
export interface InForce {
  /** The inventory's rules, less those that cannot hold while a config changes. */
  rules: ServerRules;
  inventory: Inventory;
  replaced: AbortSignal;
}

export class LiveRules {
  readonly served: ServedKinds;
  inForce: InForce;
  #replaced = new AbortController();
  #next: Inventory | undefined;
  #discovered: Promise<void> | undefined;

  constructor(
    private readonly service: Service,
    config: Config,
    private readonly options: LiveRulesOptions,
  ) {
    this.inForce = this.#enforce(new Inventory(service, new ServerRules(config), options.onDeparture));
    this.served = new ServedKinds(service, () => {
      for (const inventory of [this.inventory, this.#next]) inventory?.follow(this.served.resources);
      options.onChange();
    });
    service.signal.addEventListener('abort', () => this.inventory.stop());
    const objects: Gauge = new Gauge({
      name: 'keelguard_inventory_objects',
      help: 'Stored objects whose claims or facts are held',
      registers: [service.metrics],
      collect: () => objects.set(this.inventory.size),
    });
    const ungranted: Gauge = new Gauge({
      name: 'keelguard_inventory_ungranted_kinds',
      help: 'Kinds that a wildcard of the rules reads, and that the account may not list',
      registers: [service.metrics],
      collect: () => ungranted.set(this.inventory.ungrantedKinds.size),
    });
  }

  /** Its `rules` are the config's in full, even while fewer are in force. */
  get inventory(): Inventory {
    return this.inForce.inventory;
  }

  async filled(): Promise<void> {
    await this.#discover();
    for (;;) {
      // A new config may come meanwhile, and the rights for the first one go.
      const { inventory, replaced } = this.inForce;
      const failure = await attempt(
        untilAborted([this.service.signal, replaced], (signal) => inventory.filled(signal)),
      );
      if (replaced.aborted) continue;
      if (failure instanceof ClusterError) throw failure;
      return this.served.warnAboutConfig(inventory.rules.config);
    }
  }

  /** @throws UserError, also if `outdated` aborts. The rules in force then stay. */
  async adopt(config: Config, outdated?: AbortSignal): Promise<void> {
    const rules = new ServerRules(config);
    await Promise.all([this.#assertRights(rules), this.#discover()]);
    const old = this.inventory;
    const next = new Inventory(this.service, rules, this.options.onDeparture);
    this.#next = next;
    this.#enforce(old, remainingRules(old.rules, rules));
    try {
      next.follow(this.served.resources);
      await untilAborted([AbortSignal.timeout(FILL_LIMIT_MS), outdated], (signal) => next.filled(signal));
    } catch {
      next.stop();
      this.#enforce(old);
      throw new UserError(`the objects that its rules read could not be listed in ${FILL_LIMIT_MS / 1000} s`);
    } finally {
      this.#next = undefined;
    }
    setTimeout(() => old.stop(), HANDOVER_MS).unref();
    const steps = rulesWhileMutationsSpread(old.rules, rules);
    this.#enforce(next, steps.at(0));
    this.options.onChange();
    while (steps.shift()) {
      // The API server asks for no new mutation until it is registered. A write that keeps failing must not hold up reloads for good.
      await attempt(untilAborted([AbortSignal.timeout(REGISTRATION_LIMIT_MS), outdated], this.options.registered));
      await pause(MUTATION_UPTAKE_MS, this.service.signal);
      this.#enforce(next, steps.at(0));
    }
    this.served.warnAboutConfig(config);
  }

  #discover(): Promise<void> {
    this.#discovered ??= this.served.refresh();
    return this.#discovered;
  }

  #enforce(inventory: Inventory, rules = inventory.rules): InForce {
    const earlier = this.#replaced;
    this.#replaced = new AbortController();
    setMaxListeners(0, this.#replaced.signal);
    this.inForce = { rules, inventory, replaced: this.#replaced.signal };
    earlier.abort();
    return this.inForce;
  }

  /** Checks only the rights that the rules add: an account may well lack rights on the kinds of a rule whose CRDs are not installed. */
  async #assertRights(rules: ServerRules): Promise<void> {
    const inUse = new Set(this.options.rightsFor(this.inventory.rules).map(keyOfRight));
    const added = this.options.rightsFor(rules).filter((right) => !inUse.has(keyOfRight(right)));
    const missing = await findMissingRights(this.service.client, added);
    if (missing.length > 0)
      throw new UserError(`the account may not ${listed(missing, 'or')}; apply "keelguard install" with this config`);
  }
}
