// The controls of the level `baseline`, which keeps a pod from the node's own resources.
import { type Finding, forbidden } from '../../../object/finding.js';
import { listed, show } from '../../../object/show.js';
import { standardsAllowing } from '../../../release/pod-security.js';
import type { core } from '../../../release/types.js';
import {
  APP_ARMOR_PREFIX,
  annotationOf,
  isFromAnnotation,
  LOCAL_PROFILE,
} from '../../../schema/built-in/defaults/pod-profiles.js';
import { annotationPath, type Control } from './inspection.js';

const HOST_NAMESPACES = ['hostNetwork', 'hostPID', 'hostIPC'] as const;
const DEFAULT_CAPABILITIES = [
  'AUDIT_WRITE',
  'CHOWN',
  'DAC_OVERRIDE',
  'FOWNER',
  'FSETID',
  'KILL',
  'MKNOD',
  'NET_BIND_SERVICE',
  'SETFCAP',
  'SETGID',
  'SETPCAP',
  'SETUID',
  'SYS_CHROOT',
];
const SELINUX_TYPES = ['container_t', 'container_init_t', 'container_kvm_t'];
const SECCOMP_OF_POD = 'seccomp.security.alpha.kubernetes.io/pod';
const SECCOMP_PREFIX = 'container.seccomp.security.alpha.kubernetes.io/';

export const USE_FALSE = 'set it to false';
export const USE_A_PROFILE = 'set it to "RuntimeDefault" or "Localhost"';
const NAME_A_PROFILE = 'set it to "runtime/default" or "localhost/PROFILE"';

const isUnconfined = (profile: { type?: string } | undefined): boolean =>
  profile !== undefined && profile.type !== 'RuntimeDefault' && profile.type !== 'Localhost';
const namesProfile = (annotation: string): boolean =>
  annotation === 'runtime/default' || annotation.startsWith(LOCAL_PROFILE);

const hostNamespaces: Control = ({ spec }) =>
  HOST_NAMESPACES.filter((field) => spec[field]).map((field) => forbidden(['spec', field], USE_FALSE));

const hostProcess: Control = ({ ofPod, ofContainers }) =>
  [ofPod, ...ofContainers]
    .filter(({ settings }) => settings.windowsOptions?.hostProcess)
    .map(({ path }) => forbidden([...path, 'windowsOptions', 'hostProcess'], USE_FALSE));

const privileged: Control = ({ ofContainers }) =>
  ofContainers
    .filter(({ settings }) => settings.privileged)
    .map(({ path }) => forbidden([...path, 'privileged'], USE_FALSE));

const hostPorts: Control = ({ spec, containers }) => {
  const advice = spec.hostNetwork
    ? 'leave it unset and turn off hostNetwork, which makes each port a host port'
    : 'remove it, and reach the pod through a Service';
  return containers.flatMap(({ container, path }) =>
    (container.ports ?? []).flatMap(({ hostPort }, index) =>
      hostPort ? forbidden([...path, 'ports', index, 'hostPort'], advice) : [],
    ),
  );
};

const probeHosts: Control = ({ standards, containers }) => {
  if (!standards.has('forbidsProbeHosts')) return [];
  return containers.flatMap(({ container: { livenessProbe, readinessProbe, startupProbe, lifecycle }, path }) => {
    const handlers: [string[], core.Probe | undefined][] = [
      [['livenessProbe'], livenessProbe],
      [['readinessProbe'], readinessProbe],
      [['startupProbe'], startupProbe],
      [['lifecycle', 'postStart'], lifecycle?.postStart],
      [['lifecycle', 'preStop'], lifecycle?.preStop],
    ];
    return handlers.flatMap(([way, handler]) =>
      (['httpGet', 'tcpSocket'] as const)
        .filter((action) => handler?.[action]?.host)
        .map((action) => forbidden([...path, ...way, action, 'host'], "remove it, so that the pod's own IP is used")),
    );
  });
};

const hostPaths: Control = ({ spec }) =>
  (spec.volumes ?? []).flatMap(({ hostPath }, index) =>
    hostPath
      ? forbidden(
          ['spec', 'volumes', index, 'hostPath'],
          'use another source, such as emptyDir or persistentVolumeClaim',
        )
      : [],
  );

