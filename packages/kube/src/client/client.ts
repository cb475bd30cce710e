import type { Json, JsonObject } from '@keelguard/core/object/json';

export interface ApiRequest {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Such as `/api/v1/namespaces`, already escaped. */
  path: string;
  query?: Readonly<Record<string, string | undefined>>;
  /** Their names in lower case. `accept` and `content-type` are JSON by default. */
  headers?: Readonly<Record<string, string | string[]>>;
  body?: Json;
  signal?: AbortSignal;
  /** The limit of one attempt. Default: the client's. */
  timeLimitMs?: number;
  /** Does not wait its turn: a Lease must be renewed however busy the client is. */
  urgent?: boolean;
  /** Runs in each attempt once the connection is open, and stops the request by throwing. */
  beforeSending?: () => void;
  /** Gets the server's warnings in place of the client's own listener. */
  onWarning?: (text: string) => void;
  /** For a watch: gets each event as it arrives, and stops the request by throwing. The request is then sent only once. */
  onEvent?: (event: JsonObject) => void;
}

export interface ApiResponse<Body = JsonObject> {
  status: number;
  body: Body;
  /** The server's clock, in milliseconds, cut to the second. */
  serverTime?: number;
}

/** All that Keelguard needs of a cluster. */
export interface Client {
  /** The namespace of the kubeconfig's context, else `default`. */
  readonly namespace: string;
  /**
   * `Body` is the shape that the API promises for this request. It is not checked.
   * @throws ApiError for an answer that is no success, and NoAnswerError for none
   * @internal
   */
  send<Body = JsonObject>(request: ApiRequest): Promise<ApiResponse<Body>>;
  /** Stops every request, for good. A program need not call it to end. */
  close(): void;
}

/** A client that rewrites each request, and leaves the rest to another. */
export function adapt(client: Client, rewrite: (request: ApiRequest) => ApiRequest): Client {
  return {
    namespace: client.namespace,
    send: async (request) => client.send(rewrite(request)),
    close: () => client.close(),
  };
}

/** A client whose requests are given up when the signal aborts. */
export function withSignal(client: Client, signal: AbortSignal): Client {
  return adapt(client, (request) => ({ ...request, signal }));
}
