import type { KubeObject } from '../../../object/identity.js';
import { isLive } from '../../../object/live.js';
import type { core } from '../../../release/types.js';
import { type Defaulter, type Defaults, dropUnless, fill, inTurn, roundResources } from './defaulter.js';
import { meansLatest } from './image-tag.js';
import { alignAppArmor } from './pod-profiles.js';
import { fillRequests } from './pod-resources.js';
import { lendLabels } from './pod-selectors.js';

const RETIRED_ANNOTATIONS = ['alpha', 'beta'].flatMap((stage) => [
  `pod.${stage}.kubernetes.io/init-containers`,
  `pod.${stage}.kubernetes.io/init-container-statuses`,
]);

const container: Defaulter<core.Container> = inTurn(
  (value, { release }) => {
    value.imagePullPolicy ??= meansLatest(value.image ?? '') ? 'Always' : 'IfNotPresent';
    value.terminationMessagePath ??= '/dev/termination-log';
    value.terminationMessagePolicy ??= 'File';
    const { lifecycle } = value;
    if (lifecycle?.stopSignal === undefined || release.has('ContainerStopSignals')) return;
    delete lifecycle.stopSignal;
    if (!lifecycle.postStart && !lifecycle.preStop) delete value.lifecycle;
  },
  dropUnless('InPlacePodVerticalScaling', 'resizePolicy'),
  dropUnless('ContainerRestartRules', 'restartPolicyRules'),
);

/** A release without the gate refuses these policies. One that has it off drops them. */
const dropRestartPolicies: Defaulter<core.PodSpec> = ({ containers = [], initContainers = [] }, { release }) => {
  if (!release.knows('ContainerRestartRules') || release.has('ContainerRestartRules')) return;
  for (const main of containers) if (main.restartPolicy !== undefined) delete main.restartPolicy;
  for (const init of initContainers) if (init.restartPolicy !== 'Always') delete init.restartPolicy;
};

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
  dropRestartPolicies,
);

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

const pod: Defaulter<core.Pod> = (value, { release, old }) => {
  const { spec } = value;
  dropRetiredAnnotations(value);
  fillRequests(spec);
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  if (spec.hostNetwork) fillHostPorts(spec);
  // The rest is done once, on creation. A Pod from a cluster has been through that.
  if (old || isLive(value as KubeObject)) return;
  lendLabels(value, release);
  alignAppArmor(value, release);
};

export const POD_DEFAULTS: Defaults = {
  'core.v1.Container': container,
  'core.v1.ContainerPort': fill({ protocol: 'TCP' }),
  'core.v1.EnvVarSource': dropUnless('EnvFiles', 'fileKeyRef'),
  'core.v1.EphemeralContainer': container,
  'core.v1.GRPCAction': fill({ service: '' }),
  'core.v1.HTTPGetAction': fill({ path: '/', scheme: 'HTTP' }),
  'core.v1.LifecycleHandler': dropUnless('PodLifecycleSleepAction', 'sleep'),
  'core.v1.ObjectFieldSelector': fill({ apiVersion: 'v1' }),
  'core.v1.Pod': pod,
  'core.v1.PodAffinityTerm': dropUnless('MatchLabelKeysInPodAffinity', 'matchLabelKeys', 'mismatchLabelKeys'),
  'core.v1.PodSecurityContext': inTurn(
    dropUnless('SupplementalGroupsPolicy', 'supplementalGroupsPolicy'),
    dropUnless('SELinuxChangePolicy', 'seLinuxChangePolicy'),
  ),
  'core.v1.PodSpec': podSpec,
  'core.v1.PodTemplateSpec': dropRetiredAnnotations,
  'core.v1.Probe': fill({ timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 }),
  'core.v1.ResourceFieldSelector': fill({ divisor: '0' }),
  'core.v1.ResourceRequirements': inTurn(dropUnless('DynamicResourceAllocation', 'claims'), ({ limits, requests }) => {
    roundResources(limits);
    roundResources(requests);
  }),
  'core.v1.SecurityContext': (security, { release }) => {
    if (security.procMount !== undefined && !release.has('ProcMountType')) security.procMount = 'Default';
  },
  'core.v1.SleepAction': fill({ seconds: 0 }),
  'core.v1.VolumeMount': dropUnless('RecursiveReadOnlyMounts', 'recursiveReadOnly'),
};
