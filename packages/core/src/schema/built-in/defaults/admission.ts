import { type Defaults, fill } from './defaulter.js';

const MATCHING = { matchPolicy: 'Equivalent', namespaceSelector: {}, objectSelector: {} };
const WEBHOOK = { ...MATCHING, failurePolicy: 'Fail', timeoutSeconds: 10 };

export const ADMISSION_DEFAULTS: Defaults = {
  'admissionregistration.v1.MatchResources': fill(MATCHING),
  'admissionregistration.v1.MutatingAdmissionPolicySpec': fill({ failurePolicy: 'Fail' }),
  'admissionregistration.v1.MutatingWebhook': fill({ ...WEBHOOK, reinvocationPolicy: 'Never' }),
  'admissionregistration.v1.NamedRuleWithOperations': fill({ scope: '*' }),
  'admissionregistration.v1.RuleWithOperations': fill({ scope: '*' }),
  'admissionregistration.v1.ServiceReference': fill({ port: 443 }),
  'admissionregistration.v1.ValidatingAdmissionPolicySpec': fill({ failurePolicy: 'Fail' }),
  'admissionregistration.v1.ValidatingWebhook': fill(WEBHOOK),
  'apiregistration.v1.ServiceReference': fill({ port: 443 }),
};
