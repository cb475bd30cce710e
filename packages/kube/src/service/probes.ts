// What the kubelet and Prometheus ask, over plain HTTP.
import { createServer, type Server } from 'node:http';
import type { Registry } from 'prom-client';

const REQUEST_LIMIT_MS = 10_000;

/** `whyNotReady` gives undefined once the server may get requests. */
export function createProbeServer(metrics: Registry, whyNotReady: () => string | undefined): Server {
  async function answer(path: string): Promise<{ status: number; text: string; type?: string }> {
    if (path === '/healthz') return { status: 200, text: 'ok\n' };
    if (path === '/metrics') return { status: 200, text: await metrics.metrics(), type: metrics.contentType };
    if (path !== '/readyz') return { status: 404, text: 'this port serves /healthz, /readyz and /metrics\n' };
    const reason = whyNotReady();
    return { status: reason ? 503 : 200, text: `${reason ?? 'ok'}\n` };
  }

  return createServer({ requestTimeout: REQUEST_LIMIT_MS }, ({ url = '' }, response) => {
    answer(url.replace(/\?.*/s, '')).then(
      ({ status, text, type = 'text/plain; charset=utf-8' }) =>
        response.writeHead(status, { 'content-type': type }).end(text),
      () => response.writeHead(500).end(),
    );
  });
}
