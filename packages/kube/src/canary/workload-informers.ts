// One Deployment, and the ReplicaSets and Pods of its namespace, event by event.

import { isTerminating } from '@keelguard/core/object/metadata';
import type { Client } from '../client/client.js';
import { ListWatch } from '../client/list-watch.js';
import { isLater } from '../client/objects.js';
import {
  addressAt,
  DEPLOYMENTS,
  type Deployment,
  type LiveObject,
  PODS,
  REPLICA_SETS,
  type Resource,
} from '../client/resource.js';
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
import { StallDetector } from './stall-detector.js';

const PAGE_SIZE = 100;
/** A dead connection is noticed, and what it missed is delivered, within about this time. */
const WATCH_SECONDS = 20;

export const WORKLOAD_RIGHTS: readonly Right[] = [DEPLOYMENTS, REPLICA_SETS, PODS].map((resource) =>
  rightOn(resource, ['list', 'watch']),
);

/** A resource version for each kind, by its plural. */
export type Revisions = Record<string, string>;

export interface WorkloadInformersOptions {
  namespace: string;
  deployment: string;
  signal: AbortSignal;
  onDeployment(): void;
  /** Gets undefined for a ReplicaSet that is gone. */
  onReplicaSet(replicaSet: ReplicaSetRecord | undefined): void;
  /** Gets undefined for a pod that is gone. */
  onPod(pod: PodRecord | undefined, before: PodRecord | undefined): void;
  /** The API server has lost events. */
  onGap(): void;
  /** A watch has caught up, or failed. */
  onProgress(): void;
}

/** The watches have no label selector: the very write that puts a label on a pod may take it out of one. */
export class WorkloadInformers {
  // Each map is by name.
  readonly #deployments = new Map<string, DeploymentRecord>();
  readonly #replicaSets = new Map<string, ReplicaSetRecord>();
  readonly #pods = new Map<string, PodRecord>();
  readonly #deploymentWatch: ListWatch;
  readonly #watches: ListWatch[];
  readonly #stalls: StallDetector;
  /** The watches that `isCurrentAsOf` found behind, whose catching up is to be reported. */
  readonly #awaited = new Set<ListWatch>();

  constructor(
    private readonly client: Client,
    private readonly options: WorkloadInformersOptions,
  ) {
    const unlessGoing = (object: Deployment): DeploymentRecord | undefined =>
      isTerminating(object) ? undefined : deploymentRecord(object);
    this.#stalls = new StallDetector(options.signal);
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
   * Waits until every event so far has been delivered, and gives a resource version that each watch has at least reached.
   * @throws ClusterError
   */
  async catchUp(signal: AbortSignal): Promise<Revisions> {
    const reach = async (watch: ListWatch): Promise<[string, string]> => {
      const revision = await watch.serverRevision(signal);
      await watch.catchUp(signal, performance.now());
      return [watch.resource.plural, revision];
    };
    return Object.fromEntries(await Promise.all(this.#watches.map(reach)));
  }

  /** Whether every watch had begun by those revisions. */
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

  /** The pods that the Deployment owns through the ReplicaSet of that template. */
  podsOf(candidate: Candidate): PodRecord[] {
    const current = this.replicaSetsOf(candidate);
    return [...this.#pods.values()].filter(({ owner }) => current.some(({ uid }) => uid === owner));
  }

  #watch<Live extends LiveObject, Kept>(
    resource: Resource<Live>,
    records: Map<string, Kept>,
    toRecord: (object: Live) => Kept | undefined,
    tell: (record: Kept | undefined, before: Kept | undefined) => void,
  ): ListWatch {
    const { namespace, deployment, signal, onGap, onProgress } = this.options;
    const watch: ListWatch<Live> = new ListWatch(this.client, resource, {
      namespace,
      name: resource.kind === DEPLOYMENTS.kind ? deployment : undefined,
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
