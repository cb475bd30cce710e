import type { certificates } from '../../../release/types.js';
import { type Defaults, dropUnless, fill } from './defaulter.js';

export const RBAC_GROUP = 'rbac.authorization.k8s.io';

export const ACCESS_DEFAULTS: Defaults = {
  'authorization.v1.ResourceAttributes': dropUnless('AuthorizeWithSelectors', 'fieldSelector', 'labelSelector'),
  'certificates.v1.CertificateSigningRequest': (request, { old }) => {
    // An update's spec is ignored, not refused.
    if (old) request.spec = structuredClone((old as certificates.CertificateSigningRequest).spec);
  },
  'certificates.v1.PodCertificateRequestSpec': fill({ maxExpirationSeconds: 86_400 }),
  'rbac.v1.RoleRef': fill({ apiGroup: RBAC_GROUP }),
  'rbac.v1.Subject': (subject) => {
    if (subject.kind === 'User' || subject.kind === 'Group') subject.apiGroup ??= RBAC_GROUP;
  },
  'scheduling.v1.PriorityClass': fill({ value: 0, preemptionPolicy: 'PreemptLowerPriority' }),
};
