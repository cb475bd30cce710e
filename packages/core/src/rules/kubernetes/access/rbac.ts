import type { rbac } from '../../../release/types.js';
import { RBAC_GROUP } from '../../../schema/built-in/defaults/access.js';
import {
  byField,
  type Check,
  dnsSubdomain,
  each,
  firstOf,
  forbidden,
  immutable,
  isSet,
  labelSelector,
  oneOf,
  pathSegment,
  required,
  shape,
  when,
} from '../checks/index.js';

const resourceRule: Check<rbac.PolicyRule> = shape({
  apiGroups: required(undefined, 'write [""] for the core group'),
  resources: required(),
});

const urlsAlone: Check<rbac.PolicyRule> = (rule, site) => {
  const other = (['apiGroups', 'resources', 'resourceNames'] as const).find((field) => isSet(rule[field]));
  if (other)
    site.at('nonResourceURLs').invalid(`a rule cannot have both nonResourceURLs and ${other}; split it in two`);
};

export const role: Check<rbac.Role> = shape({
  rules: policyRules(shape({ nonResourceURLs: forbidden('in a Role, only in a ClusterRole') })),
});

export const clusterRole: Check<rbac.ClusterRole> = shape({
  rules: policyRules(urlsAlone),
  aggregationRule: shape({ clusterRoleSelectors: required(each(labelSelector)) }),
});

const userOrGroup: Check<rbac.Subject> = shape({ apiGroup: oneOf(RBAC_GROUP) });

const account: Check<rbac.Subject> = shape({ name: dnsSubdomain, apiGroup: forbidden('for a ServiceAccount') });

export const roleBinding: Check<rbac.RoleBinding> = binding(['Role', 'ClusterRole'], account);

export const clusterRoleBinding: Check<rbac.ClusterRoleBinding> = binding(
  ['ClusterRole'],
  shape({ namespace: required(undefined, 'a ClusterRoleBinding must say where a ServiceAccount is') }, account),
);

function policyRules(urlRule: Check<rbac.PolicyRule>): Check<rbac.PolicyRule[]> {
  return each(
    shape({ verbs: required() }),
    when(({ nonResourceURLs }) => isSet(nonResourceURLs), urlRule, resourceRule),
  );
}

function binding(roleKinds: string[], serviceAccount: Check<rbac.Subject>): Check<rbac.RoleBinding> {
  const roleRef: Check<rbac.RoleRef> = shape({
    apiGroup: oneOf(RBAC_GROUP),
    kind: required(oneOf(...roleKinds)),
    name: required(pathSegment),
  });
  const subject: Check<rbac.Subject> = shape(
    { kind: required(oneOf('ServiceAccount', 'User', 'Group')), name: required() },
    byField('kind', { ServiceAccount: serviceAccount, User: userOrGroup, Group: userOrGroup }),
  );
  return shape({ roleRef: firstOf(roleRef, immutable), subjects: each(subject) });
}
