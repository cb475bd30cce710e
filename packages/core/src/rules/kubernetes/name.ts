import { type Finding, forbidden, invalid, required } from '../../object/finding.js';
import { CRD, groupKind, groupKindOf, type Identity, type KubeObject } from '../../object/identity.js';
import { stringAt, valueAt } from '../../object/json.js';
import { isLive } from '../../object/live.js';
import { dnsLabelProblem, generatedName, type NameCheck, pathSegmentProblem } from '../../object/names.js';
import { ANY_KIND, defineRule } from '../../object/rule.js';
import { show } from '../../object/show.js';
import type { Change } from '../../release/changes.js';
import { isBuiltInKindName, isReservedGroup } from '../../release/kinds.js';
import { type Release, releaseOf } from '../../release/release.js';
import { syntaxOf } from './name-syntax.js';
import { isStored } from './object-meta.js';
import { SYSTEM_PRIORITIES } from './system-priorities.js';

const NAME = ['metadata', 'name'];
const GENERATE_NAME = ['metadata', 'generateName'];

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
  ['certificates.k8s.io', 'ClusterTrustBundle'],
  ['discovery.k8s.io', 'EndpointSlice'],
  ['flowcontrol.apiserver.k8s.io', 'FlowSchema PriorityLevelConfiguration'],
  ['networking.k8s.io', 'IPAddress Ingress IngressClass NetworkPolicy'],
  ['node.k8s.io', 'RuntimeClass'],
  ['resource.k8s.io', 'DeviceClass ResourceClaim ResourceClaimTemplate'],
  ['storage.k8s.io', 'CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass'],
  ['storagemigration.k8s.io', 'StorageVersionMigration'],
]);

/** Of those, the kinds that stopped being so with a change. */
const RECHECKED_UNTIL = new Map<string, Change>([
  ['Job.batch', 'ignoresJobIdentityOnUpdate'],
  ['NetworkPolicy.networking.k8s.io', 'ignoresNetworkPolicyPrefixOnUpdate'],
]);

/** The kinds for which a change ended the check of the prefix, also in a new object. */
const PREFIX_IGNORED_FROM = new Map<string, Change>([
  ['ReplicationController', 'ignoresControllerPrefix'],
  ['DeviceClass.resource.k8s.io', 'ignoresDeviceClassPrefix'],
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
  check(object, { id, old, kubernetesVersion, featureGates, builtIn }) {
    if (!isStored(id)) return [];
    const inNamespace = id.namespace && dnsLabelProblem(id.namespace);
    const release = releaseOf(kubernetesVersion, featureGates);
    // Of a kind that only a cluster knows, such as that of a beta API, the rule for names is not known.
    const isNovel = (builtIn || isReservedGroup(id.group)) && !isBuiltInKindName(id.kind);
    const syntax = isNovel ? pathSegmentProblem : syntaxOf(object, release);
    const findings = checkPrefix(object, ignoresPrefix(id, old !== undefined, release) ? pathSegmentProblem : syntax);
    // A name that the cluster holds is settled, even if it would not be given today.
    if (findings.length === 0 && !(old && isLive(old))) findings.push(...checkName(object, syntax));
    if (inNamespace)
      findings.push(invalid(['metadata', 'namespace'], `the namespace ${show(id.namespace)} ${inNamespace}`));
    return findings;
  },
});

/** An update has no use for the prefix, and many kinds then ask only that it fits in a URL. */
function ignoresPrefix(id: Identity, isUpdate: boolean, release: Release): boolean {
  const kind = groupKind(id);
  const ignoredFrom = PREFIX_IGNORED_FROM.get(kind);
  if (ignoredFrom && release.has(ignoredFrom)) return true;
  if (!isUpdate) return false;
  const change = RECHECKED_UNTIL.get(kind);
  return change ? release.has(change) : !RECHECKED_ON_UPDATE.get(id.group)?.split(' ').includes(id.kind);
}

function checkPrefix(object: KubeObject, syntax: NameCheck): Finding[] {
  const prefix = stringAt(object, ...GENERATE_NAME);
  if (!prefix) return [];
  const kind = groupKindOf(object);
  if (syntax === pathSegmentProblem && /^\.\.?$/.test(prefix) && !kind.endsWith('.rbac.authorization.k8s.io'))
    return [];
  // The server lets a last dash pass by putting a letter in place of the last two characters.
  const problem = syntax(prefix.replace(/\p{ASCII}-$/u, 'a'));
  return problem ? [invalid(GENERATE_NAME, `the prefix ${show(prefix)} ${problem}`)] : [];
}

function checkName(object: KubeObject, syntax: NameCheck): Finding[] {
  const kind = groupKindOf(object);
  const prefix = stringAt(object, ...GENERATE_NAME);
  const written = valueAt(object, ...NAME) ?? '';
  if (typeof written !== 'string') return [];
  const effective = written || (prefix && generatedName(prefix));
  // A LimitRange without a name is given a random one.
  if (!effective) return kind === 'LimitRange' ? [] : [required(NAME, 'the object needs a name, or a generateName')];
  const problem = syntax(effective);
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
