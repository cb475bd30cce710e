import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export interface Balancer {
  port: number;
  /** Makes the API server connect anew, and so check the certificate again. */
  dropConnections(): void;
  stop(): Promise<void>;
}

/** Does a Service's job on loopback: each new connection goes to the next of the ports that are ready. */
export async function startBalancer(readyPorts: () => number[]): Promise<Balancer> {
  const sockets = new Set<Socket>();
  let turn = 0;
  const server = createServer({ noDelay: true }, (client) => {
    const ports = readyPorts();
    const port = ports[turn++ % ports.length];
    if (port === undefined) return void client.destroy();
    const upstream = connect({ host: '127.0.0.1', port, noDelay: true });
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      sockets.add(from);
      from.on('error', () => to.destroy()).on('close', () => sockets.delete(from) && to.end());
      from.pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const dropConnections = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    port: (server.address() as AddressInfo).port,
    dropConnections,
    async stop() {
      dropConnections();
      await once(server.close(), 'close');
    },
  };
}
