// The Deployments, ReplicaSets and Pods of one namespace, event by event.
import type { KubeObject } from '@keelguard/core/for-kube';
import type { Client } from '../client/client.js';
import { ListWatch } from '../client/list-watch.js';
import { addressAt, DEPLOYMENTS, type Resource } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import {
  type Candidate,
  type DeploymentRecord,
  deploymentRecord,
  isCurrentFor,
  type PodRecord,
  podRecord,
  type ReplicaSetRecord,
  replicaSetRecord,
} from './records.js';

const REPLICA_SETS: Resource = { apiVersion: 'apps/v1', kind: 'ReplicaSet', plural: 'replicasets', namespaced: true };
const PODS: Resource = { apiVersion: 'v1', kind: 'Pod', plural: 'pods', namespaced: true };
const PAGE_SIZE = 100;
/** A dead connection is noticed, and what it missed is delivered, within about this time. */
const WATCH_SECONDS = 20;

export const WORKLOAD_RIGHTS: readonly Right[] = [DEPLOYMENTS, REPLICA_SETS, PODS].map((resource) =>
  rightOn(resource, ['list', 'watch']),
);

export interface WorkloadListener {
  onDeployment?(name: string): void;
  onReplicaSet?(replicaSet: ReplicaSetRecord): void;
  onPod?(pod: PodRecord): void;
  /** A watch has caught up, or failed. */
  onProgress?(): void;
}

export interface WorkloadsOptions {
  namespace: string;
  /** Default: all. */
  deployment?: string;
  signal: AbortSignal;
  onTrouble?(resource: Resource, error: Error | undefined): void;
}

/** It takes no label selector: the very write that puts a label on a pod may take it out of one. */
export class Workloads {
  readonly listeners = new Set<WorkloadListener>();
  /** By name, like the next two. */
  readonly deployments = new Map<string, DeploymentRecord>();
  readonly #replicaSets = new Map<string, ReplicaSetRecord>();
  readonly #pods = new Map<string, PodRecord>();
  readonly #deploymentWatch: ListWatch;
  readonly #watches: ListWatch[];
  /** Those that were asked for a moment which they had not reached. */
  readonly #awaited = new Set<ListWatch>();

  constructor(
    private readonly client: Client,
    private readonly options: WorkloadsOptions,
  ) {
    this.#deploymentWatch = this.#watch(DEPLOYMENTS, this.deployments, deploymentRecord, (listener, name) =>
      listener.onDeployment?.(name),
    );
    this.#watches = [
      this.#deploymentWatch,
      this.#watch(
        REPLICA_SETS,
        this.#replicaSets,
        replicaSetRecord,
        (listener, _, replicaSet) => replicaSet && listener.onReplicaSet?.(replicaSet),
      ),
      this.#watch(PODS, this.#pods, podRecord, (listener, _, pod) => pod && listener.onPod?.(pod)),
    ];
  }

  /** Why something cannot be read just now. */
  get failure(): string | undefined {
    const watch = this.#watches.find(({ failure }) => failure);
    return watch && `cannot watch ${watch.resource.plural}: ${watch.failure?.message}`;
  }

  /** No list has ended yet, so whatever it comes to hold is fresh. */
  get isNew(): boolean {
    return !this.#watches.some(({ isFilled }) => isFilled);
  }

  /** Whether every event before that moment of `performance.now()` has been delivered. If not, it starts to catch up. */
  isCurrentAsOf(moment: number): boolean {
    return this.#watches.map((watch) => this.#isCurrent(watch, moment)).every(Boolean);
  }

  hasDeploymentsAsOf(moment: number): boolean {
    return this.#isCurrent(this.#deploymentWatch, moment);
  }

  replicaSet(uid: string): ReplicaSetRecord | undefined {
    for (const replicaSet of this.#replicaSets.values()) if (replicaSet.uid === uid) return replicaSet;
    return undefined;
  }

  /** Those that it owns through the ReplicaSet of that template. */
  podsOf(candidate: Candidate): PodRecord[] {
    const current = [...this.#replicaSets.values()].filter((replicaSet) => isCurrentFor(replicaSet, candidate));
    return [...this.#pods.values()].filter(({ owner }) => current.some(({ uid }) => uid === owner));
  }

  #isCurrent(watch: ListWatch, moment: number): boolean {
    const isCurrent = watch.isCurrentAsOf(moment);
    if (!isCurrent) this.#awaited.add(watch);
    return isCurrent;
  }

  #watch<Kept>(
    resource: Resource,
    records: Map<string, Kept>,
    toRecord: (object: KubeObject) => Kept,
    tell: (listener: WorkloadListener, name: string, record: Kept | undefined) => void,
  ): ListWatch {
    const { namespace, deployment, signal, onTrouble } = this.options;
    let works: boolean | undefined;
    const watch: ListWatch = new ListWatch(this.client, resource, {
      namespace,
      name: resource === DEPLOYMENTS ? deployment : undefined,
      signal,
      everyEvent: true,
      pageSize: PAGE_SIZE,
      watchSeconds: WATCH_SECONDS,
      onChange: ({ key, object }) => {
        const { name } = addressAt(resource, key);
        const record = object && toRecord(object);
        if (record) records.set(name, record);
        else records.delete(name);
        for (const listener of this.listeners) tell(listener, name, record);
      },
      onTrouble: (error) => {
        onTrouble?.(resource, error);
        const isNews = (!error && this.#awaited.delete(watch)) || works !== !error;
        works = !error;
        if (isNews) for (const listener of this.listeners) listener.onProgress?.();
      },
    });
    return watch;
  }
}
