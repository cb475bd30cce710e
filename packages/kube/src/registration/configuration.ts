// Keeps one webhook configuration as this replica wants it.

import { applyEdits } from '@keelguard/core/object/edit';
import type { KubeObject } from '@keelguard/core/object/identity';
import {
  canonicalJson,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  stringAt,
  valueAt,
} from '@keelguard/core/object/json';
import { annotationOn } from '@keelguard/core/object/metadata';
import { CaBundle } from '../certificates/ca-bundle.js';
import type { Certificate } from '../certificates/certificate.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { ListWatch } from '../client/list-watch.js';
import { writeObject } from '../client/objects.js';
import { backoffMs, pause } from '../client/waiting.js';
import { Chore } from '../service/chore.js';
import type { Service } from '../service/service.js';
import { addressOf, DEFAULT_SERVICE_PORT, type Endpoint } from './endpoint.js';
import { SettingsChoice } from './settings.js';
import { CONFIGURATION_NAME, emptyConfiguration, type FailurePolicy, fixedSettings, type Webhook } from './webhooks.js';

const SETTINGS_HASH = 'keelguard.dev/settings';
const REST_MS = 5000;

export interface Wishes {
  endpoint: Endpoint;
  failurePolicy: FailurePolicy;
  /** Whether Keelguard makes the certificates. */
  ownsAuthorities: boolean;
  coverage(): JsonObject;
  certificates(): readonly Certificate[];
  owner(): JsonObject | undefined;
}

export class Configuration {
  readonly chore: Chore;
  readonly #watch: ListWatch;
  readonly #bundle: CaBundle;
  #live: KubeObject | undefined;
  readonly #settings = new SettingsChoice();
  /** The installer's to choose. */
  #servicePort: Json = DEFAULT_SERVICE_PORT;
  #maySetOwner = true;
  #recentWrites: number[] = [];
  #remark = '';

  constructor(
    private readonly service: Service,
    private readonly webhook: Webhook,
    private readonly wishes: Wishes,
  ) {
    const { client, log, signal } = service;
    this.#bundle = new CaBundle(wishes.ownsAuthorities);
    this.chore = new Chore(service, `keep the ${webhook.resource.kind}`, () => this.#keep());
    this.#watch = new ListWatch(client, webhook.resource, {
      name: CONFIGURATION_NAME,
      signal,
      onTrouble: (error) => log.trouble(`watch the ${webhook.resource.kind}`, error),
      onChange: ({ object }) => {
        this.#observe(object);
        this.chore.remind();
      },
    });
  }

  /** Without end if no API server calls this webhook through it. */
  trustedForMs(certificate: Certificate): number {
    const isCalled = !this.#watch.isFilled || this.#whyNotOurs() === undefined;
    return isCalled ? performance.now() - this.#bundle.trustsSince(certificate) : Number.POSITIVE_INFINITY;
  }

  get #entry(): JsonObject {
    return objectAt(listAt(this.#live, 'webhooks').find(this.#isOurs));
  }

  readonly #isOurs = (entry: Json): boolean => stringAt(entry, 'name') === this.webhook.name;

  #observe(live: KubeObject | undefined): void {
    this.#live = live;
    this.#servicePort = valueAt(this.#entry, 'clientConfig', 'service', 'port') ?? this.#servicePort;
    this.#bundle.observe(stringAt(this.#entry, 'clientConfig', 'caBundle'), performance.now());
  }

  #whyNotOurs(): string | undefined {
    const { endpoint } = this.wishes;
    if ('url' in endpoint) return undefined;
    if (!this.#live) return 'is not there, so nothing is intercepted; "keelguard install webhook" prints it';
    const { namespace, name } = { ...endpoint.service, ...objectAt(this.#entry, 'clientConfig', 'service') };
    const isOurs = namespace === endpoint.service.namespace && name === endpoint.service.name;
    return isOurs ? undefined : `is for the Service ${namespace}/${name}, and is left alone`;
  }

  async #keep(): Promise<number> {
    const { client, log, signal } = this.service;
    await this.#watch.catchUp(signal);
    const remark = this.#whyNotOurs() ?? '';
    if (remark && remark !== this.#remark)
      log.warn(`the ${this.webhook.resource.kind} ${CONFIGURATION_NAME} ${remark}`);
    this.#remark = remark;
    if (remark) return REST_MS;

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
      return this.#keep();
    }
    if (this.#live === live) this.#observe(response.body as KubeObject);
    const resources = listAt(this.#entry, 'rules').flatMap((rule) => listAt(rule, 'resources')).length;
    log.info(`wrote the ${resource.kind}`, { resources });

    // Another program may undo each write.
    this.#recentWrites = [...this.#recentWrites.filter((at) => performance.now() - at < REST_MS), performance.now()];
    await pause(backoffMs(this.#recentWrites.length), signal);
    return 0;
  }

  #wanted(): KubeObject {
    const { endpoint, failurePolicy, coverage, certificates, owner } = this.wishes;
    const { namespace } = this.service;
    const now = performance.now();
    const base = this.#live ?? emptyConfiguration(this.webhook, endpoint, namespace);
    const { caBundle: _, ...liveAddress } = objectAt(this.#entry, 'clientConfig');
    const own = {
      ...fixedSettings(this.webhook, endpoint, namespace),
      clientConfig: addressOf(endpoint, this.webhook.path, this.#servicePort),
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

    const home = this.#maySetOwner ? owner() : undefined;
    const owners = listAt(base, 'metadata', 'ownerReferences');
    const isHome = (other: Json): boolean => stringAt(other, 'kind') === home?.kind;
    return applyEdits(base, [
      { path: ['webhooks'], value: withItem(listAt(base, 'webhooks'), entry, this.#isOurs) },
      { path: ['metadata', 'annotations', SETTINGS_HASH], value: hash },
      ...(home ? [{ path: ['metadata', 'ownerReferences'], value: withItem(owners, home, isHome) }] : []),
    ]);
  }
}

/** In place of the one that it replaces, or else last. */
function withItem(list: Json[], item: Json, isReplaced: (other: Json) => boolean): Json[] {
  const index = list.findIndex(isReplaced);
  return index < 0 ? [...list, item] : list.with(index, item);
}
