// From a template to the Pod that the server decodes.
import type { FieldPath } from '../../../object/field-path.js';
import type { KubeObject } from '../../../object/identity.js';
import { generatedName } from '../../../object/names.js';
import type { Place } from '../../../object/relay.js';
import type { core, meta } from '../../../release/types.js';
import { defaultPod } from '../../../schema/built-in/defaults/pod.js';
import { borrowsLabels } from '../../../schema/built-in/defaults/pod-selectors.js';
import { MIRROR } from '../../kubernetes/pod/annotations.js';
import {
  decoded,
  IDENTITY_PLACES,
  type Made,
  NAME,
  nameOf,
  OWNER_UID,
  type Owner,
  ownedBy,
  type Workshop,
} from './made.js';

export const TEMPLATE: FieldPath = ['spec', 'template'];
export const POD_PLACES: readonly Place[] = [...IDENTITY_PLACES, [[], TEMPLATE]];
export const POD_UNKNOWNS: readonly FieldPath[] = [NAME, OWNER_UID];

/** What a controller changes in the template. */
export interface Additions {
  name?: string;
  generateName?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  spec?: Partial<core.PodSpec>;
}

export function podFrom(
  owner: Owner,
  template: core.PodTemplateSpec,
  added: Additions,
  workshop: Workshop,
): Pick<Made, 'object' | 'isCovered'> {
  const { labels, annotations, finalizers } = template.metadata;
  const generateName = added.generateName ?? `${nameOf(owner)}-`;
  const metadata: meta.ObjectMeta = {
    name: added.name ?? generatedName(generateName),
    generateName,
    namespace: owner.metadata.namespace,
    ownerReferences: ownedBy(owner),
  };
  if (labels || added.labels) metadata.labels = Object.assign({}, labels, added.labels);
  if (annotations || added.annotations) metadata.annotations = Object.assign({}, annotations, added.annotations);
  if (finalizers || added.finalizers)
    metadata.finalizers = [...new Set([...(finalizers ?? []), ...(added.finalizers ?? [])])];
  const spec: core.PodSpec = Object.assign({}, template.spec, added.spec);
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata, spec, status: {} } as core.Pod;
  if (hasDeepDefaults(spec, workshop)) return { object: decoded(pod, workshop).object, isCovered: false };
  if (spec.containers) spec.containers = spec.containers.map(withOwnResources);
  if (spec.initContainers) spec.initContainers = spec.initContainers.map(withOwnResources);
  defaultPod(pod, workshop);
  const hasOwnRules =
    annotations?.[MIRROR] !== undefined || spec.volumes?.some(({ image, ephemeral }) => image || ephemeral);
  return { object: pod as KubeObject, isCovered: !hasOwnRules };
}

/** Whether a Pod's defaults reach below its containers' own fields. Only those can bring a fault in. */
function hasDeepDefaults(spec: core.PodSpec, { release }: Workshop): boolean {
  return !!(spec.hostNetwork || spec.resources) || borrowsLabels(spec) || release.has('H2CContainerProbe');
}

function withOwnResources(container: core.Container): core.Container {
  const copy = Object.assign({}, container);
  if (copy.resources.limits) copy.resources = Object.assign({}, copy.resources);
  return copy;
}

export function whenScaled(replicas: number): string | undefined {
  return replicas > 0 ? undefined : 'once it is scaled up';
}

export const WHEN_RESUMED = 'once it is resumed';
