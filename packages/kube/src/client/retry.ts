import { stringAt } from '@keelguard/core/object/json';
import type { ApiRequest } from './client.js';
import { type ClusterError, hasStatus, NoAnswerError } from './errors.js';

const ATTEMPTS = 5;
/** A server that sheds load has done nothing with the request, and is worth more patience. */
const ATTEMPTS_WHEN_THROTTLED = 10;
const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 60_000;
const TRANSIENT_CODES: unknown[] = ['ECONNRESET', 'ECONNREFUSED', 'EPIPE', 'ETIMEDOUT', 'EAI_AGAIN'];

/** The milliseconds until the next attempt. Undefined if the request is not to be sent again. */
export function retryDelay(
  request: ApiRequest,
  failure: ClusterError,
  attemptsMade: number,
  retryAfter: string | undefined,
): number | undefined {
  // A watch that is sent again would deliver its events twice.
  if (request.onEvent) return undefined;
  const isThrottled = hasStatus(failure, 429);
  const code = failure instanceof NoAnswerError ? failure.code : undefined;
  const isTransient = hasStatus(failure, 500, 502, 503, 504) || TRANSIENT_CODES.includes(code);
  const wasNotCarriedOut = isThrottled || code === 'ECONNREFUSED';
  if (!wasNotCarriedOut && !(isTransient && isSafeToRepeat(request))) return undefined;
  if (attemptsMade >= (isThrottled ? ATTEMPTS_WHEN_THROTTLED : ATTEMPTS)) return undefined;

  // The jitter keeps the requests that failed together from coming back together.
  const backoff = FIRST_DELAY_MS * 2 ** (attemptsMade - 1) * (1 + Math.random() / 4);
  const asked = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? '') - Date.now();
  return Math.min(Math.max(backoff, asked || 0), LONGEST_DELAY_MS);
}

/** With a generated name a second create makes a second object, and a JSON patch may add to a list twice. */
function isSafeToRepeat({ method, body }: ApiRequest): boolean {
  return method === 'POST' ? stringAt(body, 'metadata', 'name') !== '' : !Array.isArray(body);
}
