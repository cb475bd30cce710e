// What holds for the spec of a Pod and of a template alike.
import type { core } from '../../../release/types.js';
import {
  about,
  all,
  between,
  type Check,
  dnsLabel,
  dnsSubdomain,
  each,
  eachEntry,
  labels,
  oneOf,
  qualifiedName,
  required,
  shape,
  uniqueBy,
} from '../checks/index.js';
import { currentNodeLabel } from '../fields/node-selector.js';
import { volumes } from '../storage/volumes.js';
import { subjects } from '../subjects.js';
import { affinity } from './affinity.js';
import { claimUses, resourceClaims } from './claims.js';
import { containers, initContainers, namesDifferAcrossLists } from './containers.js';
import { dnsConfig, hasNameserver, hostAliases, hostnameOverride } from './dns.js';
import { envFilesAreInEmptyDirs } from './env.js';
import { evictionResponders } from './eviction.js';
import { hostNamespaces } from './host-namespaces.js';
import { mounts } from './mounts.js';
import { fitsOperatingSystem, os } from './operating-system.js';
import { podPorts } from './ports.js';
import { sleepsFitGracePeriod } from './probes.js';
import { overhead, podResources } from './requirements.js';
import { resizesFitRestartPolicy } from './resize.js';
import { restartsOfAll } from './restarts.js';
import { escalationIsConsistent, podSecurityContext } from './security-context.js';
import { topologySpreadConstraints } from './spread.js';
import { stopSignalsFitSystem } from './stop-signal.js';
import { podTolerations } from './tolerations.js';

const gracePeriod: Check<number | bigint> = (seconds, site) => {
  if (seconds < 0) site.dubious(`the value is ${seconds}, which counts as 1; write 0 or more`);
};

const pullSecret: Check<core.LocalObjectReference> = ({ name }, site) => {
  if (!name) site.at('name').dubious('the entry names no Secret; name one, or remove it');
};

const scheduling: Check<core.PodSpec> = shape({
  nodeName: dnsSubdomain,
  nodeSelector: all(labels, eachEntry({ key: currentNodeLabel })),
  affinity,
  tolerations: podTolerations,
  topologySpreadConstraints,
  schedulingGates: all(each(shape({ name: required(qualifiedName) })), uniqueBy('name')),
  workloadRef: shape({ name: required(dnsSubdomain), podGroup: required(dnsLabel), podGroupReplicaKey: dnsLabel }),
  schedulingGroup: shape({ podGroupName: required(dnsSubdomain) }),
  priorityClassName: dnsSubdomain,
  preemptionPolicy: oneOf('PreemptLowerPriority', 'Never'),
  runtimeClassName: dnsSubdomain,
});

export const podSpec: Check<core.PodSpec> = shape(
  {
    containers: about(subjects.containers, containers),
    initContainers: about(subjects.containers, initContainers),
    volumes: about(subjects.volumes, volumes),
    resourceClaims: about(subjects.resources, resourceClaims),
    overhead,
    securityContext: about(subjects.security, podSecurityContext),
    os,
    restartPolicy: oneOf('Always', 'OnFailure', 'Never'),
    activeDeadlineSeconds: between(1, 2 ** 31 - 1),
    terminationGracePeriodSeconds: gracePeriod,
    serviceAccountName: dnsSubdomain,
    imagePullSecrets: each(pullSecret),
    readinessGates: each(shape({ conditionType: required(qualifiedName) })),
    hostname: dnsLabel,
    subdomain: dnsLabel,
    hostAliases,
    dnsPolicy: oneOf('ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'),
    dnsConfig,
  },
  about(subjects.containers, namesDifferAcrossLists, restartsOfAll),
  about(subjects.env, envFilesAreInEmptyDirs),
  about(subjects.mounts, mounts),
  about(subjects.ports, podPorts),
  about(subjects.probes, sleepsFitGracePeriod, stopSignalsFitSystem),
  about(subjects.resources, podResources, claimUses, resizesFitRestartPolicy),
  about(subjects.security, escalationIsConsistent, hostNamespaces, fitsOperatingSystem),
  hasNameserver,
  hostnameOverride,
  about(subjects.scheduling, scheduling, evictionResponders),
);
