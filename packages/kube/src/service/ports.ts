import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { show } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';

export const DEFAULT_WEBHOOK_PORT = 8443;
export const DEFAULT_METRICS_PORT = 8080;

/** @throws UserError */
export function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new UserError(`${show(text)} is not a port from 0 to 65535`);
}

/**
 * With no host, on every address. Gives the port, which the system chooses if it is 0.
 * @throws UserError
 */
export async function listen(server: Server, host: string | undefined, port: number): Promise<number> {
  try {
    await once(server.listen({ host, port }), 'listening');
  } catch (error) {
    throw new UserError(`cannot listen on port ${port}: ${(error as Error).message}`);
  }
  return (server.address() as AddressInfo).port;
}
