// Turns an HTTP response into a result or an error.
import { isObject, parseEmbeddedJson, stringAt } from '@keelguard/core/object/json';
import type { ApiRequest, ApiResponse } from './client.js';
import { ApiError, ClusterError } from './errors.js';
import type { HttpResponse } from './exchange.js';

const WARNING = /(?:^|,)\s*299 \S+ "((?:[^"\\]|\\.)*)"/g;

export function interpret(
  { status, headers, text }: HttpResponse,
  { method, path }: ApiRequest,
): ApiResponse | ClusterError {
  const value = parseEmbeddedJson(text);
  const body = isObject(value) ? value : undefined;
  if (status === 401)
    return new ApiError(status, 'the cluster does not accept these credentials (401 Unauthorized); log in again', body);
  if (status < 200 || status > 299)
    return new ApiError(
      status,
      stringAt(body, 'message') || `${method} ${path} was answered with status ${status}`,
      body,
    );
  if (!body) return new ClusterError(`the answer to ${method} ${path} is not JSON; is this a Kubernetes API server?`);
  return { status, body, serverTime: Date.parse(headers.date ?? '') || undefined };
}

export function warningsOf({ headers }: HttpResponse): string[] {
  if (headers.warning === undefined) return [];
  // Node reads a header's bytes as Latin-1.
  const text = Buffer.from(headers.warning, 'latin1').toString();
  return [...text.matchAll(WARNING)].map(([, quoted = '']) => quoted.replace(/\\(.)/g, '$1'));
}
