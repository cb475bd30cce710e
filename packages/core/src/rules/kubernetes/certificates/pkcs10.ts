// Reads a certificate request (RFC 2986).
import { type Element, membersOf, oidOf, parseSequence, TAG, tagged } from './der.js';

const ORGANIZATION = '2.5.4.10';
const EXTENSION_REQUEST = '1.2.840.113549.1.9.14';

export interface CertificateRequest {
  organizations: string[];
  /** The OIDs of the extensions that it asks for. */
  extensions: string[];
  publicKey: Buffer;
  signed: Buffer;
  /** The OID of the signature's algorithm. */
  algorithm: string;
  signature: Buffer;
}

export function parseCertificateRequest(der: Buffer): CertificateRequest | undefined {
  return parseSequence(der, readRequest);
}

function readRequest([info, algorithm, signature]: Element[]): CertificateRequest {
  const [version, subject, publicKey, attributes] = membersOf(info);
  tagged(version, TAG.integer);
  return {
    organizations: membersOf(subject)
      .flatMap((names) => membersOf(names, TAG.set))
      .flatMap((name) => valueIfOf(ORGANIZATION, name)?.content.toString() ?? []),
    extensions: membersOf(attributes, TAG.explicit).flatMap(extensionsIn),
    publicKey: tagged(publicKey, TAG.sequence).whole,
    signed: tagged(info, TAG.sequence).whole,
    algorithm: oidOf(membersOf(algorithm)[0]),
    // The first byte counts unused bits.
    signature: tagged(signature, TAG.bits).content.subarray(1),
  };
}

function extensionsIn(attribute: Element): string[] {
  const values = valueIfOf(EXTENSION_REQUEST, attribute);
  const [extensions] = values ? membersOf(values, TAG.set) : [];
  return extensions ? membersOf(extensions).map((extension) => oidOf(membersOf(extension)[0])) : [];
}

function valueIfOf(oid: string, pair: Element): Element | undefined {
  const [type, value] = membersOf(pair);
  return oidOf(type) === oid ? value : undefined;
}
