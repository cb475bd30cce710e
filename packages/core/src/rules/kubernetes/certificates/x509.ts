// Reads a certificate (RFC 5280). Node's X509Certificate will not do: its `ca` also asks for a key usage, and Go does not.
import { type Element, membersOf, oidOf, parseSequence, readElements, TAG, tagged } from './der.js';

const BASIC_CONSTRAINTS = '2.5.29.19';
const ELLIPTIC_KEY = '1.2.840.10045.2.1';
const EXTENSIONS_TAG = 0xa3;

export interface Certificate {
  isAuthority: boolean;
  hasNegativeSerial: boolean;
  /** The OID of an elliptic key's curve, or an empty text if it has no name. */
  curve: string | undefined;
  /** Their OIDs. */
  extensions: string[];
}

export function parseCertificate(der: Buffer): Certificate | undefined {
  return parseSequence(der, readCertificate);
}

function readCertificate([signed, algorithm, signature]: Element[]): Certificate {
  tagged(algorithm, TAG.sequence);
  tagged(signature, TAG.bits);
  const fields = membersOf(signed);
  // The first version leaves its number out.
  const [serial, , , , , publicKey, ...optional] = fields.slice(fields[0]?.tag === TAG.explicit ? 1 : 0);
  const [keyType, curve] = membersOf(membersOf(publicKey)[0]);
  const extensions = optional
    .filter(({ tag }) => tag === EXTENSIONS_TAG)
    .flatMap((wrapper) => membersOf(membersOf(wrapper, EXTENSIONS_TAG)[0]))
    .map((extension) => membersOf(extension));
  const constraints = extensions.find(([type]) => oidOf(type) === BASIC_CONSTRAINTS);
  const [flag] = constraints ? membersOf(readElements(tagged(constraints.at(-1), TAG.octets).content)[0]) : [];
  const curveName = curve?.tag === TAG.oid ? oidOf(curve) : '';
  return {
    isAuthority: flag?.tag === TAG.boolean && flag.content[0] === 0xff,
    hasNegativeSerial: (tagged(serial, TAG.integer).content[0] ?? 0) >= 0x80,
    curve: oidOf(keyType) === ELLIPTIC_KEY ? curveName : undefined,
    extensions: extensions.map(([type]) => oidOf(type)),
  };
}
