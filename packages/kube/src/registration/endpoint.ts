import type { JsonObject } from '@keelguard/core/object/json';
import { dnsLabelProblem } from '@keelguard/core/object/names';
import { show } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import { hostOf } from '../client/proxy.js';

export const DEFAULT_SERVICE_PORT = 443;

/** Where the API server finds the webhook. */
export type Endpoint = { service: { namespace: string; name: string } } | { url: URL };

/** @throws UserError */
export function parseService(text: string): Endpoint {
  const [namespace = '', name = '', ...rest] = text.split('/');
  if (rest.length > 0 || dnsLabelProblem(namespace) || dnsLabelProblem(name))
    throw new UserError(`${show(text)} is not NAMESPACE/NAME, such as keelguard-system/keelguard-webhook`);
  return { service: { namespace, name } };
}

/** @throws UserError */
export function parseUrl(text: string): Endpoint {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'https:' || url.href !== `${url.origin}/`)
    throw new UserError(`${show(text)} is not https://HOST:PORT`);
  return { url };
}

/** The name that the API server expects in the certificate. */
export function hostOfEndpoint(endpoint: Endpoint): string {
  if ('url' in endpoint) return hostOf(endpoint.url);
  return `${endpoint.service.name}.${endpoint.service.namespace}.svc`;
}

export function clientConfigOf(endpoint: Endpoint, path: string, port?: number): JsonObject {
  return 'url' in endpoint
    ? { url: `${endpoint.url.origin}${path}` }
    : { service: { ...endpoint.service, path, port } };
}
