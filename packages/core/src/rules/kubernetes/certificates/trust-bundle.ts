import { show } from '../../../object/show.js';
import type { certificates } from '../../../release/types.js';
import { type Check, firstOf, ifChanged, immutable, maxLength, required, shape } from '../checks/index.js';
import { signerName } from '../fields/signer-name.js';
import { type PemBlock, pemBlocks } from './pem.js';
import { parseCertificate } from './x509.js';

const PEM_LABEL = 'CERTIFICATE';
const MAX_BYTES = 1024 * 1024;
/** P-224, P-256, P-384 and P-521. */
const CURVES = ['1.3.132.0.33', '1.2.840.10045.3.1.7', '1.3.132.0.34', '1.3.132.0.35'];

/** Never shows the text, which may be a private key. */
function anchorProblem({ label, hasHeaders, bytes }: PemBlock): string | undefined {
  if (label !== PEM_LABEL) return `is of type ${show(label)}, but must be a "${PEM_LABEL}"`;
  if (hasHeaders) return 'has header lines; remove them';
  const certificate = parseCertificate(bytes);
  if (!certificate) return 'is not in the X.509 format, or is cut short';
  const { curve, extensions, hasNegativeSerial, isAuthority } = certificate;
  if (hasNegativeSerial) return 'has a negative serial number, which the server does not take';
  if (curve !== undefined && !CURVES.includes(curve)) return 'has a key on a curve that the server does not know';
  if (new Set(extensions).size < extensions.length) return 'has the same extension twice';
  return isAuthority ? undefined : 'is not the certificate of an authority, as it lacks the basic constraint CA:TRUE';
}

const anchors: Check<string> = (text, site) => {
  const blocks = [...pemBlocks(text)];
  if (blocks.length === 0) site.invalid(`the bundle has no PEM block; each starts with a "BEGIN ${PEM_LABEL}" line`);
  const contents = blocks.map(({ bytes }) => bytes.toString('latin1'));
  const firstIndexes = new Map(contents.map((content, index) => [content, index] as const).reverse());
  for (const [index, block] of blocks.entries()) {
    const first = firstIndexes.get(contents[index] ?? '') ?? index;
    const problem = anchorProblem(block) ?? (first < index && `repeats block ${first + 1}; remove it`);
    if (problem) site.invalid(`PEM block ${index + 1} ${problem}`);
  }
};

export const trustBundle: Check<certificates.ClusterTrustBundle> = shape({
  spec: shape({
    signerName: firstOf(signerName, immutable),
    trustBundle: required(ifChanged(firstOf(maxLength(MAX_BYTES), anchors)), 'it holds certificates in PEM'),
  }),
});
