// One HTTP request, through the user's proxy and within the limits.
import { STATUS_CODES } from 'node:http';
import { unescape as unescapeUrl } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { EnvHttpProxyAgent, request as send } from 'undici';
import { MIB } from '../../../object/sizes.js';
import type { Environment } from '../../process-context.js';
import { DownloadFailure, type DownloadLimits, type Transfer } from './transport.js';
import { type TlsSettings, trustOf } from './trust.js';

const REDIRECTS = [301, 302, 303, 307, 308];
const MAX_REDIRECTS = 10;
const PASSING_FAULTS = [429, 500, 502, 503, 504];
const RETRY_SECONDS = 0.5;

export interface HttpRequest {
  /** A POST follows no redirect. */
  method?: 'GET' | 'POST';
  /** A redirect to another origin gets no `authorization`. */
  headers?: Record<string, string>;
  body?: string;
  /** Another origin is trusted by `ca` too, but gets none of the rest. */
  tls?: TlsSettings;
  /** For an archive, which some servers label as gzipped for the transfer alone. */
  isRaw?: boolean;
}

export interface HttpAnswer {
  /** After all redirects. */
  url: URL;
  status: number;
  /** Such as "404 Not Found". */
  statusLine: string;
  /** @param name is in lower case */
  header(name: string): string | undefined;
  body: Buffer;
}

/** @throws DownloadFailure unless it is an HTTP or HTTPS one */
export function httpUrlOf(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new DownloadFailure('it is no http:// or https:// URL');
}

/**
 * A server that is busy or at fault is asked once more.
 * @throws DownloadFailure if no whole answer comes
 */
export async function request(address: string, transfer: Transfer, options: HttpRequest = {}): Promise<HttpAnswer> {
  const { limits, signal } = transfer;
  try {
    const answer = await follow(httpUrlOf(address), transfer, options);
    const seconds = Number(answer.header('retry-after'));
    if (!PASSING_FAULTS.includes(answer.status) || seconds > limits.idleSeconds) return answer;
    await sleep((seconds >= 0 ? seconds : RETRY_SECONDS) * 1000, undefined, { signal });
    return await follow(httpUrlOf(address), transfer, options);
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof DownloadFailure ? error : new DownloadFailure(causeOf(error, limits));
  }
}

export function isLoopback(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/i.test(hostname);
}

/** Whether the credentials for `known` may go to the URL. A server may move its callers from HTTP to HTTPS. */
export function isSameServer(url: URL, known: URL): boolean {
  return url.host === known.host && [known.protocol, 'https:'].includes(url.protocol);
}

export function tooLarge({ bytes }: DownloadLimits): DownloadFailure {
  return new DownloadFailure(`it is larger than the limit of ${bytes / MIB} MiB`);
}

export function basicLogin(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** The `authorization` for the user and the password that a URL has. */
export function loginIn({ username, password }: URL): string | undefined {
  return username || password ? basicLogin(unescapeUrl(username), unescapeUrl(password)) : undefined;
}

/** The redirects of undici would show a client certificate to every host. */
async function follow(first: URL, transfer: Transfer, options: HttpRequest): Promise<HttpAnswer> {
  const { authorization = loginIn(first), ...headers } = options.headers ?? {};
  let url = first;
  for (let count = 0; count <= MAX_REDIRECTS; count++) {
    const isOwn = isSameServer(url, first);
    const answer = await exchange(url, transfer, {
      ...options,
      headers: isOwn && authorization ? { ...headers, authorization } : headers,
      tls: isOwn ? options.tls : { ca: options.tls?.ca },
    });
    const location = answer.header('location');
    if (!REDIRECTS.includes(answer.status) || !location || options.method === 'POST') return answer;
    if (!URL.canParse(location, url.href) || !/^https?:$/.test(new URL(location, url).protocol))
      throw new DownloadFailure('the server redirects to what is no HTTP URL');
    url = new URL(location, url);
  }
  throw new DownloadFailure(`the server redirects more than ${MAX_REDIRECTS} times`);
}

async function exchange(url: URL, transfer: Transfer, options: HttpRequest): Promise<HttpAnswer> {
  const { env, limits, signal } = transfer;
  const { method, body, tls, isRaw } = options;
  const idle = limits.idleSeconds * 1000;
  const connect = { timeout: idle, ...(url.protocol === 'https:' && trustOf(transfer, tls)) };
  const proxy = proxyFor(url, env);
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: proxy,
    httpsProxy: proxy,
    // As in Helm, this machine is never reached through a proxy.
    noProxy: isLoopback(url.hostname) ? '*' : env.no_proxy || env.NO_PROXY || '',
    connect,
    proxyTls: { timeout: idle, ...(proxy.startsWith('https:') && trustOf(transfer)) },
    // Many proxies open a tunnel only to the port of HTTPS.
    proxyTunnel: false,
  });
  // A request heeds its signal only once it is connected.
  const abandon = (): unknown => dispatcher.destroy();
  signal.addEventListener('abort', abandon);
  try {
    const response = await send(url.origin + url.pathname + url.search, {
      method,
      body,
      headers: { 'user-agent': 'keelguard', ...(!isRaw && { 'accept-encoding': 'gzip' }), ...options.headers },
      dispatcher,
      signal,
      headersTimeout: idle,
      bodyTimeout: idle,
    });
    const chunks: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of response.body) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > limits.bytes) throw tooLarge(limits);
    }
    const header = (name: string): string | undefined => response.headers[name]?.toString();
    const isGzipped = !isRaw && length > 0 && header('content-encoding') === 'gzip';
    const bytes = Buffer.concat(chunks);
    return {
      url,
      status: response.statusCode,
      statusLine: `${response.statusCode} ${STATUS_CODES[response.statusCode] ?? ''}`.trim(),
      header,
      body: isGzipped ? gunzipSync(bytes, { maxOutputLength: limits.bytes }) : bytes,
    };
  } finally {
    signal.removeEventListener('abort', abandon);
    await dispatcher.destroy();
  }
}

/** Helm and git take a proxy with no scheme too. */
function proxyFor({ protocol }: URL, env: Environment): string {
  const name = protocol === 'https:' ? 'https_proxy' : 'http_proxy';
  const address = env[name] || env[name.toUpperCase()] || '';
  return address && !address.includes('://') ? `http://${address}` : address;
}

function causeOf(error: unknown, limits: DownloadLimits): string {
  if (!(error instanceof Error)) return String(error);
  const code = 'code' in error ? `${error.code}` : '';
  if (code.endsWith('_TIMEOUT')) return `the server sent nothing for ${limits.idleSeconds} s`;
  if (code === 'ERR_BUFFER_TOO_LARGE') return tooLarge(limits).message;
  // OpenSSL's whole message has the id of a thread.
  if ('reason' in error && code.startsWith('ERR_SSL_')) return `TLS failed: ${error.reason}`;
  const inner = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner instanceof Error && (inner.message || inner instanceof AggregateError)
    ? causeOf(inner, limits)
    : error.message;
}
