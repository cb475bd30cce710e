import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import {
  BasicConstraintsExtension,
  SubjectAlternativeNameExtension,
  type X509Certificate,
  X509CertificateGenerator,
} from '@peculiar/x509';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;

export interface SelfSigned {
  certificate: string;
  key: string;
}

/** It is its own authority. */
export async function createSelfSigned(name: string, hosts = ['localhost']): Promise<SelfSigned> {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name,
    extensions: [
      new SubjectAlternativeNameExtension(hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }))),
    ],
    ...validity(),
    signingAlgorithm: ALGORITHM,
    keys,
  });
  return inPem(certificate, keys);
}

/** Each signs the next, and the first itself. The last is a server's, for localhost. */
export async function createChain(...names: string[]): Promise<SelfSigned[]> {
  const chain: SelfSigned[] = [];
  let issuer: { name: string; keys: webcrypto.CryptoKeyPair } | undefined;
  for (const name of names) {
    const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
    issuer ??= { name, keys };
    const certificate = await X509CertificateGenerator.create({
      ...validity(),
      subject: name,
      issuer: issuer.name,
      extensions: [
        name === names.at(-1)
          ? new SubjectAlternativeNameExtension([{ type: 'dns', value: 'localhost' }])
          : new BasicConstraintsExtension(true, undefined, true),
      ],
      signingAlgorithm: ALGORITHM,
      publicKey: keys.publicKey,
      signingKey: issuer.keys.privateKey,
    });
    chain.push(inPem(certificate, keys));
    issuer = { name, keys };
  }
  return chain;
}

function validity(): { notBefore: Date; notAfter: Date } {
  return { notBefore: new Date(Date.now() - DAY_MS), notAfter: new Date(Date.now() + 30 * DAY_MS) };
}

function inPem(certificate: X509Certificate, { privateKey }: webcrypto.CryptoKeyPair): SelfSigned {
  const key = KeyObject.from(privateKey).export({ type: 'pkcs8', format: 'pem' });
  return { certificate: certificate.toString('pem'), key: key.toString() };
}
