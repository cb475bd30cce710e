// The PolicyReports that the controller has written, and the writes that bring one in line with a verdict.

import { createHash } from 'node:crypto';
import { groupKindOf, groupOf, type Identity, identityKey, type KubeObject } from '@keelguard/core/object/identity';
import { canonicalJson, type JsonObject } from '@keelguard/core/object/json';
import { UserError } from '@keelguard/core/object/user-error';
import type { core, meta } from '@keelguard/core/release/types';
import type { PolicyReportContent } from '@keelguard/core/report/policy-report';
import { ApiError } from '../client/errors.js';
import type { Change } from '../client/list-watch.js';
import { deleteObject, getObject, nameOf, namespaceOf, writeObject } from '../client/objects.js';
import { type Address, clusterResource, type LiveObject, namespacedResource } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { Informers } from '../inventory/informers.js';
import type { ServedKinds } from '../inventory/served-kinds.js';
import { isManaged, MANAGED_LABELS, MANAGED_SELECTOR } from '../service/managed.js';
import type { Service } from '../service/service.js';

type Report = LiveObject<{ metadata: meta.ObjectMeta; scope?: core.ObjectReference }>;

const API_VERSION = 'wgpolicyk8s.io/v1alpha2';
const NAMESPACED = namespacedResource<Report>(API_VERSION, 'PolicyReport', 'policyreports');
const CLUSTER_WIDE = clusterResource<Report>(API_VERSION, 'ClusterPolicyReport', 'clusterpolicyreports');
export const REPORTS = [NAMESPACED, CLUSTER_WIDE];
const READABLE_NAME_LENGTH = 46;

export const REPORT_RIGHTS: readonly Right[] = REPORTS.map((resource) =>
  rightOn(resource, ['get', 'list', 'watch', 'create', 'update', 'delete']),
);

export function isOwnReport(object: KubeObject): boolean {
  return groupOf(object.apiVersion) === groupOf(API_VERSION) && isManaged(object);
}

export class ReportWriter {
  readonly #informers: Informers<Report>;
  /** By the key of the report's watch. */
  readonly #stored = new Map<string, { subject: string; digest: string }>();

  constructor(
    private readonly service: Service,
    private readonly served: ServedKinds,
    private readonly listener: { onChange(subject: string): void; onState(): void },
  ) {
    this.#informers = new Informers(service, {
      labelSelector: MANAGED_SELECTOR,
      onChange: (change) => this.#record(change),
      onState: listener.onState,
    });
    service.signal.addEventListener('abort', () => this.#informers.stop());
  }

  /** The identity keys of the objects that have a report. */
  get subjects(): string[] {
    return [...this.#stored.values()].map(({ subject }) => subject);
  }

  followServedKinds(): void {
    this.#informers.follow(REPORTS.filter(this.served.serves));
  }

  /** Writes the object's report, or with no content deletes it. Does nothing until the reports of its kind have been listed. */
  async publish(id: Identity, content: PolicyReportContent | undefined): Promise<void> {
    const { client } = this.service;
    const address = addressFor(id);
    const { resource, namespace, name } = address;
    const wanted = content && digestOf(content);
    if (!this.#informers.of(groupKindOf(resource))?.isFilled) return;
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
    live: Report | undefined,
    { ownerReferences, ...content }: PolicyReportContent,
  ): Promise<void> {
    const { resource, name } = address;
    const metadata = { name, labels: MANAGED_LABELS, ...live?.metadata, ownerReferences };
    const report = { apiVersion: resource.apiVersion, kind: resource.kind, metadata, ...content };
    try {
      await writeObject(this.service.client, address, live, report);
    } catch (error) {
      const isGoingAnyway =
        error instanceof ApiError && error.causes.some(({ reason }) => reason === 'NamespaceTerminating');
      if (!isGoingAnyway) throw error;
    }
  }

  #record({ key, object }: Change<Report>): void {
    const old = this.#stored.get(key);
    const id = object && subjectOf(object);
    if (object && id) this.#stored.set(key, { subject: identityKey(id), digest: digestOf(contentOf(object)) });
    else this.#stored.delete(key);
    const subject = (this.#stored.get(key) ?? old)?.subject;
    if (subject) this.listener.onChange(subject);
  }
}

/** Such as `deployment-web-1f0c52a9b3d7e846`. The hash tells apart the names that read alike. */
function addressFor(id: Identity): Address<Report> {
  const readable = `${id.kind}-${id.name}`.toLowerCase().slice(0, READABLE_NAME_LENGTH);
  const hash = createHash('sha256').update(identityKey(id)).digest('hex').slice(0, 16);
  const name = `${readable}-${hash}`.replace(/[^a-z0-9]+/g, '-');
  return { resource: id.namespace ? NAMESPACED : CLUSTER_WIDE, namespace: id.namespace, name };
}

/** The object that the report is about. Undefined for a copy under another name, which is somebody else's. */
function subjectOf(report: Report): Identity | undefined {
  const { apiVersion = '', kind = '', name = '' } = report.scope ?? {};
  const id = { group: groupOf(apiVersion), kind, namespace: namespaceOf(report), name };
  return addressFor(id).name === nameOf(report) ? id : undefined;
}

function contentOf({ metadata, scope, results, summary }: Report): JsonObject {
  return { ownerReferences: metadata.ownerReferences, scope, results, summary };
}

function digestOf(content: JsonObject): string {
  return createHash('sha256').update(canonicalJson(content)).digest('base64');
}
