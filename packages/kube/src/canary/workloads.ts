// One Deployment, and the ReplicaSets and Pods of its namespace, event by event.

import type { KubeObject } from '@keelguard/core/object/identity';
import { isTerminating } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import { ListWatch } from '../client/list-watch.js';
import { isLater } from '../client/objects.js';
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
import { Stalls } from './stalls.js';

export const REPLICA_SETS: Resource = {
  apiVersion: 'apps/v1',
  kind: 'ReplicaSet',
  plural: 'replicasets',
  namespaced: true,
};
export const PODS: Resource = { apiVersion: 'v1', kind: 'Pod', plural: 'pods', namespaced: true };
const PAGE_SIZE = 100;
/** A dead connection is noticed, and what it missed is delivered, within about this time. */
const WATCH_SECONDS = 20;

export const WORKLOAD_RIGHTS: readonly Right[] = [DEPLOYMENTS, REPLICA_SETS, PODS].map((resource) =>
  rightOn(resource, ['list', 'watch']),
);

/** A resource version for each kind, by its plural. */
export type Revisions = Record<string, string>;

export interface WorkloadsOptions {
  namespace: string;
  deployment: string;
  signal: AbortSignal;
  onDeployment(): void;
  /** Like the next, it gets undefined for one that is gone. */
  onReplicaSet(replicaSet: ReplicaSetRecord | undefined): void;
  onPod(pod: PodRecord | undefined, before: PodRecord | undefined): void;
  /** The API server has lost events. */
  onGap(): void;
  /** A watch has caught up, or failed. */
  onProgress(): void;
}

/** It takes no label selector: the very write that puts a label on a pod may take it out of one. */
export class Workloads {
  /** By name, like the next two. */
  readonly #deployments = new Map<string, DeploymentRecord>();
  readonly #replicaSets = new Map<string, ReplicaSetRecord>();
  readonly #pods = new Map<string, PodRecord>();
  readonly #deploymentWatch: ListWatch;
  readonly #watches: ListWatch[];
  readonly #stalls: Stalls;
  /** Those that were asked for a moment which they had not reached. */
  readonly #awaited = new Set<ListWatch>();

  constructor(
    private readonly client: Client,
    private readonly options: WorkloadsOptions,
  ) {
    const unlessGoing = (object: KubeObject): DeploymentRecord | undefined =>
      isTerminating(object) ? undefined : deploymentRecord(object);
    this.#stalls = new Stalls(options.signal);
    this.#deploymentWatch = this.#watch(DEPLOYMENTS, this.#deployments, unlessGoing, options.onDeployment);
    this.#watches = [
      this.#deploymentWatch,
      this.#watch(REPLICA_SETS, this.#replicaSets, replicaSetRecord, options.onReplicaSet),
      this.#watch(PODS, this.#pods, podRecord, options.onPod),
    ];
  }

  get deployment(): DeploymentRecord | undefined {
    return this.#deployments.get(this.options.deployment);
  }

  get knowsDeployment(): boolean {
    return this.#deploymentWatch.isFilled;
  }

  get isFilled(): boolean {
    return this.#watches.every(({ isFilled }) => isFilled);
  }

  /** The earliest moment at which a change that is delivered now can have happened. */
  get lagsTo(): number {
    return Math.min(this.#stalls.lagsTo, ...this.#watches.map(({ behindSince }) => behindSince ?? Infinity));
  }

  /** Why something cannot be read just now. */
  get failure(): string | undefined {
    const watch = this.#watches.find(({ failure }) => failure);
    return watch && `cannot watch ${watch.resource.plural}: ${watch.failure?.message}`;
  }

  /** Whether every event before that moment of `performance.now()` has been delivered. If not, it starts to catch up. */
  isCurrentAsOf(moment: number): boolean {
    const behind = this.#watches.filter((watch) => !watch.isCurrentAsOf(moment));
    for (const watch of behind) this.#awaited.add(watch);
    return behind.length === 0;
  }

  /**
   * Waits until every event so far has been delivered, and tells how far that is at least.
   * @throws ClusterError
   */
  async catchUp(signal: AbortSignal): Promise<Revisions> {
    const reach = async (watch: ListWatch): Promise<[string, string]> => {
      const revision = await watch.presentRevision(signal);
      await watch.catchUp(signal, performance.now());
      return [watch.resource.plural, revision];
    };
    return Object.fromEntries(await Promise.all(this.#watches.map(reach)));
  }

  /** Whether it was watching already at those revisions. */
  beganBy(revisions: Revisions): boolean {
    return this.#watches.every(({ resource, listedAt }) => {
      const revision = revisions[resource.plural] ?? '';
      return revision === listedAt || isLater(revision, listedAt);
    });
  }

  replicaSet(uid: string): ReplicaSetRecord | undefined {
    for (const replicaSet of this.#replicaSets.values()) if (replicaSet.uid === uid) return replicaSet;
    return undefined;
  }

  replicaSetsOf(candidate: Candidate): ReplicaSetRecord[] {
    return [...this.#replicaSets.values()].filter((replicaSet) => isCurrentFor(replicaSet, candidate));
  }

  /** Those that it owns through the ReplicaSet of that template. */
  podsOf(candidate: Candidate): PodRecord[] {
    const current = this.replicaSetsOf(candidate);
    return [...this.#pods.values()].filter(({ owner }) => current.some(({ uid }) => uid === owner));
  }

  #watch<Kept>(
    resource: Resource,
    records: Map<string, Kept>,
    toRecord: (object: KubeObject) => Kept | undefined,
    tell: (record: Kept | undefined, before: Kept | undefined) => void,
  ): ListWatch {
    const { namespace, deployment, signal, onGap, onProgress } = this.options;
    const watch: ListWatch = new ListWatch(this.client, resource, {
      namespace,
      name: resource === DEPLOYMENTS ? deployment : undefined,
      signal,
      everyEvent: true,
      pageSize: PAGE_SIZE,
      watchSeconds: WATCH_SECONDS,
      onGap,
      onChange: ({ key, object }) => {
        const { name } = addressAt(resource, key);
        const before = records.get(name);
        const record = object && toRecord(object);
        if (record) records.set(name, record);
        else records.delete(name);
        tell(record, before);
      },
      onTrouble: (error, isTurn) => {
        const wasAwaited = !error && this.#awaited.delete(watch);
        if (wasAwaited || isTurn) onProgress();
      },
    });
    return watch;
  }
}
