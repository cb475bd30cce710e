// What the cluster serves, as CRDs come and go.

import { isDeepStrictEqual } from 'node:util';
import type { Config } from '@keelguard/core/config/config';
import { noticesAboutConfig } from '@keelguard/core/config/kind-name';
import { serversNoticesAboutNamedPolicies } from '@keelguard/core/config/named-policies';
import { groupKind, groupKindOf, groupOf } from '@keelguard/core/object/identity';
import { discover, type ServedResource } from '../client/discovery.js';
import { hasStatus } from '../client/errors.js';
import { ListWatch } from '../client/list-watch.js';
import { CRDS, type Resource } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { Waiters } from '../client/waiting.js';
import { ControlLoop } from '../service/control-loop.js';
import type { Service } from '../service/service.js';

const FIRST_REST_MS = 100;
/** Discovery is repeated at least this often, since no CRD announces an aggregated API. */
const LONGEST_REST_MS = 30_000;
/** A CRD that discovery lacks for this long is taken to serve no version. */
const UNLISTED_LIMIT_MS = 60_000;
/** Even the metadata of a CRD is large, if kubectl applied it. */
const PAGE_SIZE = 25;

export const SERVED_KINDS_RIGHT: Right = rightOn(CRDS, ['list', 'watch']);

export class ServedKinds {
  /** Each kind once, at its preferred version. */
  resources: readonly ServedResource[] = [];
  #brokenGroups: readonly string[] = [];
  readonly #crds: ListWatch;
  readonly #loop: ControlLoop;
  readonly #waiters = new Waiters();
  readonly #unlistedSince = new WeakMap<ServedResource, number>();
  #restMs = FIRST_REST_MS;

  constructor(
    private readonly service: Service,
    private readonly onChange: () => void,
  ) {
    const { client, log, signal } = service;
    this.#loop = new ControlLoop(service, 'discover the served kinds', () => this.#discover());
    this.#crds = new ListWatch(client, CRDS, {
      metadataOnly: true,
      pageSize: PAGE_SIZE,
      signal,
      onTrouble: (error) => {
        log.trouble(`watch ${CRDS.plural}`, error);
        this.#waiters.noteChange();
      },
      onChange: () => {
        // Discovery follows a CRD by a moment, so it is asked several times.
        this.#restMs = FIRST_REST_MS;
        this.#loop.trigger();
      },
    });
  }

  /** Whether the kind is served, at any version. */
  readonly serves = (wanted: Resource): boolean => this.#has(groupKindOf(wanted));

  /** Whether the kind's group does not answer, so that objects of it may exist though it is not among the resources. */
  mayHide(type: { group: string; kind: string }): boolean {
    return this.#brokenGroups.includes(type.group) && !this.#has(groupKind(type));
  }

  warnAboutConfig(config: Config): void {
    const kinds = this.resources.map(({ kind }) => kind);
    for (const notice of [...noticesAboutConfig(config, kinds), ...serversNoticesAboutNamedPolicies(config)])
      this.service.log.warn(notice);
  }

  /** @throws ClusterError if the signal aborts */
  refresh(signal?: AbortSignal): Promise<void> {
    return this.#loop.done(signal);
  }

  #has(kindAndGroup: string): boolean {
    return this.resources.some((resource) => groupKindOf(resource) === kindAndGroup);
  }

  async #discover(): Promise<number> {
    // With no right to watch them, a new CRD is only found later.
    await this.#waiters.until(() => this.#crds.isFilled || hasStatus(this.#crds.failure, 403), [this.service.signal]);
    const discovery = await discover(this.service.client);
    // An API server that has just started lists no CRDs yet. To believe it would switch their rules off.
    const isOnlyUnlisted = (resource: ServedResource): boolean => {
      const group = groupOf(resource.apiVersion);
      const since = this.#unlistedSince.get(resource) ?? performance.now();
      this.#unlistedSince.delete(resource);
      if (discovery.versionsOf(groupKindOf(resource)).length > 0) return false;
      this.#unlistedSince.set(resource, since);
      const hasCrd = this.#crds.keys.has(`/${resource.plural}.${group}`);
      return discovery.brokenGroups.has(group) || (hasCrd && performance.now() - since < UNLISTED_LIMIT_MS);
    };
    const resources = [...discovery.preferred(), ...this.resources.filter(isOnlyUnlisted)];
    const before = [this.resources, this.#brokenGroups];
    this.resources = resources;
    this.#brokenGroups = [...discovery.brokenGroups];
    if (!isDeepStrictEqual(before, [this.resources, this.#brokenGroups])) this.onChange();
    this.#restMs = Math.min(this.#restMs * 2, LONGEST_REST_MS);
    return this.#restMs;
  }
}
