import { once } from 'node:events';
import { basename } from 'node:path';
import { Worker } from 'node:worker_threads';

const SERVER = `
  const { parentPort, workerData: file } = require('node:worker_threads');
  const server = require('node:http').createServer((_, response) => response.end(require('node:fs').readFileSync(file)));
  server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));`;

/** Gives its address on loopback. A thread serves it, so that the caller can wait for a program synchronously. */
export async function serveFile(file: string): Promise<string> {
  const thread = new Worker(SERVER, { eval: true, workerData: file, execArgv: [] });
  const [port] = await once(thread, 'message');
  thread.unref();
  return `http://127.0.0.1:${port}/${basename(file)}`;
}
