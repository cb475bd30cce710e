// Spares most workloads the making of their pods: a glance shows that nothing could come of it.
import type { KubeObject } from '../../../object/identity.js';
import type { Context } from '../../../object/rule.js';
import type { Release } from '../../../release/release.js';
import type { apps, batch, core, meta } from '../../../release/types.js';
import { borrowsLabels } from '../../../schema/built-in/defaults/pod-selectors.js';
import { MIRROR } from '../../kubernetes/pod/annotations.js';
import { SYSTEM_PRIORITIES } from '../../kubernetes/system-priorities.js';
import { LIMIT_RANGE, NAMESPACE, RESOURCE_QUOTA } from '../kinds.js';
import { hasPodSecurityLabel } from '../pod-security/labels.js';

/** With a dash and a hash, it fits in a label. */
const MAX_PLAIN_NAME = 52;

/** The fields that are held to the same rules in a template as in a Pod, or that `isPlainTemplate` looks into. */
const PLAIN_FIELDS = new Set<string>([
  ...['containers', 'initContainers', 'volumes', 'affinity', 'topologySpreadConstraints', 'priorityClassName'],
  ...['activeDeadlineSeconds', 'automountServiceAccountToken', 'dnsConfig', 'dnsPolicy', 'enableServiceLinks'],
  ...['hostAliases', 'hostIPC', 'hostPID', 'hostUsers', 'hostname', 'imagePullSecrets', 'nodeSelector', 'os'],
  ...['readinessGates', 'restartPolicy', 'schedulerName', 'securityContext', 'serviceAccount', 'serviceAccountName'],
  ...['shareProcessNamespace', 'subdomain', 'terminationGracePeriodSeconds', 'tolerations'],
]);

/** Whether built-in admission may have something against a pod, or count it, whatever its fields. */
export function isWatched({ id: { namespace }, surroundings, podSecurity }: Context<KubeObject>): boolean {
  if (podSecurity) return true;
  if (!surroundings) return false;
  const own = surroundings.get<core.Namespace>(NAMESPACE, '', namespace);
  return (
    (own !== undefined && hasPodSecurityLabel(own.object)) ||
    surroundings.list(LIMIT_RANGE, namespace).length > 0 ||
    surroundings.list(RESOURCE_QUOTA, namespace).length > 0
  );
}

/** Whether all that comes of a new object of a built-in kind is valid if the object is. False if in doubt. */
export function isPlain(object: KubeObject, release: Release): boolean {
  if (object.kind === 'Pod') return !(object as core.Pod).spec.volumes?.some(({ ephemeral }) => ephemeral);
  const { name } = object.metadata as meta.ObjectMeta;
  if (!name || name.length > MAX_PLAIN_NAME) return false;
  if (object.kind === 'CronJob') return isPlainJob((object as batch.CronJob).spec.jobTemplate);
  const { template, volumeClaimTemplates = [] } = (object as apps.StatefulSet).spec;
  if (object.kind === 'StatefulSet' && !release.has('validatesStatefulSetTemplates')) return false;
  return (!template || isPlainTemplate(template)) && volumeClaimTemplates.every(({ metadata }) => isBare(metadata));
}

function isBare({ labels, annotations, finalizers }: meta.ObjectMeta): boolean {
  return !labels && !annotations && !finalizers;
}

function isPlainJob({ metadata, spec: { template, completionMode } }: batch.JobTemplateSpec): boolean {
  return isBare(metadata) && completionMode !== 'Indexed' && !setsJobIdentity(template) && isPlainTemplate(template);
}

/** Whether it has a label that the server gives to a Job's pods. */
export function setsJobIdentity({ metadata: { labels } }: core.PodTemplateSpec): boolean {
  for (const key in labels) if (key.endsWith('job-name') || key.endsWith('controller-uid')) return true;
  return false;
}

function isPlainTemplate({ metadata, spec }: core.PodTemplateSpec): boolean {
  for (const field in spec)
    if (!PLAIN_FIELDS.has(field) && spec[field as keyof core.PodSpec] !== undefined) return false;
  const { containers, initContainers, volumes, priorityClassName: name } = spec;
  return (
    !metadata.finalizers &&
    metadata.annotations?.[MIRROR] === undefined &&
    !(name?.startsWith('system-') && !SYSTEM_PRIORITIES.has(name)) &&
    !containers?.some(hasOddImage) &&
    !initContainers?.some(hasOddImage) &&
    !volumes?.some(({ image, ephemeral }) => image || ephemeral) &&
    !borrowsLabels(spec)
  );
}

const hasOddImage = ({ image = '' }: core.Container): boolean => /[^!-~]/.test(image);
