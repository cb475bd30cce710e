// The sources of a projected volume that hold certificates: trust anchors, or the pod's own.
import { dnsSubdomainProblem } from '../../../object/names.js';
import type { core } from '../../../release/types.js';
import {
  all,
  atLeastOneOf,
  type Check,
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
import { certificateLifetime, userAnnotations } from '../fields/pod-certificate.js';
import { signerName } from '../fields/signer-name.js';
import { filePath } from './paths.js';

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
  certificateLifetime,
);
