// One HTTP request, through the user's proxy and within the limits.
import { STATUS_CODES } from 'node:http';
import { unescape as unescapeUrl } from 'node:querystring';
import { EnvHttpProxyAgent, fetch, type Headers } from 'undici';
import { MIB } from '../../../object/sizes.js';
import { DownloadFailure, type DownloadLimits, type Transfer } from './transport.js';

export interface HttpRequest {
  method?: 'GET' | 'POST';
  /** A redirect to another origin gets no `authorization`. */
  headers?: Record<string, string>;
  body?: string;
}

export interface HttpAnswer {
  status: number;
  /** Such as "404 Not Found". */
  statusLine: string;
  headers: Headers;
  body: Buffer;
}

/** @throws DownloadFailure unless it is an HTTP or HTTPS one */
export function httpUrlOf(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new DownloadFailure('it is no http:// or https:// URL');
}

/** @throws DownloadFailure if no whole answer comes */
export async function request(address: string, transfer: Transfer, options: HttpRequest = {}): Promise<HttpAnswer> {
  const { env, limits, signal } = transfer;
  const url = httpUrlOf(address);
  const login = url.username || url.password ? { authorization: basicLogin(url) } : undefined;
  [url.username, url.password] = ['', ''];
  const idle = limits.idleSeconds * 1000;
  let dispatcher: EnvHttpProxyAgent | undefined;
  try {
    dispatcher = new EnvHttpProxyAgent({
      httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
      httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
      // As in Helm, this machine is never reached through a proxy.
      noProxy: isLoopback(url.hostname) ? '*' : (env.no_proxy ?? env.NO_PROXY ?? ''),
      connect: { timeout: idle },
      headersTimeout: idle,
      bodyTimeout: idle,
    });
    const headers = { 'user-agent': 'keelguard', ...login, ...options.headers };
    const response = await fetch(url, { ...options, headers, dispatcher, signal });
    const chunks: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > limits.bytes) throw tooLarge(limits);
    }
    const statusLine = `${response.status} ${STATUS_CODES[response.status] ?? ''}`.trim();
    return { status: response.status, statusLine, headers: response.headers, body: Buffer.concat(chunks) };
  } catch (error) {
    throw error instanceof DownloadFailure ? error : new DownloadFailure(causeOf(error, limits));
  } finally {
    await dispatcher?.destroy();
  }
}

export function isLoopback(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/i.test(hostname);
}

export function tooLarge({ bytes }: DownloadLimits): DownloadFailure {
  return new DownloadFailure(`it is larger than the limit of ${bytes / MIB} MiB`);
}

function basicLogin({ username, password }: URL): string {
  return `Basic ${Buffer.from(`${unescapeUrl(username)}:${unescapeUrl(password)}`).toString('base64')}`;
}

/** A failure of `fetch` says only that it failed, and has the reason as its cause. */
function causeOf(error: unknown, limits: DownloadLimits): string {
  if (!(error instanceof Error)) return String(error);
  if ('code' in error && /_TIMEOUT$/.test(`${error.code}`))
    return `the server sent nothing for ${limits.idleSeconds} s`;
  const inner = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner instanceof Error && (inner.message || inner instanceof AggregateError)
    ? causeOf(inner, limits)
    : error.message;
}
