import type { KubeObject } from '../object/identity.js';
import type { KindMatch } from '../object/rule.js';

/** What was read from a cluster, for the input to be checked against. */
export interface LiveCluster {
  /** Every kind that it serves, including those of aggregated and beta APIs, which have no schema here. */
  served: readonly { apiVersion: string; kind: string; namespaced: boolean }[];
  crds?: readonly KubeObject[];
  /** Old versions and inventory. */
  objects?: readonly KubeObject[];
  /** Whether its server will be asked about each update, which it knows better than we can. */
  judgesUpdates?: boolean;
  /** Kinds that the rules read, but that could not be listed. */
  unreadKinds?: readonly KindMatch[];
}
