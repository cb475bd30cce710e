import type { meta } from '../../../release/types.js';
import { about, type Check, type KindChecks } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { apiService } from './api-service.js';
import { mutatingBinding, validatingBinding } from './binding.js';
import { mutatingPolicy, validatingPolicy } from './policy.js';
import { noStaticName } from './static-name.js';
import { webhookConfiguration } from './webhooks.js';

function admission<T extends { metadata: meta.ObjectMeta }>(check: Check<T>): Check<T> {
  return about<T>(subjects.admission, noStaticName, check);
}

export const ADMISSION_KINDS: KindChecks = {
  'admissionregistration.k8s.io/v1 MutatingAdmissionPolicy': admission(mutatingPolicy),
  'admissionregistration.k8s.io/v1 MutatingAdmissionPolicyBinding': admission(mutatingBinding),
  'admissionregistration.k8s.io/v1 MutatingWebhookConfiguration': admission(webhookConfiguration),
  'admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy': admission(validatingPolicy),
  'admissionregistration.k8s.io/v1 ValidatingAdmissionPolicyBinding': admission(validatingBinding),
  'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration': admission(webhookConfiguration),
  'apiregistration.k8s.io/v1 APIService': apiService,
};
