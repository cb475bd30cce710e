import { show } from '../../../object/show.js';
import type { Release } from '../../../release/release.js';
import type { certificates } from '../../../release/types.js';
import { all, atLeast, type Check, distinct, each, onCreate, oneOf, required, shape, syntax } from '../checks/index.js';
import { signerName } from '../fields/signer-name.js';
import { firstPemBlock } from './pem.js';
import { parseCertificateRequest } from './pkcs10.js';
import { signatureProblem } from './signature.js';

type Spec = certificates.CertificateSigningRequestSpec;

const PEM_LABEL = 'CERTIFICATE REQUEST';
const CLIENT_SIGNER = 'kubernetes.io/kube-apiserver-client';
const TEN_MINUTES = 600;

const USAGES = [
  'any',
  'cert sign',
  'client auth',
  'code signing',
  'content commitment',
  'crl sign',
  'data encipherment',
  'decipher only',
  'digital signature',
  'email protection',
  'encipher only',
  'ipsec end system',
  'ipsec tunnel',
  'ipsec user',
  'key agreement',
  'key encipherment',
  'microsoft sgc',
  'netscape sgc',
  'ocsp signing',
  's/mime',
  'server auth',
  'signing',
  'timestamping',
];

const currentSigner = syntax((name) =>
  name === 'kubernetes.io/legacy-unknown' ? `is retired; name another, such as ${CLIENT_SIGNER}` : undefined,
);

const spec: Check<Spec> = shape(
  {
    request: required(undefined, 'it holds a PEM certificate request, in base64'),
    signerName: required(all(signerName, currentSigner)),
    usages: required(all(each(oneOf(...USAGES)), distinct)),
    expirationSeconds: atLeast(TEN_MINUTES),
  },
  (written, site) => {
    const problem = written.request && requestProblem(written.request, written.signerName, site.release);
    if (problem) site.at('request').invalid(`the request ${problem}`);
  },
);

/** An update leaves the stored spec in place. */
export const signingRequest: Check<certificates.CertificateSigningRequest> = onCreate(shape({ spec }));

/** Never shows the text, which may be a private key. */
function requestProblem(base64: string, signer: string | undefined, release: Release): string | undefined {
  const block = firstPemBlock(Buffer.from(base64, 'base64').toString('latin1'));
  if (!block) return `has no PEM block; encode the whole file in base64, with its "BEGIN ${PEM_LABEL}" line`;
  if (block.label !== PEM_LABEL) return `is a PEM block of type ${show(block.label)}, but must be a "${PEM_LABEL}"`;
  const request = parseCertificateRequest(block.bytes);
  if (!request) return 'is not in the PKCS #10 format, or is cut short; generate it anew';
  if (new Set(request.extensions).size < request.extensions.length) return 'asks for the same extension twice';
  if (signer === CLIENT_SIGNER && request.organizations.includes('system:masters'))
    return `names the organization "system:masters", for which ${CLIENT_SIGNER} may not sign`;
  return signatureProblem(request, release);
}
