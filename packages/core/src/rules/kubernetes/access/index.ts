import { about, type KindChecks } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { priorityClass, runtimeClass } from './pod-classes.js';
import { clusterRole, clusterRoleBinding, role, roleBinding } from './rbac.js';
import { accessReview, localAccessReview, rulesReview, selfAccessReview, tokenReview } from './reviews.js';

export const ACCESS_KINDS: KindChecks = {
  'rbac.authorization.k8s.io/v1 Role': about(subjects.rbac, role),
  'rbac.authorization.k8s.io/v1 ClusterRole': about(subjects.rbac, clusterRole),
  'rbac.authorization.k8s.io/v1 RoleBinding': about(subjects.rbac, roleBinding),
  'rbac.authorization.k8s.io/v1 ClusterRoleBinding': about(subjects.rbac, clusterRoleBinding),
  'authentication.k8s.io/v1 TokenReview': tokenReview,
  'authorization.k8s.io/v1 SubjectAccessReview': accessReview,
  'authorization.k8s.io/v1 SelfSubjectAccessReview': selfAccessReview,
  'authorization.k8s.io/v1 LocalSubjectAccessReview': localAccessReview,
  'authorization.k8s.io/v1 SelfSubjectRulesReview': rulesReview,
  'scheduling.k8s.io/v1 PriorityClass': about(subjects.scheduling, priorityClass),
  'node.k8s.io/v1 RuntimeClass': about(subjects.scheduling, runtimeClass),
};
