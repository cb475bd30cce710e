import type { core } from '../../../release/types.js';
import { about, all, annotations, type Check, forbidden, labels, shape } from '../checks/index.js';
import { metadata } from '../metadata.js';
import { subjects } from '../subjects.js';
import { podAnnotations } from './annotations.js';
import { podSpec } from './spec.js';

export const noEphemeralContainers: Check<core.PodSpec> = about(
  subjects.containers,
  shape({ ephemeralContainers: forbidden('in a manifest, but only on a running pod, as "kubectl debug" does') }),
);

export const podTemplate: Check<core.PodTemplateSpec> = about(
  subjects.pod,
  shape(
    { metadata: about(metadata, shape({ labels, annotations })), spec: all(podSpec, noEphemeralContainers) },
    podAnnotations,
  ),
);
