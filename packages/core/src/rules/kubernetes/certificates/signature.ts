// Whether a certificate request is signed by its own key, in a way that Go can verify.

import { constants, createPublicKey, type KeyObject, verify } from 'node:crypto';
import { orNothing } from '../../../object/attempt.js';
import type { Release } from '../../../release/release.js';
import type { CertificateRequest } from './pkcs10.js';

interface Scheme {
  keyType: string;
  hash: string | null;
  /** Only RSA-PSS has one. */
  saltLength?: number;
}

const SCHEMES: Readonly<Record<string, Scheme[]>> = {
  '1.3.14.3.2.29': [{ keyType: 'rsa', hash: 'sha1' }],
  '1.2.840.113549.1.1.5': [{ keyType: 'rsa', hash: 'sha1' }],
  // Its parameters name the hash. The signature can only hold for that one, so all are tried.
  '1.2.840.113549.1.1.10': [256, 384, 512].map((bits) => ({
    keyType: 'rsa',
    hash: `sha${bits}`,
    saltLength: bits / 8,
  })),
  '1.2.840.113549.1.1.11': [{ keyType: 'rsa', hash: 'sha256' }],
  '1.2.840.113549.1.1.12': [{ keyType: 'rsa', hash: 'sha384' }],
  '1.2.840.113549.1.1.13': [{ keyType: 'rsa', hash: 'sha512' }],
  '1.2.840.10045.4.1': [{ keyType: 'ec', hash: 'sha1' }],
  '1.2.840.10045.4.3.2': [{ keyType: 'ec', hash: 'sha256' }],
  '1.2.840.10045.4.3.3': [{ keyType: 'ec', hash: 'sha384' }],
  '1.2.840.10045.4.3.4': [{ keyType: 'ec', hash: 'sha512' }],
  '1.3.101.112': [{ keyType: 'ed25519', hash: null }],
};

const CURVES = ['secp224r1', 'prime256v1', 'secp384r1', 'secp521r1'];
const MIN_RSA_BITS = 1024;

export function publicKeyOf({ publicKey }: CertificateRequest): KeyObject | undefined {
  return orNothing(() => createPublicKey({ key: publicKey, format: 'der', type: 'spki' }));
}

/** What is wrong, to follow "the request" in a sentence. */
export function signatureProblem(request: CertificateRequest, release: Release): string | undefined {
  const schemes = SCHEMES[request.algorithm];
  if (!schemes) return 'is signed in a way that the server does not take; use RSA or ECDSA with SHA-256, or Ed25519';
  const key = publicKeyOf(request);
  if (!key) return 'has a public key that cannot be read';
  const { namedCurve, modulusLength = MIN_RSA_BITS } = key.asymmetricKeyDetails ?? {};
  if (namedCurve && !CURVES.includes(namedCurve))
    return `has a key on the curve ${namedCurve}; use P-256, P-384 or P-521`;
  if (release.has('refusesShortRsaKeys') && modulusLength < MIN_RSA_BITS)
    return `has an RSA key of ${modulusLength} bits, but needs at least ${MIN_RSA_BITS}`;
  const holds = schemes.some((scheme) => scheme.keyType === key.asymmetricKeyType && isSigned(request, key, scheme));
  return holds ? undefined : 'has a signature that does not match its content and key; generate it anew';
}

function isSigned({ signed, signature }: CertificateRequest, key: KeyObject, { hash, saltLength }: Scheme): boolean {
  const verifier = saltLength ? { key, saltLength, padding: constants.RSA_PKCS1_PSS_PADDING } : key;
  // Node throws for a key that is too short for the hash, among others.
  return orNothing(() => verify(hash, signed, verifier, signature)) === true;
}
