import { createPrivateKey, X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { UserError } from '@keelguard/core/object/user-error';
import { pemCertificatesIn } from '../client/authorities.js';

const SERVER_USAGES = ['1.3.6.1.5.5.7.3.1', '2.5.29.37.0'];

/** What a server presents, in PEM, and what the API server must trust for it. */
export interface Certificate {
  cert: string;
  key: string;
  /** The server's own first, and then each one's issuer. */
  chain: [X509Certificate, ...X509Certificate[]];
  /** What goes into the CA bundle: the authority if it is known, else the end of the chain. Go takes any as a root, even the server's own. */
  anchor: X509Certificate;
}

/** @throws UserError */
export function readCertificate(cert: string, key: string, authority = ''): Certificate {
  const [leaf, ...others] = certificatesIn(cert);
  if (!leaf) throw new UserError('it holds no certificate in PEM');
  try {
    if (!leaf.checkPrivateKey(createPrivateKey(key))) throw new Error("it is another certificate's");
    createSecureContext({ cert, key });
  } catch (error) {
    throw new UserError(`its key cannot be used: ${(error as Error).message}`);
  }
  const chain: Certificate['chain'] = [leaf, ...issuersOf(leaf, others)];
  const anchor = certificatesIn(authority).find((known) => vouchesFor(known, { chain })) ?? chain.at(-1) ?? leaf;
  return { cert, key, chain, anchor };
}

/** Passes over what it cannot read, as the API server does. */
export function certificatesIn(pem: string): X509Certificate[] {
  return pemCertificatesIn(pem).flatMap((block) => {
    try {
      return [new X509Certificate(block)];
    } catch {
      return [];
    }
  });
}

export function vouchesFor(trusted: X509Certificate, { chain }: Pick<Certificate, 'chain'>): boolean {
  return chain.some((link) => link.raw.equals(trusted.raw) || isIssuedBy(link, trusted));
}

/** Why the API server would not accept it from that host, now. */
export function certificateProblem({ chain }: Certificate, host: string | undefined): string | undefined {
  const [leaf] = chain;
  const expired = chain.find(hasExpired);
  if (expired) return `${expired === leaf ? 'it' : 'its issuer'} expired on ${expired.validTo}`;
  if (Date.parse(leaf.validFrom) > Date.now()) return `it is not valid until ${leaf.validFrom}`;
  // Node's keyUsage is the extended one.
  if (leaf.keyUsage && !leaf.keyUsage.some((usage) => SERVER_USAGES.includes(usage)))
    return 'its usages lack serverAuth';
  if (!host || (isIP(host) ? leaf.checkIP(host) : leaf.checkHost(host, { subject: 'never' }))) return undefined;
  return `its alternative names lack ${host}`;
}

export function expiryOf(certificate: X509Certificate): number {
  return Date.parse(certificate.validTo);
}

export function hasExpired(certificate: X509Certificate): boolean {
  return expiryOf(certificate) <= Date.now();
}

/** A file may also hold certificates that have nothing to do with it, or that have expired. */
function issuersOf(certificate: X509Certificate, candidates: X509Certificate[]): X509Certificate[] {
  const issuer = candidates.find((candidate) => !hasExpired(candidate) && isIssuedBy(certificate, candidate));
  const others = candidates.filter((other) => other !== issuer);
  return issuer ? [issuer, ...issuersOf(issuer, others)] : [];
}

function isIssuedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}
