// One request and its answer, with no retry.
import { once } from 'node:events';
import { type IncomingHttpHeaders, type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { finished } from 'node:stream/promises';
import { gunzipSync } from 'node:zlib';
import { isObject, type JsonObject, parseEmbeddedJson } from '@keelguard/core/object/json';
import { stringifyJson } from '@keelguard/core/object/stringify';
import manifest from '../../../../package.json' with { type: 'json' };
import type { ApiRequest } from './client.js';
import type { Transport } from './credentials.js';
import { ClusterError, NoAnswerError } from './errors.js';
import { hostOf } from './proxy.js';

export const TOOL = `keelguard/${manifest.version}`;

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** @throws ClusterError */
export function exchange(
  server: URL,
  transport: Transport,
  request: ApiRequest,
  timeLimitMs: number,
): Promise<HttpResponse> {
  const { method, signal } = request;
  const body = request.body === undefined ? undefined : Buffer.from(stringifyJson(request.body));
  const noAnswer = (why: string, code?: string): Error =>
    new NoAnswerError(`no answer from ${server.origin}: ${why}`, code);

  let cleanUp = (): void => {};
  return new Promise<HttpResponse>((resolve, reject) => {
    const fail = (error: NodeJS.ErrnoException): void => reject(noAnswer(error.message || `${error.code}`, error.code));
    try {
      const outgoing = (server.protocol === 'https:' ? secureRequest : plainRequest)({
        method,
        host: hostOf(server),
        port: server.port,
        path: `${server.pathname.replace(/\/$/, '')}${request.path}${formatQuery(request)}`,
        agent: transport.agent,
        headers: {
          accept: 'application/json',
          'accept-encoding': 'gzip',
          'user-agent': TOOL,
          ...(body && { 'content-type': 'application/json', 'content-length': body.length }),
          ...transport.headers,
          ...(request.headers?.['impersonate-user'] ? {} : transport.impersonation),
          ...request.headers,
        },
      });
      const stop = (reason: unknown): void => {
        reject(reason);
        outgoing.destroy();
      };
      const abort = (): void => stop(signal?.reason);
      const timer = setTimeout(() => stop(noAnswer(`none came within ${timeLimitMs / 1000} s`)), timeLimitMs);
      signal?.addEventListener('abort', abort);
      cleanUp = () => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      };
      outgoing.on('response', (incoming) => {
        const onEvent = incoming.statusCode === 200 ? request.onEvent : undefined;
        (onEvent ? readEvents(incoming, onEvent, stop) : readBody(incoming)).then(resolve, fail);
      });
      const send = (): void => {
        try {
          request.beforeSending?.();
          outgoing.end(body);
        } catch (error) {
          stop(error);
        }
      };
      const isReady = (): boolean => outgoing.reusedSocket || server.protocol === 'http:';
      outgoing.on('error', fail).on('socket', (socket) => (isReady() ? send() : socket.once('secureConnect', send)));
    } catch (error) {
      // Node throws at once for a token that no header can hold.
      fail(error as Error);
    }
  }).finally(() => cleanUp());
}

function formatQuery({ query = {} }: ApiRequest): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

async function readBody(incoming: IncomingMessage): Promise<HttpResponse> {
  const { statusCode: status = 0, headers } = incoming;
  const chunks: Buffer[] = [];
  incoming.on('data', (chunk) => chunks.push(chunk));
  await once(incoming, 'end');
  const bytes = Buffer.concat(chunks);
  return { status, headers, text: (headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes).toString() };
}

/** A watch sends one JSON object a line. */
async function readEvents(
  incoming: IncomingMessage,
  onEvent: (event: JsonObject) => void,
  stop: (reason: unknown) => void,
): Promise<HttpResponse> {
  let partial = '';
  const take = (chunk: string): void => {
    const [first, ...rest] = chunk.split('\n');
    const lines = [partial + first, ...rest];
    partial = lines.pop() ?? '';
    try {
      for (const line of lines.filter((text) => text.trim())) {
        const event = parseEmbeddedJson(line);
        if (!isObject(event)) throw new ClusterError('a line of the watch is not JSON');
        onEvent(event);
      }
    } catch (error) {
      incoming.off('data', take);
      partial = '';
      stop(error);
    }
  };
  await finished(incoming.setEncoding('utf8').on('data', take));
  take('\n');
  return { status: 200, headers: incoming.headers, text: '{}' };
}
