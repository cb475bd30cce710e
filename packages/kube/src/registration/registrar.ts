import type { Certificate } from '../certificates/certificate.js';
import { pause } from '../client/waiting.js';
import type { LiveRules } from '../inventory/live-rules.js';
import type { Service } from '../service/service.js';
import { Configuration, type Wishes } from './configuration.js';
import { Home } from './home.js';
import { coverageOf, WEBHOOKS } from './webhooks.js';

/** For the API server to read what was just written. */
const UPTAKE_MS = 200;

/** Keeps both webhook configurations in step with the rules, the served kinds and the certificates. */
export class Registrar {
  readonly #configurations: Configuration[];

  constructor(service: Service, live: LiveRules, wishes: Omit<Wishes, 'coverage' | 'owner'>) {
    const { endpoint } = wishes;
    const home = 'service' in endpoint ? new Home(service, endpoint.service.namespace, () => this.remind()) : undefined;
    this.#configurations = WEBHOOKS.map((webhook) => {
      const coverage: Wishes['coverage'] = () =>
        coverageOf(home?.isBeingDeleted ? [] : webhook.requestsIn(live.inventory.rules.needs), live.served.resources);
      return new Configuration(service, webhook, { ...wishes, coverage, owner: () => home?.asOwner });
    });
  }

  remind(): void {
    for (const { chore } of this.#configurations) chore.remind();
  }

  async registered(): Promise<void> {
    await Promise.all(this.#configurations.map(({ chore }) => chore.done()));
    await pause(UPTAKE_MS);
  }

  trustedForMs(certificate: Certificate): number {
    return Math.min(...this.#configurations.map((configuration) => configuration.trustedForMs(certificate)));
  }
}
