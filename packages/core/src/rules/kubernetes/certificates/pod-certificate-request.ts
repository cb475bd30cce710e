import type { KeyObject } from 'node:crypto';
import type { Release } from '../../../release/release.js';
import type { certificates } from '../../../release/types.js';
import { all, type Check, dnsSubdomain, immutable, maxLength, onCreate, required, shape } from '../checks/index.js';
import { certificateLifetime, userAnnotations } from '../fields/pod-certificate.js';
import { signerName } from '../fields/signer-name.js';
import { parseCertificateRequest } from './pkcs10.js';
import { publicKeyOf, signatureProblem } from './signature.js';

type Spec = certificates.PodCertificateRequestSpec;

const MAX_REQUEST_BYTES = 10 * 1024;
const RSA_BYTES = [384, 512];

const uid: Check<string> = required(maxLength(128));

/** Fewer keys will do than for a CertificateSigningRequest. */
function keyProblem({ asymmetricKeyDetails: { namedCurve, modulusLength } = {} }: KeyObject): string | undefined {
  if (namedCurve === 'secp224r1') return 'has a key on the curve P-224; use P-256, P-384 or P-521';
  if (modulusLength === undefined || RSA_BYTES.includes(Math.ceil(modulusLength / 8))) return undefined;
  return `has an RSA key of ${modulusLength} bits, but needs 3072 or 4096`;
}

function requestProblem(der: Buffer, release: Release): string | undefined {
  if (der.length > MAX_REQUEST_BYTES) return `has ${der.length} bytes, but at most ${MAX_REQUEST_BYTES} are allowed`;
  const request = parseCertificateRequest(der);
  if (!request) return 'is not in the PKCS #10 format; encode its DER form in base64, and not the PEM file';
  const key = publicKeyOf(request);
  return (key && keyProblem(key)) ?? signatureProblem(request, release);
}

const stubRequest: Check<string> = (base64, site) => {
  const problem = requestProblem(Buffer.from(base64, 'base64'), site.release);
  if (problem) site.invalid(`the request ${problem}`);
};

const spec: Check<Spec> = shape(
  {
    signerName: required(signerName),
    podName: required(dnsSubdomain),
    podUID: uid,
    serviceAccountName: required(dnsSubdomain),
    serviceAccountUID: uid,
    nodeName: required(dnsSubdomain),
    nodeUID: uid,
    stubPKCS10Request: required(stubRequest),
    unverifiedUserAnnotations: userAnnotations,
  },
  certificateLifetime,
);

export const podCertificateRequest: Check<certificates.PodCertificateRequest> = shape({
  spec: all(onCreate(spec), immutable),
});
