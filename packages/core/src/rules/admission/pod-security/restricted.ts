// The controls of the level `restricted`, which also demands that a pod gives up what it does not need.
import type { FieldPath } from '../../../object/field-path.js';
import { type Finding, forbidden, required } from '../../../object/finding.js';
import { listed } from '../../../object/show.js';
import { addsDefaultCapabilities, addsOnly, COMMON_CONTROLS, seccomp, USE_A_PROFILE, USE_FALSE } from './baseline.js';
import type { Control, Inspection } from './inspection.js';

const VOLUME_SOURCES = [
  'configMap',
  'csi',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'persistentVolumeClaim',
  'projected',
  'secret',
];
const HERE_OR_IN_EACH = 'here or in each container';

/** A Windows pod may not set the fields that are for Linux. */
const isSparedAsWindows = ({ standards, spec }: Inspection): boolean =>
  spec.os?.name === 'windows' && standards.has('sparesWindows');

/** Root in a user namespace is not root on the node. */
const mayBeRoot = ({ standards, spec }: Inspection): boolean =>
  spec.hostUsers === false && (standards.has('trustsUserNamespaces') || standards.isTrustedByGate('root'));

const volumeSources: Control = ({ standards, spec }) => {
  const allowed = standards.allowsImageVolumes ? [...VOLUME_SOURCES, 'image'].sort() : VOLUME_SOURCES;
  return (spec.volumes ?? []).flatMap((volume, index) =>
    Object.entries(volume)
      .filter(([source, value]) => source !== 'name' && value !== undefined && !allowed.includes(source))
      .map(([source]) => forbidden(['spec', 'volumes', index, source], `use ${listed(allowed, 'or')} in its place`)),
  );
};

const escalation: Control = (pod) => {
  if (!pod.standards.has('forbidsEscalation') || isSparedAsWindows(pod)) return [];
  return pod.ofContainers.flatMap(({ settings: { allowPrivilegeEscalation: isAllowed }, path }) =>
    isAllowed === false ? [] : (isAllowed ? forbidden : required)([...path, 'allowPrivilegeEscalation'], USE_FALSE),
  );
};

const capabilities: Control = (pod) => {
  if (!pod.standards.has('demandsDroppedCapabilities')) return addsDefaultCapabilities(pod);
  if (isSparedAsWindows(pod)) return [];
  const undropped = pod.ofContainers
    .filter(({ settings }) => !settings.capabilities?.drop?.includes('ALL'))
    .map(({ path }) => required([...path, 'capabilities', 'drop'], 'set it to ["ALL"]'));
  return [...undropped, ...addsOnly(['NET_BIND_SERVICE'])(pod)];
};

const nonRoot: Control = (pod) => {
  if (mayBeRoot(pod)) return [];
  const refusals = [pod.ofPod, ...pod.ofContainers]
    .filter(({ settings }) => settings.runAsNonRoot === false)
    .map(({ path }) => forbidden([...path, 'runAsNonRoot'], 'set it to true'));
  return [...refusals, ...demand(pod, 'runAsNonRoot', [], 'set it to true')];
};

const user: Control = (pod) => {
  if (!pod.standards.has('forbidsRootUser') || mayBeRoot(pod)) return [];
  return [pod.ofPod, ...pod.ofContainers]
    .filter(({ settings }) => settings.runAsUser === 0)
    .map(({ path }) => forbidden([...path, 'runAsUser'], 'set it to a user other than 0'));
};

const seccompEverywhere: Control = (pod) => {
  if (!pod.standards.has('readsSeccompFields')) return seccomp(pod);
  return isSparedAsWindows(pod) ? [] : [...seccomp(pod), ...demand(pod, 'seccompProfile', ['type'], USE_A_PROFILE)];
};

/** For a setting that containers inherit. One finding is enough, since one line of the pod mends them all. */
function demand(
  { ofPod, ofContainers, isUnknown }: Inspection,
  field: 'runAsNonRoot' | 'seccompProfile',
  within: FieldPath,
  advice: string,
): Finding[] {
  const isSet =
    ofPod.settings[field] !== undefined ||
    ofContainers.every(({ settings, path }) => settings[field] !== undefined || isUnknown([...path, field]));
  return isSet ? [] : [required([...ofPod.path, field, ...within], `${advice}, ${HERE_OR_IN_EACH}`)];
}

export const RESTRICTED: readonly Control[] = [
  ...COMMON_CONTROLS,
  volumeSources,
  nonRoot,
  user,
  seccompEverywhere,
  escalation,
  capabilities,
];
