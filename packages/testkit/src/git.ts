// Git repositories in a temporary folder, and a server for them on loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { SelfSigned } from './certificates.js';

const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** A file's content, or the target of a link. */
export type GitTree = Record<string, string | Uint8Array | { link: string }>;

export class Repository {
  constructor(
    readonly folder: string,
    format = 'sha1',
  ) {
    mkdirSync(folder, { recursive: true });
    this.git(['init', '--quiet', '--initial-branch=main', `--object-format=${format}`]);
  }

  git(args: string[], input?: string | Uint8Array): string {
    return execFileSync('git', args, { cwd: this.folder, env: ENV, input, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** The commit has these files and no others. Gives its id. */
  commit(files: GitTree): string {
    for (const name of readdirSync(this.folder))
      if (name !== '.git') rmSync(join(this.folder, name), { recursive: true });
    for (const [path, content] of Object.entries(files)) {
      const location = join(this.folder, path);
      mkdirSync(dirname(location), { recursive: true });
      if (typeof content === 'object' && 'link' in content) symlinkSync(content.link, location);
      else writeFileSync(location, content);
    }
    this.git(['add', '--all']);
    this.git(['commit', '--quiet', '--allow-empty', '--message', 'Change']);
    return this.git(['rev-parse', 'HEAD']);
  }
}

export interface GitServerOptions {
  /** For localhost. */
  tls?: SelfSigned;
  /** Gives true if it has dealt with the request itself. */
  intercept?(request: IncomingMessage, response: ServerResponse): boolean | undefined;
}

/** Serves each repository under `root` at `URL/NAME`, through git's own backend. */
export async function startGitServer(
  root: string,
  { tls, intercept }: GitServerOptions = {},
): Promise<{ url: string; stop(): void }> {
  const handle = (request: IncomingMessage, response: ServerResponse): void => {
    if (!intercept?.(request, response)) runBackend(root, request, response).catch(() => response.destroy());
  };
  const server = tls ? createSecureServer({ cert: tls.certificate, key: tls.key }, handle) : createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `${tls ? 'https://localhost' : 'http://127.0.0.1'}:${port}`,
    stop: () => server.close().closeAllConnections(),
  };
}

async function runBackend(root: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [path, query] = (request.url ?? '').split('?');
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...ENV,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol']?.toString(),
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      CONTENT_TYPE: request.headers['content-type'],
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: query,
    },
  });
  request.pipe(backend.stdin).on('error', () => {});
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const lines = output.subarray(0, end).toString().split('\r\n');
  const { Status: status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  response.writeHead(Number.parseInt(status, 10), headers).end(output.subarray(end + 4));
}
