import { about, type KindChecks, servedWith } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { podCertificateRequest } from './pod-certificate-request.js';
import { signingRequest } from './signing-request.js';
import { trustBundle } from './trust-bundle.js';

export const CERTIFICATES_KINDS: KindChecks = {
  'certificates.k8s.io/v1 CertificateSigningRequest': about(subjects.certificates, signingRequest),
  'certificates.k8s.io/v1 ClusterTrustBundle': about(
    subjects.certificates,
    servedWith('ClusterTrustBundle', trustBundle),
  ),
  'certificates.k8s.io/v1 PodCertificateRequest': about(
    subjects.certificates,
    servedWith('PodCertificateRequest', podCertificateRequest),
  ),
};
