// Requests to one repository of an OCI registry, by the scheme that it speaks and with the login that it asks for.
import { parseEmbeddedJson, stringAt } from '../../../object/json.js';
import { type HttpAnswer, type HttpRequest, httpUrlOf, isLoopback, loginIn, request } from './http.js';
import { type Login, type LoginSearch, loginFor, registryHostOf, repositoryNameAt } from './registry-logins.js';
import { DownloadFailure, type Transfer } from './transport.js';

const NAME = /^[a-z\d]+(?:(?:\.|__?|-+)[a-z\d]+)*(?:\/[a-z\d]+(?:(?:\.|__?|-+)[a-z\d]+)*)*$/;
const ADDRESS = /^(oci|https?):\/\/([^/\\?#]+)\/+(.*)$/is;

/** For a mirror with an HTTP URL, which may be a Helm repository as well. */
export async function isRegistry(url: string, transfer: Transfer): Promise<boolean> {
  const { header } = await request(new URL('/v2/', httpUrlOf(url)).href, transfer);
  return header('docker-distribution-api-version') !== undefined;
}

export class RegistrySession {
  readonly #address: URL;
  readonly #name: string;
  /** To be tried in turn, until one has answered. */
  #schemes: string[];
  #authorization: string | undefined;
  /** Why else the registry may refuse. */
  #advice = 'needs "helm registry login" or "docker login"';

  /** @throws DownloadFailure */
  constructor(
    url: string,
    isInsecure: boolean | undefined,
    private readonly transfer: Transfer,
  ) {
    const [, scheme = '', authority = '', path = ''] = ADDRESS.exec(url) ?? [];
    const isOci = scheme.toLowerCase() === 'oci';
    // Only a mirror may spell out how its registry is reached.
    if (!['oci', 'https'].every((one) => URL.canParse(`${one}://${authority}`)) || !(isOci || transfer.isMirrored))
      throw new DownloadFailure('it is no oci:// URL of a repository');
    this.#address = new URL(`oci://${authority}`);
    this.#address.host = registryHostOf(this.#address.host);
    const name = path.replace(/\/+$/, '');
    if (!NAME.test(name)) throw new DownloadFailure('no repository of a registry can have such a name');
    this.#name = repositoryNameAt(this.#address.host, name);
    // What a manifest says of its own registry does not hold for the mirror.
    const mayBePlain = isLoopback(this.#address.hostname) || (isInsecure && !transfer.isMirrored);
    this.#schemes = isOci ? ['https', ...(mayBePlain ? ['http'] : [])] : [scheme.toLowerCase()];
  }

  /**
   * @param path is from the repository's, such as `tags/list`, or from the registry's root
   * @throws DownloadFailure unless the answer is 200 or 404
   */
  async get(path: string, options: HttpRequest = {}): Promise<HttpAnswer> {
    const whole = path.startsWith('/') ? path : `/v2/${this.#name}/${path}`;
    let answer = await this.#send(whole, options);
    // A host that the registry redirects to has no claim to the login.
    if (answer.status === 401 && answer.url.host === new URL(this.#originBy(answer.url.protocol)).host) {
      this.#authorization = await this.#meet(answer);
      if (this.#authorization) answer = await this.#send(whole, options);
    }
    if (answer.status === 200 || answer.status === 404) return answer;
    throw this.#refusal(answer);
  }

  #originBy(scheme: string): string {
    return `${scheme.replace(':', '')}://${this.#address.host}`;
  }

  async #send(path: string, options: HttpRequest): Promise<HttpAnswer> {
    const authorization = this.#authorization;
    const headers = { ...options.headers, ...(authorization && { authorization }) };
    let failure: unknown;
    for (const scheme of this.#schemes) {
      try {
        const answer = await request(this.#originBy(scheme) + path, this.transfer, { ...options, headers });
        // That is how a server for TLS answers plain HTTP.
        if (failure && answer.status === 400) break;
        this.#schemes = [scheme];
        return answer;
      } catch (error) {
        // A server that has shown a certificate speaks TLS.
        if (/certificate/.test(`${error}`)) throw error;
        failure = error;
      }
    }
    throw failure;
  }

  /** The `authorization` that answers the registry's challenge. */
  async #meet(challenge: HttpAnswer): Promise<string | undefined> {
    const { host } = this.#address;
    const inUrl = loginIn(this.#address);
    const { login, fault }: LoginSearch = inUrl
      ? { login: { authorization: inUrl } }
      : await this.transfer.once(`login ${host}`, () => loginFor(host, this.transfer));
    this.#advice = login ? 'refuses your login' : fault ? `needs a login, but ${fault}` : this.#advice;
    const header = challenge.header('www-authenticate') ?? '';
    const bearer = /(?:^|,)\s*bearer\s(.*)/is.exec(header)?.[1];
    if (bearer === undefined || login?.authorization?.startsWith('Bearer ')) return login?.authorization;

    const parameter = (name: string): string => {
      const [, quoted, bare] = new RegExp(`(?:^|[\\s,])${name}=(?:"([^"]*)"|([^\\s,]*))`, 'i').exec(bearer) ?? [];
      return quoted ?? bare ?? '';
    };
    const realm = this.#realmAt(parameter('realm'), challenge.url);
    const query = { service: parameter('service'), scope: `repository:${this.#name}:pull` };
    let answer = await this.#askToken(realm, query, login);
    // A login that has expired does not keep anyone from what is public.
    if (answer.status !== 200 && login) answer = await this.#askToken(realm, query);
    if (answer.status !== 200) throw this.#refusal(answer);
    const grant = parseEmbeddedJson(answer.body.toString());
    const token = stringAt(grant, 'token') || stringAt(grant, 'access_token');
    if (!/^[!-~]+$/.test(token)) throw new DownloadFailure('the registry gave no token');
    return `Bearer ${token}`;
  }

  #realmAt(text: string, registry: URL): URL {
    const realm = URL.canParse(text) ? new URL(text) : undefined;
    const isSafe = realm && ['https:', registry.protocol].includes(realm.protocol);
    if (isSafe && (isLoopback(registry.hostname) || !isLoopback(realm.hostname))) return realm;
    throw new DownloadFailure('the registry names no safe address for its tokens');
  }

  #askToken(realm: URL, query: Record<string, string>, login: Login = {}): Promise<HttpAnswer> {
    const { authorization, identityToken } = login;
    if (identityToken) {
      const form = { ...query, grant_type: 'refresh_token', refresh_token: identityToken, client_id: 'keelguard' };
      const headers = { 'content-type': 'application/x-www-form-urlencoded' };
      return request(realm.href, this.transfer, { method: 'POST', headers, body: `${new URLSearchParams(form)}` });
    }
    const url = new URL(realm);
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
    return request(url.href, this.transfer, { headers: authorization ? { authorization } : {} });
  }

  #refusal({ status, statusLine }: HttpAnswer): DownloadFailure {
    const message = `the registry answered ${statusLine}`;
    if (status !== 401 && status !== 403) return new DownloadFailure(message);
    return new DownloadFailure(`${message}: it has no such repository, or ${this.#advice}`);
  }
}
