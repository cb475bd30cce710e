// The PolicyReports that the controller has written, and the writes that bring one in line with a verdict.
import { createHash } from 'node:crypto';
import { groupKindOf, groupOf, type Identity, identityKey, type KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, type JsonObject, objectAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { UserError } from '@keelguard/core/object/user-error';
import type { PolicyReportContent } from '@keelguard/core/report/policy-report';
import { ApiError } from '../client/errors.js';
import type { Change } from '../client/list-watch.js';
import { deleteObject, getObject, nameOf, namespaceOf, writeObject } from '../client/objects.js';
import type { Address, Resource } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { Feeds } from '../inventory/feeds.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import { isManaged, MANAGED_LABELS, MANAGED_SELECTOR } from '../service/managed.js';
import type { Service } from '../service/service.js';

const API_VERSION = 'wgpolicyk8s.io/v1alpha2';
const NAMESPACED: Resource = {
  apiVersion: API_VERSION,
  kind: 'PolicyReport',
  plural: 'policyreports',
  namespaced: true,
};
const CLUSTER_WIDE: Resource = {
  apiVersion: API_VERSION,
  kind: 'ClusterPolicyReport',
  plural: 'clusterpolicyreports',
  namespaced: false,
};
export const REPORTS: readonly Resource[] = [NAMESPACED, CLUSTER_WIDE];
const READABLE_NAME_LENGTH = 46;

export const REPORT_RIGHTS: readonly Right[] = REPORTS.map((resource) =>
  rightOn(resource, ['get', 'list', 'watch', 'create', 'update', 'delete']),
);

export function isOwnReport(object: KubeObject): boolean {
  return groupOf(object.apiVersion) === groupOf(API_VERSION) && isManaged(object);
}

export class Reports {
  readonly #feeds: Feeds;
  /** By the key of the report's watch. */
  readonly #stored = new Map<string, { subject: string; digest: string }>();

  constructor(
    private readonly service: Service,
    private readonly served: ServedKinds,
    private readonly listener: { onChange(subject: string): void; onState(): void },
  ) {
    this.#feeds = new Feeds(service, {
      labelSelector: MANAGED_SELECTOR,
      onChange: (change) => this.#record(change),
      onState: listener.onState,
    });
    service.signal.addEventListener('abort', () => this.#feeds.stop());
  }

  /** The identity keys of the objects that have one. */
  get subjects(): string[] {
    return [...this.#stored.values()].map(({ subject }) => subject);
  }

  followServedKinds(): void {
    this.#feeds.follow(REPORTS.filter(this.served.serves));
  }

  /** With no content, deletes it. Does nothing until the reports of its kind have been listed. */
  async publish(id: Identity, content: PolicyReportContent | undefined): Promise<void> {
    const { client } = this.service;
    const address = addressFor(id);
    const { resource, namespace, name } = address;
    const wanted = content && digestOf(content);
    if (!this.#feeds.of(groupKindOf(resource))?.isFilled) return;
    if (this.#stored.get(`${namespace}/${name}`)?.digest === wanted) return;

    // The watch may not have brought our own last write yet.
    const live = await getObject(client, address);
    if (live && !isOwnReport(live)) {
      if (content)
        throw new UserError(`its ${resource.kind} ${name} lacks the label ${MANAGED_SELECTOR}; delete that report`);
    } else if (!content) {
      if (live) await deleteObject(client, address, live);
    } else if (!live || digestOf(contentOf(live)) !== wanted) await this.#write(address, live, content);
  }

  async #write(
    address: Address,
    live: KubeObject | undefined,
    { ownerReferences, ...content }: PolicyReportContent,
  ): Promise<void> {
    const { resource, name } = address;
    const metadata = { name, labels: MANAGED_LABELS, ...objectAt(live, 'metadata'), ownerReferences };
    const report = { apiVersion: resource.apiVersion, kind: resource.kind, metadata, ...content };
    try {
      await writeObject(this.service.client, address, live, report);
    } catch (error) {
      const isGoingAnyway =
        error instanceof ApiError && error.causes.some(({ reason }) => reason === 'NamespaceTerminating');
      if (!isGoingAnyway) throw error;
    }
  }

  #record({ key, object }: Change): void {
    const old = this.#stored.get(key);
    const id = object && subjectOf(object);
    if (object && id) this.#stored.set(key, { subject: identityKey(id), digest: digestOf(contentOf(object)) });
    else this.#stored.delete(key);
    const subject = (this.#stored.get(key) ?? old)?.subject;
    if (subject) this.listener.onChange(subject);
  }
}

/** Such as `deployment-web-1f0c52a9b3d7e846`. The hash tells apart the names that read alike. */
function addressFor(id: Identity): Address {
  const readable = `${id.kind}-${id.name}`.toLowerCase().slice(0, READABLE_NAME_LENGTH);
  const hash = createHash('sha256').update(identityKey(id)).digest('hex').slice(0, 16);
  const name = `${readable}-${hash}`.replace(/[^a-z0-9]+/g, '-');
  return { resource: id.namespace ? NAMESPACED : CLUSTER_WIDE, namespace: id.namespace, name };
}

/** Undefined for a copy under another name, which is somebody else's. */
function subjectOf(report: KubeObject): Identity | undefined {
  const scope = (field: string): string => stringAt(report, 'scope', field);
  const id = {
    group: groupOf(scope('apiVersion')),
    kind: scope('kind'),
    namespace: namespaceOf(report),
    name: scope('name'),
  };
  return addressFor(id).name === nameOf(report) ? id : undefined;
}

function contentOf(report: KubeObject): JsonObject {
  const { scope, results, summary } = report;
  return { ownerReferences: valueAt(report, 'metadata', 'ownerReferences'), scope, results, summary };
}

function digestOf(content: JsonObject): string {
  return createHash('sha256').update(canonicalJson(content)).digest('base64');
}
