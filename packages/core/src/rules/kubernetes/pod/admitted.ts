// What a cluster adds to a Pod as it admits and runs it. A manifest lacks all that, which is no change.
import type { KubeObject } from '../../../object/identity.js';
import { isLive } from '../../../object/live.js';
import type { core } from '../../../release/types.js';
import { withKeptVolumes } from '../../../schema/built-in/defaults/pod-drops.js';
import { SYSTEM_PRIORITIES } from '../system-priorities.js';

const AUTOMATIC_TAINTS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];
export const TOKEN_VOLUME = 'kube-api-access-';
/** Stands for the random name of the volume that admission adds. */
export const ADDED_TOKEN = `${TOKEN_VOLUME}xxxxx`;
const SET_BY_CLUSTER = [
  'nodeName',
  'priorityClassName',
  'overhead',
  'imagePullSecrets',
  'ephemeralContainers',
] as const;

/** The taints for which the cluster adds a toleration to these. */
export function uncoveredTaintsOf(tolerations: readonly core.Toleration[]): string[] {
  const isCovered = (taint: string): boolean =>
    tolerations.some(({ key = taint, effect = 'NoExecute' }) => key === taint && effect === 'NoExecute');
  return AUTOMATIC_TAINTS.filter((taint) => !isCovered(taint));
}

/** The cluster adds them on every update too. */
function withAutomaticTolerations(tolerations: core.Toleration[] = []): core.Toleration[] {
  const added = uncoveredTaintsOf(tolerations);
  return [...tolerations, ...added.map((key) => ({ key, operator: 'Exists', effect: 'NoExecute' }))];
}

function comparable(spec: core.PodSpec): core.PodSpec {
  // The token's volume has a random name.
  const tokens = new Set(spec.volumes?.map(({ name }) => name).filter((name) => name?.startsWith(TOKEN_VOLUME)));
  return {
    ...withKeptVolumes(spec, (name) => tokens.has(name)),
    serviceAccountName: spec.serviceAccountName ?? 'default',
    serviceAccount: undefined,
  };
}

/** The new and the old spec, as the server compares them. */
export function asAdmitted(pod: core.Pod, oldPod: core.Pod): [spec: core.PodSpec, old: core.PodSpec] {
  const [spec, old] = [comparable(pod.spec), comparable(oldPod.spec)];
  spec.tolerations = withAutomaticTolerations(spec.tolerations);
  if (isLive(oldPod as KubeObject)) {
    for (const field of SET_BY_CLUSTER) if (spec[field] === undefined) old[field] = undefined;
  } else {
    old.tolerations = withAutomaticTolerations(old.tolerations);
    if (old.runtimeClassName) old.overhead ??= spec.overhead;
  }
  // What the cluster's own class gave to the stored Pod is not known.
  old.priority ??= old.priorityClassName ? (SYSTEM_PRIORITIES.get(old.priorityClassName) ?? spec.priority) : 0;
  old.preemptionPolicy ??= old.priorityClassName ? spec.preemptionPolicy : 'PreemptLowerPriority';
  spec.priority ??= old.priority;
  spec.preemptionPolicy ??= old.preemptionPolicy;
  return [spec, old];
}
