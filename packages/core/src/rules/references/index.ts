import { configMap, secret } from './data.js';
import { ingressBackend } from './ingress-backend.js';
import type { ReferenceRule } from './reference.js';
import { role } from './role.js';
import { scaleTarget } from './scale-target.js';
import { serviceSelector, targetPort } from './service.js';
import { serviceAccount } from './service-account.js';
import { volumeClaim } from './volume-claim.js';

export const REFERENCE_RULES: readonly ReferenceRule[] = [
  configMap,
  secret,
  serviceAccount,
  volumeClaim,
  ingressBackend,
  serviceSelector,
  targetPort,
  scaleTarget,
  role,
];
