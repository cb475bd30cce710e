import { about, type KindChecks } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { apiService } from './api-service.js';
import { binding } from './binding.js';
import { policy } from './policy.js';
import { webhookConfiguration } from './webhooks.js';

export const ADMISSION_KINDS: KindChecks = {
  'admissionregistration.k8s.io/v1 MutatingWebhookConfiguration': about(subjects.admission, webhookConfiguration),
  'admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy': about(subjects.admission, policy),
  'admissionregistration.k8s.io/v1 ValidatingAdmissionPolicyBinding': about(subjects.admission, binding),
  'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration': about(subjects.admission, webhookConfiguration),
  'apiregistration.k8s.io/v1 APIService': apiService,
};
