// The authorities that a download trusts. Node.js has a list of its own, while Helm and git go by the system's.
import { readFileSync } from 'node:fs';
import { type ConnectionOptions, createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { orNothing } from '../../../object/attempt.js';
import { getOrCreate } from '../../../object/maps.js';
import type { Environment } from '../../process-context.js';
import type { Transfer } from './transport.js';

export type TlsSettings = { ca?: string } & Pick<ConnectionOptions, 'cert' | 'key' | 'rejectUnauthorized'>;

/** Those of Debian, Red Hat, SUSE, and Alpine or macOS. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** To read some hundred certificates takes longer than most requests. */
const contexts = new WeakMap<Environment, Map<string, SecureContext>>();

export function trustOf({ env }: Transfer, settings: TlsSettings = {}): ConnectionOptions {
  const { ca, cert, key, rejectUnauthorized = true } = settings;
  const ofUser = getOrCreate(contexts, env, () => new Map<string, SecureContext>());
  const secureContext = getOrCreate(ofUser, [ca, cert, key].join('\0'), () => {
    const files = [...(env.SSL_CERT_FILE ? [env.SSL_CERT_FILE] : SYSTEM_BUNDLES), env.NODE_EXTRA_CA_CERTS];
    const bundles = files.map((file) => file && orNothing(() => readFileSync(file, 'utf8')));
    return createSecureContext({ ca: [...rootCertificates, ...bundles, ca].flatMap((one) => one || []), cert, key });
  });
  return { secureContext, rejectUnauthorized };
}
