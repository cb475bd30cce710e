import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import * as x509 from '@peculiar/x509';
import { describe, expect, it } from 'vitest';
import { certificateProblem, readCertificate, vouchesFor } from './certificate.js';
import { issue } from './issue.js';

const DAY = 86_400_000;
const { serverAuth, clientAuth } = x509.ExtendedKeyUsage;

async function selfSigned({ from = -1, until = 1, usages = [serverAuth], host = 'guard.example' }) {
  const signingAlgorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await webcrypto.subtle.generateKey(signingAlgorithm, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: 'CN=guard.example',
    notBefore: new Date(Date.now() + from * DAY),
    notAfter: new Date(Date.now() + until * DAY),
    signingAlgorithm,
    keys,
    extensions: [
      new x509.SubjectAlternativeNameExtension([{ type: 'dns', value: host }]),
      ...(usages.length > 0 ? [new x509.ExtendedKeyUsageExtension(usages)] : []),
    ],
  });
  return readCertificate(
    certificate.toString('pem'),
    KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }),
  );
}

describe('a certificate', () => {
  it.each([{}, { usages: [] }, { usages: [clientAuth, serverAuth] }])('with %j is fit to serve', async (terms) => {
    expect(certificateProblem(await selfSigned(terms), 'guard.example')).toBeUndefined();
  });

  it.each([
    [{ from: -2, until: -1 }, 'it expired on'],
    [{ from: 1, until: 2 }, 'it is not valid until'],
    [{ usages: [clientAuth] }, 'lack serverAuth'],
    [{ host: 'other.example' }, 'lack guard.example'],
  ])('with %j is not', async (terms, objection) => {
    expect(certificateProblem(await selfSigned(terms), 'guard.example')).toContain(objection);
  });

  it('is anchored by its issuer, and not by a stranger in its file', async () => {
    const [own, stranger] = [await issue(['::1'], DAY), await issue(['::1'], DAY)];
    const certificate = readCertificate(own.cert + own.authority + stranger.authority, own.key);

    expect(certificate.anchor.toString()).toBe(own.authority);
    expect(certificateProblem(certificate, '::1')).toBeUndefined();
    expect(vouchesFor(readCertificate(stranger.cert, stranger.key, stranger.authority).anchor, certificate)).toBe(
      false,
    );
  });
});
