import type { KindChecks } from '../checks/index.js';
import { priorityClass, runtimeClass } from './pod-classes.js';
import { clusterRole, clusterRoleBinding, role, roleBinding } from './rbac.js';
import { accessReview, localAccessReview, rulesReview, selfAccessReview, tokenReview } from './reviews.js';
import { signingRequest } from './signing-request.js';

export const ACCESS_KINDS: KindChecks = {
  'rbac.authorization.k8s.io/v1 Role': role,
  'rbac.authorization.k8s.io/v1 ClusterRole': clusterRole,
  'rbac.authorization.k8s.io/v1 RoleBinding': roleBinding,
  'rbac.authorization.k8s.io/v1 ClusterRoleBinding': clusterRoleBinding,
  'certificates.k8s.io/v1 CertificateSigningRequest': signingRequest,
  'authentication.k8s.io/v1 TokenReview': tokenReview,
  'authorization.k8s.io/v1 SubjectAccessReview': accessReview,
  'authorization.k8s.io/v1 SelfSubjectAccessReview': selfAccessReview,
  'authorization.k8s.io/v1 LocalSubjectAccessReview': localAccessReview,
  'authorization.k8s.io/v1 SelfSubjectRulesReview': rulesReview,
  'scheduling.k8s.io/v1 PriorityClass': priorityClass,
  'node.k8s.io/v1 RuntimeClass': runtimeClass,
};
