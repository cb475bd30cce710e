import type { Selector } from '../../labels/selector.js';
import type { KindMatch } from '../../object/rule.js';
import type { LiveCluster } from './clusters.js';
import type { StartThreads } from './thread-messages.js';

export interface CheckSettings {
  /** Decides which exceptions have expired. */
  now: Date;
  live?: LiveCluster;
  /** The version of the cluster, if its input only serves to tell which findings a newer release brings. */
  upgradeFrom?: string;
  /** Objects of these kinds are not checked, but others are checked against them. */
  skip?: readonly KindMatch[];
  /** Objects that do not match are left out, as kubectl would not send them. */
  selector?: Selector;
  /** Marks the findings that the base had too. */
  newOnly?: boolean;
  /** Threads that have this config, and may share the work. */
  startThreads?: StartThreads;
  /** Called now and then, and never in a small check. */
  onProgress?(progress: { objects: number; file: number; files: number }): void;
}
