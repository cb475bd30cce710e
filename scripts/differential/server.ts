// Asks the real API server.
import { setTimeout as sleep } from 'node:timers/promises';
import { canonicalJson, type JsonObject, listAt, objectAt, stringAt } from '../../packages/core/src/object/json.js';
import type { Api, ApiResponse } from '../../packages/testkit/src/index.js';
import { groupPath, type Kind } from './catalog.js';

export interface Cause {
  field: string;
  message: string;
}

export interface ServerAnswer {
  accepted: boolean;
  status: number;
  /** Empty if it accepted. */
  message: string;
  causes: Cause[];
  warnings: string[];
  /** The object, if it accepted. */
  body: string;
}

const STRICT = 'fieldValidation=Strict&fieldManager=differential';
const APPLY = 'application/apply-patch+yaml';
const BUSY = [429, 503, 504];
const ATTEMPTS = 5;
const WAIT_LIMIT_MS = 60_000;

export class Server {
  constructor(private readonly api: Api) {}

  tryCreate(kind: Kind, object: JsonObject): Promise<ServerAnswer> {
    return this.#ask('POST', `${collectionPath(kind, object)}?${STRICT}&dryRun=All`, object);
  }

  /** Forced, since a conflict with another manager is no verdict on the manifest. */
  tryApply(kind: Kind, object: JsonObject): Promise<ServerAnswer> {
    return this.#ask('PATCH', `${objectPath(kind, object)}?${STRICT}&dryRun=All&force=true`, object, APPLY);
  }

  /** Answers with the object as it is once a cluster has taken it up. */
  async store(kind: Kind, object: JsonObject): Promise<ServerAnswer> {
    const path = objectPath(kind, object);
    const stored = await this.#ask('PATCH', `${path}?${STRICT}`, object, APPLY);
    if (stored.accepted && kind.kind === 'CustomResourceDefinition') return this.#until(path, isEstablished);
    if (!stored.accepted || kind.kind !== 'PersistentVolumeClaim') return stored;
    // No controller runs, and only a bound claim may grow.
    const status = { phase: 'Bound', capacity: objectAt(object, 'spec', 'resources', 'requests') };
    return this.#ask('PATCH', `${path}/status?fieldManager=binder`, { status });
  }

  async untilServed(kind: Kind): Promise<void> {
    await this.#until(collectionPath(kind, {}), ({ accepted }) => accepted);
  }

  /** No controller runs, so nothing else would take the finalizers off. A Namespace would never go. */
  async remove(kind: Kind, object: JsonObject): Promise<void> {
    if (kind.kind === 'Namespace') return;
    const path = objectPath(kind, object);
    await this.#ask('DELETE', `${path}?gracePeriodSeconds=0&propagationPolicy=Background`);
    await this.#ask('PATCH', path, { metadata: { finalizers: null } });
    await this.#until(path, ({ status }) => status === 404);
  }

  async #until(path: string, holds: (answer: ServerAnswer) => boolean): Promise<ServerAnswer> {
    const deadline = Date.now() + WAIT_LIMIT_MS;
    for (;;) {
      const answer = await this.#ask('GET', path);
      if (holds(answer)) return answer;
      if (Date.now() > deadline)
        throw new Error(`${path} did not settle: ${answer.message || canonicalJson(JSON.parse(answer.body).status)}`);
      await sleep(20);
    }
  }

  async #ask(method: string, path: string, object?: JsonObject, contentType?: string): Promise<ServerAnswer> {
    const text = object && canonicalJson(object);
    for (let attempt = 1; ; attempt++) {
      const response = await this.api.request(method, path, text, contentType).catch(unlessHungUp);
      // A stale connection ends like this once. A request that makes the server panic does every time.
      if (!response && attempt < ATTEMPTS) continue;
      if (!response) return toAnswer({ status: 500, body: 'the server hangs up on this request', warnings: [] });
      if (!BUSY.includes(response.status)) return toAnswer(response);
      if (attempt === ATTEMPTS) throw new Error(`${method} ${path} gave ${response.status}: ${response.body}`);
      await sleep(200 * attempt);
    }
  }
}

function collectionPath({ apiVersion, plural, namespaced }: Kind, object: JsonObject): string {
  const namespace = stringAt(object, 'metadata', 'namespace') || 'default';
  // A namespace that is no path segment would lead to another resource. The server refuses the mismatch instead.
  const segment = /^\w[\w.-]*$/.test(namespace) ? namespace : 'default';
  return `${groupPath(apiVersion)}${namespaced ? `/namespaces/${segment}` : ''}/${plural}`;
}

function objectPath(kind: Kind, object: JsonObject): string {
  return `${collectionPath(kind, object)}/${encodeURIComponent(stringAt(object, 'metadata', 'name'))}`;
}

function unlessHungUp(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ECONNRESET') throw error;
  return undefined;
}

function isEstablished({ accepted, body }: ServerAnswer): boolean {
  const conditions = accepted ? listAt(JSON.parse(body), 'status', 'conditions') : [];
  return conditions.some((one) => stringAt(one, 'type') === 'Established' && stringAt(one, 'status') === 'True');
}

function toAnswer({ status, body, warnings: headers }: ApiResponse): ServerAnswer {
  const warnings = headers.map((header) => header.replace(/^299 - "(.*)"$/s, '$1').replace(/\\(.)/g, '$1'));
  if (status < 300) return { accepted: true, status, message: '', causes: [], warnings, body };
  const refusal = body.startsWith('{') ? JSON.parse(body) : { message: body };
  const causes = listAt(refusal, 'details', 'causes').map((cause) => ({
    field: stringAt(cause, 'field'),
    message: stringAt(cause, 'message'),
  }));
  return { accepted: false, status, message: stringAt(refusal, 'message'), causes, warnings, body: '' };
}
