import type { KindChecks } from '../checks/index.js';
import { apiService } from './api-service.js';
import { binding } from './binding.js';
import { policy } from './policy.js';
import { webhookConfiguration } from './webhooks.js';

export const ADMISSION_KINDS: KindChecks = {
  'admissionregistration.k8s.io/v1 MutatingWebhookConfiguration': webhookConfiguration,
  'admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy': policy,
  'admissionregistration.k8s.io/v1 ValidatingAdmissionPolicyBinding': binding,
  'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration': webhookConfiguration,
  'apiregistration.k8s.io/v1 APIService': apiService,
};
