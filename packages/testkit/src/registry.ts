// An OCI registry on loopback: Debian's docker-registry.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as tlsRequest } from 'node:https';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { SelfSigned } from './certificates.js';
import { writeTemporaryTree } from './scratch.js';

export const REGISTRY_LOGIN = { username: 'reader', password: 's3cret-pass' };
/** That password by bcrypt, which is all that the registry reads. */
const PASSWORD_HASH = '$2b$04$keelguardkeelguardkee.cysToZGX6GfwgJ22FlDNGrVJ20F7jNm';
const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
const SUPERVISOR = fileURLToPath(new URL('./supervisor.mjs', import.meta.url));
const POLL_MS = 20;

export interface RegistryOptions {
  /** It lets in only `REGISTRY_LOGIN`. */
  needsLogin?: boolean;
  /** Default: plain HTTP. */
  tls?: SelfSigned;
}

export interface RegistryBlob {
  mediaType: string;
  data: Uint8Array;
}

export interface Registry {
  /** With the port. */
  host: string;
  /** With `oci://`. */
  url: string;
  /** Gives the digest of the manifest. */
  push(repository: string, tag: string, content: { config: RegistryBlob; layers: RegistryBlob[] }): Promise<string>;
  /** Ends the process and removes its data. It also ends when this process does. */
  stop(): Promise<void>;
}

/** @param program is what `findRegistry` gives */
export async function startRegistry(program: string, options: RegistryOptions = {}): Promise<Registry> {
  const { needsLogin, tls } = options;
  const config = {
    version: '0.1',
    log: { accesslog: { disabled: true } },
    storage: { inmemory: {} },
    http: { addr: '127.0.0.1:0', tls: tls && { certificate: 'tls.crt', key: 'tls.key' } },
    auth: needsLogin ? { htpasswd: { realm: 'test', path: 'htpasswd' } } : undefined,
  };
  const folder = writeTemporaryTree({
    'config.yaml': JSON.stringify(config),
    htpasswd: `${REGISTRY_LOGIN.username}:${PASSWORD_HASH}\n`,
    ...(tls && { 'tls.crt': tls.certificate, 'tls.key': tls.key }),
  });
  const supervisor = spawn(process.execPath, [SUPERVISOR, folder], {
    stdio: ['pipe', 'ignore', 'pipe'],
    detached: true,
    // The registry takes settings from its environment, and newer ones send traces unless told not to.
    env: { OTEL_TRACES_EXPORTER: 'none' },
  });
  supervisor.stdin.write(`${JSON.stringify([program, 'serve', 'config.yaml'])}\n`);
  const [complaint, ended] = [text(supervisor.stderr), once(supervisor, 'close')];
  const log = join(folder, `${basename(program)}.log`);
  let host: string | undefined;
  while (!host) {
    if (supervisor.exitCode !== null) throw new Error(`the registry did not start: ${await complaint}`);
    await sleep(POLL_MS);
    host = existsSync(log) ? /listening on (127\.0\.0\.1:\d+)/.exec(readFileSync(log, 'utf8'))?.[1] : undefined;
  }
  const origin = `${tls ? 'https' : 'http'}://${host}`;

  const send = async (method: string, url: string, blob?: RegistryBlob): Promise<IncomingMessage> => {
    const auth = `${REGISTRY_LOGIN.username}:${REGISTRY_LOGIN.password}`;
    const settings = { method, auth, ca: tls?.certificate, headers: blob && { 'content-type': blob.mediaType } };
    const sent = (tls ? tlsRequest : plainRequest)(new URL(url, origin), settings).end(blob?.data);
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const body = await text(response);
    if ((response.statusCode ?? 0) >= 300) throw new Error(`the registry refused ${method} ${url}: ${body}`);
    return response;
  };
  return {
    host,
    url: `oci://${host}`,
    async push(repository, tag, { config, layers }) {
      const upload = async ({ mediaType, data }: RegistryBlob): Promise<object> => {
        const { headers } = await send('POST', `/v2/${repository}/blobs/uploads/`);
        const digest = digestOf(data);
        await send('PUT', `${headers.location}&digest=${digest}`, { mediaType: 'application/octet-stream', data });
        return { mediaType, digest, size: data.length };
      };
      const parts = { config: await upload(config), layers: await Promise.all(layers.map(upload)) };
      const data = Buffer.from(JSON.stringify({ schemaVersion: 2, mediaType: MANIFEST_TYPE, ...parts }));
      await send('PUT', `/v2/${repository}/manifests/${tag}`, { mediaType: MANIFEST_TYPE, data });
      return digestOf(data);
    },
    async stop() {
      supervisor.stdin.destroy();
      await ended;
    },
  };
}

function digestOf(data: Uint8Array): string {
  return `sha256:${createHash('sha256').update(data).digest('hex')}`;
}
