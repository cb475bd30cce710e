// Keeps one webhook configuration as this replica wants it.

import { applyEdits } from '@keelguard/core/object/edit';
import { canonicalJson, type Json, type JsonObject } from '@keelguard/core/object/json';
import { annotationOn } from '@keelguard/core/object/metadata';
import type { admissionregistration, meta } from '@keelguard/core/release/types';
import { CaBundle } from '../certificates/ca-bundle.js';
import type { Certificate } from '../certificates/certificate.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { ListWatch } from '../client/list-watch.js';
import { writeObject } from '../client/objects.js';
import { backoffMs, pause } from '../client/waiting.js';
import { ControlLoop } from '../service/control-loop.js';
import type { Service } from '../service/service.js';
import { clientConfigOf, DEFAULT_SERVICE_PORT, type Endpoint } from './endpoint.js';
import { SettingsChoice } from './settings.js';
import {
  CONFIGURATION_NAME,
  emptyConfiguration,
  type FailurePolicy,
  fixedSettings,
  type Webhook,
  type WebhookConfiguration,
} from './webhooks.js';

const SETTINGS_HASH = 'keelguard.dev/settings';
const REST_MS = 5000;

type WebhookEntry = admissionregistration.ValidatingWebhook;

export interface DesiredState {
  endpoint: Endpoint;
  failurePolicy: FailurePolicy;
  /** Whether Keelguard makes the certificates. */
  ownsAuthorities: boolean;
  coverage(): JsonObject;
  certificates(): readonly Certificate[];
  owner(): meta.OwnerReference | undefined;
}

export class ConfigurationReconciler {
  readonly loop: ControlLoop;
  readonly #watch: ListWatch;
  readonly #bundle: CaBundle;
  #live: WebhookConfiguration | undefined;
  readonly #settings = new SettingsChoice();
  /** Whoever installs the Service chooses it, so it is kept as it is found. */
  #servicePort = DEFAULT_SERVICE_PORT;
  #maySetOwner = true;
  #recentWrites: number[] = [];
  #warning = '';

  constructor(
    private readonly service: Service,
    private readonly webhook: Webhook,
    private readonly desired: DesiredState,
  ) {
    const { client, log, signal } = service;
    this.#bundle = new CaBundle(desired.ownsAuthorities);
    this.loop = new ControlLoop(service, `keep the ${webhook.resource.kind}`, () => this.#reconcile());
    this.#watch = new ListWatch(client, webhook.resource, {
      name: CONFIGURATION_NAME,
      signal,
      onTrouble: (error) => log.trouble(`watch the ${webhook.resource.kind}`, error),
      onChange: ({ object }) => {
        this.#observe(object);
        this.loop.trigger();
      },
    });
  }

  /** How long the configuration has trusted the certificate. Infinity if no API server calls this webhook through it. */
  trustedForMs(certificate: Certificate): number {
    const isCalled = !this.#watch.isFilled || this.#whyNotOurs() === undefined;
    return isCalled ? performance.now() - this.#bundle.trustsSince(certificate) : Number.POSITIVE_INFINITY;
  }

  get #entry(): WebhookEntry | undefined {
    return this.#live?.webhooks?.find(this.#isOurs);
  }

  readonly #isOurs = ({ name }: WebhookEntry): boolean => name === this.webhook.name;

  #observe(live: WebhookConfiguration | undefined): void {
    this.#live = live;
    this.#servicePort = this.#entry?.clientConfig.service?.port ?? this.#servicePort;
    this.#bundle.observe(this.#entry?.clientConfig.caBundle ?? '', performance.now());
  }

  #whyNotOurs(): string | undefined {
    const { endpoint } = this.desired;
    if ('url' in endpoint) return undefined;
    if (!this.#live) return 'is not there, so nothing is intercepted; "keelguard install webhook" prints it';
    const { namespace, name } = { ...endpoint.service, ...this.#entry?.clientConfig.service };
    const isOurs = namespace === endpoint.service.namespace && name === endpoint.service.name;
    return isOurs ? undefined : `is for the Service ${namespace}/${name}, and is left alone`;
  }

  async #reconcile(): Promise<number> {
    const { client, log, signal } = this.service;
    await this.#watch.catchUp(signal);
    const warning = this.#whyNotOurs() ?? '';
    if (warning && warning !== this.#warning)
      log.warn(`the ${this.webhook.resource.kind} ${CONFIGURATION_NAME} ${warning}`);
    this.#warning = warning;
    if (warning) return REST_MS;

    const live = this.#live;
    const wanted = this.#wanted();
    if (canonicalJson(wanted) === canonicalJson(live)) return REST_MS;
    const { resource } = this.webhook;
    const address = { resource, namespace: '', name: CONFIGURATION_NAME };
    const response = await attempt(writeObject(client, address, live, wanted));
    if (response instanceof ClusterError) {
      // Some clusters let only those who may delete an object give it an owner.
      if (hasStatus(response, 403) && this.#maySetOwner && /ownerRef/.test(response.message)) this.#maySetOwner = false;
      else if (hasStatus(response, 404, 409)) await this.#watch.catchUp(signal, performance.now());
      else throw response;
      return this.#reconcile();
    }
    if (this.#live === live) this.#observe(response.body);
    const resources = (this.#entry?.rules ?? []).flatMap((rule) => rule.resources ?? []).length;
    log.info({ resources }, `wrote the ${resource.kind}`);

    // Another program may undo each write, so repeated writes back off.
    this.#recentWrites = [...this.#recentWrites.filter((at) => performance.now() - at < REST_MS), performance.now()];
    await pause(backoffMs(this.#recentWrites.length), signal);
    return 0;
  }

  #wanted(): WebhookConfiguration {
    const { endpoint, failurePolicy, coverage, certificates, owner } = this.desired;
    const { namespace } = this.service;
    const now = performance.now();
    const base = this.#live ?? emptyConfiguration(this.webhook, endpoint, namespace);
    const { caBundle: _, ...liveAddress } = this.#entry?.clientConfig ?? {};
    const own = {
      ...fixedSettings(this.webhook, endpoint, namespace),
      clientConfig: clientConfigOf(endpoint, this.webhook.path, this.#servicePort),
      objectSelector: {},
      failurePolicy,
      ...coverage(),
    };
    const live = {
      values: { ...this.#entry, clientConfig: liveAddress },
      hash: annotationOn(base, SETTINGS_HASH),
    };
    const { values, hash } = this.#settings.choose(own, live, now);
    const caBundle = this.#bundle.wanted(certificates(), now) || undefined;
    const entry = applyEdits(values, [{ path: ['clientConfig', 'caBundle'], value: caBundle }]);

    const reference = this.#maySetOwner ? owner() : undefined;
    const owners =
      reference && withItem(base.metadata.ownerReferences ?? [], reference, ({ kind }) => kind === reference.kind);
    return applyEdits(base, [
      { path: ['webhooks'], value: withItem(base.webhooks ?? [], entry, this.#isOurs) },
      { path: ['metadata', 'annotations', SETTINGS_HASH], value: hash },
      ...(owners ? [{ path: ['metadata', 'ownerReferences'], value: owners }] : []),
    ]);
  }
}

/** Puts the item in place of the one that it replaces, or else last. */
function withItem<Item extends Json>(list: Item[], item: Json, isReplaced: (other: Item) => boolean): Json[] {
  const index = list.findIndex(isReplaced);
  return index < 0 ? [...list, item] : list.map((other, at) => (at === index ? item : other));
}
