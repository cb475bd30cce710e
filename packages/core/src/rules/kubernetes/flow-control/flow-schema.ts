import type { flowcontrol } from '../../../release/types.js';
import {
  all,
  alone,
  atLeastOneOf,
  between,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  firstOf,
  forbidden,
  oneOf,
  required,
  shape,
  syntax,
  union,
  when,
} from '../checks/index.js';
import { mandatorySchemas } from './mandatory.js';

const unlessWildcard = (check: Check<string>): Check<string> => when((text) => text !== '*', check);
const wildcardOr = (check: Check<string>): Check<string[]> => all(alone('*'), each(unlessWildcard(check)));

const named: Check<{ name?: string }> = required(shape({ name: required() }));
const account: Check<flowcontrol.ServiceAccountSubject> = required(
  shape({ name: required(unlessWildcard(dnsSubdomain)), namespace: required(dnsLabel) }),
);
const ofOtherKind = forbidden('for this kind of subject');

const subject: Check<flowcontrol.Subject> = union('kind', {
  User: shape({ user: named, group: ofOtherKind, serviceAccount: ofOtherKind }),
  Group: shape({ user: ofOtherKind, group: named, serviceAccount: ofOtherKind }),
  ServiceAccount: shape({ user: ofOtherKind, group: ofOtherKind, serviceAccount: account }),
});

const verbs: Check<string[]> = required(
  wildcardOr(oneOf('get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection', 'proxy')),
);

const resourceRule: Check<flowcontrol.ResourcePolicyRule> = shape(
  {
    verbs,
    apiGroups: required(alone('*'), 'write [""] for the core group'),
    resources: required(alone('*')),
    namespaces: wildcardOr(dnsLabel),
  },
  when(
    ({ clusterScope }) => !clusterScope,
    shape({ namespaces: required(undefined, 'list some, or set clusterScope') }),
  ),
);

const urlPath: Check<string> = syntax((path) => {
  if (!path.startsWith('/')) return 'must start with "/"';
  if (path.includes(' ') || path.includes('//')) return 'must hold no space and no "//"';
  return path.replace(/\/\*$/, '').includes('*') ? 'may hold "*" only as its whole last segment' : undefined;
});

const rule: Check<flowcontrol.PolicyRulesWithSubjects> = shape(
  {
    subjects: required(each(subject)),
    resourceRules: each(resourceRule),
    nonResourceRules: each(shape({ verbs, nonResourceURLs: required(wildcardOr(urlPath)) })),
  },
  atLeastOneOf('resourceRules', 'nonResourceRules'),
);

const spec: Check<flowcontrol.FlowSchemaSpec> = shape({
  priorityLevelConfiguration: shape({ name: required(dnsSubdomain) }),
  matchingPrecedence: between(1, 10_000),
  distinguisherMethod: shape({ type: required(oneOf('ByUser', 'ByNamespace')) }),
  rules: each(rule),
});

const afterExempt: Check<flowcontrol.FlowSchema> = ({ metadata, spec: { matchingPrecedence } }, site) => {
  if (matchingPrecedence === 1 && metadata.name !== 'exempt')
    site.at('spec', 'matchingPrecedence').invalid('1 is kept for the FlowSchema named "exempt"; use 2 or more');
};

export const flowSchema: Check<flowcontrol.FlowSchema> = firstOf(mandatorySchemas, shape({ spec }, afterExempt));
