import type { Client } from '../client/client.js';
import type { Discovery } from '../client/discovery.js';

/** What the steps of reading a cluster for a check share. */
export interface Reader {
  client: Client;
  discovery: Discovery;
  warn(text: string): void;
}
