import type { KubeObject } from '../../../object/identity.js';
import { isLive } from '../../../object/live.js';
import type { Release } from '../../../release/release.js';
import type { core } from '../../../release/types.js';
import { type Defaulter, type Defaults, dropUnless, fill, inTurn, roundResources } from './defaulter.js';
import { pullPolicyOf } from './image-tag.js';
import {
  dropClaimUses,
  dropFromLifecycle,
  dropImageVolumes,
  dropRestartPolicies,
  resetProcMount,
} from './pod-drops.js';
import { alignAppArmor } from './pod-profiles.js';
import { fillPodLevel, fillRequests, fillResizePolicies } from './pod-resources.js';
import { lendLabels } from './pod-selectors.js';

const RETIRED_ANNOTATIONS = ['alpha', 'beta'].flatMap((stage) => [
  `pod.${stage}.kubernetes.io/init-containers`,
  `pod.${stage}.kubernetes.io/init-container-statuses`,
]);

const container: Defaulter<core.Container> = inTurn(
  (value) => {
    value.imagePullPolicy ??= pullPolicyOf(value.image);
    value.terminationMessagePath ??= '/dev/termination-log';
    value.terminationMessagePolicy ??= 'File';
  },
  dropFromLifecycle,
  dropClaimUses,
  dropUnless('InPlacePodVerticalScaling', 'resizePolicy'),
  dropUnless('ContainerRestartRules', 'restartPolicyRules'),
);

const podSpec: Defaulter<core.PodSpec> = inTurn(
  (spec) => {
    spec.dnsPolicy ??= 'ClusterFirst';
    spec.restartPolicy ??= 'Always';
    spec.schedulerName ??= 'default-scheduler';
    spec.securityContext ??= {};
    spec.terminationGracePeriodSeconds ??= 30;
    const account = spec.serviceAccountName ?? spec.serviceAccount;
    if (account) spec.serviceAccountName = spec.serviceAccount = account;
    roundResources(spec.overhead);
  },
  dropUnless('UserNamespacesSupport', 'hostUsers'),
  dropUnless('DynamicResourceAllocation', 'resourceClaims'),
  dropUnless('PodLevelResources', 'resources'),
  dropUnless('HostnameOverride', 'hostnameOverride'),
  dropUnless('PodSchedulingReadiness', 'schedulingGates'),
  dropUnless('GenericWorkload', 'workloadRef', 'schedulingGroup'),
  dropUnless('EvictionRequestAPI', 'evictionResponders'),
  dropRestartPolicies,
  dropImageVolumes,
);

const dropAppArmorProfile = dropUnless<core.SecurityContext>('AppArmorFields', 'appArmorProfile');

function dropRetiredAnnotations({ metadata }: core.PodTemplateSpec): void {
  const { annotations } = metadata;
  if (!annotations || !RETIRED_ANNOTATIONS.some((key) => key in annotations)) return;
  for (const key of RETIRED_ANNOTATIONS) delete annotations[key];
  if (Object.keys(annotations).length === 0) delete metadata.annotations;
}

function fillHostPorts({ initContainers = [], containers = [] }: core.PodSpec): void {
  for (const { ports = [] } of [...initContainers, ...containers])
    for (const port of ports) if (port.containerPort) port.hostPort ??= port.containerPort;
}

function fillProtocols({ initContainers = [], containers = [] }: core.PodSpec): void {
  for (const { livenessProbe, readinessProbe, startupProbe, lifecycle } of [...initContainers, ...containers])
    for (const handler of [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop])
      if (handler?.httpGet) handler.httpGet.protocol ??= 'HTTP1';
}

/** What a Pod is given beyond the defaults of a template. */
export function defaultPod(value: core.Pod, { release, old }: { release: Release; old?: KubeObject }): void {
  const { spec } = value;
  dropRetiredAnnotations(value);
  fillRequests(spec);
  if (release.has('InPlacePodVerticalScaling') && !release.has('addsNoResizePolicies')) fillResizePolicies(spec);
  const fillsPodLevelOnce = release.has('PodLevelResourcesFixDefaulting');
  const oldResources = (old as core.Pod | undefined)?.spec.resources;
  if (!fillsPodLevelOnce) fillPodLevel(spec, release);
  else if (oldResources) spec.resources ??= structuredClone(oldResources);
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  if (spec.hostNetwork) fillHostPorts(spec);
  if (release.has('H2CContainerProbe')) fillProtocols(spec);
  // The rest is done once, on creation. A Pod from a cluster has been through that.
  if (old || isLive(value as KubeObject)) return;
  lendLabels(value, release);
  alignAppArmor(value, release);
  if (fillsPodLevelOnce) fillPodLevel(spec, release);
}

export const POD_DEFAULTS: Defaults = {
  'core.v1.Container': container,
  'core.v1.ContainerPort': fill({ protocol: 'TCP' }),
  'core.v1.EnvVarSource': dropUnless('EnvFiles', 'fileKeyRef'),
  'core.v1.EphemeralContainer': container,
  'core.v1.FileKeySelector': fill({ optional: false }),
  'core.v1.GRPCAction': inTurn(fill({ service: '' }), dropUnless('GRPCContainerProbeTLS', 'mode')),
  'core.v1.HTTPGetAction': inTurn(fill({ path: '/', scheme: 'HTTP' }), dropUnless('H2CContainerProbe', 'protocol')),
  'core.v1.ObjectFieldSelector': fill({ apiVersion: 'v1' }),
  'core.v1.Pod': defaultPod,
  'core.v1.PodAffinityTerm': dropUnless('MatchLabelKeysInPodAffinity', 'matchLabelKeys', 'mismatchLabelKeys'),
  'core.v1.PodSecurityContext': inTurn(
    dropUnless('SupplementalGroupsPolicy', 'supplementalGroupsPolicy'),
    dropUnless('SELinuxChangePolicy', 'seLinuxChangePolicy'),
    dropAppArmorProfile,
  ),
  'core.v1.PodSpec': podSpec,
  'core.v1.PodTemplateSpec': dropRetiredAnnotations,
  'core.v1.Probe': fill({ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 }),
  'core.v1.ResourceFieldSelector': fill({ divisor: '0' }),
  'core.v1.ResourceRequirements': ({ limits, requests }) => {
    roundResources(limits);
    roundResources(requests);
  },
  'core.v1.SecurityContext': inTurn(resetProcMount, dropAppArmorProfile),
  'core.v1.SleepAction': fill({ seconds: 0 }),
  'core.v1.TopologySpreadConstraint': inTurn(
    dropUnless('MinDomainsInPodTopologySpread', 'minDomains'),
    dropUnless('NodeInclusionPolicyInPodTopologySpread', 'nodeAffinityPolicy', 'nodeTaintsPolicy'),
    dropUnless('MatchLabelKeysInPodTopologySpread', 'matchLabelKeys'),
  ),
  'core.v1.VolumeMount': inTurn(
    dropUnless('RecursiveReadOnlyMounts', 'recursiveReadOnly'),
    dropUnless('VolumeBindMountOptions', 'bindMountOptions'),
  ),
};
