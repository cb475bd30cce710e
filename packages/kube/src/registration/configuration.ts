// Keeps one webhook configuration as this replica wants it.
import { createHash } from 'node:crypto';
import {
  applyEdits,
  canonicalJson,
  type Json,
  type JsonObject,
  type KubeObject,
  listAt,
  objectAt,
  stringAt,
} from '@keelguard/core/for-kube';
import { CaBundle } from '../certificates/ca-bundle.js';
import type { Certificate } from '../certificates/certificate.js';
import { attempt, ClusterError, hasStatus } from '../client/errors.js';
import { ListWatch } from '../client/list-watch.js';
import { collectionPath, objectPath } from '../client/resource.js';
import { Chore } from '../service/chore.js';
import type { Service } from '../service/service.js';
import { addressOf, type Endpoint } from './endpoint.js';
import { findOwner } from './owner.js';
import { CONFIGURATION_NAME, emptyConfiguration, type FailurePolicy, fixedSettings, type Webhook } from './webhooks.js';

/** The hash of the settings that a replica wrote. If they still have it, nobody else has changed them. */
const WRITTEN = 'keelguard.dev/settings';
/** Replicas differ while a new config or version reaches them, and the one that changed last should stand. */
const DEFERENCE_MS = 30_000;
const REST_MS = 5000;

export interface Wishes {
  endpoint: Endpoint;
  failurePolicy: FailurePolicy;
  /** Whether Keelguard makes the certificates. */
  ownsAuthorities: boolean;
  rules(): JsonObject[] | undefined;
  certificates(): readonly Certificate[];
}

export class Configuration {
  readonly chore: Chore;
  readonly #watch: ListWatch;
  readonly #bundle: CaBundle;
  #live: KubeObject | undefined;
  /** The hash of this replica's settings when they were last seen in force, and the time. */
  #inForce = { hash: '', at: 0 };
  #owner: JsonObject | undefined | 'unknown' = 'unknown';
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
    return objectAt(listAt(this.#live, 'webhooks').find((entry) => this.#isOurs(entry)));
  }

  #isOurs(entry: Json): boolean {
    return stringAt(entry, 'name') === this.webhook.name;
  }

  #observe(live: KubeObject | undefined): void {
    this.#live = live;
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
    const { log, signal } = this.service;
    await this.#watch.catchUp(signal);
    const remark = this.#whyNotOurs() ?? '';
    if (remark && remark !== this.#remark)
      log.warn(`the ${this.webhook.resource.kind} ${CONFIGURATION_NAME} ${remark}`);
    this.#remark = remark;
    if (remark) return REST_MS;

    if (this.#owner === 'unknown') this.#owner = await findOwner(this.service.client, this.wishes.endpoint);
    const live = this.#live;
    const wanted = this.#wanted();
    if (canonicalJson(wanted) === canonicalJson(live)) return REST_MS;
    const { resource } = this.webhook;
    const path = live
      ? objectPath({ resource, namespace: '', name: CONFIGURATION_NAME })
      : collectionPath(resource, '');
    const response = await attempt(this.service.client.send({ method: live ? 'PUT' : 'POST', path, body: wanted }));
    if (response instanceof ClusterError) {
      // Some clusters let only those who may delete an object give it an owner.
      if (hasStatus(response, 403) && this.#owner && /ownerRef/.test(response.message)) this.#owner = undefined;
      else if (hasStatus(response, 404, 409)) await this.#watch.catchUp(signal, performance.now());
      else throw response;
      return this.#keep();
    }
    if (this.#live === live) this.#observe(response.body as KubeObject);
    log.info(`wrote the ${resource.kind}`, {
      resources: listAt(this.#entry, 'rules').flatMap((rule) => listAt(rule, 'resources')).length,
    });
    return 0;
  }

  #wanted(): KubeObject {
    const { endpoint, failurePolicy, rules, certificates } = this.wishes;
    const { namespace } = this.service;
    const now = performance.now();
    const base = this.#live ?? emptyConfiguration(this.webhook, endpoint, namespace);
    const { clientConfig, ...liveSettings } = this.#entry;

    const own = {
      ...fixedSettings(this.webhook, endpoint, namespace),
      objectSelector: {},
      failurePolicy,
      rules: rules(),
    };
    const [ownHash, liveHash] = [hashOf(own), hashOf(liveSettings, own)];
    if (ownHash === liveHash) this.#inForce = { hash: ownHash, at: now };
    const isAnotherReplicas = liveHash === stringAt(base, 'metadata', 'annotations', WRITTEN);
    const defers = isAnotherReplicas && this.#inForce.hash === ownHash && now - this.#inForce.at < DEFERENCE_MS;

    // In a cluster the address is the installer's, who may have chosen another port.
    const address =
      'service' in endpoint && clientConfig ? objectAt(clientConfig) : addressOf(endpoint, this.webhook.path);
    const caBundle = this.#bundle.wanted(certificates(), now) || undefined;
    const entry = { ...liveSettings, ...(defers ? {} : own), clientConfig: { ...address, caBundle } };
    const entries = listAt(base, 'webhooks').map((other) => (this.#isOurs(other) ? entry : other));
    return applyEdits(base, [
      { path: ['webhooks'], value: entries.includes(entry) ? entries : [...entries, entry] },
      { path: ['metadata', 'annotations', WRITTEN], value: defers ? liveHash : ownHash },
      ...(typeof this.#owner === 'object' ? [{ path: ['metadata', 'ownerReferences'], value: [this.#owner] }] : []),
    ]);
  }
}

/** Of the fields that the pattern has: a later Kubernetes may give defaults to others. */
function hashOf(settings: JsonObject, pattern = settings): string {
  const values = Object.keys(pattern).map((field) => settings[field] ?? null);
  return createHash('sha256').update(canonicalJson(values)).digest('hex').slice(0, 16);
}
