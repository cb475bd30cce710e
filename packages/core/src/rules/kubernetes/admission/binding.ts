// The bindings of validating and mutating policies.
import type { admissionregistration } from '../../../release/types.js';
import {
  all,
  type Check,
  distinct,
  dnsSubdomain,
  each,
  exactlyOneOf,
  labelSelector,
  oneOf,
  pathSegment,
  required,
  shape,
} from '../checks/index.js';
import { matchResources, mutableOperations } from './matching.js';

const paramRef: Check<admissionregistration.ParamRef> = shape(
  {
    name: pathSegment,
    selector: labelSelector,
    parameterNotFoundAction: required(oneOf('Allow', 'Deny'), 'set it to "Allow" or "Deny"'),
  },
  exactlyOneOf('name', 'selector'),
);

const denyOrWarn: Check<string[]> = (actions, site) => {
  if (actions.includes('Deny') && actions.includes('Warn'))
    site.invalid('"Deny" and "Warn" exclude each other; keep one of them');
};

const COMMON_FIELDS = { policyName: required<string>(dnsSubdomain), paramRef, matchResources };

const spec: Check<admissionregistration.ValidatingAdmissionPolicyBindingSpec> = shape({
  ...COMMON_FIELDS,
  validationActions: required(
    all(each(oneOf('Deny', 'Warn', 'Audit')), distinct, denyOrWarn),
    'list "Deny", "Warn" or "Audit"',
  ),
});

export const validatingBinding: Check<admissionregistration.ValidatingAdmissionPolicyBinding> = shape({ spec });

export const mutatingBinding: Check<admissionregistration.MutatingAdmissionPolicyBinding> = shape({
  spec: shape({ ...COMMON_FIELDS, matchResources: all(matchResources, mutableOperations) }),
});
