// ValidatingAdmissionPolicyBinding.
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
import { matchResources } from './matching.js';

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

const spec: Check<admissionregistration.ValidatingAdmissionPolicyBindingSpec> = shape({
  policyName: required(dnsSubdomain),
  paramRef,
  matchResources,
  validationActions: required(
    all(each(oneOf('Deny', 'Warn', 'Audit')), distinct, denyOrWarn),
    'list "Deny", "Warn" or "Audit"',
  ),
});

export const binding: Check<admissionregistration.ValidatingAdmissionPolicyBinding> = shape({ spec });
