// Which texts are names, kind by kind.
import { groupKindOf, type KubeObject } from '../../object/identity.js';
import { formatIp, parseIp } from '../../object/ip.js';
import { stringAt } from '../../object/json.js';
import { dnsLabelProblem, dnsSubdomainProblem, type NameCheck, pathSegmentProblem } from '../../object/names.js';
import { show } from '../../object/show.js';
import type { Release } from '../../release/release.js';
import { needsGate } from './needs-gate.js';

const addressProblem: NameCheck = (text) => {
  const address = parseIp(text);
  return address && formatIp(address) === text ? undefined : 'is not an IP address in its shortest spelling';
};

/** Every other kind, built-in or custom, takes a DNS subdomain. */
const SYNTAXES = new Map<string, NameCheck>([
  ['Namespace', dnsLabelProblem],
  ['StatefulSet.apps', dnsLabelProblem],
  ['IPAddress.networking.k8s.io', addressProblem],
  ['Event', pathSegmentProblem],
  ['APIService.apiregistration.k8s.io', pathSegmentProblem],
  ['CertificateSigningRequest.certificates.k8s.io', pathSegmentProblem],
  ['PodDisruptionBudget.policy', pathSegmentProblem],
  ['Role.rbac.authorization.k8s.io', pathSegmentProblem],
  ['RoleBinding.rbac.authorization.k8s.io', pathSegmentProblem],
  ['ClusterRole.rbac.authorization.k8s.io', pathSegmentProblem],
  ['ClusterRoleBinding.rbac.authorization.k8s.io', pathSegmentProblem],
]);

export function syntaxOf(object: KubeObject, release: Release): NameCheck {
  const kind = groupKindOf(object);
  if (kind === 'Service') return (text) => serviceNameProblem(text, release);
  if (kind === 'ClusterTrustBundle.certificates.k8s.io')
    return (text) => bundleNameProblem(text, stringAt(object, 'spec', 'signerName'));
  return SYNTAXES.get(kind) ?? dnsSubdomainProblem;
}

/** What is wrong, to follow the name in a sentence. */
export function serviceNameProblem(name: string, release: Release): string | undefined {
  const problem = dnsLabelProblem(name);
  if (problem || !/^\d/.test(name) || release.has('RelaxedServiceNameValidation')) return problem;
  return `must start with a letter, since a digit there ${needsGate('RelaxedServiceNameValidation', release)}`;
}

function bundleNameProblem(name: string, signer: string): string | undefined {
  if (!signer) return name.includes(':') ? 'may hold ":" only if spec.signerName is set' : dnsSubdomainProblem(name);
  const prefix = `${signer.replaceAll('/', ':')}:`;
  if (!name.startsWith(prefix)) return `must start with ${show(prefix)}, after its signer`;
  const problem = dnsSubdomainProblem(name.slice(prefix.length));
  return problem && `has a part after ${show(prefix)} that ${problem}`;
}
