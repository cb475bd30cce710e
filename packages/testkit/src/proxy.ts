import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { Agent, request } from 'node:https';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { ControlPlane } from './control-plane.js';

export interface ProxiedRequest {
  /** From 1, in the order of arrival. */
  number: number;
  method: string;
  path: string;
  /** What the interceptor leaves in the query and the headers is forwarded. */
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
  /** The server's whole answer has been passed on. */
  isAnswered: boolean;
}

/** `cut` drops the connection before the server sees the request, and `cut-answer` after it has carried it out. */
export type Interference = 'cut' | 'cut-answer' | { status: number; body?: unknown; headers?: Record<string, string> };
export type Interceptor = (request: ProxiedRequest) => Interference | undefined | Promise<Interference | undefined>;

export interface FaultProxy {
  url: string;
  requests: ProxiedRequest[];
  /** How many connections it has accepted. */
  readonly connections: number;
  dropConnections(): void;
  stop(): Promise<void>;
}

/** Stands on loopback in front of the API server, to watch, delay, fail or cut its requests. */
export async function startProxy(plane: ControlPlane, intercept: Interceptor = () => undefined): Promise<FaultProxy> {
  const agent = new Agent({ keepAlive: true, ca: readFileSync(plane.authorityFile) });
  const requests: ProxiedRequest[] = [];
  let connections = 0;

  async function relay(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '/' } = incoming;
    const { host: _, ...headers } = incoming.headers;
    const target = new URL(plane.api.url + url);
    const { pathname: path, searchParams: query } = target;
    const body = await buffer(incoming);
    const seen = {
      number: requests.length + 1,
      method,
      path,
      query,
      headers,
      body: body.toString(),
      isAnswered: false,
    };
    requests.push(seen);
    const interference = await intercept(seen);
    if (typeof interference === 'object') {
      response.writeHead(interference.status, interference.headers).end(JSON.stringify(interference.body ?? null));
      return;
    }
    if (interference !== 'cut') {
      const [answer] = (await once(request(target, { method, headers, agent }).end(body), 'response')) as [
        IncomingMessage,
      ];
      if (interference) await buffer(answer);
      else {
        // A watch has its headers long before its first event.
        response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
        await pipeline(answer, response);
        seen.isAnswered = true;
      }
    }
    if (interference) response.destroy();
  }

  const server = createServer((incoming, response) => void relay(incoming, response).catch(() => response.destroy()));
  server.on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    get connections() {
      return connections;
    },
    dropConnections: () => server.closeAllConnections(),
    async stop() {
      server.close().closeAllConnections();
      agent.destroy();
      await once(server, 'close');
    },
  };
}
