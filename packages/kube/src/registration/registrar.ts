import type { Certificate } from '../certificates/certificate.js';
import { pause } from '../client/waiting.js';
import type { LiveRules } from '../inventory/live-rules.js';
import type { Service } from '../service/service.js';
import { ConfigurationReconciler, type DesiredState } from './configuration.js';
import { ServiceNamespace } from './service-namespace.js';
import { coverageOf, WEBHOOKS } from './webhooks.js';

/** The time for the API server to read what was just written. */
const UPTAKE_MS = 200;

/** Keeps both webhook configurations in step with the rules, the served kinds and the certificates. */
export class Registrar {
  readonly #configurations: ConfigurationReconciler[];

  constructor(service: Service, live: LiveRules, desired: Omit<DesiredState, 'coverage' | 'owner'>) {
    const { endpoint } = desired;
    const name = 'service' in endpoint ? endpoint.service.namespace : undefined;
    const namespace = name ? new ServiceNamespace(service, name, () => this.trigger()) : undefined;
    this.#configurations = WEBHOOKS.map((webhook) => {
      const coverage: DesiredState['coverage'] = () => {
        const { needs } = live.inventory.rules;
        const requests = namespace?.isBeingDeleted ? [] : webhook.requestsIn(needs);
        return { ...coverageOf(requests, live.served.resources), ...webhook.settingsFor?.(needs) };
      };
      return new ConfigurationReconciler(service, webhook, { ...desired, coverage, owner: () => namespace?.asOwner });
    });
  }

  trigger(): void {
    for (const { loop } of this.#configurations) loop.trigger();
  }

  async registered(signal?: AbortSignal): Promise<void> {
    await Promise.all(this.#configurations.map(({ loop }) => loop.done(signal)));
    await pause(UPTAKE_MS);
  }

  trustedForMs(certificate: Certificate): number {
    return Math.min(...this.#configurations.map((configuration) => configuration.trustedForMs(certificate)));
  }
}