export function addsOnly(allowed: readonly string[]): Control {
  return ({ ofContainers }) =>
    ofContainers.flatMap(({ settings, path }) =>
      (settings.capabilities?.add ?? []).flatMap((name, index) =>
        allowed.includes(name)
          ? []
          : forbidden(
              [...path, 'capabilities', 'add', index],
              `remove ${show(name)}, and add only ${listed(allowed, 'or')}`,
            ),
      ),
    );
}

export const addsDefaultCapabilities: Control = addsOnly(DEFAULT_CAPABILITIES);

const appArmor: Control = ({ annotations, containers, ofPod, ofContainers }) => {
  // The server copies a profile between field and annotation. The finding goes to the one that was written.
  const isWritten = (profile: core.AppArmorProfile | undefined): profile is core.AppArmorProfile =>
    profile !== undefined && !isFromAnnotation(profile);
  const isCopy = (key: string): boolean =>
    containers.some(({ container: { name, securityContext } }) => {
      const profile = securityContext?.appArmorProfile ?? ofPod.settings.appArmorProfile;
      return key === APP_ARMOR_PREFIX + name && isWritten(profile) && annotationOf(profile) === annotations[key];
    });
  const fields = [ofPod, ...ofContainers]
    .filter(({ settings: { appArmorProfile } }) => isWritten(appArmorProfile) && isUnconfined(appArmorProfile))
    .map(({ path }) => forbidden([...path, 'appArmorProfile', 'type'], USE_A_PROFILE));
  const annotated = Object.entries(annotations)
    .filter(([key, value]) => key.startsWith(APP_ARMOR_PREFIX) && value && !namesProfile(value) && !isCopy(key))
    .map(([key]) => forbidden(annotationPath(key), NAME_A_PROFILE));
  return [...fields, ...annotated];
};

const seLinux: Control = ({ standards, ofPod, ofContainers }) => {
  const types = standards.has('allowsEngineLabel') ? [...SELINUX_TYPES, 'container_engine_t'] : SELINUX_TYPES;
  return [ofPod, ...ofContainers].flatMap(({ settings: { seLinuxOptions: options = {} }, path }): Finding[] => [
    ...(options.type && !types.includes(options.type)
      ? [forbidden([...path, 'seLinuxOptions', 'type'], `remove it, or set it to ${listed(types.map(show), 'or')}`)]
      : []),
    ...(['user', 'role'] as const)
      .filter((field) => options[field])
      .map((field) => forbidden([...path, 'seLinuxOptions', field], 'remove it')),
  ]);
};

const procMount: Control = ({ level, standards, spec, ofContainers }) => {
  const isTrusted =
    (level === 'baseline' && standards.has('trustsUserNamespaces')) || standards.isTrustedByGate('procMount');
  if (isTrusted && spec.hostUsers === false) return [];
  return ofContainers
    .filter(({ settings }) => (settings.procMount ?? 'Default') !== 'Default')
    .map(({ path }) => forbidden([...path, 'procMount'], 'set it to "Default"'));
};

export const seccomp: Control = ({ standards, annotations, containers, ofPod, ofContainers }) => {
  if (standards.has('readsSeccompFields'))
    return [ofPod, ...ofContainers]
      .filter(({ settings }) => isUnconfined(settings.seccompProfile))
      .map(({ path }) => forbidden([...path, 'seccompProfile', 'type'], USE_A_PROFILE));
  return [SECCOMP_OF_POD, ...containers.map(({ container }) => SECCOMP_PREFIX + container.name)].flatMap((key) => {
    const value = annotations[key];
    const isConfined = value === undefined || value === 'docker/default' || namesProfile(value);
    return isConfined ? [] : forbidden(annotationPath(key), NAME_A_PROFILE);
  });
};

const sysctls: Control = ({ standards, ofPod: { settings, path } }) =>
  (settings.sysctls ?? []).flatMap(({ name = '' }, index) => {
    if (standards.allowsSysctl(name)) return [];
    const version = standardsAllowing(name);
    const status = version ? `counts as safe only from ${version}` : 'is not among the safe sysctls';
    return forbidden([...path, 'sysctls', index, 'name'], `remove ${show(name)}, which ${status}`);
  });

/** Those that `restricted` takes as they are. It has stricter forms of the others. */
export const COMMON_CONTROLS: readonly Control[] = [
  hostNamespaces,
  hostProcess,
  privileged,
  hostPorts,
  probeHosts,
  appArmor,
  seLinux,
  procMount,
  sysctls,
];

export const BASELINE: readonly Control[] = [...COMMON_CONTROLS, addsDefaultCapabilities, seccomp, hostPaths];
