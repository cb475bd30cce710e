import { readFileSync } from 'node:fs';
import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';
import { isObject, type JsonObject, listAt, objectAt, stringAt } from '@keelguard/core/object/json';
import { show } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { type Cluster, newClusters, newUsers, type User } from '@kubernetes/client-node/dist/config_types.js';
import { createAgent } from './connections.js';
import { ClusterError } from './errors.js';
import { ExecPlugin, type PluginOptions } from './exec-plugin.js';
import type { KubeContext } from './kubeconfig.js';
import { hostOf, isLoopback, proxyFromEnvironment } from './proxy.js';

/** After this long the files are read again, and the expiry of a plugin's credential is checked. */
const FRESH_MS = 1000;

type Headers = Record<string, string | string[]>;

/** What a request is sent with. */
export interface Transport {
  agent: Agent;
  /** Their names in lower case. */
  headers: Headers;
  /** The headers by which the kubeconfig acts as another user. */
  impersonation: Headers;
}

/** The credentials of one context, kept current. */
export class Credentials {
  readonly server: URL;
  readonly #proxy: URL | undefined;
  readonly #cluster: Cluster;
  readonly #user: JsonObject;
  readonly #plugin: ExecPlugin | undefined;
  #transport: Promise<Transport> | undefined;
  #loaded: { transport: Transport; at: number } | undefined;
  #connections: { agent: Agent; certificates: string } | undefined;

  /** @throws UserError */
  constructor(
    context: KubeContext,
    private readonly pluginOptions: PluginOptions,
  ) {
    const server = stringAt(context.cluster, 'server');
    this.server = parseAddress('server', server.includes('://') ? server : `https://${server}`, ['https', 'http']);
    const proxy = stringAt(context.cluster, 'proxy-url') || proxyFromEnvironment(this.server, pluginOptions.env);
    this.#proxy = proxy ? parseAddress('proxy', proxy, ['http', 'https', 'socks5', 'socks5h']) : undefined;
    const [cluster] = newClusters([{ name: 'cluster', cluster: context.cluster }]) as [Cluster];
    // client-node only reads the certificates here, so it needs neither the real address nor the proxy.
    this.#cluster = { ...cluster, server: 'https:', proxyUrl: undefined };

    // Credentials do not cross a network in the clear, unless the kubeconfig gives up on security.
    const mayAuthenticate =
      this.server.protocol === 'https:' || cluster.skipTLSVerify || isLoopback(hostOf(this.server));
    this.#user = mayAuthenticate ? withoutProvider(context.user) : {};
    // As in kubectl, any other credential wins over a plugin.
    const hasOther = ['token', 'tokenFile', 'client-certificate', 'client-certificate-data'].some(
      (field) => this.#user[field],
    );
    this.#plugin = isObject(this.#user.exec) && !hasOther ? new ExecPlugin(context, pluginOptions) : undefined;
  }

  /** @throws ClusterError */
  current(): Promise<Transport> {
    if (this.#loaded && performance.now() - this.#loaded.at > FRESH_MS) this.#forget();
    this.#transport ??= this.#load().then(
      (transport) => {
        this.#loaded = { transport, at: performance.now() };
        return transport;
      },
      (error) => {
        this.#forget();
        throw error instanceof ClusterError
          ? error
          : new ClusterError(`the credentials cannot be loaded: ${error.message}`);
      },
    );
    return this.#transport;
  }

  /** Drops credentials that the server refused. Of the requests that learn it together, only the first has an effect. */
  reject(transport: Transport): void {
    if (this.#loaded?.transport !== transport) return;
    this.#plugin?.forget();
    this.#forget();
  }

  close(): void {
    this.#plugin?.stop();
    this.#connections?.agent.destroy();
  }

  #forget(): void {
    this.#transport = undefined;
    this.#loaded = undefined;
  }

  async #load(): Promise<Transport> {
    const entry = { ...this.#user, token: tokenOf(this.#user), exec: undefined, as: undefined };
    const config = new KubeConfig();
    config.loadFromClusterAndUser(this.#cluster, newUsers([{ name: 'user', user: entry }])[0] as User);
    const options: RequestOptions = (await this.#plugin?.credentials()) ?? {};
    await config.applyToHTTPSOptions(options);

    const headers: Headers = {};
    for (const [name, value] of Object.entries(options.headers ?? {}))
      headers[name.toLowerCase()] = String(value).trim();
    if (options.auth) headers.authorization = `Basic ${Buffer.from(options.auth).toString('base64')}`;
    return { headers, impersonation: impersonationOf(this.#user), agent: this.#agentFor(options) };
  }

  /** A connection is bound to the certificates that it was made with. */
  #agentFor(options: RequestOptions): Agent {
    const certificates = [options.ca, options.cert, options.key].join('\n');
    if (this.#connections?.certificates !== certificates) {
      // Requests in flight end on the old connections, which are then not kept.
      if (this.#connections) Object.assign(this.#connections.agent, { keepAlive: false });
      const agent = createAgent(this.server, this.#proxy, options, this.pluginOptions.env);
      this.#connections = { certificates, agent };
    }
    return this.#connections.agent;
  }
}

function parseAddress(what: string, text: string, schemes: string[]): URL {
  const url = URL.parse(text);
  if (url?.hostname && schemes.includes(url.protocol.slice(0, -1))) return url;
  const withoutLogin = text.replace(/^(\w+:\/\/)?.*@/s, '$1');
  throw new UserError(`the ${what} ${show(withoutLogin)} is not an address such as ${schemes[0]}://HOST:PORT`);
}

/** Renewing an OIDC token can void the refresh token in the user's kubeconfig, so that is left to kubectl. */
function withoutProvider({ 'auth-provider': provider, ...user }: JsonObject): JsonObject {
  const name = stringAt(provider, 'name');
  if (!name) return user;
  if (name !== 'oidc') throw new UserError(`the auth-provider ${show(name)} has left kubectl too; use its exec plugin`);
  const token = stringAt(provider, 'config', 'id-token');
  if (!token) throw new UserError('the auth-provider "oidc" has no id-token; log in, and run kubectl once');
  return { token, ...user };
}

function tokenOf(user: JsonObject): string {
  const [token, file] = [stringAt(user, 'token'), stringAt(user, 'tokenFile')];
  try {
    return file ? readFileSync(file, 'utf8') : token;
  } catch (error) {
    if (token) return token;
    throw error;
  }
}

function impersonationOf(user: JsonObject): Headers {
  const texts = (...keys: string[]): string[] => listAt(user, ...keys).map(String);
  const extras = Object.keys(objectAt(user, 'as-user-extra')).map((key) => [
    `impersonate-extra-${encodeURIComponent(key)}`,
    texts('as-user-extra', key),
  ]);
  const headers: Headers = {
    'impersonate-user': stringAt(user, 'as'),
    'impersonate-uid': stringAt(user, 'as-uid'),
    'impersonate-group': texts('as-groups'),
    ...Object.fromEntries(extras),
  };
  return Object.fromEntries(Object.entries(headers).filter(([, value]) => value.length > 0));
}
