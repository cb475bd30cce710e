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
  /** The controller's. */
  config: ConfigFiles;
}

export interface Order {
  /** By the wall clock, which both processes share. No request is sent after it. */
  leadsUntil: number;
  /** Only in the first. */
  job?: SyncJob;
  stop?: boolean;
}
