// The Secret through which the replicas share the certificate that they make.

import type { KubeObject } from '@keelguard/core/object/identity';
import { annotationOn } from '@keelguard/core/object/metadata';
import { UserError } from '@keelguard/core/object/user-error';
import { secretValue } from '../client/objects.js';
import { type Address, SECRETS, type Secret } from '../client/resource.js';
import { type Right, rightOn } from '../client/rights.js';
import { MANAGED_LABELS } from '../service/managed.js';
import { type Certificate, readCertificate } from './certificate.js';

const NAME = 'keelguard-webhook-tls';
const HOSTS = 'keelguard.dev/hosts';

export function secretAddress(namespace: string): Address<Secret> {
  return { resource: SECRETS, namespace, name: NAME };
}

/** The Secret is created by server-side apply, the one way to create that a right can limit to a name. */
export function secretRight(namespace: string): Right {
  return { ...rightOn(SECRETS, ['get', 'list', 'watch', 'create', 'patch']), name: NAME, namespace };
}

export function hostsOf(secret: Secret | undefined): string[] {
  return annotationOn(secret, HOSTS).split(',').filter(Boolean);
}

/** Undefined if the Secret holds no certificate that can be used. */
export function certificateIn(secret: Secret | undefined): Certificate | undefined {
  const text = (key: string): string => secretValue(secret, key);
  try {
    return readCertificate(text('tls.crt'), text('tls.key'), text('ca.crt'));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

export function toSecret(
  { namespace, name }: Address,
  hosts: readonly string[],
  { cert, key, authority }: { cert: string; key: string; authority: string },
): KubeObject {
  const encoded = (text: string): string => Buffer.from(text).toString('base64');
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { namespace, name, labels: MANAGED_LABELS, annotations: { [HOSTS]: hosts.join(',') } },
    type: 'kubernetes.io/tls',
    data: { 'tls.crt': encoded(cert), 'tls.key': encoded(key), 'ca.crt': encoded(authority) },
  };
}
