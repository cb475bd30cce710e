import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';

export interface ApiResponse {
  status: number;
  body: string;
  /** The Warning headers, as they were sent. */
  warnings: string[];
}

const REQUEST_LIMIT_MS = 30_000;
/** One response can carry hundreds of warnings. */
const HEADER_LIMIT_BYTES = 2 ** 20;

/** Bare requests as the administrator, so that a test's evidence does not depend on the product's own client. */
export class Api {
  #agent: Agent | undefined;

  constructor(
    readonly url: string,
    readonly token: string,
    private readonly certificateFile: string,
  ) {}

  /** A body that is no string is sent as JSON. A patch is a merge patch unless `contentType` says otherwise. */
  request(method: string, path: string, body?: unknown, contentType?: string): Promise<ApiResponse> {
    return new Promise((resolve, reject) => {
      this.#agent ??= new Agent({ keepAlive: true, maxSockets: 8, ca: readFileSync(this.certificateFile) });
      const type = contentType ?? (method === 'PATCH' ? 'application/merge-patch+json' : 'application/json');
      const headers = { authorization: `Bearer ${this.token}`, 'content-type': type };
      const signal = AbortSignal.timeout(REQUEST_LIMIT_MS);
      const options = { method, headers, agent: this.#agent, signal, maxHeaderSize: HEADER_LIMIT_BYTES };
      request(this.url + path, options, (response) => {
        const warnings = response.headersDistinct.warning ?? [];
        text(response).then(
          (content) => resolve({ status: response.statusCode ?? 0, body: content, warnings }),
          reject,
        );
      })
        .on('error', reject)
        .end(typeof body === 'string' || body === undefined ? body : JSON.stringify(body));
    });
  }

  get<Result>(path: string): Promise<Result> {
    return this.#succeed('GET', path);
  }

  create<Result>(path: string, object: object): Promise<Result> {
    return this.#succeed('POST', path, object);
  }

  /** A merge patch, as the manager `tester`. */
  patch<Result>(path: string, patch: object): Promise<Result> {
    return this.#succeed('PATCH', `${path}?fieldManager=tester`, patch);
  }

  async #succeed<Result>(method: string, path: string, content?: object): Promise<Result> {
    const { status, body } = await this.request(method, path, content);
    if (status >= 300) throw new Error(`${method} ${path} gave ${status}: ${body}`);
    return JSON.parse(body);
  }

  /** Drops the connections. The next request reads the server's certificate again. */
  disconnect(): void {
    this.#agent?.destroy();
    this.#agent = undefined;
  }
}
