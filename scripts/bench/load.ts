// Sends requests over TLS as fast as they are answered. Node's HTTP client would be slower than the servers that it measures.
import { once } from 'node:events';
import { connect } from 'node:tls';

const CONNECTIONS = 32;

/** Answers a second. Each must be a 200 that holds the expected text. */
export async function measureRate(
  port: number,
  seconds: number,
  nextBody: () => string,
  expected: string,
): Promise<number> {
  const sockets = Array.from({ length: CONNECTIONS }, () =>
    connect({ host: '127.0.0.1', port, rejectUnauthorized: false }).setNoDelay().setEncoding('latin1'),
  );
  await Promise.all(sockets.map((socket) => once(socket, 'secureConnect')));
  const started = performance.now();
  let answers = 0;
  const keepBusy = (socket: (typeof sockets)[number]): Promise<void> =>
    new Promise((resolve, reject) => {
      let received = '';
      const send = (): void => {
        const body = nextBody();
        const head = `POST /validate HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length: ${body.length}`;
        socket.write(`${head}\r\n\r\n${body}`);
      };
      socket.on('error', reject).on('end', () => reject(new Error('the server closed a connection')));
      socket.on('data', (chunk) => {
        received += chunk;
        const bodyStart = received.indexOf('\r\n\r\n') + 4;
        if (bodyStart < 4 || received.length < bodyStart + Number(/content-length: (\d+)/i.exec(received)?.[1])) return;
        if (!received.startsWith('HTTP/1.1 200') || !received.includes(expected))
          return reject(new Error(`this answer makes the rate meaningless:\n${received}`));
        received = '';
        answers++;
        if (performance.now() - started < seconds * 1000) send();
        else resolve();
      });
      send();
    });
  try {
    await Promise.all(sockets.map(keepBusy));
    return (answers * 1000) / (performance.now() - started);
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}
