import { type Finding, forbidden, invalid, required } from '../../object/finding.js';
import { CRD, groupKindOf, type KubeObject } from '../../object/identity.js';
import { formatIp, parseIp } from '../../object/ip.js';
import { stringAt, valueAt } from '../../object/json.js';
import { isLive } from '../../object/live.js';
import {
  dnsLabelProblem,
  dnsSubdomainProblem,
  generatedName,
  letterLabelProblem,
  type NameCheck,
  pathSegmentProblem,
} from '../../object/names.js';
import { ANY_KIND, defineRule } from '../../object/rule.js';
import { show } from '../../object/show.js';
import { releaseOf } from '../../release/release.js';
import { isStored } from './object-meta.js';
import { SYSTEM_PRIORITIES } from './system-priorities.js';

const NAME = ['metadata', 'name'];
const GENERATE_NAME = ['metadata', 'generateName'];
const DEVICE_CLASS = 'DeviceClass.resource.k8s.io';

const addressProblem: NameCheck = (text) => {
  const address = parseIp(text);
  return address && formatIp(address) === text ? undefined : 'is not an IP address in its shortest spelling';
};

/** Every other kind, built-in or custom, takes a DNS subdomain. */
const SYNTAXES = new Map<string, NameCheck>([
  ['Namespace', dnsLabelProblem],
  ['StatefulSet.apps', dnsLabelProblem],
  ['Service', letterLabelProblem],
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

/** By group, the kinds whose updates are held to the rules of a new object's metadata in every version. */
const RECHECKED_ON_UPDATE = new Map([
  [
    '',
    'ConfigMap Endpoints LimitRange Namespace Node PersistentVolume PersistentVolumeClaim Pod ReplicationController Secret ServiceAccount',
  ],
  [
    'admissionregistration.k8s.io',
    'MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration',
  ],
  ['apps', 'ControllerRevision'],
  ['batch', 'Job'],
  ['discovery.k8s.io', 'EndpointSlice'],
  ['flowcontrol.apiserver.k8s.io', 'FlowSchema PriorityLevelConfiguration'],
  ['networking.k8s.io', 'IPAddress Ingress IngressClass NetworkPolicy'],
  ['node.k8s.io', 'RuntimeClass'],
  ['resource.k8s.io', 'DeviceClass ResourceClaim ResourceClaimTemplate'],
  ['storage.k8s.io', 'CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass'],
]);

/** What some kinds ask of a name beyond its syntax. */
const DEMANDS = new Map<string, (name: string, object: KubeObject) => Finding[]>([
  ['CronJob.batch', (text) => atMost(text, 52, 'its Jobs are named after it, with 11 characters more')],
  [
    'Job.batch',
    (text, job) =>
      valueAt(job, 'spec', 'manualSelector') === true ? [] : atMost(text, 63, "it becomes a label on the Job's pods"),
  ],
  [CRD, (text, crd) => madeOf(text, crd, ['spec', 'names', 'plural'], ['spec', 'group'])],
  [
    'APIService.apiregistration.k8s.io',
    (text, service) => madeOf(text, service, ['spec', 'version'], ['spec', 'group']),
  ],
  [
    'PriorityClass.scheduling.k8s.io',
    (text) =>
      text.startsWith('system-') && !SYSTEM_PRIORITIES.has(text)
        ? [forbidden(NAME, `the name ${show(text)} starts with "system-", which Kubernetes keeps for its own classes`)]
        : [],
  ],
]);

export const name = defineRule({
  id: 'kubernetes/name',
  severity: 'error',
  description:
    'The name or namespace is missing or not allowed. Most kinds take a DNS subdomain; some, such as Service, CronJob and Role, have rules of their own.',
  remedy: 'Choose a name that fits the rule in the message.',
  checks: [ANY_KIND],
  check(object, { id, old, kubernetesVersion }) {
    if (!isStored(id)) return [];
    const inNamespace = id.namespace && dnsLabelProblem(id.namespace);
    const isLenient = old !== undefined && !RECHECKED_ON_UPDATE.get(id.group)?.split(' ').includes(id.kind);
    const skipsPrefix =
      groupKindOf(object) === DEVICE_CLASS && releaseOf(kubernetesVersion).has('skipsDeviceClassPrefix');
    const findings = checkPrefix(object, isLenient || skipsPrefix);
    // A name that the cluster holds is settled, even if it would not be given today.
    if (findings.length === 0 && !(old && isLive(old))) findings.push(...checkName(object));
    if (inNamespace)
      findings.push(invalid(['metadata', 'namespace'], `the namespace ${show(id.namespace)} ${inNamespace}`));
    return findings;
  },
});

const syntaxOf = (kind: string): NameCheck => SYNTAXES.get(kind) ?? dnsSubdomainProblem;

/** An update has no use for the prefix, and many kinds then ask only that it fits in a URL. */
function checkPrefix(object: KubeObject, isLenient: boolean): Finding[] {
  const prefix = stringAt(object, ...GENERATE_NAME);
  if (!prefix) return [];
  const kind = groupKindOf(object);
  const syntax = isLenient ? pathSegmentProblem : syntaxOf(kind);
  if (syntax === pathSegmentProblem && /^\.\.?$/.test(prefix) && !kind.endsWith('.rbac.authorization.k8s.io'))
    return [];
  // The server lets a last dash pass by putting a letter in place of the last two characters.
  const problem = syntax(prefix.replace(/\p{ASCII}-$/u, 'a'));
  return problem ? [invalid(GENERATE_NAME, `the prefix ${show(prefix)} ${problem}`)] : [];
}

function checkName(object: KubeObject): Finding[] {
  const kind = groupKindOf(object);
  const prefix = stringAt(object, ...GENERATE_NAME);
  const written = valueAt(object, ...NAME) ?? '';
  if (typeof written !== 'string') return [];
  const effective = written || (prefix && generatedName(prefix));
  // A LimitRange without a name is given a random one.
  if (!effective) return kind === 'LimitRange' ? [] : [required(NAME, 'the object needs a name, or a generateName')];
  const problem = syntaxOf(kind)(effective);
  if (problem) return [invalid(NAME, `the ${written ? '' : 'generated '}name ${show(effective)} ${problem}`)];
  return DEMANDS.get(kind)?.(effective, object) ?? [];
}

function atMost(text: string, length: number, why: string): Finding[] {
  if (text.length <= length) return [];
  return [
    invalid(
      NAME,
      `the name ${show(text)} has ${text.length} characters, but at most ${length} are allowed, since ${why}`,
    ),
  ];
}

function madeOf(text: string, object: KubeObject, first: string[], second: string[]): Finding[] {
  const expected = `${stringAt(object, ...first)}.${stringAt(object, ...second)}`;
  if (text === expected) return [];
  return [
    invalid(
      NAME,
      `the name is ${show(text)}, but must be ${first.join('.')}, a dot and ${second.join('.')}: ${show(expected)}`,
    ),
  ];
}
