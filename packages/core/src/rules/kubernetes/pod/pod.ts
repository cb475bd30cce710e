// What holds for a Pod, and not for a template.

import { dnsLabelProblem, dnsSubdomainProblem } from '../../../object/names.js';
import type { core } from '../../../release/types.js';
import { about, all, type Check, each, forbidden, onCreate, onUpdate, shape, unpadded, when } from '../checks/index.js';
import { subjects } from '../subjects.js';
import { MIRROR, podAnnotations } from './annotations.js';
import { podUpdate } from './pod-update.js';
import { priorityIsPossible } from './priority.js';
import { podSpec } from './spec.js';
import { noEphemeralContainers } from './template.js';

const images: Check<core.Container[]> = about(subjects.containers, each(shape({ image: unpadded })));

const fitAsHostName: Check<string> = (name, site) => {
  const problem = dnsLabelProblem(name);
  if (problem && !dnsSubdomainProblem(name))
    site.dubious(`the name becomes the pod's host name, and as such it ${problem}`);
};

const newSpec: Check<core.PodSpec> = about(
  subjects.scheduling,
  noEphemeralContainers,
  priorityIsPossible,
  when((spec) => spec.schedulingGates?.length, shape({ nodeName: forbidden('while the pod has schedulingGates') })),
  when(
    (spec) => !spec.runtimeClassName,
    shape({ overhead: forbidden('without a runtimeClassName, from whose class it comes') }),
  ),
);

const ofStaticPod = forbidden(`with the annotation ${MIRROR}`);

/** Any other Pod that names no ServiceAccount is given the default one. */
const tokensHaveAccount: Check<core.PodSpec> = when(
  (spec) => !spec.serviceAccountName,
  shape({ volumes: each(shape({ projected: shape({ sources: each(shape({ serviceAccountToken: ofStaticPod })) }) })) }),
);

/** What a valid template can still be refused for. */
export const beyondTemplate: Check<core.Pod> = all(
  shape({ spec: shape({ containers: images, initContainers: images }) }),
  when(
    ({ metadata }) => metadata.annotations?.[MIRROR] !== undefined,
    shape({ spec: shape({ resourceClaims: ofStaticPod }, tokensHaveAccount) }),
  ),
  onCreate(shape({ metadata: shape({ name: fitAsHostName }), spec: newSpec })),
);

export const pod: Check<core.Pod> = about(
  subjects.pod,
  shape({ spec: podSpec }),
  podAnnotations,
  beyondTemplate,
  onUpdate(podUpdate),
);
