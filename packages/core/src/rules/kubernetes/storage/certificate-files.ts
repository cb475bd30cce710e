// The sources of a projected volume that hold certificates: trust anchors, or the pod's own.
import { dnsSubdomainProblem } from '../../../object/names.js';
import type { core } from '../../../release/types.js';
import {
  all,
  annotations,
  atLeastOneOf,
  between,
  type Check,
  eachEntry,
  exactlyOneOf,
  firstOf,
  forbidden,
  labelSelector,
  oneOf,
  required,
  shape,
  syntax,
  when,
} from '../checks/index.js';
import { userOrGroupId } from '../fields/ids.js';
import { prefixedKey } from '../fields/prefixed-key.js';
import { signerName } from '../fields/signer-name.js';
import { filePath } from './paths.js';

const HOUR = 3600;
const DAY = 24 * HOUR;
const OWN_SIGNER = /^(?:[^/]*\.)?kubernetes\.io\//;

export const CERTIFICATE_PATHS = ['credentialBundlePath', 'keyPath', 'certificateChainPath'] as const;

/** What stands before the last ":" names a signer, and the server does not check that part. */
const bundleName = syntax((name) => {
  const colon = name.lastIndexOf(':');
  if (colon === 0) return 'has no signer before the ":"';
  const problem = dnsSubdomainProblem(name.slice(colon + 1));
  return problem && colon > 0 ? `has a part after the last ":" that ${problem}` : problem;
});

export const clusterTrustBundle: Check<core.ClusterTrustBundleProjection> = all(
  shape({ path: required(filePath), user: userOrGroupId }),
  firstOf(
    exactlyOneOf('name', 'signerName'),
    when(
      ({ name }) => name !== undefined,
      shape({ name: bundleName, labelSelector: forbidden('with "name", which picks one bundle') }),
      shape({ signerName, labelSelector }),
    ),
  ),
);

const userAnnotations: Check<Record<string, string>> = firstOf(
  annotations,
  eachEntry({ key: when((key) => !key.includes('/'), prefixedKey) }),
);

export const podCertificate: Check<core.PodCertificateProjection> = shape(
  {
    signerName: required(signerName),
    keyType: required(oneOf('RSA3072', 'RSA4096', 'ECDSAP256', 'ECDSAP384', 'ECDSAP521', 'ED25519')),
    credentialBundlePath: filePath,
    keyPath: filePath,
    certificateChainPath: filePath,
    userAnnotations,
    user: userOrGroupId,
  },
  atLeastOneOf(...CERTIFICATE_PATHS),
  when(
    (source) => OWN_SIGNER.test(source.signerName ?? ''),
    shape({ maxExpirationSeconds: between(HOUR, DAY) }),
    shape({ maxExpirationSeconds: between(HOUR, 91 * DAY) }),
  ),
);
