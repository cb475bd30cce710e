import { withCleanUp } from '@keelguard/core/host/interruption';
import type { Client } from './client.js';
import { type ConnectOptions, DirectClient } from './direct.js';

/**
 * For a command: its connections end with `use`, and a credential plugin ends with the program, even on Ctrl-C.
 * `onPluginStart` can clear the line on which that plugin may prompt.
 * @throws UserError if the kubeconfig names no cluster
 */
export async function withClient<Result>(
  { onPluginStart, ...options }: ConnectOptions & { onPluginStart?(): void },
  use: (client: Client) => Promise<Result>,
): Promise<Result> {
  const client = new DirectClient(options, {
    beforeStart: onPluginStart,
    onStart: (stop, ended) => void withCleanUp(stop, () => ended),
  });
  try {
    return await use(client);
  } finally {
    client.close();
  }
}
