import type { Registry } from 'prom-client';
import type { Client } from '../client/client.js';
import type { Log } from './log.js';

/** What every part of a server works with. */
export interface Service {
  client: Client;
  /** Where it keeps Secrets and Leases. */
  namespace: string;
  log: Log;
  metrics: Registry;
  /** Ends all work in the background. */
  signal: AbortSignal;
}
