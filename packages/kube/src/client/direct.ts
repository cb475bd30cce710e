import { UserError } from '@keelguard/core/object/user-error';
import { assertKnownOptions } from '@keelguard/core/workflows/library-input';
import pLimit, { type LimitFunction } from 'p-limit';
import type { ApiRequest, ApiResponse, Client } from './client.js';
import { Credentials, type Transport } from './credentials.js';
import { attempt, ClusterError, hasStatus } from './errors.js';
import { exchange, type HttpResponse } from './exchange.js';
import type { PluginOptions } from './exec-plugin.js';
import { findContext, type KubeconfigOptions } from './kubeconfig.js';
import { interpret, warningsOf } from './response.js';
import { retryDelay } from './retry.js';
import { LONGEST_TIMER_MS, pause, untilAborted } from './waiting.js';
import { Watchdog } from './watchdog.js';

const DEFAULT_CONCURRENCY = 16;
/** More than the 30 seconds that an admission webhook may take. */
const DEFAULT_TIME_LIMIT_MS = 35_000;
/** The silence limit exceeds a request's by this much, so that one request which hangs does not end all the others. */
const SILENCE_MARGIN_MS = 10_000;
/** What a server that sheds its load answers, or a gateway in its place. */
const UNSERVED = [429, 502, 503, 504];
const OPTION_NAMES: (keyof ConnectOptions)[] = [
  'kubeconfig',
  'context',
  'env',
  'cwd',
  'serviceAccountFolder',
  'concurrency',
  'timeLimitMs',
  'silenceLimitMs',
  'onWarning',
];

export interface ConnectOptions extends KubeconfigOptions {
  /** How many requests may be in flight. Default: 16. */
  concurrency?: number;
  /** For one attempt at a request. Default: 35,000. */
  timeLimitMs?: number;
  /** How long the server may serve no request before all are given up, or Infinity. Default: `timeLimitMs` + 10,000. */
  silenceLimitMs?: number;
  /** Gets the server's warnings, and what a credential plugin says. */
  onWarning?: (text: string) => void;
}

/**
 * Reads the kubeconfig, and sends nothing yet.
 * @throws UserError for a bad option, or if it names no cluster
 */
export function connect(options: ConnectOptions = {}): Client {
  // A misspelt `context` would lead to another cluster.
  assertKnownOptions(options, OPTION_NAMES);
  for (const name of ['concurrency', 'timeLimitMs', 'silenceLimitMs'] as const) {
    const value = options[name] ?? 1;
    if (name === 'silenceLimitMs' && value === Number.POSITIVE_INFINITY) continue;
    if (!Number.isInteger(value) || value < 1 || value > LONGEST_TIMER_MS)
      throw new UserError(`the option "${name}" must be a whole number from 1 to ${LONGEST_TIMER_MS}`);
  }
  return new DirectClient(options);
}

/** @internal */
export class DirectClient implements Client {
  readonly namespace: string;
  readonly #credentials: Credentials;
  readonly #inTurn: LimitFunction;
  readonly #watchdog: Watchdog | undefined;
  readonly #closed = new AbortController();

  constructor(
    private readonly options: ConnectOptions,
    pluginHooks: Pick<PluginOptions, 'beforeStart' | 'onStart'> = {},
  ) {
    const { env = process.env, concurrency = DEFAULT_CONCURRENCY, onWarning } = options;
    const context = findContext(options);
    this.namespace = context.namespace;
    this.#credentials = new Credentials(context, {
      env,
      onMessage: (text) => onWarning?.(text),
      ...pluginHooks,
    });
    this.#inTurn = pLimit(concurrency);
    const { timeLimitMs = DEFAULT_TIME_LIMIT_MS, silenceLimitMs = timeLimitMs + SILENCE_MARGIN_MS } = options;
    if (silenceLimitMs <= LONGEST_TIMER_MS) this.#watchdog = new Watchdog(this.#credentials.server, silenceLimitMs);
  }

  send<Body>(given: ApiRequest): Promise<ApiResponse<Body>> {
    // A watch may be silent for long, and the renewals of a Lease must not keep a run going that gets nothing else done.
    const watchdog = given.onEvent || given.urgent ? undefined : this.#watchdog;
    return untilAborted([this.#closed.signal, given.signal, watchdog?.signal], (signal) => {
      const send = (): Promise<ApiResponse> => this.#sendUntilSettled({ ...given, signal }, watchdog);
      // A request keeps its turn while it backs off, so a struggling server gets fewer.
      return (given.urgent ? send() : this.#inTurn(send)) as Promise<ApiResponse<Body>>;
    });
  }

  close(): void {
    this.#closed.abort();
    this.#credentials.close();
  }

  async #sendUntilSettled(request: ApiRequest, watchdog: Watchdog | undefined): Promise<ApiResponse> {
    const watched = <Result>(waiting: Promise<Result>): Promise<Result> => watchdog?.watch(waiting) ?? waiting;
    let hasNewCredentials = false;
    for (let attempts = 1; ; attempts++) {
      request.signal?.throwIfAborted();
      const transport = await this.#credentials.current();
      request.signal?.throwIfAborted();
      const answer = await attempt(watched(this.#exchange(transport, request)));
      const outcome = answer instanceof ClusterError ? answer : interpret(answer, request);
      const isServed = !(answer instanceof ClusterError || hasStatus(outcome, ...UNSERVED));
      if (isServed) watchdog?.noteService();
      if (!(outcome instanceof ClusterError)) return outcome;

      if (hasStatus(outcome, 401) && !hasNewCredentials) {
        hasNewCredentials = true;
        this.#credentials.reject(transport);
        continue;
      }
      const retryAfter = answer instanceof ClusterError ? undefined : answer.headers['retry-after'];
      const delay = retryDelay(request, outcome, attempts, retryAfter);
      if (delay === undefined) throw outcome;
      const isExcused = isServed || (attempts === 1 && hasStatus(outcome, 429));
      await (isExcused ? pause(delay, request.signal) : watched(pause(delay, request.signal)));
    }
  }

  async #exchange(transport: Transport, request: ApiRequest): Promise<HttpResponse> {
    const timeLimitMs = request.timeLimitMs ?? this.options.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS;
    const answer = await exchange(this.#credentials.server, transport, request, timeLimitMs);
    for (const warning of warningsOf(answer)) (request.onWarning ?? this.options.onWarning)?.(warning);
    return answer;
  }
}
