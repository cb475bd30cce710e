// A server of files on loopback, such as a Helm repository or a catalogue of schemas.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

export interface FileServer {
  url: string;
  /** The paths that it was asked for. */
  requests: string[];
  stop(): void;
}

/** @param intercept gives true if it has dealt with the request itself */
export async function startFileServer(
  root: string,
  intercept?: (request: IncomingMessage, response: ServerResponse) => boolean | undefined,
): Promise<FileServer> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost');
    requests.push(pathname);
    if (intercept?.(request, response)) return;
    readFile(join(root, decodeURI(pathname))).then(
      (content) => response.end(content),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, requests, stop: () => server.close().closeAllConnections() };
}

/** With these settings, git, Helm and Keelguard fail at once for any host but this one. */
export const LOOPBACK_ONLY = {
  http_proxy: 'http://127.0.0.1:1',
  https_proxy: 'http://127.0.0.1:1',
  no_proxy: '127.0.0.1,localhost',
  GIT_SSH_COMMAND: 'false',
  GIT_PROXY_COMMAND: 'false',
  GIT_CONFIG_NOSYSTEM: '1',
};
