// The connections to one server, direct or through a proxy. client-node's are not kept open, and outlive a request that is given up.
import { once } from 'node:events';
import { type IncomingMessage, Agent as PlainAgent, request } from 'node:http';
import { type RequestOptions, Agent as SecureAgent } from 'node:https';
import { connect as connectPlainly, type Socket } from 'node:net';
import { connect as connectSecurely, createSecureContext, type SecureContext } from 'node:tls';
import type { Environment } from '@keelguard/core/host/process-context';
import { defaultAuthorities, pemCertificatesIn } from './authorities.js';
import { ClusterError } from './errors.js';
import { hostOf, portOf } from './proxy.js';

const TUNNEL_LIMIT_MS = 30_000;

/** @throws ClusterError if the certificates are malformed */
export function createAgent(
  server: URL,
  proxy: URL | undefined,
  options: RequestOptions,
  env: Environment,
): PlainAgent {
  const { ca, servername, rejectUnauthorized } = options;
  const isSecure = server.protocol === 'https:';
  const own = authorityIn(ca);
  const needsDefaults = isSecure && own.length === 0 && rejectUnauthorized !== false;
  const tls = {
    // One for all connections, since making it costs more than a handshake.
    secureContext: secureContextFor(needsDefaults ? defaultAuthorities(env) : own, options),
    ...(servername && { servername }),
    ...(rejectUnauthorized === false && { rejectUnauthorized }),
  };
  const agent = isSecure ? new SecureAgent({ ...tls, keepAlive: true }) : new PlainAgent({ keepAlive: true });
  if (!proxy) return agent;

  const forProxy = proxy.protocol === 'https:' ? secureContextFor([...defaultAuthorities(env), ...own]) : undefined;
  const createConnection = (connection: object, done: (error: Error | null, socket?: Socket) => void): void => {
    openTunnel(proxy, server, forProxy)
      .then((socket) => (isSecure ? connectSecurely({ ...connection, path: undefined, socket }) : socket))
      .then(
        (socket) => done(null, socket),
        ({ message, code }) => done(Object.assign(new Error(`the proxy ${proxy.host} failed: ${message}`), { code })),
      );
  };
  return Object.assign(agent, { createConnection });
}

/** Node passes over an authority that it cannot read, and would then blame the server's certificate. */
function authorityIn(ca: RequestOptions['ca']): string[] {
  if (!ca) return [];
  const certificates = pemCertificatesIn(String(ca));
  if (certificates.length > 0) return certificates;
  throw new ClusterError("the kubeconfig's certificate authority holds no certificate in PEM");
}

function secureContextFor(ca: string[], { cert, key }: RequestOptions = {}): SecureContext {
  try {
    // As in Go, a chain may end at any certificate that is trusted, and not only at a root.
    return createSecureContext({ ca, cert, key, allowPartialTrustChain: true });
  } catch (error) {
    throw new ClusterError(`the client certificate or its key cannot be used: ${(error as Error).message}`);
  }
}

/**
 * The ready-made agents differ from kubectl: https-proxy-agent passes a proxy's refusal off as the server's answer, and
 * socks-proxy-agent checks the certificate of a server with an IP address against `localhost`.
 */
async function openTunnel(proxy: URL, server: URL, secureContext: SecureContext | undefined): Promise<Socket> {
  const socks = proxy.protocol.startsWith('socks') ? (await import('socks')).default : undefined;
  const address = { host: hostOf(proxy), port: portOf(proxy) };
  const socket = secureContext ? connectSecurely({ ...address, secureContext }) : connectPlainly(address);
  // Until the tunnel is open it belongs to no request, and must not keep the program alive.
  socket.unref().setTimeout(TUNNEL_LIMIT_MS, () => socket.destroy(new Error('it does not answer')));
  try {
    await once(socket, 'connect');
    const [userId, password] = [proxy.username, proxy.password].map(decodeURIComponent);
    if (socks) {
      await socks.SocksClient.createConnection({
        command: 'connect',
        proxy: { ...address, type: 5, userId, password },
        destination: { host: hostOf(server), port: portOf(server) },
        existing_socket: socket,
      });
    } else await askToConnect(socket, `${server.hostname}:${portOf(server)}`, userId && `${userId}:${password}`);
    return socket.ref().setTimeout(0);
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

async function askToConnect(socket: Socket, host: string, login: string | undefined): Promise<void> {
  const headers = { host, ...(login && { 'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}` }) };
  const asking = request({ method: 'CONNECT', path: host, headers, createConnection: () => socket }).end();
  const [{ statusCode }] = (await once(asking, 'connect')) as [IncomingMessage];
  if (statusCode !== 200) throw new Error(`it answered with status ${statusCode}`);
}
