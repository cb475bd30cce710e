// One process of the built keelguard-webhook.
import { once } from 'node:events';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { connect, createSecureContext } from 'node:tls';
import type { ApiResponse } from '../api.js';
import { ServerProcess } from '../servers/process.js';

/** Making one for each connection would take longer than the server does to answer. */
const secureContext = createSecureContext();

export class Replica extends ServerProcess {
  /** On free loopback ports, unless the arguments name others. */
  constructor(args: string[], cwd: string, env: NodeJS.ProcessEnv = { TMPDIR: cwd }) {
    super('keelguard-webhook', ['--port', '0', ...args], { cwd, env });
  }

  get port(): number {
    return this.log.find(({ msg }) => msg === 'listening')?.port ?? 0;
  }

  /** As the API server would, but with no check of the certificate. */
  async post(path: string, body: unknown): Promise<Omit<ApiResponse, 'warnings'>> {
    const headers = { 'content-type': 'application/json' };
    const options = {
      host: '127.0.0.1',
      port: this.port,
      path,
      method: 'POST',
      headers,
      secureContext,
      rejectUnauthorized: false,
    };
    const outgoing = request({ ...options, agent: false }).end(typeof body === 'string' ? body : JSON.stringify(body));
    const [response] = await once(outgoing, 'response');
    return { status: response.statusCode, body: await text(response) };
  }

  /** In PEM, as a new connection gets it. */
  async certificate(): Promise<string | undefined> {
    const socket = connect({ host: '127.0.0.1', port: this.port, rejectUnauthorized: false });
    await once(socket, 'secureConnect');
    const certificate = socket.getPeerX509Certificate()?.toString().trim();
    socket.destroy();
    return certificate;
  }
}
