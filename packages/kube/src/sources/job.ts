// What the controller and the process of one sync tell each other.
import type { ConfigFiles } from '@keelguard/core/host/config/files';
import type { KubeconfigOptions } from '../client/kubeconfig.js';
import type { Checkout } from './checkout.js';
import type { SourceSpec } from './spec.js';

export type Connection = Pick<KubeconfigOptions, 'kubeconfig' | 'context'>;

export interface SyncJob extends Pick<SourceSpec, 'user' | 'options' | 'ignorePaths'> {
  connection: Connection;
  checkout: Checkout;
  path: string;
  /** The controller's own config. */
  config: ConfigFiles;
}

/** From the controller to the process, as a heartbeat. */
export interface JobMessage {
  /** By the wall clock, which both processes share. No request is sent after it. */
  leadsUntil: number;
  /** Only in the first message. */
  job?: SyncJob;
  stop?: boolean;
}
