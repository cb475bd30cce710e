// Whether a TLS Secret's certificate and key can be used together.

import { createPrivateKey, X509Certificate } from 'node:crypto';
import { orNothing } from '../../../object/attempt.js';

export interface KeyPairProblem {
  key: 'tls.crt' | 'tls.key';
  message: string;
}

export function keyPairProblem(certificatePem: string, keyPem: string): KeyPairProblem | undefined {
  const certificate =
    certificatePem.includes('-----BEGIN CERTIFICATE-----') && orNothing(() => new X509Certificate(certificatePem));
  if (!certificate) return { key: 'tls.crt', message: 'the value holds no certificate in PEM form' };
  // With a passphrase given, OpenSSL does not ask for one on the terminal.
  const key = orNothing(() => createPrivateKey({ key: keyPem, passphrase: '' }));
  if (!key) return { key: 'tls.key', message: 'the value holds no unencrypted private key in PEM form' };
  if (certificate.checkPrivateKey(key)) return undefined;
  return { key: 'tls.key', message: 'the private key does not belong to the first certificate in tls.crt' };
}
