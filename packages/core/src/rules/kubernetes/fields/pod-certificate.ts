// What a pod's request for a certificate has in common with the PodCertificateRequest that is made of it.
import { annotations, between, type Check, eachEntry, firstOf, shape, when } from '../checks/index.js';
import { prefixedKey } from './prefixed-key.js';

const HOUR = 3600;
const DAY = 24 * HOUR;
const OWN_SIGNER = /^(?:[^/]*\.)?kubernetes\.io(?:\/|$)/;

export const userAnnotations: Check<Record<string, string>> = firstOf(
  annotations,
  eachEntry({ key: when((key) => !key.includes('/'), prefixedKey) }),
);

export const certificateLifetime: Check<{ signerName?: string; maxExpirationSeconds?: number }> = when(
  ({ signerName = '' }) => OWN_SIGNER.test(signerName),
  shape({ maxExpirationSeconds: between(HOUR, DAY) }),
  shape({ maxExpirationSeconds: between(HOUR, 91 * DAY) }),
);
