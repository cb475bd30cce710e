// The rules in force, with the inventory that they read. A new config takes effect only once its inventory is filled.
import { type Config, listed, ServerRules, UserError } from '@keelguard/core/for-kube';
import { Gauge } from 'prom-client';
import { findMissingRights, keyOfRight, type Right } from '../client/rights.js';
import type { Service } from '../service/service.js';
import { type Departure, Inventory } from './inventory.js';
import { ServedKinds } from './served-kinds.js';

const FILL_LIMIT_MS = 60_000;
/** Requests that began under the old rules finish with their inventory. */
const HANDOVER_MS = 10_000;

export interface LiveRulesOptions {
  rightsFor(rules: ServerRules): Right[];
  /** The rules, or the served kinds, have changed. */
  onChange(): void;
  onDeparture(departure: Departure): void;
}

export class LiveRules {
  readonly served: ServedKinds;
  /** It has the rules too. */
  inventory: Inventory;
  #next: Inventory | undefined;

  constructor(
    private readonly service: Service,
    config: Config,
    private readonly options: LiveRulesOptions,
  ) {
    this.inventory = new Inventory(service, new ServerRules(config), options.onDeparture);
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
  }

  async filled(): Promise<void> {
    await this.served.refresh();
    await this.inventory.filled(this.service.signal);
    this.served.warnAboutConfig(this.inventory.rules.config);
  }

  /** @throws UserError, and the rules in force then stay */
  async adopt(config: Config): Promise<void> {
    const rules = new ServerRules(config);
    await this.#assertRights(rules);
    const next = new Inventory(this.service, rules, this.options.onDeparture);
    this.#next = next;
    try {
      next.follow(this.served.resources);
      await next.filled(AbortSignal.timeout(FILL_LIMIT_MS));
    } catch {
      next.stop();
      throw new UserError(`the objects that its rules read could not be listed in ${FILL_LIMIT_MS / 1000} s`);
    } finally {
      this.#next = undefined;
    }
    const old = this.inventory;
    setTimeout(() => old.stop(), HANDOVER_MS).unref();
    this.inventory = next;
    this.options.onChange();
    this.served.warnAboutConfig(this.inventory.rules.config);
  }

  /** Only the new ones: an account may well lack rights on the kinds of a rule whose CRDs are not installed. */
  async #assertRights(rules: ServerRules): Promise<void> {
    const inUse = new Set(this.options.rightsFor(this.inventory.rules).map(keyOfRight));
    const added = this.options.rightsFor(rules).filter((right) => !inUse.has(keyOfRight(right)));
    const missing = await findMissingRights(this.service.client, added);
    if (missing.length > 0)
      throw new UserError(`the account may not ${listed(missing, 'or')}; apply "keelguard install" with this config`);
  }
}
