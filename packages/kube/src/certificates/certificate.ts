import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { UserError } from '@keelguard/core/for-kube';

const PEM = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** What a server presents, in PEM, and what the API server must trust for it. */
export interface Certificate {
  cert: string;
  key: string;
  /** The server's own first. */
  chain: [X509Certificate, ...X509Certificate[]];
  /** The last certificate that is known. Go takes any as a root, even the server's own. */
  anchor: X509Certificate;
}

/** @throws UserError */
export function readCertificate(cert: string, key: string, authority = ''): Certificate {
  const [leaf, ...issuers] = certificatesIn(cert);
  if (!leaf) throw new UserError('it holds no certificate in PEM');
  try {
    if (!leaf.checkPrivateKey(createPrivateKey(key))) throw new Error("it is another certificate's");
    createSecureContext({ cert, key });
  } catch (error) {
    throw new UserError(`its key cannot be used: ${(error as Error).message}`);
  }
  const chain: Certificate['chain'] = [leaf, ...issuers];
  const anchor = certificatesIn(authority).find((known) => vouchesFor(known, { chain })) ?? issuers.at(-1) ?? leaf;
  return { cert, key, chain, anchor };
}

/** Passes over what it cannot read, as the API server does. */
export function certificatesIn(pem: string): X509Certificate[] {
  return (pem.match(PEM) ?? []).flatMap((block) => {
    try {
      return [new X509Certificate(block)];
    } catch {
      return [];
    }
  });
}

export function vouchesFor(trusted: X509Certificate, { chain }: Pick<Certificate, 'chain'>): boolean {
  return chain.some(
    (link) => link.raw.equals(trusted.raw) || (link.checkIssued(trusted) && link.verify(trusted.publicKey)),
  );
}

export function isFor({ chain: [leaf] }: Certificate, host: string): boolean {
  return (isIP(host) ? leaf.checkIP(host) : leaf.checkHost(host, { subject: 'never' })) !== undefined;
}

export function expiryOf(certificate: X509Certificate): number {
  return Date.parse(certificate.validTo);
}

export function hasExpired(certificate: X509Certificate): boolean {
  return expiryOf(certificate) <= Date.now();
}
