import { readFileSync } from 'node:fs';
import type { Agent } from 'node:http';
import type { RequestOptions } from 'node:https';
import { isObject, listAt, show, stringAt, UserError } from '@keelguard/core/for-kube';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { type Cluster, newClusters, newUsers, type User } from '@kubernetes/client-node/dist/config_types.js';
import type { ExecAuth } from '@kubernetes/client-node/dist/exec_auth.js';
import { ClusterError } from './errors.js';
import { createExecAuth, describePluginFailure, type PluginSetting } from './exec-plugin.js';
import type { Target } from './kubeconfig.js';
import { hostOf, isLoopback, proxyFromEnvironment } from './proxy.js';

/** How long files are not read again, and a plugin's expiry not looked at. */
const FRESH_MS = 1000;

export interface Session {
  agent: Agent;
  /** In lower case. */
  headers: Record<string, string | string[]>;
}

/** client-node's credentials, kept current, on connections that stay open. */
export class Credentials {
  readonly server: URL;
  readonly #target: Target;
  readonly #cluster: Cluster;
  readonly #user: User;
  #plugin: ExecAuth | undefined;
  #session: Promise<Session> | undefined;
  #loaded: { session: Session; at: number } | undefined;
  #connections: { agent: Agent; certificates: string } | undefined;

  /** @throws UserError */
  constructor(
    target: Target,
    private readonly setting: PluginSetting,
  ) {
    this.server = parseServer(stringAt(target.cluster, 'server'));
    const [cluster] = newClusters([{ name: 'cluster', cluster: { ...target.cluster, server: this.server.href } }]) as [
      Cluster,
    ];
    const isPlain = this.server.protocol === 'http:';
    this.#cluster = {
      ...cluster,
      proxyUrl: cluster.proxyUrl || proxyFromEnvironment(this.server, setting.env),
      skipTLSVerify: cluster.skipTLSVerify || isPlain,
    };
    // Credentials do not cross a network in the clear, unless the kubeconfig gives up on security.
    const mayAuthenticate = !isPlain || cluster.skipTLSVerify || isLoopback(hostOf(this.server));
    this.#target = mayAuthenticate ? target : { ...target, user: {} };
    [this.#user] = newUsers([{ name: 'user', user: { ...this.#target.user, exec: undefined } }]) as [User];
  }

  /** @throws ClusterError */
  current(): Promise<Session> {
    if (this.#loaded && performance.now() - this.#loaded.at > FRESH_MS) this.#forget();
    this.#session ??= this.#load().then(
      (session) => {
        this.#loaded = { session, at: performance.now() };
        return session;
      },
      (error) => {
        this.#forget();
        throw error instanceof ClusterError
          ? error
          : new ClusterError(`the credentials cannot be loaded: ${error.message}`);
      },
    );
    return this.#session;
  }

  /** After the server refused them. Of the requests that learn it together, only the first has an effect. */
  reject(session: Session): void {
    if (this.#loaded?.session !== session) return;
    this.#plugin = undefined;
    this.#forget();
  }

  close(): void {
    this.#connections?.agent.destroy();
  }

  #forget(): void {
    this.#session = undefined;
    this.#loaded = undefined;
  }

  async #load(): Promise<Session> {
    const { user } = this.#target;
    const tokenFile = stringAt(user, 'tokenFile');
    const config = new KubeConfig();
    config.loadFromClusterAndUser(this.#cluster, this.#user);
    const options: RequestOptions = await this.#askPlugin();
    await config.applyToHTTPSOptions(options);

    const headers: Session['headers'] = {};
    for (const [name, value] of Object.entries(options.headers ?? {}))
      headers[name.toLowerCase()] = String(value).trim();
    if (options.auth) headers.authorization = `Basic ${Buffer.from(options.auth).toString('base64')}`;
    if (tokenFile) headers.authorization = `Bearer ${readFileSync(tokenFile, 'utf8').trim()}`;
    if (headers['impersonate-user']) headers['impersonate-group'] = listAt(user, 'as-groups').map(String);
    return { headers, agent: this.#agentFor(options) };
  }

  async #askPlugin(): Promise<RequestOptions> {
    const { exec, tokenFile } = this.#target.user;
    const { name, token, certData, certFile } = this.#user;
    const options: RequestOptions = {};
    // As in kubectl, any other credential wins.
    if (!isObject(exec) || token || tokenFile || certData || certFile) return options;
    this.#plugin ??= createExecAuth(this.#target, this.setting);
    try {
      await this.#plugin.applyAuthentication({ name, exec }, options);
    } catch (error) {
      this.#plugin = undefined;
      throw new ClusterError(describePluginFailure(this.#target, error));
    }
    return options;
  }

  /** A connection is bound to the certificates that it was made with. */
  #agentFor({ agent, ca, cert, key }: RequestOptions): Agent {
    const certificates = [ca, cert, key].join('\n');
    if (this.#connections?.certificates !== certificates) {
      // Requests in flight end on the old connections, which are then not kept.
      if (this.#connections) Object.assign(this.#connections.agent, { keepAlive: false });
      this.#connections = { certificates, agent: Object.assign(agent as Agent, { keepAlive: true }) };
    }
    return this.#connections.agent;
  }
}

function parseServer(text: string): URL {
  const url = URL.parse(text.includes('://') ? text : `https://${text}`);
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new UserError(`the server ${show(text)} of the kubeconfig is not an address such as https://HOST:PORT`);
}
